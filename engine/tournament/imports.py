"""A whole event, from a file or a migration, turned into the edits of a desk's log."""

from __future__ import annotations

from engine.edits.edit import check_edit, fixed_edit
from engine.edits.log import Log
from engine.fields import mapping, required, sequence, string, whole
from engine.records.sha256 import sha256
from engine.tournament.files import desk_event
from engine.tournament.registers import differences, registers_of
from engine.tournament.replay import event_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.edits.types import Edit
    from engine.tournament.types import Event, Registers

KEY_LENGTH = 12
MOST_DESK_EDITS = 8000


def log_of_key(key: str) -> tuple[str, str]:
    """The id of the desk that a key founds, and the key of its log."""
    digest = sha256(key)
    return digest[:16], digest


def _registers(event: Event) -> Registers:
    """What a copy may set, which is neither the event's code nor its deletion."""
    found = registers_of(event)
    return {key: found[key] for key in found if key not in ("about/code", "about/deleted")}


def edits_from_copy(log: Log, copy: Event) -> list[Edit]:
    """The edits that add a copy of unknown age to a log. What differs becomes a clash.

    One copy gives edits with the same ids everywhere, so it is never in a log twice.
    """
    edits: list[Edit] = []
    people = 0
    for key, value in _registers(copy).items():
        history = log.history(key)
        if value not in [edit["value"] for edit in history]:
            edits.append(fixed_edit(key, value, 1))
            if history:  # so that it is the one shown, until someone settles them
                edits.append(fixed_edit(key, value, log.clock + 1))
            elif key.startswith("person/"):  # their clocks keep the order of signing in
                edits[-1]["clock"] = people = people + 1
    return edits


def edits_between(log: Log, before: Event, after: Event) -> list[Edit]:
    """The edits that turn one copy into another. They replace only what the first one held."""
    old = _registers(before)
    edits: list[Edit] = []
    for key, value in differences(old, _registers(after)).items():
        seen = [edit["id"] for edit in log.history(key) if edit["value"] == old.get(key)]
        edits.append(fixed_edit(key, value, log.clock + len(edits) + 1, seen[-100:]))
    return edits


def edits_in_file(log: Log, event: object, edits: object) -> list[Edit]:
    """An export's own edits, and whatever has been typed into its event since. Raises RuleError."""
    copy, listed = desk_event(event), sequence(edits, "edits")
    whole(len(listed), "edits", 0, 2 * MOST_DESK_EDITS)
    theirs = Log([check_edit(edit) for edit in listed])
    if not listed:
        return edits_from_copy(log, copy)
    exported = desk_event(event_in(theirs))
    return [*theirs.edits(), *edits_between(theirs, exported, copy)]


def desk_from_stored(stored: object, began: int) -> tuple[str, str, list[Edit]]:
    """The name, key and edits of the log for a desk that a device stored in format 1.

    Raises RuleError.
    """
    found = mapping(stored, "a desk")
    desk_id, log_key = log_of_key(string(required(found, "key"), "key", 64))
    # The code goes first, or a server that has lost the event would give it a new one.
    edits = [fixed_edit("about/code", found["code"], 0)] if found.get("code") else []
    edits += edits_from_copy(Log(), desk_event(required(found, "event")))
    return "desk:" + desk_id, log_key, [*edits, fixed_edit("began", began, 1)]
