"""How each of a desk's officials signs its log."""

from __future__ import annotations

from engine.tournament.event import LAST_MOMENT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.log import Log


def signature(author: str, name: str, moment: int) -> dict[str, object]:
    """Returns what a device writes as it joins a desk, so that the others can tell who it is."""
    return {"official/" + author: {"name": name, "since": moment}}


def signature_of(log: Log, author: str) -> tuple[str, int]:
    """The name that a device gave, and when it joined. Either may be empty."""
    found = log.value("official/" + author)
    name, since = (found.get("name"), found.get("since")) if isinstance(found, dict) else ("", 0)
    moment = since if isinstance(since, int) and 0 < since < LAST_MOMENT else 0
    return name[:40] if isinstance(name, str) else "", moment
