"""Where each tile of the line lies. A half tile is a 2 by 2 square, and the first tile is at 0, 0.

The right arm winds down the table and the left arm winds up it, so the two never meet, and a
tile's place never depends on a later one.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    Point = tuple[int, int]

_WHOLE_LINE = 21 * 4 + 7 * 2
_ROW_PITCH = 6


def best_reach(width: int, height: int) -> tuple[int, float]:
    """How far rows should run from the centre, and the pixels per unit, to suit a table."""
    best = (8, 0.0)
    for reach in range(8, 34, 2):
        rows = _WHOLE_LINE // (2 * reach + 3) + 2
        scale = min(width / (2 * reach + 4), height / (_ROW_PITCH * (rows - 1) + 4))
        if scale > best[1]:
            best = (reach, scale)
    return best


class _Arm:
    """Works as if it were the right arm; `sign` turns it round to be the left."""

    def __init__(self, sign: int, reach: int, from_double: bool) -> None:
        self.sign = sign
        self.reach = reach
        self.x, self.y = 0 if from_double else 1, 0
        self.heading = 1
        self.after_double = from_double
        self.in_corner = False

    def _must_turn(self) -> bool:
        return not self.in_corner and self.heading * self.x + 5 > self.reach

    def _next_square(self) -> Point:
        if self.in_corner:
            return self.x, self.y + 2
        if self._must_turn():
            return self.x, self.y + (3 if self.after_double else 2)
        return self.x + 2 * self.heading, self.y

    def open_end(self) -> Point:
        x, y = self._next_square()
        return self.sign * x, self.sign * y

    def lay(self, is_double: bool) -> tuple[Point, Point]:
        x, y = self._next_square()
        turning = self._must_turn() and not is_double
        if is_double and self.in_corner:
            first, second = (x - self.heading, y), (x + self.heading, y)
            self.x, self.y = second
        elif is_double:
            self.x += 2 * self.heading
            first, second = (self.x, self.y - 1), (self.x, self.y + 1)
        else:
            first, second = (x, y), (x, y + 2) if turning else (x + 2 * self.heading, y)
            self.x, self.y = second
        if turning:
            self.heading = -self.heading
        self.after_double = is_double and not self.in_corner
        self.in_corner = turning
        sign = self.sign
        return (sign * first[0], sign * first[1]), (sign * second[0], sign * second[1])


class Snake:
    def __init__(self, reach: int) -> None:
        self._reach = reach
        self._arms: dict[str, _Arm] = {}
        self._squares_box = [0, 0, 0, 0]

    def lay(self, end: str, is_double: bool) -> tuple[Point, Point]:
        """The centres of the touching half and the leaving half. `end` is `open`, `L` or `R`."""
        if end == "open":
            self._arms = {
                "L": _Arm(-1, self._reach, is_double),
                "R": _Arm(1, self._reach, is_double),
            }
            halves = ((0, -1), (0, 1)) if is_double else ((-1, 0), (1, 0))
        else:
            halves = self._arms[end].lay(is_double)
        self._squares_box = _around(self._squares_box, halves)
        return halves

    def open_ends(self) -> tuple[Point, ...]:
        """The squares where the next tile would touch the left and the right end."""
        return tuple([arm.open_end() for arm in self._arms.values()])

    def box(self) -> list[int]:
        """Left, top, right and bottom of all the tiles and both open ends."""
        return _around(self._squares_box, self.open_ends())


def _around(box: list[int], squares: tuple[Point, ...]) -> list[int]:
    left, top, right, bottom = box
    for x, y in squares:
        left, top = min(left, x - 1), min(top, y - 1)
        right, bottom = max(right, x + 1), max(bottom, y + 1)
    return [left, top, right, bottom]
