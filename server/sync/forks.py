"""Bringing a copy of a match into an account, from an upload or from another account.

Comparing two long matches is slow, so a `Plan` is made by reading, and then carried out by a
write that only checks that the rows it read are still there.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.records.types import Comparison
from engine.sync.forks import DEEPEST_FORK, compare, compare_play, forked_off, takes_new_id
from engine.sync.token_sets import fresh, unite
from engine.sync.types import Entered, MatchCopy, TokenSet
from engine.sync.unseen import furthest, goes_beyond
from server.codes import digest
from server.store import grants
from server.store.connection import Database
from server.sync import matches
from server.sync.matches import Row, change_holds
from server.sync.quotas import ROW_BYTES
from server.sync.token_sets import fresh_hold, tokens_on


@dataclass
class Plan:
    """The writes that bring one copy into an account."""

    account: str
    read: dict[str, int | None] = field(default_factory=dict)
    """The change at which each row was read."""
    holds: dict[str, TokenSet] = field(default_factory=dict)
    writes: list[tuple[MatchCopy, str]] = field(default_factory=list)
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
        for copy, record in self.writes:
            if tokens_on(db, self.account, copy["head"]["id"])["live"]:
                position = len(copy["log"])
                matches.write_row(db, self.account, copy["head"], copy["summary"], position, record)
                matches.note_entered(db, self.account, copy["head"]["id"], self.entered)
        for match_id in self.containing:
            matches.note_entered(db, self.account, match_id, self.entered)
            matches.touch(db, self.account, match_id)
        for match_id in self.displaced:  # a link must never come to show another game
            matches.withdraw_links(db, self.account, match_id)


class Planner:
    """Works out where a copy belongs, by reading alone. `pause` is called between slow steps."""

    def __init__(self, db: Database, account: str, pause: Callable[[], None]) -> None:
        self._db, self._pause = db, pause
        self._plan = Plan(account)

    def plan(self, offered: MatchCopy, holds: TokenSet, entered: Entered) -> Plan:
        self._plan.entered = entered
        placing, self._plan.is_stored = self._place(offered, holds)
        while placing is not None:
            if len(self._plan.read) >= DEEPEST_FORK:
                placing = _under_its_digest(placing[0]), placing[1]
            placing = self._place(*placing)[0]
        return self._plan

    def _place(
        self, copy: MatchCopy, holds: TokenSet
    ) -> tuple[tuple[MatchCopy, TokenSet] | None, bool]:
        """Places a copy. Returns what must move on to another id, and whether it took its own."""
        db, plan, match_id = self._db, self._plan, copy["head"]["id"]
        row = matches.row_of(db, plan.account, match_id)
        stored_holds = tokens_on(db, plan.account, match_id)
        known = json.loads(row.entered) if row else {}
        if not unite(stored_holds, holds)["live"] and goes_beyond(plan.entered, known):
            holds = unite(holds, fresh_hold())  # its deleter never saw this play
        plan.read[match_id], plan.holds[match_id] = row and row.change, holds
        if not unite(stored_holds, holds)["live"]:
            return None, False
        if row is None or row.deleted:
            self._write(copy, None)
            return None, True
        stored = matches.copy_of(db, row, self._pause)
        is_online = matches.is_online(db, match_id)
        self._pause()
        relation = _compare_online(copy, stored) if is_online else compare(copy, stored)
        self._pause()
        if relation != "forked":
            if relation == "ahead":
                self._write(copy, row)
            elif goes_beyond(plan.entered, known):
                plan.containing.append(match_id)
            return None, relation != "behind"
        if is_online or takes_new_id(copy, stored):
            return (forked_off(copy, stored), fresh(*holds["live"])), False
        self._write(copy, row)
        plan.displaced.append(match_id)
        plan.entered = furthest(plan.entered, known)
        return (forked_off(stored, copy), fresh(*stored_holds["live"])), True

    def _write(self, copy: MatchCopy, replacing: Row | None) -> None:
        record = json.dumps(matches.record_in_slices(copy["head"], copy["log"], self._pause))
        self._pause()
        self._plan.writes.append((copy, record))
        self._plan.growth += len(record) - (
            len(replacing.record or "") if replacing else -ROW_BYTES
        )


def _under_its_digest(copy: MatchCopy) -> MatchCopy:
    """A copy that has forked from a great many others, under an id that none of them can have."""
    return {**copy, "head": {**copy["head"], "id": "v" + digest(json.dumps(copy))[:16]}}


def _compare_online(copy: MatchCopy, stored: MatchCopy) -> Comparison:
    """Compares a copy with an online match. Only the relay adds to that, so more play forks."""
    relation = compare_play(copy, stored)
    return "forked" if relation == "ahead" else relation


def adopt_match(db: Database, old: str, new: str, match_id: str, holds: TokenSet) -> None:
    """Passes one account's match to another. `holds` are those of both."""
    change_holds(db, new, match_id, holds)
    grants.pass_on(db, "match_link", old, new, match_id)
    row, theirs = matches.row_of(db, old, match_id), matches.row_of(db, new, match_id)
    if row is None:
        return
    if row.deleted or not holds["live"]:
        if theirs is None or not holds["live"]:
            matches.leave_tombstone(db, new, match_id)
            matches.note_entered(db, new, match_id, json.loads(row.entered))
    elif theirs is None or theirs.deleted or _leads_online(row, theirs):
        db.execute("DELETE FROM history WHERE account = ? AND id = ?", [new, match_id])
        sql = "UPDATE history SET account = ? WHERE account = ? AND id = ?"
        db.execute(sql, [new, old, match_id])
    elif (row.record, row.entered) != (theirs.record, theirs.entered):
        copy, own = matches.copy_of(db, row), fresh(*tokens_on(db, old, match_id)["live"])
        Planner(db, new, lambda: None).plan(copy, own, json.loads(row.entered)).carry_out(db)
    matches.touch(db, new, match_id)
    db.execute("DELETE FROM history WHERE account = ? AND id = ?", [old, match_id])


def _leads_online(row: Row, theirs: Row) -> bool:
    """Whether a row is the relay's, for a match in progress, and so goes before a copy of it."""
    if row.record is not None or theirs.winner is not None:
        return False
    return theirs.record is not None or row.position > theirs.position
