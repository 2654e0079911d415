"""Records going into a device's history. Nothing here needs a browser."""

from __future__ import annotations

from engine.edits.log import Log
from engine.games import rules_of
from engine.pad.from_record import import_record, is_pad
from engine.pad.table_ids import renamed_table_id
from engine.records.referee import Referee, check_labels
from engine.records.release import can_read
from engine.sync.forks import compare
from engine.sync.logs import add_edits, edits_in, hold
from engine.sync.matches import add_copy, copy_of, is_live
from engine.sync.pads import PAD
from engine.sync.token_sets import fresh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.records.types import Head
    from engine.sync.types import LocalStore, MatchCopy

    Checked = tuple[MatchCopy, str]
    """A match, and its `start` as JSON."""

_PRIME = 2**127 - 1
_MOST_RENAMINGS = 4


def _fingerprint(head: Head, start: str, log: list[str]) -> str:
    """The id of a record that has none. Ids in people's files depend on it staying the same."""
    number = 0
    for entry in [head["rules"], start, *log]:
        for letter in entry:
            number = (number * 257 + ord(letter)) % _PRIME
    return hex(number)[2:]


def check_record(record: object, start: str = "null") -> Generator[None, None, Checked]:
    """Referees a record, a hand at a time. `start` is that key as JSON. Raises RuleError."""
    referee = Referee(record)
    yield from referee.follow_in_slices()
    head = referee.head
    if "id" not in head:
        head["id"] = _fingerprint(head, start, referee.log)
    head.setdefault("players", [{"name": ""} for _ in range(rules_of(head).seat_count)])
    check_labels(head)
    if is_pad(head, referee.log):
        import_record(Log(), head, referee.log)
    return {"head": head, "log": referee.log, "summary": referee.progress.summary}, start


def _later_ids(head: Head, start: str) -> list[str]:
    """The ids that a match has in files of format 1, after each deletion and import."""
    ids = [head["id"]]
    for _ in range(_MOST_RENAMINGS):
        ids.append(_fingerprint(head, start, [ids[-1], "again"]))
    return ids


async def _under_its_id_here(local_store: LocalStore, copy: MatchCopy, start: str) -> MatchCopy:
    head = copy["head"]
    for other in await local_store.entries_started(head.get("started", ""), _MOST_RENAMINGS):
        if other["id"] in _later_ids(head, start) or head["id"] in _later_ids(other["head"], start):
            if (
                can_read(other["head"])
                and compare(copy, await copy_of(local_store, other)) != "forked"
            ):
                return {**copy, "head": {**head, "id": other["id"]}}
    return copy


async def store_checked(local_store: LocalStore, checked: Checked, token: str) -> str | None:
    """Stores a checked record, and returns its id here, or None if it added nothing.

    The token is its fresh hold, so even a deleted match returns.
    """
    copy, start = checked
    head = copy["head"]
    if not is_live(await local_store.entry(head["id"])) and "edits" not in head:
        copy = await _under_its_id_here(local_store, copy, start)
    if not is_pad(head, copy["log"]):
        return await add_copy(local_store, copy, fresh(token))
    known = Log(await edits_in(local_store, PAD + renamed_table_id(copy["head"]["id"])))
    pad_id, edits = import_record(known, copy["head"], copy["log"])
    log = await hold(local_store, PAD + pad_id, None, token, True)
    before = log["count"]
    await add_edits(local_store, log, edits)
    return pad_id if log["count"] > before else None
