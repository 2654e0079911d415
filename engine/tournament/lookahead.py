"""How many rematches a pairing would force in the rounds still to come."""

from __future__ import annotations

_WORK = 60_000
"""Past this many steps nothing more is taken to be forced."""
_EVERY_SIT_OUT_UP_TO = 7


class Lookahead:
    """Teams are numbered from 0; `fresh` holds, for each, a bitmask of those it has not met."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._work = _WORK
        self._known: dict[str, bool] = {}

    def forced(self, fresh: list[int], sat_out: list[int], rounds: int) -> int:
        rematches = 0
        while not self._can_play(fresh, sat_out, rounds, 2 * rematches):
            rematches += 1
        return rematches

    def _can_play(self, fresh: list[int], sat_out: list[int], rounds: int, spare: int) -> bool:
        """`spare` is how many times a team may go without a new opponent."""
        if not rounds or self._work <= 0:
            return True
        key = f"{fresh} {sat_out} {rounds} {spare}"
        if key not in self._known:
            everyone, size = (1 << self._size) - 1, self._size
            short = sum([max(0, rounds - others.bit_count()) for others in fresh])
            if short - (rounds if size % 2 else 0) > spare:
                possible = False
            elif size % 2 == 0:
                possible = self._pair(list(fresh), sat_out, rounds, spare, everyone)
            else:
                # Results decide who sits out, so a small field must be ready for any of them.
                outcomes = (
                    self._pair(
                        list(fresh),
                        [n + (1 if other == team else 0) for other, n in enumerate(sat_out)],
                        rounds,
                        spare,
                        everyone ^ 1 << team,
                    )
                    for team in range(size)
                    if sat_out[team] == min(sat_out)
                )
                possible = all(outcomes) if size <= _EVERY_SIT_OUT_UP_TO else any(outcomes)
            self._known[key] = possible
        return self._known[key]

    def _pair(
        self, fresh: list[int], sat_out: list[int], rounds: int, spare: int, left: int
    ) -> bool:
        self._work -= 1
        if not left:
            return self._can_play(fresh, sat_out, rounds - 1, spare)
        own = left & -left
        team, left = own.bit_length() - 1, left ^ own
        candidates = fresh[team] & left
        while candidates:
            bit = candidates & -candidates
            candidates ^= bit
            other = bit.bit_length() - 1
            after = list(fresh)
            after[team] ^= bit
            after[other] ^= own
            if self._pair(after, sat_out, rounds, spare, left ^ bit):
                return True
        return self._work <= 0 or (
            spare > 0 and self._pair(fresh, sat_out, rounds, spare - 1, left)
        )
