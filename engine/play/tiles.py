"""The double-six set. A tile is its index in NAMES, and a group of tiles is a bitmask."""

from __future__ import annotations

from engine.errors import RuleError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Below, T

HALVES = [(high, low) for high in range(6, -1, -1) for low in range(high, -1, -1)]
NAMES = [f"{high}-{low}" for high, low in HALVES]
FULL_SET = (1 << 28) - 1
SIX_SIX = 0
BLANK_BLANK = 27

TILE: dict[str, int] = {}
"""Each tile by its name, written either way round."""
CARRYING = [0] * 7
"""For each number, the tiles that carry it."""
DOUBLES = 0
_BITS: dict[str, int] = {}
_PIPS: dict[int, int] = {}
for _tile, (_high, _low) in enumerate(HALVES):
    TILE[f"{_high}-{_low}"] = TILE[f"{_low}-{_high}"] = _tile
    _BITS[f"{_high}-{_low}"] = _BITS[f"{_low}-{_high}"] = 1 << _tile
    _PIPS[1 << _tile] = _high + _low
    CARRYING[_high] |= 1 << _tile
    CARRYING[_low] |= 1 << _tile
    if _high == _low:
        DOUBLES |= 1 << _tile


def tiles_in(group: int) -> list[int]:
    tiles = []
    while group:
        lowest = group & -group
        tiles.append(lowest.bit_length() - 1)
        group ^= lowest
    return tiles


def names_in(group: int) -> list[str]:
    return [NAMES[tile] for tile in tiles_in(group)]


def pips_in(group: int) -> int:
    pips = 0
    while group:
        lowest = group & -group
        pips += _PIPS[lowest]
        group ^= lowest
    return pips


def group_of(names: list[str]) -> int:
    """The named tiles. Each may be named once."""
    group = 0
    try:
        for name in names:
            group |= _BITS[name]
    except KeyError:
        raise RuleError("bad_tile", text=quoted(name)) from None
    if group.bit_count() < len(names):
        tiles = [TILE[name] for name in names]
        raise RuleError("dealt_twice", tile=NAMES[max(tiles, key=tiles.count)])
    return group


def read_deal(seats: list[str]) -> tuple[int, ...]:
    """Four seats' tiles, which together must be the whole set."""
    if len(seats) != 4:
        raise RuleError("bad_deal")
    groups = []
    dealt = 0
    for seat, text in enumerate(seats):
        names = text.split()
        group = group_of(names)
        if len(names) != 7:
            raise RuleError("deal_size", seat=seat, count=len(names))
        if group & dealt:
            raise RuleError("dealt_twice", tile=names_in(group & dealt)[0])
        dealt |= group
        groups.append(group)
    return tuple(groups)


def deal_action(seats: list[str]) -> str:
    return "deal " + "/".join(seats)


def shuffled(items: list[T], below: Below) -> list[T]:
    """Fisher-Yates, so it is exactly as unbiased as `below`."""
    items = list(items)
    for last in range(len(items) - 1, 0, -1):
        pick = below(last + 1)
        items[last], items[pick] = items[pick], items[last]
    return items


def shuffled_deal(below: Below) -> str:
    """A deal action. Stored shuffles are checked against this, so it must never change."""
    names = shuffled(NAMES, below)
    return deal_action([" ".join(sorted(names[n : n + 7], reverse=True)) for n in (0, 7, 14, 21)])
