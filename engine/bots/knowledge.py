"""Where the unseen double-six tiles can be among four players, going only by a seat's view."""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.play.tiles import CARRYING, FULL_SET, HALVES, TILE, group_of, tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.types import View
    from engine.types import Below


def unplayed_in(view: View) -> int:
    unplayed = FULL_SET
    for _, touching, leaving, end in view["moves"]:
        if end != "pass":
            unplayed ^= 1 << TILE[f"{touching}-{leaving}"]
    return unplayed


def barred_in(view: View) -> list[int]:
    """For each seat, the tiles that its passes rule out."""
    barred = [0, 0, 0, 0]
    for seat in range(4):
        for number in view["passed_on"][seat]:
            barred[seat] |= CARRYING[number]
    return barred


def plays_of(playable: int, left: int, right: int) -> list[tuple[int, int, int]]:
    """Every way to lay the playable tiles, each as the tile and the two ends that it leaves."""
    plays = []
    for tile in tiles_in(playable):
        high, low = HALVES[tile]
        if left == high or left == low:
            plays.append((tile, high + low - left, right))
        if right != left and (right == high or right == low):
            plays.append((tile, left, high + low - right))
    return plays


class Deals:
    """All the deals of the unseen tiles that agree with the passes, each counted once."""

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
