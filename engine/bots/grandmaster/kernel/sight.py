"""What a seat notices about a play: one row of the small network for each feature."""

from __future__ import annotations

from engine.bots.grandmaster.kernel.numbers import clamp
from engine.bots.grandmaster.kernel.table import (
    ATTITUDES,
    BARRED,
    COUNT,
    NEW_BY,
    NEW_END,
    NO_END,
    OLD_BY,
    OPENER,
    SUITS,
    UNPLAYED,
    far_end,
    pips_of,
    tile_of,
)
from engine.bots.grandmaster.layout import CAFE, CAFE_FREE_PASSES, CUT_THROAT
from engine.play.tiles import DOUBLES

# How many values each feature takes: four of the seat, five for each of a play's three numbers,
# one for each other seat, and ten of the play.
_SIZES = (
    28,
    27,
    15,
    24,
    *(48, 16, 16, 32, 16) * 3,
    24,
    48,
    24,
    17,
    12,
    30,
    4,
    40,
    24,
    14,
    14,
    24,
    20,
)
_STARTS = tuple([sum(_SIZES[:feature]) for feature in range(len(_SIZES))])
FEATURES, ROWS = len(_SIZES), sum(_SIZES)
_THIRDS_OF = tuple([768 // max(tiles, 1) for tiles in range(22)])


def _notice(rows: list[int], feature: int, value: int) -> None:
    rows[feature] = _STARTS[feature] + value


def see_seat(
    tables: list[int], at: int, seat: int, held: int, family: int, rows: list[int]
) -> None:
    """Writes into `rows` the features that all of a seat's plays share."""
    own = tables[at + COUNT + seat]
    race = 0
    for distance in range(1, 4):
        race = race * 3 + clamp(tables[at + COUNT + (seat + distance & 3)] - own, -1, 1) + 1
    threat = min(tables[at + COUNT + (seat + 1 & 3)], tables[at + COUNT + (seat + 3 & 3)])
    opener = 4 if tables[at + NEW_END] == NO_END else tables[at + OPENER] - seat & 3
    numbers = 0
    lonely = 0
    for number in range(7):
        suit = held & SUITS[number]
        numbers += 1 if suit else 0
        lonely += 1 if suit == SUITS[number] & DOUBLES else 0
    _notice(rows, 0, family * 7 + own - 1)
    _notice(rows, 1, race)
    _notice(rows, 2, opener * 3 + min(threat, 3) - 1)
    _notice(rows, 3, numbers * 3 + min(lonely, 2))


def _see_number(
    attitudes: int, seat: int, kept: int, unseen: int, alone: int, rows: list[int], first: int
) -> None:
    """Writes the features of one number into `rows`.

    `kept` and `unseen` are of this number only. `alone` is 1 when nobody has a partner.
    """
    holding = min(2 * kept.bit_count() - (0 if kept & DOUBLES else 1), 7) if kept else 0
    turned = attitudes >> 4 * seat | (attitudes & (1 << 4 * seat) - 1) << 16 - 4 * seat
    _notice(rows, first, holding * 6 + min(unseen.bit_count(), 5))
    _notice(rows, first + 1, turned & 15)
    _notice(rows, first + 2, turned >> 4 & 15)
    _notice(rows, first + 3, alone * 16 + (turned >> 8 & 15))
    _notice(rows, first + 4, turned >> 12 & 15)


def _likely_pips(tables: list[int], at: int, seat: int, unseen: int) -> int:
    possible = unseen & ~tables[at + BARRED + seat]
    return pips_of(possible) * tables[at + COUNT + seat] // max(possible.bit_count(), 1)


def lead_in_block(
    tables: list[int], at: int, seat: int, kept: int, unseen: int, family: int
) -> int:
    own = pips_of(kept)
    after = _likely_pips(tables, at, seat + 1 & 3, unseen)
    across = _likely_pips(tables, at, seat + 2 & 3, unseen)
    before = _likely_pips(tables, at, seat + 3 & 3, unseen)
    if family == CAFE or family == CAFE_FREE_PASSES:
        return 20 + clamp((after + before - own - across + 20) >> 2, 0, 9)
    if family == CUT_THROAT:
        return 10 + clamp((min(after, min(across, before)) - own + 8) >> 1, 0, 9)
    return 10 + clamp((min(after, before) - min(own, across + 2) + 10) >> 1, 0, 9)


def see_play(
    tables: list[int], at: int, seat: int, held: int, play: int, family: int, rows: list[int]
) -> None:
    touching = play >> 3
    leaving = play & 7
    other = far_end(tables, at, touching)
    kept = held ^ tile_of(touching, leaving)
    unseen = tables[at + UNPLAYED] ^ held
    alone = 1 if family == CUT_THROAT else 0
    counted = 1 if family == CAFE or family == CAFE_FREE_PASSES else 0
    doubles = min((kept & DOUBLES).bit_count(), 2)
    for role in range(3):
        number = touching if role == 0 else leaving if role == 1 else other
        suit = SUITS[number]
        attitudes = tables[at + ATTITUDES + number]
        _see_number(attitudes, seat, kept & suit, unseen & suit, alone, rows, 4 + 5 * role)
        doubles = doubles * 2 + (1 if unseen & suit & DOUBLES else 0)

    fits = SUITS[leaving] | SUITS[other]
    for distance in range(1, 4):
        possible = unseen & ~tables[at + BARRED + (seat + distance & 3)]
        count = tables[at + COUNT + (seat + distance & 3)]
        answers = (possible & fits).bit_count()
        ease = min(1 + (answers * count * _THIRDS_OF[possible.bit_count()] >> 8), 7)
        level = (ease if answers else 0) + (8 * alone if distance == 2 else 0)
        _notice(rows, 18 + distance, level * 3 + min(count, 3) - 1)

    new_by = tables[at + NEW_BY] - seat & 3
    old_by = tables[at + OLD_BY] - seat & 3
    owners = new_by * 4 + old_by if touching == tables[at + NEW_END] else old_by * 4 + new_by
    _notice(rows, 22, 16 if tables[at + NEW_END] == NO_END else owners)
    both = 1 if kept & SUITS[leaving] and kept & SUITS[other] else 0
    _notice(rows, 23, min((kept & fits).bit_count(), 5) * 2 + both)
    if (kept | unseen) & fits:
        _notice(rows, 24, min((unseen & fits).bit_count(), 9))
    else:
        _notice(rows, 24, lead_in_block(tables, at, seat, kept, unseen, family))
    _notice(rows, 25, min((kept & ~fits).bit_count(), 3))
    _notice(rows, 26, counted * 20 + (13 + leaving if touching == leaving else touching + leaving))
    _notice(rows, 27, doubles)
    _notice(rows, 28, counted * 7 + leaving)
    _notice(rows, 29, counted * 7 + other)
    link = tile_of(leaving, other)
    where = 0 if kept & link else 8 if unseen & link else 16
    shape = (4 if leaving == other else 0) + (2 if touching == other else 0)
    _notice(rows, 30, where + shape + (1 if touching == leaving else 0))
    _notice(rows, 31, counted * 10 + min(pips_of(kept) >> 2, 9))
