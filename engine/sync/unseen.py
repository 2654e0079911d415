"""How much each device has entered in a match or a log, so that a deletion can say what it saw.

For a match it is a count of each device's saves, and for a log each author's highest clock.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.types import Edit
    from engine.sync.types import Entered


def furthest(ours: Entered | None, theirs: Entered | None) -> Entered:
    """The higher count for each writer."""
    both = dict(ours or {})
    for writer, count in (theirs or {}).items():
        both[writer] = max(count, both.get(writer, 0))
    return both


def goes_beyond(entered: Entered, seen: Entered) -> bool:
    """Whether any writer has entered more than was seen."""
    return any([count > seen.get(writer, 0) for writer, count in entered.items()])


def entered_in(edits: list[Edit]) -> Entered:
    clocks: Entered = {}
    for edit in edits:
        clocks[edit["by"]] = max(edit["clock"], clocks.get(edit["by"], 0))
    return clocks
