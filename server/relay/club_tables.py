"""What the relay asks of clubs, and tells them, about a table that counts for one."""

from typing import Protocol, TypedDict

from engine.play.types import Options
from engine.records.types import Summary
from server.relay.table import Table
from server.store.connection import Database


class ClubResult(TypedDict):
    """Lists are by seat. A bot's seat has no device."""

    club: str
    table: str
    match: str
    rules: str
    options: Options
    started: str
    ended: float
    names: list[str]
    devices: list[str | None]
    bot_moves: list[int]
    substituted: bool
    summary: Summary


class ClubHooks(Protocol):
    def is_member(self, db: Database, club: str, device: str) -> bool: ...

    def table_opened(self, club: str, code: str, device: str, is_slow: bool) -> None:
        """After the commit, in a greenlet of its own."""

    def record_result(self, db: Database, result: ClubResult) -> None:
        """Inside the commit that ends the match."""


def club_result(table: Table, club: str) -> ClubResult:
    match, roster = table.playing(), table.roster
    devices = {
        seat: roster.device_of(member)
        for seat, member in roster.seated().items()
        if not member.absent
    }
    return {
        "club": club,
        "table": table.code,
        "match": match.id,
        "rules": table.rules.id,
        "options": table.rules.options,
        "started": match.head["started"],
        "ended": table.moved,
        "names": [player["name"] for player in match.head["players"]],
        "devices": [devices.get(seat) for seat in table.seats],
        "bot_moves": match.bot_moves,
        "substituted": match.is_substituted,
        "summary": match.summary,
    }
