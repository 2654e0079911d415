"""Proving that a play wins the hand, wherever the unseen tiles are and whatever anyone does."""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.bots.knowledge import barred_in, plays_of, unplayed_in
from engine.games import rules_of
from engine.play.actions import read_action
from engine.play.hand import Hand
from engine.play.outcome import Outcome
from engine.play.tiles import CARRYING, HALVES, group_of, pips_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.types import View

WORK = 4000
"""Positions looked at for one decision. Past this, nothing more is taken as proved."""
_SLICE = 120
_LONGEST_HAND = 4 * 28
_WEIGHTS = [high + low for high, low in HALVES]
_BY_WEIGHT = sorted(range(28), key=lambda tile: -_WEIGHTS[tile])


class Prover:
    """Proves that plays win the hand. Seats are counted from the viewer's, as 0 to 3.

    The search is plain recursion, since a generator for each position would cost Brython more than
    the position does. At the end of a slice it unwinds with None, and the next slice comes back
    down by `_settled`: how many plays have been dealt with at each depth.
    """

    def __init__(self, view: View, work: int = WORK, needs_bonus: bool = False) -> None:
        """Prepares to look at `work` positions at most, over all the plays asked about.

        With `needs_bonus`, nothing counts as a win but the viewer's going out with a key or capicú.
        """
        self._rules, self._me = rules_of(view), seat_of(view)
        seats = [(self._me + distance) % 4 for distance in range(4)]
        sides, self._needs_bonus = self._rules.sides, needs_bonus
        self._ours = [sides[seat] == sides[self._me] and not needs_bonus for seat in seats]
        self._opener = view["moves"][0][0] if view["moves"] else self._me
        self._counts = [view["counts"][seat] for seat in seats]
        barred = barred_in(view)
        self._barred = [barred[seat] for seat in seats]
        self._mine = group_of(view["tiles"])
        self._unseen = unplayed_in(view) ^ self._mine
        self._ends = view["ends"]
        self.work = work
        self.gave_up = False
        """Whether any "no" has been for want of work, and not a refutation."""
        self._overrun = work // 10  # a count cannot be resumed, so it may outlast its slice

    def wins(self, text: str) -> Generator[None, None, bool]:
        action = read_action(text)
        other = self._ends[1 if action.end == "L" else 0] if action.end else action.touching
        mine = self._mine ^ 1 << action.tile
        self._settled = [0] * _LONGEST_HAND
        verdict = None if mine else True
        while verdict is None and self.work > 0:
            yield None
            self._slice = _SLICE
            verdict = self._holds(1, mine, self._unseen, action.leaving, other)
            self.work -= _SLICE - self._slice
        self.gave_up = self.gave_up or verdict is None
        return bool(verdict)

    def _holds(self, depth: int, mine: int, unseen: int, left: int, right: int) -> bool | None:
        if self._slice <= 0:
            return None
        self._slice -= 1
        fits = CARRYING[left] | CARRYING[right]
        if not (mine | unseen) & fits:
            return not self._needs_bonus and self._wins_block(depth - 1, mine, unseen)
        if depth & 3:
            return self._survives(depth, mine, unseen, left, right)
        if not mine & fits:
            return self._holds(depth + 1, mine, unseen, left, right)
        settled, can_win = self._settled, False
        for tile, new_left, new_right in plays_of(mine & fits, left, right)[settled[depth] :]:
            kept = mine ^ 1 << tile
            if kept:
                wins = self._holds(depth + 1, kept, unseen, new_left, new_right)
            else:
                wins = not self._needs_bonus or self._earns_bonus(tile, unseen, left, right)
            if wins is None:
                return None
            if wins:
                can_win = True
                break
            settled[depth] += 1
        settled[depth] = 0
        return can_win

    def _survives(self, depth: int, mine: int, unseen: int, left: int, right: int) -> bool | None:
        """Whether we win after every play or pass that this seat could have, the worst first."""
        counts, barred, settled, turn = self._counts, self._barred, self._settled, depth & 3
        fits, count, ruled_out = CARRYING[left] | CARRYING[right], counts[turn], barred[turn]
        plays = plays_of(unseen & fits & ~ruled_out, left, right)
        plays.insert(0 if self._ours[turn] else len(plays), (-1, left, right))
        holds: bool | None = True
        for tile, new_left, new_right in plays[settled[depth] :]:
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
                holds = self._holds(depth + 1, mine, rest, new_left, new_right)
            counts[turn], barred[turn] = count, ruled_out
            if holds is None:
                return None
            if not holds:
                break
            settled[depth] += 1
        settled[depth] = 0
        return holds

    def _is_possible(self, unseen: int) -> bool:
        """Whether the unseen tiles can be dealt in line with the passes, by Hall's condition."""
        counts, barred = self._counts, self._barred
        a, b, c = unseen & barred[1], unseen & barred[2], unseen & barred[3]
        return not (
            a.bit_count() > counts[2] + counts[3]
            or b.bit_count() > counts[1] + counts[3]
            or c.bit_count() > counts[1] + counts[2]
            or a & b & c
            or (a & b).bit_count() > counts[3]
            or (b & c).bit_count() > counts[1]
            or (a & c).bit_count() > counts[2]
        )

    def _earns_bonus(self, tile: int, unseen: int, left: int, right: int) -> bool:
        bonus = self._rules.bonus(Hand((), unseen | 1 << tile, (left, right)), tile)
        return bonus != "chuchazo" and bonus in self._rules.bonuses()

    def _wins_block(self, blocker: int, mine: int, unseen: int) -> bool:
        self._blocker = (self._me + blocker) % 4
        self._slice -= 4
        heaviest_first = [tile for tile in _BY_WEIGHT if unseen >> tile & 1]
        return self._wins_count([pips_in(mine), 0, 0, 0], heaviest_first, unseen)

    def _is_lightest(self, pips: list[int], tiles: list[int]) -> bool:
        """Whether each other seat has more pips than ours, even with the lightest tiles left."""
        for seat in (1, 2, 3):
            least, room, barred = pips[seat], self._counts[seat], self._barred[seat]
            for tile in reversed(tiles):
                if room and not barred >> tile & 1:
                    least, room = least + _WEIGHTS[tile], room - 1
            if least <= pips[0]:
                return False
        return True

    def _wins_count(self, pips: list[int], tiles: list[int], unseen: int) -> bool:
        """Whether we win the block however `tiles` are dealt.

        The partner gets the heaviest first.
        """
        self._slice -= 1
        if self._slice < -self._overrun:
            self.gave_up = True
            return False
        rules, counts = self._rules, self._counts
        if rules.block == "player" and self._is_lightest(pips, tiles):
            return True
        if not tiles:
            self._slice -= 3
            by_seat = [pips[(seat - self._me) % 4] for seat in range(4)]
            outcome = Outcome("blocked", self._blocker, self._opener, by_seat, [], None)
            return rules.hand_winner(outcome) == rules.sides[self._me]
        tile, wins = tiles[0], True
        rest = unseen ^ 1 << tile
        for seat in (2, 1, 3):
            if wins and counts[seat] and not self._barred[seat] >> tile & 1:
                counts[seat] -= 1
                pips[seat] += _WEIGHTS[tile]
                is_possible = self._is_possible(rest)
                wins = not is_possible or self._wins_count(pips, tiles[1:], rest)
                counts[seat] += 1
                pips[seat] -= _WEIGHTS[tile]
                if is_possible and rules.block == "teams" and (seat == 2 or not counts[2]):
                    break  # no other deal loads our side more
        return wins


def first_certain(view: View, plays: list[str]) -> Generator[None, None, str | None]:
    """The first of the plays that is proved to win. Each may use two thirds of the work left."""
    prover = Prover(view)
    for index, text in enumerate(plays):
        allowed = prover.work if index + 1 == len(plays) else prover.work * 2 // 3
        spare, prover.work = prover.work - allowed, allowed
        if (yield from prover.wins(text)):
            return text
        prover.work = max(prover.work, 0) + spare
    return None
