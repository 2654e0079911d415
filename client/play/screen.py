"""The table, for a match on this device."""

from __future__ import annotations

from browser import window

from client.platform.language import t
from client.platform.page import feature, spawn
from client.platform.storage.database import StorageError
from client.play.local import LocalMatch, new_local_match, saved_local_match, usual_head
from client.play.table import LocalTable
from client.ui.markup import h
from client.ui.router import rename

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


_next_head: list[Json] = []


def start_next_with(head: Json) -> None:
    """For one match only: Play now never seats guests who have gone home."""
    _next_head[:] = [head]


class Play(LocalTable):
    """`play` resumes or starts a match, `play/new` starts one, and `play/ID` opens that one."""

    def open(self) -> None:
        spawn(self.do_resume(self.path[0] if self.path else ""))

    async def do_resume(self, wanted: str) -> None:
        try:
            match = None if wanted == "new" else await saved_local_match(wanted or None)
        except StorageError:
            match = None
        if match is None or (not wanted and match.progress.match.winner is not None):
            match = new_local_match(_next_head.pop() if _next_head else usual_head())
        if self.is_open:
            self.begin(match)
            storage = feature(window.navigator, "storage")
            if storage is not None and feature(storage, "persist") is not None:
                storage.persist()

    def begin(self, match: LocalMatch) -> None:
        rename("play/" + match.head["id"])
        LocalTable.begin(self, match)

    def menu_items(self) -> Any:
        return h("button", t("New game"), go="setup")
