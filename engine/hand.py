"""One deal being played out: who holds what, the line, and whose turn it is."""

from __future__ import annotations

from engine.errors import RuleError
from engine.tiles import CARRYING, FULL_SET, HALVES, NAMES, tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.notation import Action

    Move = tuple[int, int, int, str]
    """Seat, touching half, leaving half, and `L`, `R`, `open` or `pass`."""


class Hand:
    """Never changed once made. `ends` is empty and `turn` is -1 until the first tile."""

    __slots__ = ("ends", "held", "moves", "turn", "unplayed")

    def __init__(
        self,
        held: tuple[int, ...],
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

    def fitting(self) -> int:
        """The unplayed tiles that could go on the line now, whoever holds them."""
        ends = self.ends
        return self.unplayed & (CARRYING[ends[0]] | CARRYING[ends[1]]) if ends else self.unplayed

    def play(self, action: Action) -> Hand:
        seat, touching, leaving = action.seat, action.touching, action.leaving
        bit = 1 << action.tile
        held = list(self.held)
        if not held[seat] & bit:
            raise RuleError("not_held", seat=seat, tile=NAMES[action.tile])
        held[seat] ^= bit
        if self.ends:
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
            ends = (leaving, right) if end == "L" else (left, leaving)
        else:
            end, ends = "open", (touching, leaving)
        moves = (*self.moves, (seat, touching, leaving, end))
        return Hand(tuple(held), self.unplayed ^ bit, ends, (seat + 1) % 4, moves)

    def knock(self, seat: int) -> Hand:
        if self.held[seat] & self.fitting():
            raise RuleError("must_play", seat=seat)
        moves = (*self.moves, (seat, -1, -1, "pass"))
        return Hand(self.held, self.unplayed, self.ends, (seat + 1) % 4, moves)

    def plays_for(self, seat: int) -> list[str]:
        """Every way for the seat to lay a tile on the line, as actions."""
        plays = []
        for tile in tiles_in(self.held[seat] & self.fitting()):
            high, low = HALVES[tile]
            if not self.ends:
                plays.append(f"{seat} {high}-{low}")
            for end, number in zip("LR", self.ends):
                if number == high or number == low:
                    plays.append(f"{seat} {number}-{high + low - number} {end}")
        return plays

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
