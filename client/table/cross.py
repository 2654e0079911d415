"""Where the tiles of a cross lie: like a pinwheel, each of four arms winds in its own quarter."""

from __future__ import annotations

from client.table.snake import Arm, Snake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.types import Spot

_REACHES = ((11, 11), (11, 15), (15, 11), (15, 15), (11, 21), (21, 11))
_LONG_REACHES = ((19, 19), (27, 27), (17, 31), (31, 17))


class Cross(Snake):
    """Four arms, with rows that run to `left` and `right`.

    `spin` is 1 or -1. A `wide` cross is turned on its side.
    """

    def __init__(self, left: int, right: int, spin: int, wide: bool) -> None:
        Snake.__init__(self, left + right)
        self._wide = wide
        ends = "UDLR" if wide else "LRUD"
        above, below = (right, left) if spin > 0 else (left, right)
        self._sideways = [Arm(5, left, -1, -spin, wide), Arm(5, right, 1, spin, wide)]
        self._upright = [
            Arm(1, above, spin, -1, wide).leave_downward(),
            Arm(1, below, -spin, 1, wide).leave_downward(),
        ]
        self._by_end = dict(zip(ends, self._sideways + self._upright))

    def is_sound(self) -> bool:
        """Whether each arm keeps to its quarter. A run of doubles can push one out."""
        first, second = self._sideways
        return min(first.inmost, second.inmost) >= 3

    def _open(self, is_double: bool) -> Spot:
        self.arms = self._by_end
        return ((-1, 0), (1, 0), (2, 1)) if self._wide else ((0, -1), (0, 1), (1, 2))


def cross_shapes(wide: bool) -> list[Snake]:
    plans = [(reaches, wide) for reaches in _REACHES]
    if wide:  # long, flat rows come first: they keep the cross low
        plans = [(reaches, False) for reaches in _LONG_REACHES] + plans[:3]
    return [Cross(a, b, spin, turned) for (a, b), turned in plans for spin in (1, -1)]
