"""Records going into a device's history and coming out of it. Nothing here needs a browser."""

from __future__ import annotations

from engine.edits.edit import MOST_EDITS, check_edit
from engine.edits.log import Log
from engine.errors import RuleError
from engine.fields import sequence
from engine.games import rules_of
from engine.pad.from_record import adopt, is_pad
from engine.pad.sheet import Sheet
from engine.records.record import write_record
from engine.records.referee import Referee, check_labels
from engine.records.release import can_read
from engine.sync.forks import compare, compare_play
from engine.sync.logs import add_edits, held, hold
from engine.sync.matches import add_line, is_live, line_of, put_mirror
from engine.sync.token_sets import PAD, fresh

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.edits.types import Edit
    from engine.records.types import Head, Record
    from engine.sync.types import LocalStore, MatchCopy, StoredMatch

    Checked = tuple[MatchCopy, list[Edit], str]
    """A match, the edits of its log if it is a pad, and its `start` as JSON."""

_PRIME = 2**127 - 1
_MOST_RENAMINGS = 4


def _fingerprint(head: Head, start: str, log: list[str]) -> str:
    """The id of a record that has none. It must stay as the first release made it."""
    number = 0
    for entry in [head["rules"], start, *log]:
        for letter in entry:
            number = (number * 257 + ord(letter)) % _PRIME
    return hex(number)[2:]


def check_record(record: object, start: str = "null") -> Generator[None, None, Checked]:
    """Yields after each hand. `start` is that key as JSON. Raises RuleError."""
    referee = Referee(record)
    yield from referee.follow_in_slices()
    head = referee.head
    if "id" not in head:
        head["id"] = _fingerprint(head, start, referee.log)
    head.setdefault("players", [{"name": ""} for _ in range(rules_of(head).seat_count)])
    check_labels(head)
    head.pop("is_mirror", None)
    edits: list[Edit] = []
    if "edits" in head and is_pad(head, referee.log):
        edits = [check_edit(each) for each in sequence(head.pop("edits"), "edits")[:MOST_EDITS]]
        _mirror_of(head["id"], Log(edits))
    return {"head": head, "log": referee.log, "summary": referee.progress.summary}, edits, start


def _mirror_of(pad_id: str, log: Log) -> MatchCopy | None:
    sheet = Sheet(pad_id, log)
    match = sheet.as_match()
    if match is None:
        return None
    check_labels(match[0])
    return {"head": match[0], "log": match[1], "summary": sheet.summary}


async def _edits_of(local_store: LocalStore, match_id: str) -> list[Edit]:
    rows = await local_store.edits_from(PAD + match_id, 0, 2 * MOST_EDITS)
    return [edit for _, edit in rows]


def _later_ids(head: Head, start: str) -> list[str]:
    """The first release gave a match a new id each time that it was deleted and imported."""
    ids = [head["id"]]
    for _ in range(_MOST_RENAMINGS):
        ids.append(_fingerprint(head, start, [ids[-1], "again"]))
    return ids


async def _under_its_id_here(local_store: LocalStore, line: MatchCopy, start: str) -> MatchCopy:
    head = line["head"]
    for other in await local_store.entries_started(head.get("started", ""), _MOST_RENAMINGS):
        if other["id"] in _later_ids(head, start) or head["id"] in _later_ids(other["head"], start):
            if (
                can_read(other["head"])
                and compare(line, await line_of(local_store, other)) != "forked"
            ):
                return {**line, "head": {**head, "id": other["id"]}}
    return line


async def store_checked(local_store: LocalStore, checked: Checked, token: str) -> bool:
    """Whether it added anything. The token is its fresh hold, so even a deleted match returns."""
    line, edits, start = checked
    if not edits and not is_live(await local_store.entry(line["head"]["id"])):
        line = await _under_its_id_here(local_store, line, start)
    ours = await local_store.entry(line["head"]["id"])
    mine = await line_of(local_store, ours) if is_live(ours) and can_read(ours["head"]) else None
    if is_pad(line["head"], line["log"]) and (mine is None or is_pad(mine["head"], mine["log"])):
        has_log = bool(edits) or await held(local_store, PAD + line["head"]["id"]) is not None
        if has_log or (mine is not None and not _only_continues(line, mine)):
            is_stored_whole = is_live(ours) and not ours.get("is_mirror")
            others = [] if mine is None or (has_log and not is_stored_whole) else [mine]
            if await _store_as_log(local_store, line, edits, others, token):
                return True
            return mine is None
    return await add_line(local_store, line, fresh(token)) is not None


def _only_continues(line: MatchCopy, other: MatchCopy) -> bool:
    """Whether choosing between two copies of a pad by their revisions would lose no hand."""
    by_play, by_revision = compare_play(line, other), compare(line, other)
    return by_revision != "forked" and by_play in ("same", by_revision)


async def _store_as_log(
    local_store: LocalStore, line: MatchCopy, edits: list[Edit], others: list[MatchCopy], token: str
) -> bool:
    """A pad's copies are united, and where they disagree it shows a clash."""
    match_id = line["head"]["id"]
    holding = await hold(local_store, PAD + match_id, None, token, True)
    log = Log(await _edits_of(local_store, match_id))
    new = log.add(edits)
    for copy in others if edits else [*others, line]:
        new += log.add(adopt(log, copy["head"], copy["log"]))
    await add_edits(local_store, holding, new)
    try:
        await put_mirror(local_store, _mirror_of(match_id, log) or line)
    except RuleError:  # together they name a game that this release lacks
        await put_mirror(local_store, line)
    return bool(new)


async def record_of(local_store: LocalStore, entry: StoredMatch) -> Record:
    """A pad's record carries its edits, so that an import can merge with the pad's later life."""
    text = await local_store.log_text(entry["id"])
    record = write_record(entry["head"], text.split("\n") if text else [])
    record.pop("is_mirror", None)
    if entry.get("is_mirror") and await held(local_store, PAD + entry["id"]):
        if edits := await _edits_of(local_store, entry["id"]):
            record["edits"] = [*Log(edits).edits()]
    return record
