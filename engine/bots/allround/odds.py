"""Where the unseen tiles are likely to be.

Each seat has a *likelihood* of holding each tile, from what everyone has seen it do. A knock rules
tiles out. A play scales the likelihood of each tile that bears on it by a *tell*, which training
measures: whoever lays a small tile probably had no big double that fitted.
"""

from __future__ import annotations

from engine.bots.allround.board import (
    COUNTS,
    DRAWER,
    FITS,
    HELD,
    LAID,
    NUMBERS,
    SEATS,
    STOCK,
    UNLAID,
    lowest,
)

SURE = 1024
"""The whole number that stands for a chance of 1."""
EVEN = 256
"""A likelihood before anything is known."""
NO_TELL = 32
"""A tell that changes nothing."""
TELL_KINDS = 8 * 4 * 5
LIKELY_SIZE = 400
"""A seat's likelihood for a tile is at `seat * 100 + high * 10 + low`."""

# The odds, for each of the three seats after mine. `CHANCE` has a tile at both its spellings.
CHANCE, EXPECTED, LACKING, PIPS_LIKELY, UNSEEN, UNSEEN_COUNT = 0, 300, 330, 360, 363, 418
ODDS_SIZE = 419


def tell_kind(board: list[int], play: int, high: int, low: int) -> int:
    """How a tile bears on a play that is about to be made. Kinds under 20 do not."""
    touching = play // 10
    leaving = play % 10
    bearing = 3 if high == leaving or low == leaving else 0
    if not board[LAID]:
        bearing = 7 if bearing or high == touching or low == touching else 6
    elif (board[FITS + high] >> low | board[FITS + low] >> high) & 1:
        bearing += 1 if high == touching or low == touching else 2
    doubles = (2 if high == low else 0) + (1 if touching == leaving else 0)
    heavier = max(0, min((high + low - touching - leaving + 7) // 3, 4))
    return (bearing * 4 + doubles) * 5 + heavier


def _add_drawn(board: list[int], likely: list[int], seat: int) -> None:
    """Allows for the tile that the seat has just drawn and kept, which may be any."""
    total = 0
    tiles = 0
    for high in range(board[NUMBERS]):
        for low in range(high + 1):
            if board[UNLAID + high] >> low & 1:
                total += likely[seat * 100 + high * 10 + low]
                tiles += 1
    count = board[COUNTS + seat]
    for high in range(board[NUMBERS]):
        for low in range(high + 1):
            at = seat * 100 + high * 10 + low
            old = min(likely[at] * EVEN * tiles // max(total, 1), 16 * EVEN)
            likely[at] = (old * (count - 1) + EVEN) // count


def heed_stuck(board: list[int], likely: list[int], seat: int) -> None:
    """Takes in that a seat is about to knock or to draw."""
    if board[DRAWER] == seat:
        _add_drawn(board, likely, seat)
    for number in range(board[NUMBERS]):
        suit = board[FITS + number]
        while suit:
            other = lowest(suit)
            suit &= suit - 1
            likely[seat * 100 + max(number, other) * 10 + min(number, other)] = 0


def heed_play(board: list[int], likely: list[int], tells: list[int], seat: int, play: int) -> None:
    """Takes in a play that a seat is about to make."""
    for high in range(0 if board[DRAWER] == seat else board[NUMBERS]):
        suit = board[UNLAID + high] & (2 << high) - 1
        while suit:
            low = lowest(suit)
            suit &= suit - 1
            at = seat * 100 + high * 10 + low
            kind = tell_kind(board, play, high, low)
            if kind >= 20 and likely[at]:
                likely[at] = max(1, min(likely[at] * tells[kind] // NO_TELL, 16 * EVEN))


def lacking(product: int, expected: int, count: int) -> int:
    """The chance that a hand has none of some tiles.

    `product` treats them as independent, which says too much of a small hand.
    """
    if count > 4:
        return product
    miss = max(0, SURE - expected // max(count, 1))
    chance = SURE
    for _ in range(count):
        chance = chance * miss >> 10
    return min(product, chance)


def _rescaled(scale: int, count: int, total: int) -> int:
    return min(scale * count * SURE // max(total, 1), 1 << 24)


def _share_out(board: list[int], likely: list[int], me: int, odds: list[int]) -> None:
    """Scales the likelihoods until each tile is in one place and each hand is about full."""
    seats = board[SEATS]
    tiles = odds[UNSEEN_COUNT]
    a = (me + 1) % seats
    b = (me + 2) % seats
    c = (me + 3) % seats
    count_b = board[COUNTS + b] if seats > 2 else 0
    count_c = board[COUNTS + c] if seats > 3 else 0
    sum_a = 0
    sum_b = 0
    sum_c = 0
    for index in range(tiles):
        tile = odds[UNSEEN + index]
        sum_a += likely[a * 100 + tile]
        sum_b += likely[b * 100 + tile]
        sum_c += likely[c * 100 + tile]
    scale_a = SURE
    scale_b = SURE
    scale_c = SURE
    for _ in range(3):
        scale_a = _rescaled(scale_a, board[COUNTS + a], sum_a)
        scale_b = _rescaled(scale_b, count_b, sum_b)
        scale_c = _rescaled(scale_c, count_c, sum_c)
        resting = board[STOCK] * SURE * SURE // tiles
        sum_a = 0
        sum_b = 0
        sum_c = 0
        for index in range(tiles):
            tile = odds[UNSEEN + index]
            with_a = likely[a * 100 + tile] * scale_a
            with_b = likely[b * 100 + tile] * scale_b
            with_c = likely[c * 100 + tile] * scale_c
            part = max((with_a + with_b + with_c + resting) // SURE, 1)
            odds[CHANCE + tile] = min(with_a // part, SURE)
            odds[CHANCE + 100 + tile] = min(with_b // part, SURE)
            odds[CHANCE + 200 + tile] = min(with_c // part, SURE)
            sum_a += odds[CHANCE + tile]
            sum_b += odds[CHANCE + 100 + tile]
            sum_c += odds[CHANCE + 200 + tile]


def work_out_odds(board: list[int], likely: list[int], me: int, odds: list[int]) -> None:
    """Fills `odds` for the tiles that I cannot see."""
    tiles = 0
    for high in range(board[NUMBERS]):
        suit = board[UNLAID + high] & ~board[HELD + me * 10 + high] & (2 << high) - 1
        while suit:
            odds[UNSEEN + tiles] = high * 10 + lowest(suit)
            suit &= suit - 1
            tiles += 1
    odds[UNSEEN_COUNT] = tiles
    _share_out(board, likely, me, odds)
    for after in range(board[SEATS] - 1):
        at = after * 10
        for number in range(board[NUMBERS]):
            odds[EXPECTED + at + number] = 0
            odds[LACKING + at + number] = SURE
        pips = 0
        total = 0
        for index in range(tiles):
            high = odds[UNSEEN + index] // 10
            low = odds[UNSEEN + index] - high * 10
            chance = odds[CHANCE + at * 10 + high * 10 + low]
            odds[CHANCE + at * 10 + low * 10 + high] = chance
            pips += chance * (high + low)
            total += chance
            odds[EXPECTED + at + high] += chance
            odds[LACKING + at + high] = odds[LACKING + at + high] * (SURE - chance) >> 10
            if low != high:
                odds[EXPECTED + at + low] += chance
                odds[LACKING + at + low] = odds[LACKING + at + low] * (SURE - chance) >> 10
        count = board[COUNTS + (me + after + 1) % board[SEATS]]
        odds[PIPS_LIKELY + after] = pips * count * SURE // max(total, 1)
        for number in range(board[NUMBERS]):
            product = odds[LACKING + at + number]
            odds[LACKING + at + number] = lacking(product, odds[EXPECTED + at + number], count)
