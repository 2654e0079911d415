"""Sets of tiles. A tile is a number, the same in every set, and a group of tiles is a bitmask.

The double-six tiles are 0 (6-6) to 27 (0-0) and larger ones follow, so that games with 28 tiles
keep to the small integers at which Brython is quick.
"""

from __future__ import annotations

from engine.errors import RuleError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Below, T

_SMALL = (1 << 28) - 1


def tile_of(one: int, other: int) -> int:
    high, low = (one, other) if one > other else (other, one)
    rank = high * (high + 1) // 2 + low
    return 27 - rank if high <= 6 else rank


def tiles_in(group: int) -> list[int]:
    if group > _SMALL:
        return tiles_in(group & _SMALL) + [28 + tile for tile in tiles_in(group >> 28)]
    tiles = []
    while group:
        lowest = group & -group
        tiles.append(lowest.bit_length() - 1)
        group ^= lowest
    return tiles


class TileSet:
    """Every tile up to the double of `top`. `names` run from that double down to 0-0.

    `halves` are by tile, and `carrying` has, for each number, the tiles that carry it.
    """

    def __init__(self, top: int, without: str = "") -> None:
        self.top = top
        self.names: list[str] = []
        self.halves = [(0, 0)] * ((top + 1) * (top + 2) // 2)
        self.carrying = [0] * (top + 1)
        self.full = self.doubles = 0
        self.bits: dict[str, int] = {}
        self._names = [""] * len(self.halves)
        for high in range(top, -1, -1):
            for low in range(high, -1, -1):
                name, tile = f"{high}-{low}", tile_of(high, low)
                if name != without:
                    self.names.append(name)
                    self.halves[tile], self._names[tile] = (high, low), name
                    bit = self.bits[name] = self.bits[f"{low}-{high}"] = 1 << tile
                    self.full |= bit
                    self.carrying[high] |= bit
                    self.carrying[low] |= bit
                    if high == low:
                        self.doubles |= bit
        self._pips = [high + low for high, low in self.halves]

    def names_in(self, group: int) -> list[str]:
        """The names of a group's tiles, in the order of `names`."""
        if self.top > 6:
            return sorted([self._names[tile] for tile in tiles_in(group)])[::-1]
        names = []
        while group:
            tile = group.bit_length() - 1
            names.append(self._names[tile])
            group ^= 1 << tile
        return names[::-1]

    def pips_in(self, group: int) -> int:
        pips = 0
        while group:
            tile = group.bit_length() - 1
            pips += self._pips[tile]
            group ^= 1 << tile
        return pips

    def group_of(self, names: list[str]) -> int:
        """The group of the named tiles. Raises RuleError if one is unknown or named twice."""
        group, bits = 0, self.bits
        try:
            for name in names:
                group |= bits[name]
        except KeyError:
            raise RuleError("bad_tile", text=quoted(name)) from None
        if group.bit_count() < len(names):
            named = [bits[name] for name in names[:200]]
            raise RuleError("dealt_twice", tile=self.names_in(max(named, key=named.count))[0])
        return group


DOUBLE_SIX = TileSet(6)

# The double-six set by short names, for the bots that play with no other.
HALVES = DOUBLE_SIX.halves
NAMES = DOUBLE_SIX.names
FULL_SET = DOUBLE_SIX.full
CARRYING = DOUBLE_SIX.carrying
DOUBLES = DOUBLE_SIX.doubles
TILE = {name: bit.bit_length() - 1 for name, bit in DOUBLE_SIX.bits.items()}
"""Each tile by its name, written either way round."""
BLANK_BLANK = 27
names_in = DOUBLE_SIX.names_in
pips_in = DOUBLE_SIX.pips_in
group_of = DOUBLE_SIX.group_of


def deal_action(seats: list[str], stock: str = "") -> str:
    return "deal " + "/".join(seats) + ("|" + stock if stock else "")


def shuffled(items: list[T], below: Below) -> list[T]:
    """A shuffled copy, by Fisher-Yates, which is exactly as unbiased as `below`."""
    items = list(items)
    for last in range(len(items) - 1, 0, -1):
        pick = below(last + 1)
        items[last], items[pick] = items[pick], items[last]
    return items


def shuffled_deal(below: Below) -> str:
    """A random double-six deal for four. It must never change: stored shuffles are held to it."""
    names = shuffled(NAMES, below)
    return deal_action([" ".join(sorted(names[n : n + 7], reverse=True)) for n in (0, 7, 14, 21)])
