"""Bringing a copy of a match into an account, from an upload or from another account.

Comparing two long matches is slow, so a `Plan` is made by reading, and then carried out by a
write that only checks that the rows it read are still there.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.records.types import Comparison
from engine.sync.forks import compare, compare_play, forked_off, gives_way
from engine.sync.token_sets import fresh, unite
from engine.sync.types import Entered, MatchCopy, TokenSet
from engine.sync.unseen import furthest, goes_beyond
from engine.types import Json
from server.store import grants
from server.store.connection import Database
from server.sync import matches
from server.sync.matches import Row, change_holds
from server.sync.quotas import ROW_BYTES
from server.sync.token_sets import fresh_hold, tokens_on

_DEEPEST_FORK = 20


@dataclass
class Plan:
    account: str
    read: dict[str, int | None] = field(default_factory=dict)
    """The change at which each row was read."""
    holds: dict[str, TokenSet] = field(default_factory=dict)
    writes: list[tuple[MatchCopy, str]] = field(default_factory=list)
    copies: list[tuple[str, str]] = field(default_factory=list)
    displaced: list[str] = field(default_factory=list)
    entered: Entered = field(default_factory=dict)
    containing: list[str] = field(default_factory=list)
    """The matches that already have all the play that `entered` counts."""
    growth: int = 0
    is_stored: bool = False
    """Whether the offered copy ends up as the match of its own id."""

    def is_current(self, db: Database) -> bool:
        return all(matches.change_of(db, self.account, key) == self.read[key] for key in self.read)

    def carry_out(self, db: Database) -> None:
        for match_id, holds in self.holds.items():
            change_holds(db, self.account, match_id, holds)
        for match_id, record in self.copies:
            matches.keep_copy(db, self.account, match_id, record)
        for line, record in self.writes:
            if tokens_on(db, self.account, line["head"]["id"])["live"]:
                position = len(line["log"])
                matches.write_row(db, self.account, line["head"], line["summary"], position, record)
                matches.note_entered(db, self.account, line["head"]["id"], self.entered)
        for match_id in self.containing:
            matches.note_entered(db, self.account, match_id, self.entered)
            matches.touch(db, self.account, match_id)
        for match_id in self.displaced:  # a link must never come to show another game
            matches.withdraw_links(db, self.account, match_id)


class Planner:
    """`pause` is called between slow steps. With `keeps_forks` off, the sender keeps its own."""

    def __init__(
        self, db: Database, account: str, pause: Callable[[], None], keeps_forks: bool = True
    ) -> None:
        self._db, self._pause, self._keeps_forks = db, pause, keeps_forks
        self._plan = Plan(account)

    def plan(self, offered: MatchCopy, holds: TokenSet, entered: Entered) -> Plan:
        first_id, self._plan.entered = offered["head"]["id"], entered
        placing, self._plan.is_stored = self._place(offered, holds)
        while placing is not None and len(self._plan.read) < _DEEPEST_FORK:
            placing = self._place(*placing)[0]
        if placing is not None:
            self._plan.copies.append((first_id, self._text(placing[0])))
        return self._plan

    def _place(
        self, line: MatchCopy, holds: TokenSet
    ) -> tuple[tuple[MatchCopy, TokenSet] | None, bool]:
        """What must move on to another id, and whether the line is now the match of its id."""
        db, plan, match_id = self._db, self._plan, line["head"]["id"]
        row = matches.row_of(db, plan.account, match_id)
        stored_holds = tokens_on(db, plan.account, match_id)
        known = json.loads(row.entered) if row else {}
        if not unite(stored_holds, holds)["live"] and goes_beyond(plan.entered, known):
            holds = unite(holds, fresh_hold())  # its deleter never saw this play
        plan.read[match_id], plan.holds[match_id] = row and row.change, holds
        if not unite(stored_holds, holds)["live"]:
            return None, False
        if row is None or row.deleted:
            self._write(line, None)
            return None, True
        stored = matches.line_of(db, row, self._pause)
        is_online = matches.is_online(db, match_id)
        self._pause()
        relation = _compare_online(line, stored) if is_online else compare(line, stored)
        self._pause()
        if relation != "forked":
            self._keep_the_loser(line, stored, row, relation)
            if relation == "ahead":
                self._write(line, row)
            elif goes_beyond(plan.entered, known):
                plan.containing.append(match_id)
            return None, relation != "behind"
        if not self._keeps_forks:
            return None, False
        if is_online or _is_mirror(stored) or gives_way(line, stored):
            return (forked_off(line, stored), fresh(*holds["live"])), False
        self._write(line, row)
        plan.displaced.append(match_id)
        plan.entered = furthest(plan.entered, known)
        return (forked_off(stored, line), fresh(*stored_holds["live"])), True

    def _keep_the_loser(
        self, line: MatchCopy, stored: MatchCopy, row: Row, relation: Comparison
    ) -> None:
        """A pad's higher revision wins, though the other may have hands that it lacks."""
        if line["head"].get("revision") == stored["head"].get("revision"):
            return
        by_play = compare_play(line, stored)
        if by_play not in ("same", relation):
            loser = self._text(line) if relation == "behind" else matches.record_text(self._db, row)
            self._plan.copies.append((row.id, loser))
            self._plan.growth += len(loser)

    def _text(self, line: MatchCopy) -> str:
        record: Json = {**matches.record_in_slices(line["head"], line["log"], self._pause)}
        record.pop("is_mirror", None)  # only the server's own mirror may say so
        text = json.dumps(record)
        self._pause()
        return text

    def _write(self, line: MatchCopy, replacing: Row | None) -> None:
        record = self._text(line)
        self._plan.writes.append((line, record))
        self._plan.growth += len(record) - (
            len(replacing.record or "") if replacing else -ROW_BYTES
        )


