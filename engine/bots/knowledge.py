"""Where the unseen tiles can be, going only by a seat's view."""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.games import rules_of
from engine.play.tiles import HALVES, group_of, tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.types import View
    from engine.types import Below


def unplayed_in(view: View) -> int:
    tiles = rules_of(view).tiles
    unplayed = tiles.full
    for _, touching, leaving, _end in view["moves"]:
        if touching >= 0:
            unplayed ^= tiles.bits[f"{touching}-{leaving}"]
    return unplayed


def barred_in(view: View) -> list[int]:
    """For each seat, the tiles that its passes rule out."""
    barred, carrying = [0, 0, 0, 0], rules_of(view).tiles.carrying
    for seat in range(4):
        for number in view["passed_on"][seat]:
            barred[seat] |= carrying[number]
    return barred


def bounds_in(view: View) -> tuple[list[int], list[int]]:
    """For each of four seats, the unseen tiles that it may hold, and those that it must.

    Where some seats need every tile that they could hold, nobody else has one and none is asleep.
    """
    me, barred = seat_of(view), barred_in(view)
    unseen = unplayed_in(view) ^ rules_of(view).tiles.group_of(view["tiles"])
    allowed = [0 if seat == me else unseen ^ (unseen & barred[seat]) for seat in range(4)]
    possible, awake = list(allowed), 0
    for chosen in range(1, 16):
        needed = group = 0
        for seat in range(4):
            if chosen >> seat & 1 and seat != me:
                needed, group = needed + view["counts"][seat], group | allowed[seat]
        if group.bit_count() == needed:
            awake |= group
            for seat in range(4):
                possible[seat] ^= 0 if chosen >> seat & 1 else possible[seat] & group
    certain = []
    for seat in range(4):
        others = possible[seat - 1] | possible[seat - 2] | possible[seat - 3]
        certain.append(awake ^ (awake & others))
    return possible, certain


def plays_of(playable: int, left: int, right: int) -> list[tuple[int, int, int]]:
    """Every way to lay some double-six tiles, each as the tile and the two ends that it leaves."""
    plays = []
    for tile in tiles_in(playable):
        high, low = HALVES[tile]
        if left == high or left == low:
            plays.append((tile, high + low - left, right))
        if right != left and (right == high or right == low):
            plays.append((tile, left, high + low - right))
    return plays


class Deals:
    """All the deals of the unseen double-six tiles among four that agree with the passes."""

    def __init__(self, view: View) -> None:
        self.mine = group_of(view["tiles"])
        self.tiles = tiles_in(unplayed_in(view) ^ self.mine)
        self._me = seat_of(view)
        barred = barred_in(view)
        others = [seat for seat in range(4) if seat != self._me]
        # The places still to fill are one number, with three bits for each other seat.
        self._room = sum([view["counts"][seat] << 3 * n for n, seat in enumerate(others)])
        self._takers = [
            [(seat, 1 << 3 * n) for n, seat in enumerate(others) if not barred[seat] >> tile & 1]
            for tile in self.tiles
        ]
        self._known: dict[int, int] = {0: 1}

    def _ways(self, index: int, room: int) -> int:
        if room not in self._known:
            takers = [place for _, place in self._takers[index] if room & 7 * place]
            self._known[room] = sum([self._ways(index + 1, room - place) for place in takers])
        return self._known[room]

    def sample(self, below: Below) -> list[int]:
        held, room = [0, 0, 0, 0], self._room
        held[self._me] = self.mine
        pick = below(self._ways(0, room))
        for tile, takers in zip(self.tiles, self._takers):
            for seat, place in takers:
                if room & 7 * place:
                    ways = self._known[room - place]
                    if pick < ways:
                        held[seat] |= 1 << tile
                        room -= place
                        break
                    pick -= ways
        return held

    def percentages(self) -> list[list[int]]:
        """For each unseen tile, each seat's chance of holding it. 0 and 100 are certainties."""
        total, reached, table = self._ways(0, self._room), {self._room: 1}, []
        for takers in self._takers:
            counts = [0, 0, 0, 0]
            further: dict[int, int] = {}
            for room in reached:
                for seat, place in takers:
                    if room & 7 * place:
                        counts[seat] += reached[room] * self._known[room - place]
                        further[room - place] = further.get(room - place, 0) + reached[room]
            rounded = [max(1, min(99, (200 * n + total) // (2 * total))) for n in counts]
            table.append(
                [100 * n // total if n in (0, total) else r for n, r in zip(counts, rounded)]
            )
            reached = further
        return table
