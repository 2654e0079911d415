"""Keeping a career match's result when the match is deleted, so that deleting changes nothing."""

from __future__ import annotations

from engine.career import DELETED, LOG_NAME
from engine.career.attempts import attempt_of, order_of
from engine.edits.edit import fixed_edit
from engine.sync.logs import add_edits, hold

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.sync.types import LocalStore, StoredMatch


async def keep_attempt(local_store: LocalStore, entry: StoredMatch, token: str) -> None:
    """Two devices that delete the same match write the same edit."""
    attempt = attempt_of(entry["head"], entry["summary"])
    if attempt is not None:
        if attempt["ending"] == "open":
            attempt["ending"] = "left"
        log = await hold(local_store, LOG_NAME, None, token)
        await add_edits(local_store, log, [fixed_edit(DELETED + order_of(attempt), attempt, 1)])
