"""Reading the table: weighing each deal by how well it explains what the others chose to play."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.deals import count_deals, nth_deal, room_at
from engine.bots.grandmaster.kernel.network import PLAYS, SCORE_SHIFT, SCORES, SPENT, score_plays
from engine.bots.grandmaster.kernel.numbers import decayed, golden_stride, steps_below
from engine.bots.grandmaster.kernel.table import SUITS, TABLE_SIZE, UNPLAYED, tile_of
from engine.bots.grandmaster.layout import (
    CUT_THROAT,
    FAMILY,
    FIRST_SEAT,
    FORCED_OPENING,
    HOLDS_NUMBER,
    HOLDS_TILE,
    KNOCK,
    MINE,
    MOST_DEALS,
    MOVE_COUNT,
    MOVES,
)

# A deal is the tiles of seats 1 and 2; how surprising all the plays would be; the chance that each
# seat plays loosely, four bits each; and the sum of the weights of the deals up to this one.
_SURPRISE, STYLES, RUNNING_WEIGHT, DEAL_SIZE = 2, 3, 4, 5
_SLOTS = 16381
KNOWN_SIZE = 2 * _SLOTS
_MOST_WORK = 60_000
_ENOUGH = 900
"""Reading stops once the weighted deals are worth this many equal ones."""

# A player follows the network either closely or loosely. Both styles make some plays at random, so
# a person with ideas of their own can mislead, but can never rule out the true deal. In sixteenths:
_LOOSE_OPPONENTS, _LOOSE_PARTNERS, _CLOSE_SLACK, _LOOSE_SLACK = 11, 3, 1, 2
LOOSENESS = 3
"""How many times less a loose player cares for the network's scores."""


def _impression(
    question: list[int], network: list[int], tables: list[int], seat: int, held: int, pad: list[int]
) -> int:
    """How unlikely the seat's plays are if it now holds these tiles, and how loosely it plays.

    The first is in steps of `decayed`, times 16. The second is added to it, in sixteenths.
    """
    is_partner = seat == 2 and question[FAMILY] != CUT_THROAT
    loose = (_LOOSE_PARTNERS if is_partner else _LOOSE_OPPONENTS) << 20
    close = (1 << 24) - loose
    move = question[MOVE_COUNT] - 1
    move -= question[FIRST_SEAT] + move - seat & 3
    while move >= question[FORCED_OPENING]:
        made = question[MOVES + move]
        if made != KNOCK:
            held |= tile_of(made >> 3, made & 7)
            at = move * TABLE_SIZE
            count = score_plays(network, tables, at, seat, held, question[FAMILY], pad)
            if count > 1:
                close = close * _share(pad, count, made, 1, _CLOSE_SLACK) // 65536
                loose = loose * _share(pad, count, made, LOOSENESS, _LOOSE_SLACK) // 65536
        move -= 4
    return steps_below(close + loose, 24) * 16 + 16 * loose // (close + loose + 1)


def _share(pad: list[int], count: int, made: int, looseness: int, slack: int) -> int:
    """A style's chance of making this play, out of 65536."""
    top = pad[SCORES]
    for index in range(1, count):
        top = max(top, pad[SCORES + index])
    total = 0
    chosen = 0
    for index in range(count):
        liking = decayed((top - pad[SCORES + index] >> SCORE_SHIFT) // looseness)
        total += liking
        chosen += liking if pad[PLAYS + index] == made else 0
    return 4096 * ((16 - slack) * chosen * count + slack * total) // (total * count)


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
    deals: list[int],
) -> int:
    """Fills `deals` with weighted deals of the unseen tiles, and returns how many.

    A seat's plays depend on its own tiles alone, so `known` remembers the impression made by each
    hand, and most deals cost no thought at all.
    """
    now = question[MOVE_COUNT] * TABLE_SIZE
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
            slot = key % _SLOTS * 2
            if known[slot] != key:
                known[slot] = key
                known[slot + 1] = _impression(question, network, tables, seat, held, pad)
            deals[start + _SURPRISE] += known[slot + 1] >> 4
            deals[start + STYLES] |= (known[slot + 1] & 15) << 4 * seat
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
