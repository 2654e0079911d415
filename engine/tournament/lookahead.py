"""How many rematches a pairing would force in the rounds still to come, the catch-up included."""

from __future__ import annotations

CERTAIN = 1024
_WORK = 60_000
"""Past this many steps nothing more is taken to be forced."""
_CHANCES_UP_TO = 9
"""In a larger field only what is certain is worked out."""
_CHANCES_WITHIN = 3


class Lookahead:
    """A search of the rounds to come. `fresh` holds a bitmask of whom each team has not met."""

    def __init__(self, size: int, catches_up: bool) -> None:
        self._size, self._catches_up = size, catches_up
        self._everyone = (1 << size) - 1
        self._work = _WORK
        self._known: dict[str, int] = {}

    def forced(self, fresh: list[int], sat_out: list[int], rounds: int) -> tuple[int, int]:
        """The rematches that must come, and the chance of more, out of CERTAIN.

        Results decide who sits out in an odd field, and each team that might is taken as likely.
        """
        weighs = self._size <= _CHANCES_UP_TO and rounds <= _CHANCES_WITHIN
        rematches = 0
        while (risk := self._risk(fresh, sat_out, rounds, 2 * rematches, weighs)) == CERTAIN:
            rematches += 1
        return rematches, risk

    def _risk(
        self, fresh: list[int], sat_out: list[int], rounds: int, spare: int, weighs: bool
    ) -> int:
        """The chance that teams go without a new opponent more than `spare` times."""
        if self._work <= 0 or not (rounds or self._catches_up):
            return 0
        key = f"{fresh} {sat_out} {rounds} {spare} {weighs}"
        if key in self._known:
            return self._known[key]
        size, least = self._size, min(sat_out)
        short = sum([max(0, rounds - others.bit_count()) for others in fresh])
        if not rounds:
            owed = sum([1 << team for team in range(size) if sat_out[team] > least])
            risk = 0 if self._can_catch_up(fresh, owed, self._everyone, spare // 2) else CERTAIN
        elif short - (rounds if size % 2 else 0) > spare:
            risk = CERTAIN
        elif size % 2 == 0:
            risk = self._pair(fresh, sat_out, rounds, spare, weighs, self._everyone)
        else:
            risks = []
            for team in [team for team in range(size) if sat_out[team] == least]:
                after = [n + (1 if other == team else 0) for other, n in enumerate(sat_out)]
                playing = self._everyone ^ 1 << team
                risks.append(self._pair(fresh, after, rounds, spare, weighs, playing))
                if not (weighs or risks[-1]):
                    break
            risk = sum(risks) // len(risks) if weighs else risks[-1]
        self._known[key] = risk
        return risk

    def _pair(
        self, fresh: list[int], sat_out: list[int], rounds: int, spare: int, weighs: bool, left: int
    ) -> int:
        """The least risk that any pairing of those `left` leaves."""
        self._work -= 1
        if not left:
            return self._risk(fresh, sat_out, rounds - 1, spare, weighs)
        own = left & -left
        team, left = own.bit_length() - 1, left ^ own
        candidates, least = fresh[team] & left, CERTAIN
        while candidates and least:
            bit = candidates & -candidates
            candidates ^= bit
            after = list(fresh)
            after[team] ^= bit
            after[bit.bit_length() - 1] ^= own
            least = min(least, self._pair(after, sat_out, rounds, spare, weighs, left ^ bit))
        if least and spare:
            least = min(least, self._pair(fresh, sat_out, rounds, spare - 1, weighs, left))
        return least if self._work > 0 else 0

    def _can_catch_up(self, fresh: list[int], owed: int, free: int, rematches: int) -> bool:
        """Whether each team that is owed a match has a new opponent: another, or a stand-in."""
        self._work -= 1
        if not owed or self._work <= 0:
            return True
        own = owed & -owed
        owed, free = owed ^ own, free ^ own
        new = fresh[own.bit_length() - 1]
        candidates = free if rematches else free & new
        while candidates:
            bit = candidates & -candidates
            candidates ^= bit
            left = rematches if new & bit else rematches - 1
            if self._can_catch_up(fresh, owed & ~bit, free ^ bit, left):
                return True
        return False
