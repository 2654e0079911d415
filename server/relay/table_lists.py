"""Lists of tables, for a player's home screen and for a club."""

import time
from collections.abc import Iterator

from engine.online.types import TableLine
from server.access.accounts import linked_devices
from server.limits import yield_to_tables
from server.relay.frames import milliseconds_until, sitters
from server.relay.notices import call_for
from server.relay.table import Table
from server.relay.table_rows import table_in
from server.store import tables
from server.store.connection import Database


def device_tables(db: Database, device: str) -> list[TableLine]:
    """The tables of a device and its linked ones. Those that wait for this player come first."""
    devices = [device, *linked_devices(db, device)]
    lines = _lines(db, tables.tables_listed_for(db, devices), devices)
    lines = (line for line in lines if not (line["quick"] and line["phase"] == "lobby"))
    return sorted(lines, key=lambda line: (not line["your_move"], -line["changed"]))


def count_moves(db: Database, device: str) -> int:
    return sum(line["your_move"] for line in device_tables(db, device))


def club_tables(db: Database, club: str) -> list[TableLine]:
    """A club's tables that are open or in play, newest first."""
    lines = _lines(db, tables.tables_of_club(db, club), [])
    return [line for line in lines if line["phase"] != "over" and any(line["players"])]


def table_line(db: Database, code: str, devices: list[str]) -> TableLine | None:
    row = tables.table_row(db, code)
    return row and line_of(table_in(db, row), devices, row.changed, time.time())


def _lines(db: Database, codes: list[str], devices: list[str]) -> Iterator[TableLine]:
    for code in codes:
        if not db.conn.in_transaction:
            yield_to_tables()
        if line := table_line(db, code, devices):
            yield line


def line_of(table: Table, devices: list[str], stored: float, now: float) -> TableLine:
    member, match = table.roster.member_among(devices), table.match
    return {
        "code": table.code,
        "rules": table.rules.id,
        "options": table.rules.options,
        "players": sitters(table, member),
        "guests": [guest.shown() for guest in table.roster.guests],
        "seat": member.seat if member else None,
        "phase": "over" if table.is_finished else table.phase,
        "score": match.summary["score"] if match else None,
        "winner": match.summary["winner"] if match else None,
        "awaited": _awaited(table),
        "your_move": member is not None and call_for(table, member) is not None,
        "deadline": milliseconds_until(table.deadline, now),
        "timer": table.terms.timer,
        "slow": table.terms.is_slow,
        "quick": table.terms.quick,
        "event": table.reservation.event if table.reservation else None,
        "club": table.club,
        "changed": round((table.moved or stored) * 1000),
    }


def _awaited(table: Table) -> list[int]:
    if table.match and table.is_in_hand:
        return table.match.awaited()
    return sorted(member.seat for member in table.waited_for() if member.seat is not None)
