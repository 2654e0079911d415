"""Proving that a play wins the hand, wherever the unseen tiles are and whatever anyone does."""

from __future__ import annotations

from engine.bots.knowledge import barred_in, plays_of, unplayed_in
from engine.notation import read_action
from engine.outcome import Outcome, Standing
from engine.rules import rules_for
from engine.tiles import CARRYING, group_of, pips_in, tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.types import Json

    Proof = Generator[None, None, bool]

WORK = 400
"""Positions looked at for one decision. Past this, nothing more is taken as proved."""
_SLICE = 10


class Prover:
    """Seats are counted from the viewer's, as 0 to 3."""

    def __init__(self, view: Json, work: int = WORK) -> None:
        self._rules, self._me = rules_for(view["rules"], view["options"]), view["seat"]
        seats = [(self._me + distance) % 4 for distance in range(4)]
        self._ours = [self._rules.sides[seat] == self._rules.sides[self._me] for seat in seats]
        self._counts = [view["counts"][seat] for seat in seats]
        barred = barred_in(view)
        self._barred = [barred[seat] for seat in seats]
        self._mine = group_of(view["tiles"])
        self._unseen = unplayed_in(view) ^ self._mine
        self._ends = view["ends"]
        self.work = work

    def wins(self, text: str) -> Proof:
        action = read_action(text)
        other = self._ends[1 if action.end == "L" else 0] if action.end else action.touching
        mine = self._mine ^ 1 << action.tile
        return not mine or (yield from self._holds(1, mine, self._unseen, action.leaving, other))

    def _holds(self, turn: int, mine: int, unseen: int, left: int, right: int) -> Proof:
        self.work -= 1
        if self.work <= 0:
            return False
        if not self.work % _SLICE:
            yield None
        fits = CARRYING[left] | CARRYING[right]
        if not (mine | unseen) & fits:
            return self._wins_block([mine, 0, 0, 0], tiles_in(unseen))
        if turn:
            return (yield from self._survives(turn, mine, unseen, left, right))
        if not mine & fits:
            return (yield from self._holds(1, mine, unseen, left, right))
        for tile, new_left, new_right in plays_of(mine & fits, left, right):
            kept = mine ^ 1 << tile
            if not kept or (yield from self._holds(1, kept, unseen, new_left, new_right)):
                return True
        return False

    def _survives(self, turn: int, mine: int, unseen: int, left: int, right: int) -> Proof:
        """Every play and pass that the seat could possibly have; the likeliest to hurt go first."""
        counts, barred, after = self._counts, self._barred, (turn + 1) % 4
        fits = CARRYING[left] | CARRYING[right]
        plays: list[tuple[int, int, int]] = plays_of(unseen & fits & ~barred[turn], left, right)
        knock = [(-1, left, right)]
        for tile, new_left, new_right in knock + plays if self._ours[turn] else plays + knock:
            before = counts[turn], barred[turn]
            if tile < 0:
                barred[turn] |= fits
                rest = unseen
            else:
                counts[turn] -= 1
                rest = unseen ^ 1 << tile
            if (barred[1] or barred[2] or barred[3]) and not self._is_possible(rest):
                holds = True
            elif not counts[turn]:
                holds = self._ours[turn]
            else:
                holds = yield from self._holds(after, mine, rest, new_left, new_right)
            counts[turn], barred[turn] = before
            if not holds:
                return False
        return True

    def _is_possible(self, unseen: int) -> bool:
        """Hall's condition: no group of seats is forced to take more tiles than it holds."""
        counts, barred = self._counts, self._barred
        a, b, c = unseen & barred[1], unseen & barred[2], unseen & barred[3]
        # Most of these are empty, and testing that is far cheaper in Brython than counting.
        return not (
            (a and a.bit_count() > counts[2] + counts[3])
            or (b and b.bit_count() > counts[1] + counts[3])
            or (c and c.bit_count() > counts[1] + counts[2])
            or (a & b and (a & b & c or (a & b).bit_count() > counts[3]))
            or (b & c and (b & c).bit_count() > counts[1])
            or (a & c and (a & c).bit_count() > counts[2])
        )

    def _wins_block(self, held: list[int], tiles: list[int]) -> bool:
        """The heaviest tiles go to the partner first, which finds a losing deal soonest."""
        if not tiles:
            self.work -= 2
            pips = [pips_in(held[(seat - self._me) % 4]) for seat in range(4)]
            level = Standing([0] * self._rules.side_count, [])
            verdict = self._rules.settle(level, Outcome("blocked", 0, 0, pips, [], None))
            return self.work > 0 and verdict.winner == self._rules.sides[self._me]
        bit = 1 << tiles[0]
        for seat in (2, 1, 3):
            if held[seat].bit_count() < self._counts[seat] and not self._barred[seat] & bit:
                held[seat] ^= bit
                wins = self._wins_block(held, tiles[1:])
                held[seat] ^= bit
                if not wins:
                    return False
        return True
