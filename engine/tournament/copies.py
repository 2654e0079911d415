"""Whole copies of an event, as an older app stores, sends and exports them, turned into edits."""

from __future__ import annotations

from engine.edits.edit import check_edit, fixed_edit
from engine.edits.log import Log
from engine.fields import sequence, whole
from engine.records.sha256 import sha256
from engine.tournament.files import desk_event
from engine.tournament.registers import differences, registers_of
from engine.tournament.replay import event_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.edits.types import Edit
    from engine.tournament.types import Event, Registers

KEY_LENGTH = 12
MOST_DESK_EDITS = 8000


def log_of_key(key: str) -> tuple[str, str]:
    """The id of the event that a desk's key stands for, and the key of its log."""
    digest = sha256(key)
    return digest[:16], digest


def _registers(event: Event) -> Registers:
    """The server alone gives an event its code, and a copy cannot delete it."""
    found = registers_of(event)
    waiting = {person["name"]: person["id"] for person in event["people"]}
    found["line"] = [waiting[name] for name in event["players"]]
    return {key: found[key] for key in found if key not in ("about/code", "about/deleted")}


def _unseen(log: Log, values: Registers) -> Iterator[Edit]:
    """The same old data gives the same edits everywhere, so it is never there twice."""
    for key, value in values.items():
        if value is not None and value not in [edit["value"] for edit in log.history(key)]:
            yield fixed_edit(key, value, 1)


def edits_from_copy(log: Log, copy: Event) -> Iterator[Edit]:
    """A copy of unknown age only adds: a value that the log never held stands beside its own."""
    for edit in _unseen(log, _registers(copy)):
        yield edit
        if log.history(edit["key"]):  # so that it is the one shown, until someone settles them
            yield fixed_edit(edit["key"], edit["value"], log.clock + 1)


def edits_between(log: Log, before: Event, after: Event) -> Iterator[Edit]:
    """What an older app did between two copies. It replaces only values that it had seen."""
    old = _registers(before)
    for key, value in differences(old, _registers(after)).items():
        standing = log.standing(key)
        if [edit["value"] for edit in standing] != [value]:
            # First the edit that migrating this copy would make, so that later ones replace it.
            yield from _unseen(log, {key: value})
            if standing:
                seen = [edit["id"] for edit in log.history(key) if edit["value"] == old.get(key)]
                yield fixed_edit(key, value, log.clock + 1, seen[-100:])


def edits_in_file(log: Log, event: object, edits: object) -> list[Edit]:
    """An export's own edits, and whatever has been typed into its event since. Raises RuleError."""
    copy, listed = desk_event(event), sequence(edits, "edits")
    whole(len(listed), "edits", 0, 2 * MOST_DESK_EDITS)
    theirs = Log([check_edit(edit) for edit in listed])
    if not listed:
        return list(edits_from_copy(log, copy))
    exported = desk_event(event_in(theirs))
    return [*theirs.edits(), *edits_between(theirs, exported, copy)]
