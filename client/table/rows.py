"""Where the tiles lie in Easy to see: in close rows, doubles and all, so that they stay large."""

from __future__ import annotations

from client.table.snake import Snake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.types import Spot

_PITCH, _BETWEEN_ARMS = 2.5, 0.5
_WIDTHS = (4, 5, 6, 7, 9, 12)


def _spot(place: int, way: int, across: int, left: float, top: float) -> Spot:
    """A tile in rows that run right and left by turns. `way` is -1 for one laid backwards."""
    row = place // across
    column, heading = place - row * across, way
    if row % 2:
        column, heading = across - 1 - column, -way
    x, y = left + 4 * column, top + _PITCH * row
    return (x - heading, y), (x + heading, y), (x + heading, y - 1)


class Rows(Snake):
    """A line of `across` tiles to a row. The left arm climbs, and the right one descends."""

    def __init__(self, across: int) -> None:
        Snake.__init__(self, 0)
        self._across = across
        self._ends: list[str] = []

    def lay(self, end: str, is_double: bool) -> None:
        self._ends.append(end)
        way, middle = -1 if end == "L" else 1, self._across // 2
        steps = 0 if end == "open" else self._ends.count(end)
        self._add(_spot(middle + way * steps, way, self._across, -4 * middle, 0))

    def _add(self, spot: Spot) -> None:
        self.spots.append(spot)
        self._take_in(spot[0])
        self._take_in(spot[1])


class Branches(Rows):
    """A cross: its first double stands at the left, and each arm has rows of its own."""

    def lay(self, end: str, is_double: bool) -> None:
        self._ends.append(end)
        tops, top = {}, 0.0
        for arm in "LUDR":
            tops[arm] = top
            top += _PITCH * max(1, -(-self._ends.count(arm) // self._across)) + _BETWEEN_ARMS
        middle = (top - _PITCH - _BETWEEN_ARMS) / 2
        self.spots, laid = [], dict.fromkeys(tops, 0)
        self._add(((0, middle - 1), (0, middle + 1), (0, middle - 2)))
        for arm in self._ends[1:]:
            self._add(_spot(laid[arm], 1, self._across, 3.5, tops[arm]))
            laid[arm] += 1


def row_shapes(arms: int) -> list[Snake]:
    return [Branches(across) if arms > 2 else Rows(across) for across in _WIDTHS]
