"""The cheapest way to pair a whole field, by branch and bound.

A general matching algorithm would take a phone seconds for 64 teams. Here a pair's cost depends
only on wins and rematches, so pairing neighbours in the table gives a bound that is nearly always
reached; and starting from the most constrained team finds out quickly when it is not.
"""

from __future__ import annotations

from engine.play.tiles import tiles_in as members_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Pairs = list[tuple[int, int]]

REMATCH = 10**7
_THIRD_MEETING = 10**4
_WORK = 40_000
"""Past this many steps the best pairing found so far stands, so that pairing never fails."""


class Matcher:
    """A search for the best pairing. Teams are places in the table, and a set is a bitmask.

    `surcharge` adds to the cost of a whole pairing, for what it forces later.
    """

    def __init__(
        self, wins: list[int], met: list[list[int]], surcharge: Callable[[Pairs], int] | None
    ) -> None:
        self._wins, self._met, self._surcharge = wins, met, surcharge
        self._levels = sorted(set(wins), reverse=True)
        self._peers = dict.fromkeys(self._levels, 0)
        for team in range(len(wins)):
            self._peers[wins[team]] |= 1 << team
        self._work = _WORK
        self._best: Pairs = []
        self._best_cost = 10**12

    def best(self) -> Pairs:
        self._extend((1 << len(self._wins)) - 1, [], 0)
        return sorted([(min(pair), max(pair)) for pair in self._best])

    def _bound(self, left: int) -> int:
        cost, odd_one = 0, -1
        for level in self._levels:
            count = (left & self._peers[level]).bit_count()
            if count and odd_one >= 0:
                cost += (odd_one - level) ** 2
                count, odd_one = count - 1, -1
            if count % 2:
                odd_one = level
        return cost

    def _most_constrained(self, left: int) -> int:
        """The team to pair first: in the smallest group on equal wins, that with fewest to meet."""
        groups = [left & self._peers[level] for level in self._levels if left & self._peers[level]]
        group = min(groups, key=lambda members: members.bit_count())
        if group.bit_count() > 8:
            return (group & -group).bit_length() - 1
        teams = members_of(group)
        return max(teams, key=lambda team: len([1 for other in self._met[team] if other in teams]))

    def _extend(self, left: int, pairs: Pairs, cost: int) -> None:
        self._work -= 1
        if not left:
            cost += self._surcharge(pairs) if self._surcharge else 0
            if cost < self._best_cost:
                self._best, self._best_cost = pairs, cost
            return
        floor = cost + self._bound(left)
        if floor >= self._best_cost:
            return
        team = self._most_constrained(left)
        own, met, left = self._wins[team], self._met[team], left ^ 1 << team
        nearest = sorted(self._levels, key=lambda level: abs(level - own))
        for is_rematch in (False, True):
            for level in nearest:
                candidates = left & self._peers[level]
                while candidates:
                    if floor >= self._best_cost or (self._work <= 0 and self._best):
                        return
                    bit = candidates & -candidates
                    candidates ^= bit
                    other = bit.bit_length() - 1
                    if (other in met) == is_rematch:
                        added = (level - own) ** 2
                        if is_rematch:
                            added += REMATCH + _THIRD_MEETING * (met.count(other) - 1)
                        self._extend(left ^ bit, [*pairs, (team, other)], cost + added)
