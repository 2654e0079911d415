"""Everything public about a hand. `tables` holds one such record for each move, found by `at`."""

from __future__ import annotations

from engine.play.tiles import CARRYING, DOUBLES, FULL_SET, HALVES

SUITS = tuple(CARRYING)
PIPS = tuple([high + low for high, low in HALVES])
HIGH = tuple([high for high, _ in HALVES])
_PIP_BITS = tuple([sum([(PIPS[t] >> bit & 1) << t for t in range(28)]) for bit in range(4)])

# Attitudes have an entry for each number, with four bits a seat. The next two are by seat.
ATTITUDES, BARRED, COUNT = 0, 7, 11
# The end most recently played on is NEW, whichever side of the table it is.
UNPLAYED, NEW_END, OLD_END, NEW_BY, OLD_BY, OPENER = range(15, 21)
TABLE_SIZE = 21
NO_END = 7

# The low two bits of an attitude count how firmly the seat has brought the number.
_COVERED, _SPARED, _KNOCKED = 4, 8, 15


def tile_of(a: int, b: int) -> int:
    return SUITS[a] & (DOUBLES if a == b else SUITS[b])


def pips_of(group: int) -> int:
    total = 0
    for bit in range(4):
        total += (group & _PIP_BITS[bit]).bit_count() << bit
    return total


def clear_table(tables: list[int], at: int) -> None:
    for place in range(TABLE_SIZE):
        tables[at + place] = 0
    for seat in range(4):
        tables[at + COUNT + seat] = 7
    tables[at + UNPLAYED] = FULL_SET
    tables[at + NEW_END] = NO_END
    tables[at + OLD_END] = NO_END


def copy_table(tables: list[int], source: int, at: int) -> None:
    for place in range(TABLE_SIZE):
        tables[at + place] = tables[source + place]


def far_end(tables: list[int], at: int, touching: int) -> int:
    """The end that a play leaves alone."""
    new = tables[at + NEW_END]
    if new == NO_END:
        return touching
    return new + tables[at + OLD_END] - touching


def fitting(tables: list[int], at: int) -> int:
    return SUITS[tables[at + NEW_END]] | SUITS[tables[at + OLD_END]]


def note_knock(tables: list[int], at: int, seat: int) -> None:
    tables[at + BARRED + seat] |= fitting(tables, at)
    tables[at + ATTITUDES + tables[at + NEW_END]] |= _KNOCKED << 4 * seat
    tables[at + ATTITUDES + tables[at + OLD_END]] |= _KNOCKED << 4 * seat


def _note_brought(tables: list[int], at: int, seat: int, number: int, firmly: int) -> None:
    attitudes = tables[at + ATTITUDES + number]
    before = attitudes >> 4 * seat & 3
    tables[at + ATTITUDES + number] = attitudes + (min(firmly, 2 - before) << 4 * seat)


def note_play(tables: list[int], at: int, seat: int, play: int) -> None:
    touching = play >> 3
    leaving = play & 7
    other = far_end(tables, at, touching)
    is_first = tables[at + COUNT + seat] == 7
    _note_brought(tables, at, seat, leaving, 2 if touching == leaving or is_first else 1)
    if tables[at + NEW_END] == NO_END:
        tables[at + OPENER] = seat
        tables[at + OLD_BY] = seat
        _note_brought(tables, at, seat, touching, 1)
    else:
        tables[at + ATTITUDES + touching] |= (_COVERED if touching != leaving else 0) << 4 * seat
        tables[at + ATTITUDES + other] |= (_SPARED if other != touching else 0) << 4 * seat
        if touching != tables[at + NEW_END]:
            tables[at + OLD_BY] = tables[at + NEW_BY]
    tables[at + UNPLAYED] ^= tile_of(touching, leaving)
    tables[at + COUNT + seat] -= 1
    tables[at + NEW_END] = leaving
    tables[at + OLD_END] = other
    tables[at + NEW_BY] = seat


def list_plays(tables: list[int], at: int, held: int, plays: list[int], first: int) -> int:
    """Writes the different plays that the tiles allow, from `first` on, and returns how many."""
    new = tables[at + NEW_END]
    old = tables[at + OLD_END]
    count = 0
    for side in range(1 if new == old else 2):
        end = old if side else new
        group = held if end == NO_END else held & SUITS[end]
        while group:
            tile = ((group & -group) - 1).bit_count()
            touching = HIGH[tile] if end == NO_END else end
            plays[first + count] = touching * 8 + PIPS[tile] - touching
            count += 1
            group &= group - 1
    return count
