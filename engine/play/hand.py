"""One deal being played out: who holds what, the line, and whose turn it is."""

from __future__ import annotations

from engine.errors import RuleError
from engine.play.tiles import CARRYING, FULL_SET, HALVES, NAMES, tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.play.actions import Action

    Move = tuple[int, int, int, str]
    """Seat, touching half, leaving half, and `L`, `R`, `open` or `pass`."""


# The actions for a seat's tiles of one number at one end, worked out once: under 8,000 entries.
_PLAYS: list[dict[int, list[str]]] = [{} for _ in range(4 * 2 * 7)]


class Hand:
    """Never changed once made. `ends` is empty and `turn` is -1 until the first tile.

    `fitting` is the unplayed tiles that could go on the line now, whoever holds them.
    """

    __slots__ = ("ends", "fitting", "held", "moves", "turn", "unplayed")

    def __init__(
        self,
        held: Sequence[int],
        unplayed: int = FULL_SET,
        ends: tuple[int, ...] = (),
        turn: int = -1,
        moves: tuple[Move, ...] = (),
    ) -> None:
        self.held = held
        self.unplayed = unplayed
        self.ends = ends
        self.turn = turn
        self.moves = moves
        self.fitting = unplayed & (CARRYING[ends[0]] | CARRYING[ends[1]]) if ends else unplayed

    def play(self, action: Action) -> Hand:
        seat, touching, leaving, end = move = action.move
        bit, ends = action.bit, self.ends
        held = [*self.held]
        if not held[seat] & bit:
            raise RuleError("not_held", seat=seat, tile=NAMES[action.tile])
        held[seat] ^= bit
        if end == "L" and ends and ends[0] == touching:
            ends = (leaving, ends[1])
        elif end == "R" and ends and ends[1] == touching:
            ends = (ends[0], leaving)
        else:
            _, touching, leaving, end = move = self._meant_by(action)
            ends = (leaving, ends[1]) if end == "L" else (ends[0] if ends else touching, leaving)
        return Hand(held, self.unplayed ^ bit, ends, (seat + 1) & 3, self.moves + (move,))

    def _meant_by(self, action: Action) -> Move:
        """For an opening tile, one written backwards, or one with no end named."""
        touching, leaving = action.touching, action.leaving
        if not self.ends:
            return action.seat, touching, leaving, "open"
        left, right = self.ends
        if touching != left and touching != right:
            touching, leaving = leaving, touching
            if touching != left and touching != right:
                raise RuleError("no_fit", tile=NAMES[action.tile], left=left, right=right)
        end = action.end or ("R" if touching == right else "L")
        number = left if end == "L" else right
        if touching != number:
            written = f"{action.touching}-{action.leaving}"
            raise RuleError("wrong_end", tile=written, end=end, number=number)
        return action.seat, touching, leaving, end

    def knock(self, seat: int) -> Hand:
        if self.held[seat] & self.fitting:
            raise RuleError("must_play", seat=seat)
        moves = self.moves + ((seat, -1, -1, "pass"),)
        return Hand(self.held, self.unplayed, self.ends, (seat + 1) & 3, moves)

    def plays_for(self, seat: int) -> list[str]:
        """Every way for the seat to lay a tile on the line, as actions."""
        held = self.held[seat]
        if not self.ends:
            return [f"{seat} {NAMES[tile]}" for tile in tiles_in(held)]
        left, right = self.ends
        try:
            on_the_left = _PLAYS[seat * 14 + left][held & CARRYING[left]]
            return on_the_left + _PLAYS[seat * 14 + 7 + right][held & CARRYING[right]]
        except KeyError:
            for side, number in ((0, left), (1, right)):
                suit = held & CARRYING[number]
                _PLAYS[seat * 14 + 7 * side + number][suit] = [
                    f"{seat} {number}-{sum(HALVES[tile]) - number} {'LR'[side]}"
                    for tile in tiles_in(suit)
                ]
            return self.plays_for(seat)

    def latest_to_play(self) -> int:
        index = -1
        while self.moves[index][3] == "pass":
            index -= 1
        return self.moves[index][0]

    def passes(self) -> list[tuple[int, int]]:
        """Each pass, as the seat that passed and the seat that had laid the latest tile."""
        passes = []
        latest = -1
        for seat, _, _, end in self.moves:
            if end == "pass":
                passes.append((seat, latest))
            else:
                latest = seat
        return passes
