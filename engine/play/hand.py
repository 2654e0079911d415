"""One deal being played out on a line with two ends: who holds what, and whose turn it is."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.play.actions import read_action
from engine.play.deal import NO_STOCK
from engine.play.tiles import FULL_SET, tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.play.actions import Action
    from engine.play.deal import Stock
    from engine.play.types import Arm, Move, Takes


# For each seat, each number and each group of double-six tiles that carry it: the actions that lay
# them on that end. They are written out when first wanted.
_ON_LEFT: list[list[dict[int, list[str]]]] = [[{} for _ in range(10)] for _ in range(4)]
_ON_RIGHT: list[list[dict[int, list[str]]]] = [[{} for _ in range(10)] for _ in range(4)]


class Hand:
    """A hand in play, immutable. `ends` is empty and `turn` is -1 until the first tile.

    `unplayed` is every tile that is not on the table, the stock included. `fitting` is those in
    someone's hand that could be laid now.
    """

    __slots__ = ("ends", "fitting", "held", "moves", "stock", "turn", "unplayed")

    arms = 2

    def __init__(
        self,
        held: Sequence[int],
        unplayed: int = FULL_SET,
        ends: tuple[int, ...] = (),
        turn: int = -1,
        moves: tuple[Move, ...] = (),
        stock: Stock = NO_STOCK,
    ) -> None:
        self.held = held
        self.unplayed = unplayed
        self.ends = ends
        self.turn = turn
        self.moves = moves
        self.stock = stock
        if ends:
            self.fitting = unplayed & (stock.carrying[ends[0]] | stock.carrying[ends[1]])
        else:
            self.fitting = unplayed

    def play(self, action: Action) -> Hand:
        held = [*self.held]
        if not held[action.seat] & action.bit:
            raise self.not_held(action)
        seat, touching, leaving, end = move = self._meant_by(action)
        held[seat] ^= action.bit
        left, right = self.ends or (touching, leaving)
        ends = (leaving, right) if end == "L" else (left, leaving)
        turn = (seat + 1) % len(held)
        return Hand(held, self.unplayed ^ action.bit, ends, turn, self.moves + (move,), self.stock)

    def not_held(self, action: Action) -> RuleError:
        if not self.stock.tiles.full & action.bit:
            return RuleError("bad_tile", text=quoted(f"{action.touching}-{action.leaving}"))
        return RuleError("not_held", seat=action.seat, tile=action.name)

    def _meant_by(self, action: Action) -> Move:
        """The move that an action means. Its tile may be written backwards, or with no end."""
        touching, leaving, named = action.touching, action.leaving, action.move[3]
        if named == "U" or named == "D":
            raise RuleError("no_such_end", end=named)
        if not self.ends:
            return action.seat, touching, leaving, "open"
        left, right = self.ends
        if touching != left and touching != right:
            touching, leaving = leaving, touching
            if touching != left and touching != right:
                raise RuleError("no_fit", tile=action.name, left=left, right=right)
        end: Arm = "R" if named == "R" or (named != "L" and touching == right) else "L"
        number = left if end == "L" else right
        if touching != number:
            written = f"{action.touching}-{action.leaving}"
            raise RuleError("wrong_end", tile=written, end=end, number=number)
        return action.seat, touching, leaving, end

    def knock(self, seat: int) -> Hand:
        if self.held[seat] & self.fitting:
            raise RuleError("must_play", seat=seat)
        if self.stock.left:
            raise RuleError("must_draw", seat=seat)
        moves, turn = self.moves + ((seat, -1, -1, "pass"),), (seat + 1) % len(self.held)
        return type(self)(self.held, self.unplayed, self.ends, turn, moves, self.stock)

    def draw(self, seat: int) -> Hand:
        if not self.stock.left:
            raise RuleError("nothing_to_draw")
        if self.held[seat] & self.fitting:
            raise RuleError("need_not_draw", seat=seat)
        stock, held = self.stock.after_draw(), [*self.held]
        held[seat] |= self.stock.group ^ stock.group
        moves = self.moves + ((seat, -1, -1, "draw"),)
        return type(self)(held, self.unplayed, self.ends, seat, moves, stock)

    def is_blocked(self) -> bool:
        return not self.fitting and not self.stock.left

    def plays_for(self, seat: int) -> list[str]:
        """Every way for the seat to lay a tile, as actions."""
        held = self.held[seat] & self.fitting
        if not held:
            return []
        if not self.ends:
            return self._openings(seat, held)
        left, right = self.ends
        carrying = self.stock.carrying
        try:
            return (
                _ON_LEFT[seat][left][held & carrying[left]]
                + _ON_RIGHT[seat][right][held & carrying[right]]
            )
        except KeyError:
            return self._write_plays(seat, held)

    def _openings(self, seat: int, group: int) -> list[str]:
        prefix = f"{seat} "
        return [prefix + name for name in self.stock.tiles.names_in(group)]

    def _write_plays(self, seat: int, group: int) -> list[str]:
        left, right = self.ends
        on_left, on_right = group & self.stock.carrying[left], group & self.stock.carrying[right]
        lefts = self.plays_at(seat, on_left, left, "L")
        rights = self.plays_at(seat, on_right, right, "R")
        if group <= FULL_SET:
            _ON_LEFT[seat][left][on_left], _ON_RIGHT[seat][right][on_right] = lefts, rights
        return lefts + rights

    def plays_at(self, seat: int, group: int, number: int, arm: Arm) -> list[str]:
        halves = self.stock.tiles.halves
        return [
            read_action(f"{seat} {number}-{sum(halves[tile]) - number} {arm}").text
            for tile in tiles_in(group)
        ]

    def takes(self) -> list[Takes] | None:
        """What may go on each end, in a layout where that is not always any tile of its number."""
        return None

    def latest_to_play(self) -> int:
        index = -1
        while self.moves[index][1] < 0:
            index -= 1
        return self.moves[index][0]

    def passed_on(self) -> list[list[int]]:
        """For each seat, the numbers of which it has shown that it holds none."""
        numbers: list[list[int]] = [[] for _ in self.held]
        left = right = drawer = -1
        for seat, touching, leaving, end in self.moves:
            if end == "draw":  # the new tile may be anything
                numbers[seat], drawer = [], seat
                continue
            if end == "pass" or seat == drawer:  # a drawer lays the only tile of theirs that fits
                numbers[seat] = sorted({left, right, *numbers[seat]})
            drawer = -1
            if end == "L":
                left = leaving
            elif end == "R":
                right = leaving
            elif end == "open":
                left, right = touching, leaving
        return numbers
