"""What the relay asks of clubs, and tells them, about a table that counts for one."""

from typing import Protocol, TypedDict

from engine.online.types import Counted
from engine.play.types import Options
from engine.records.types import Summary
from server.relay.table import Table
from server.store.connection import Database


class ClubResult(TypedDict):
    """A finished match at a club's table. Lists are by seat, and a bot's seat has no device."""

    club: str
    match: str
    rules: str
    options: Options
    ended: float
    devices: list[str | None]
    bot_moves: list[int]
    substituted: bool
    summary: Summary


class ClubHooks(Protocol):
    def is_member(self, db: Database, club: str, device: str) -> bool: ...

    def is_removed(self, db: Database, club: str, device: str) -> bool: ...

    def table_opened(self, club: str, code: str, device: str, is_slow: bool) -> None:
        """Tells the members of a new table. Called after the commit, in its own greenlet."""

    def verdict(self, db: Database, result: ClubResult) -> Counted: ...

    def record_result(self, db: Database, result: ClubResult) -> None:
        """Counts a match for the club. Called inside the commit that ends the match."""


def follow_removals(out: set[str], taken_back: set[str], table: Table, now: float) -> None:
    """Bars devices that a club has removed, and frees their seats, which bots play in mid-match."""
    roster = table.roster
    for device in out & roster.members.keys():
        roster.put_out(roster.members[device])
    roster.removed = [each for each in roster.removed if each not in out | taken_back] + sorted(out)


def club_result(table: Table, club: str) -> ClubResult:
    match, roster = table.playing(), table.roster
    devices = {
        seat: roster.device_of(member)
        for seat, member in roster.seated().items()
        if not member.absent
    }
    return {
        "club": club,
        "match": match.id,
        "rules": table.rules.id,
        "options": table.rules.options,
        "ended": table.moved,
        "devices": [devices.get(seat) for seat in table.seats],
        "bot_moves": match.bot_moves,
        "substituted": match.is_substituted,
        "summary": match.summary,
    }
