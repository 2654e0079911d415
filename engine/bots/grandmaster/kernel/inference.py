"""Reading the table: weighing each deal by how well it explains what the others chose to play."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.beliefs import CERTAIN_BITS, draw_styles, explain_plays
from engine.bots.grandmaster.kernel.deals import count_deals, nth_deal, room_at
from engine.bots.grandmaster.kernel.network import SPENT
from engine.bots.grandmaster.kernel.numbers import decayed, golden_stride, steps_below
from engine.bots.grandmaster.kernel.table import SUITS, TABLE_SIZE, UNPLAYED
from engine.bots.grandmaster.layout import (
    HAND,
    HOLDS_NUMBER,
    HOLDS_TILE,
    MINE,
    MOST_DEALS,
    MOVE_COUNT,
)

# A deal is the tiles of seats 1 and 2; how surprising all the plays would be; some styles that each
# other seat may have, if it holds those tiles; and the sum of the weights of the deals up to this.
_SURPRISE, _DRAWN, RUNNING_WEIGHT, DEAL_SIZE = 2, 3, 6, 7
_SLOTS = 16381
KNOWN_SIZE = 3 * _SLOTS
_MOST_WORK = 60_000
_ENOUGH = 900
"""Reading stops once the weighted deals are worth this many equal ones."""


def _weigh(deals: list[int], count: int) -> int:
    """Fills in the running weights, and returns how many equal deals they are worth."""
    least = deals[_SURPRISE]
    for index in range(count):
        least = min(least, deals[index * DEAL_SIZE + _SURPRISE])
    total = 0
    squares = 0
    for index in range(count):
        weight = decayed(deals[index * DEAL_SIZE + _SURPRISE] - least)
        total += weight
        squares += weight * weight
        deals[index * DEAL_SIZE + RUNNING_WEIGHT] = total
    return total * (total // 64) // (squares // 64)


def read_table(
    question: list[int],
    network: list[int],
    tables: list[int],
    pad: list[int],
    ways: list[int],
    known: list[int],
    beliefs: list[int],
    deals: list[int],
) -> int:
    """Fills `deals` with weighted deals of the unseen tiles, and returns how many.

    A seat's plays depend on its own tiles alone, so `known` remembers the impression made by each
    hand, and most deals cost no thought at all.
    """
    now = question[HAND + MOVE_COUNT] * TABLE_SIZE
    unseen = tables[now + UNPLAYED] ^ question[MINE]
    total = count_deals(tables, now, unseen, ways)
    most = min(total, question[MOST_DEALS])
    stride = golden_stride(total)
    number = total // 3
    count = 0
    checkpoint = 1024
    while True:
        start = count * DEAL_SIZE
        nth_deal(ways, room_at(tables, now), number, deals, start)
        number += stride - (total if number + stride >= total else 0)
        for seat in range(1, 4):
            held = deals[start + seat - 1] if seat < 3 else unseen ^ deals[start] ^ deals[start + 1]
            key = seat << 28 | held
            slot = key % _SLOTS * 3
            if known[slot] != key:
                known[slot] = key
                chance = explain_plays(question, HAND, network, tables, pad, beliefs, seat, held)
                known[slot + 1] = steps_below(chance, CERTAIN_BITS)
                known[slot + 2] = draw_styles(beliefs, chance, slot)
            deals[start + _SURPRISE] += known[slot + 1]
            deals[start + _DRAWN + seat - 1] = known[slot + 2]
        count += 1
        must_stop = count == most or pad[SPENT] >= _MOST_WORK
        if must_stop or count == checkpoint:
            checkpoint += checkpoint // 2
            if _weigh(deals, count) >= _ENOUGH or must_stop:
                return count


def deal_at(deals: list[int], count: int, weight: int) -> int:
    """Where the deal starts that has this much of the total weight before it."""
    low = 0
    while count > 1:
        half = count >> 1
        low += half if deals[(low + half - 1) * DEAL_SIZE + RUNNING_WEIGHT] <= weight else 0
        count -= half
    return low * DEAL_SIZE


def styles_in(deals: list[int], start: int, luck: int) -> int:
    """A style for each other seat in a deal, with three bits a seat."""
    picks = (luck + 91) * (luck + 91) % 8191
    styles = 0
    for other in range(3):
        style = deals[start + _DRAWN + other] >> 3 * (picks >> 3 * other & 7) & 7
        styles |= style << 3 * (other + 1)
    return styles


def report_odds(deals: list[int], count: int, unseen: int, answer: list[int]) -> None:
    total = 0
    for index in range(count):
        start = index * DEAL_SIZE
        weight = deals[start + RUNNING_WEIGHT] - total
        total += weight
        for seat in range(1, 4):
            held = deals[start + seat - 1] if seat < 3 else unseen ^ deals[start] ^ deals[start + 1]
            for number in range(7):
                answer[HOLDS_NUMBER + seat * 7 + number] += weight if held & SUITS[number] else 0
            while held:
                answer[HOLDS_TILE + seat * 28 + ((held & -held) - 1).bit_count()] += weight
                held &= held - 1
    for place in range(HOLDS_TILE, HOLDS_NUMBER + 28):
        answer[place] = (answer[place] * 1000 + total // 2) // total
