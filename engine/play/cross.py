"""A hand played on a cross: four arms from a double, where a number is shut until its double."""

from __future__ import annotations

from engine.errors import RuleError
from engine.play.actions import ARMS
from engine.play.hand import Hand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.play.actions import Action
    from engine.play.deal import Stock
    from engine.play.types import Move, Takes


class Cross(Hand):
    """A hand on a cross. `ends` follow ARMS, and an arm not yet started shows the centre."""

    __slots__ = ("_accepted",)

    arms = 4

    def __init__(
        self,
        held: Sequence[int],
        unplayed: int,
        ends: tuple[int, ...],
        turn: int,
        moves: tuple[Move, ...],
        stock: Stock,
    ) -> None:
        Hand.__init__(self, held, unplayed, ends, turn, moves, stock)
        tiles = stock.tiles
        laid = (tiles.full ^ unplayed).bit_count()
        started = [move[3] for move in moves] if laid < 5 else []
        # The unplayed tiles that each arm would take.
        self._accepted: list[int] = []
        for arm, number in zip(ARMS, ends):
            suit = unplayed & tiles.carrying[number]
            self._accepted.append(0 if arm in started else suit & tiles.doubles or suit)
        if ends:
            left, right, up, down = self._accepted
            self.fitting = left | right | up | down

    def play(self, action: Action) -> Hand:
        seat, held = action.seat, [*self.held]
        if not held[seat] & action.bit:
            raise self.not_held(action)
        held[seat] ^= action.bit
        move: Move = (seat, action.touching, action.leaving, "open")
        ends = [action.leaving] * 4
        if self.ends:
            index, ends = self._arm_for(action), list(self.ends)
            move = (seat, ends[index], action.touching + action.leaving - ends[index], ARMS[index])
            ends[index] = move[2]
        unplayed, turn = self.unplayed ^ action.bit, (seat + 1) % len(held)
        return Cross(held, unplayed, tuple(ends), turn, self.moves + (move,), self.stock)

    def _arm_for(self, action: Action) -> int:
        """The index of the arm that a play goes on.

        The tile is read backwards only if it must be.
        """
        fits = [index for index in range(4) if self._accepted[index] & action.bit]
        if not fits:
            raise self._refusal(action)
        fits = [index for index in fits if self.ends[index] == action.touching] or fits
        if not action.end:
            return fits[0]
        named = "LRUD".index(action.end)
        if named not in fits:
            written = f"{action.touching}-{action.leaving}"
            raise RuleError("wrong_end", tile=written, end=action.end, number=self.ends[named])
        return named

    def _refusal(self, action: Action) -> RuleError:
        if (self.stock.tiles.full ^ self.unplayed).bit_count() < 5:
            return RuleError("arms_first", number=self.moves[0][1])
        for number in (action.touching, action.leaving):
            if number in self.ends:
                return RuleError("double_first", number=number)
        return RuleError("no_arm", tile=action.name)

    def plays_for(self, seat: int) -> list[str]:
        if not self.ends:
            return Hand.plays_for(self, seat)
        plays = []
        for arm, number, accepted in zip(ARMS, self.ends, self._accepted):
            plays += self.plays_at(seat, self.held[seat] & accepted, number, arm)
        return plays

    def takes(self) -> list[Takes]:
        doubles = self.stock.tiles.doubles
        return [
            "double" if accepted & doubles else "any" if accepted else "nothing"
            for accepted in self._accepted
        ]

    def passed_on(self) -> list[list[int]]:
        """The numbers that each seat has passed on, leaving out any still shut for its double."""
        numbers: list[list[int]] = [[] for _ in self.held]
        ends: list[int] = []
        doubles: list[int] = []
        laid = 0
        for seat, touching, leaving, end in self.moves:
            if end == "pass":
                shown = [number for number in ends if number in doubles] if laid > 4 else doubles
                numbers[seat] = sorted({*shown, *numbers[seat]})
                continue
            laid += 1
            if end == "open":
                ends = [leaving] * 4
            else:
                ends["LRUD".index(end)] = leaving
            if touching == leaving:
                doubles.append(leaving)
        return numbers
