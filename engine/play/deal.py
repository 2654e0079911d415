"""Sharing a set of tiles out, and what is left over."""

from __future__ import annotations

from engine.errors import RuleError
from engine.play.tiles import DOUBLE_SIX, deal_action, shuffled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.tiles import TileSet
    from engine.types import Below


class Stock:
    """The tiles that nobody holds. Never changed once made.

    `boneyard` is the order in which they are drawn, of which the last `left` remain; it is empty
    where they sleep. `carrying` is the set's, without the stock.
    """

    __slots__ = ("boneyard", "carrying", "group", "left", "tiles")

    def __init__(self, tiles: TileSet, group: int, boneyard: list[str], left: int) -> None:
        self.tiles = tiles
        self.group = group
        self.boneyard = boneyard
        self.left = left
        self.carrying = [suit ^ (suit & group) for suit in tiles.carrying]

    def after_draw(self) -> Stock:
        drawn = self.tiles.bits[self.boneyard[-self.left]]
        return Stock(self.tiles, self.group ^ drawn, self.boneyard, self.left - 1)


NO_STOCK = Stock(DOUBLE_SIX, 0, [], 0)


class Deal:
    """A way of dealing `size` tiles to each seat. The rest are drawn if `draws`, or else sleep."""

    def __init__(self, tiles: TileSet, seats: int, size: int, draws: bool) -> None:
        self._tiles = tiles
        self._seats = seats
        self._size = size
        self._draws = draws
        self._no_stock = NO_STOCK if tiles is DOUBLE_SIX else Stock(tiles, 0, [], 0)

    def shuffled(self, below: Below) -> str:
        """A random deal, as an action. It must never change: stored shuffles are held to it."""
        names, size = shuffled(self._tiles.names, below), self._size
        hands = [sorted(names[seat * size : (seat + 1) * size]) for seat in range(self._seats)]
        stock = " ".join(names[self._seats * size :]) if self._draws else ""
        return deal_action([" ".join(hand[::-1]) for hand in hands], stock)

    def read(self, action: str) -> tuple[list[int], Stock]:
        """Reads a deal action into each seat's tiles and the stock. Raises RuleError."""
        hands, has_stock, rest = action[5:].partition("|")
        seats, tiles = hands.split("/"), self._tiles
        if len(seats) != self._seats:
            raise RuleError("bad_deal", seats=self._seats, size=self._size)
        held: list[int] = []
        dealt = 0
        for text in seats:
            names = text.split()
            group = tiles.group_of(names)
            if len(names) != self._size:
                raise RuleError("deal_size", seat=len(held), count=len(names), size=self._size)
            if group & dealt:
                raise RuleError("dealt_twice", tile=tiles.names_in(group & dealt)[0])
            dealt |= group
            held.append(group)
        undealt = tiles.full ^ dealt
        if has_stock or self._draws:
            names = rest.split()
            if tiles.group_of(names) != undealt:
                raise RuleError("bad_stock", count=undealt.bit_count())
            if self._draws:
                tidy = [tiles.names_in(tiles.bits[name])[0] for name in names]
                return held, Stock(tiles, undealt, tidy, len(tidy))
        return held, Stock(tiles, undealt, [], 0) if undealt else self._no_stock

    def tidied(self, action: str) -> str:
        """The one spelling of a deal, which is the one that `shuffled` gives."""
        held, stock = self.read(action)
        hands = [" ".join(self._tiles.names_in(group)) for group in held]
        return deal_action(hands, " ".join(stock.boneyard))