def _is_mirror(line: MatchCopy) -> bool:
    return bool(line["head"].get("is_mirror"))


def _compare_online(line: MatchCopy, stored: MatchCopy) -> Comparison:
    """Only the relay writes an online match. What it lacks, as after a restore, is kept apart."""
    relation = compare_play(line, stored)
    return "forked" if relation == "ahead" else relation


def adopt_match(db: Database, old: str, new: str, match_id: str, holds: TokenSet) -> None:
    """One account's match passes to another. `holds` are those of both."""
    grants.pass_on(db, "match_link", old, new, match_id)
    for_copies = [new, old, match_id]
    db.execute(
        "UPDATE OR IGNORE copies SET account = ? WHERE account = ? AND match_id = ?", for_copies
    )
    db.execute("DELETE FROM copies WHERE account = ? AND match_id = ?", for_copies[1:])
    row, theirs = matches.row_of(db, old, match_id), matches.row_of(db, new, match_id)
    if row is None:
        return
    if row.deleted or not holds["live"]:
        if theirs is None or not holds["live"]:
            matches.bury(db, new, match_id)
            matches.note_entered(db, new, match_id, json.loads(row.entered))
    elif theirs is None or theirs.deleted or _leads_online(row, theirs):
        db.execute("DELETE FROM history WHERE account = ? AND id = ?", [new, match_id])
        db.execute("UPDATE history SET account = ? WHERE account = ? AND id = ?", for_copies)
    elif (row.record, row.entered) != (theirs.record, theirs.entered):
        line = matches.line_of(db, row)
        # A mirror's edits have come with its log.
        if not _is_mirror(line):
            own = fresh(*tokens_on(db, old, match_id)["live"])
            Planner(db, new, lambda: None).plan(line, own, json.loads(row.entered)).carry_out(db)
    matches.touch(db, new, match_id)
    db.execute("DELETE FROM history WHERE account = ? AND id = ?", [old, match_id])


def _leads_online(row: Row, theirs: Row) -> bool:
    """The relay's row for a match in progress goes before a copy of it."""
    if row.record is not None or theirs.winner is not None:
        return False
    return theirs.record is not None or row.position > theirs.position
