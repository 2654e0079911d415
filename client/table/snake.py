"""Where the tiles lie. A half tile is a 2 by 2 square, and the first tile is at 0, 0.

Each arm winds to and fro in a band of its own, so arms never meet, and within one shape a tile's
place never depends on a later one.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.types import Box, Point, Spot


class Arm:
    """One arm of tiles. It starts to the right, and winds downward between `near` and `far`.

    `across` and `down` are 1 or -1, and mirror it; `swapped` then exchanges x and y.
    """

    def __init__(self, near: int, far: int, across: int, down: int, swapped: bool = False) -> None:
        self._near, self._far = near, far
        self._across, self._down, self._swapped = across, down, swapped
        self._x = self._y = 0
        self._heading = 1
        self._after_double, self._in_corner, self._must_turn = True, False, False
        self.inmost = far
        """How near to x = 0 it has come, below its first row."""

    def leave_plain_tile(self) -> Arm:
        self._x, self._after_double = 1, False
        return self

    def leave_downward(self) -> Arm:
        """Makes the arm start from the foot of the first double."""
        self._heading, self._must_turn = -1, True
        return self

    def open_end(self) -> Point:
        """The square where the next tile would touch."""
        if self._in_corner:
            return self._placed(self._x, self._y + 2)
        if self._must_turn:
            return self._placed(self._x, self._y + (3 if self._after_double else 2))
        return self._placed(self._x + 2 * self._heading, self._y)

    def lay(self, is_double: bool) -> Spot:
        x, y, heading = self._x, self._y, self._heading
        turning = self._must_turn and not is_double
        if self._in_corner:
            x, y = x - heading if is_double else x, y + 2
            self._x, self._y = end_x, end_y = x + 2 * heading, y
            side_x, side_y = end_x, y + 1 if is_double else y - 1
        elif is_double:
            self._x = x = end_x = x + 2 * heading
            y, end_y = y - 1, y + 1
            side_x, side_y = x, y - 1
        elif turning:
            y += 3 if self._after_double else 2
            self._x, self._y = end_x, end_y = x, y + 2
            self._heading = heading = -heading
            side_x, side_y = x + heading, y
        else:
            x += 2 * heading
            self._x = end_x = x + 2 * heading
            end_y, side_x, side_y = y, end_x, y - 1
        if end_y > 1:
            self.inmost = min(self.inmost, x, end_x)
        self._after_double, self._in_corner = is_double and not self._in_corner, turning
        room = self._far - self._x if heading > 0 else self._x - self._near
        self._must_turn = room < 5 and not turning
        return self._placed(x, y), self._placed(end_x, end_y), self._placed(side_x, side_y)

    def _placed(self, x: int, y: int) -> Point:
        if self._swapped:
            return self._down * y, self._across * x
        return self._across * x, self._down * y


class Snake:
    """A line, whose rows run to `reach` on either side of the first tile."""

    def __init__(self, reach: int) -> None:
        self._reach = reach
        self.arms: dict[str, Arm] = {}
        self.spots: list[Spot] = []
        self._left = self._top = self._right = self._bottom = 0.0

    def lay(self, end: str, is_double: bool) -> None:
        """Adds a tile at `end`, which is `open` or the letter of an arm."""
        spot = self._open(is_double) if end == "open" else self.arms[end].lay(is_double)
        self.spots.append(spot)
        self._take_in(spot[0])
        self._take_in(spot[1])
        for arm in list(self.arms) if end == "open" else (end,):
            self._take_in(self.arms[arm].open_end())

    def box(self) -> Box:
        """Left, top, right and bottom of all the tiles and open ends."""
        return self._left - 1, self._top - 1, self._right + 1, self._bottom + 1

    def is_sound(self) -> bool:
        return True

    def _open(self, is_double: bool) -> Spot:
        for end, sign in (("L", -1), ("R", 1)):
            arm = Arm(-self._reach, self._reach, sign, sign)
            self.arms[end] = arm if is_double else arm.leave_plain_tile()
        return ((0, -1), (0, 1), (0, -2)) if is_double else ((-1, 0), (1, 0), (1, -1))

    def _take_in(self, point: Point) -> None:
        x, y = point
        if x < self._left:
            self._left = x
        elif x > self._right:
            self._right = x
        if y < self._top:
            self._top = y
        elif y > self._bottom:
            self._bottom = y


def line_shapes(aspect: float) -> list[Snake]:
    """The shapes that the line may take, narrowest first.

    The first suits half a hand on a felt of that aspect.
    """
    reaches = [reach for reach in (8, 10, 12, 15, 19, 24) if reach * reach >= 70 * aspect]
    return [Snake(reach) for reach in [*reaches, 30][:4]]
