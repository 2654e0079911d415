"""Superseded by server.relay.unlinking."""

from server.relay.table import Table


def hand_over_seat(old: str, new: str, table: Table, now: float) -> None:
    table.roster.unlink(old, new, now)
