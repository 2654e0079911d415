"""What each seat has been seen to do with each number, from the moves in a view."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.types import View


def _tally() -> list[list[int]]:
    return [[0] * 10 for _ in range(4)]


class Story:
    """Tallies of a hand's moves, by seat and number.

    A double does not change who brought an end.
    """

    def __init__(self, view: View) -> None:
        self.brought = _tally()
        self.covered = _tally()
        self.spared = _tally()
        """How often the number was open, and the seat played on the other end instead."""
        self.spared_mine = _tally()
        """The same, where it was the viewer who had brought it."""
        self.brought_by = [-1, -1]
        """The seats that brought the left end and the right."""
        ends = [-1, -1]
        for seat, touching, leaving, end in view["moves"]:
            if end == "open":
                ends = [touching, leaving]
                if not view["openers"]:  # the tile was forced, and so says nothing
                    continue
                self.brought_by = [seat, seat]
                self.brought[seat][touching] = self.brought[seat][leaving] = 1
            elif end != "pass":
                side = 0 if end == "L" else 1
                other = ends[1 - side]
                if other != touching and other != leaving:
                    self.spared[seat][other] += 1
                    if self.brought_by[1 - side] == view["seat"]:
                        self.spared_mine[seat][other] += 1
                if touching != leaving:
                    self.covered[seat][touching] += 1
                    self.brought[seat][leaving] += 1
                    ends[side], self.brought_by[side] = leaving, seat
