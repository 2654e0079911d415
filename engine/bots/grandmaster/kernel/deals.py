"""Numbering the deals of the unseen tiles that agree with the knocks.

A `room` is the places still to fill, with three bits for each other seat. For each room, `ways`
has how many deals give the next tile to seat 1, to seat 1 or 2, and to anyone; then that tile.
"""

from __future__ import annotations

from engine.bots.grandmaster.kernel.table import BARRED, COUNT

WAYS_SIZE = 4 * 512


def room_at(tables: list[int], at: int) -> int:
    return tables[at + COUNT + 1] | tables[at + COUNT + 2] << 3 | tables[at + COUNT + 3] << 6


def count_deals(tables: list[int], at: int, unseen: int, ways: list[int]) -> int:
    whole = room_at(tables, at)
    ways[2] = 1
    for room in range(1, whole + 1):
        if room & 7 <= whole & 7 and room & 56 <= whole & 56:
            rest = unseen
            for _ in range((room & 7) + (room >> 3 & 7) + (room >> 6) - 1):
                rest &= rest - 1
            tile = rest & -rest
            total = 0
            for other in range(3):
                if room >> 3 * other & 7 and not tables[at + BARRED + 1 + other] & tile:
                    total += ways[4 * (room - (1 << 3 * other)) + 2]
                ways[4 * room + other] = total
            ways[4 * room + 3] = tile
    return ways[4 * whole + 2]


def nth_deal(ways: list[int], room: int, number: int, deals: list[int], start: int) -> None:
    """Writes the tiles of seats 1 and 2. Seat 3 has the rest."""
    first = 0
    second = 0
    while room:
        to_first = ways[4 * room]
        to_either = ways[4 * room + 1]
        tile = ways[4 * room + 3]
        # Masks in place of branches, which a processor could never predict.
        is_first = -1 if number < to_first else 0
        is_either = -1 if number < to_either else 0
        is_second = is_either & ~is_first
        first |= tile & is_first
        second |= tile & is_second
        number -= (to_first & is_second) + (to_either & ~is_either)
        room -= (1 & is_first) + (8 & is_second) + (64 & ~is_either)
    deals[start] = first
    deals[start + 1] = second
