"""Which way the line is wound, and how large it is drawn, for a felt of a given size."""

from __future__ import annotations

from client.table.snake import Snake, line_shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.types import Point

_MARGIN = 7
_ROOM_FOR_A_CAPTION = 300
_LARGEST_IN_ROWS = 32.0
_WORTH_MOVING, _WORTH_MOVING_IN_ROWS = 1.13, 1.04
"""Tiles that shift are hard to follow, so they are wound afresh only to grow this much."""


class Layout:
    """Keeps the line in a few shapes at once, and shows the one whose tiles are largest."""

    def __init__(self, arms: int, width: int, height: int, in_rows: bool = False) -> None:
        if in_rows:
            from client.table.rows import row_shapes

            self._shapes = row_shapes(arms)
        elif arms > 2:
            from client.table.cross import cross_shapes

            self._shapes = cross_shapes(width > height)
        else:
            self._shapes = line_shapes(width / max(height, 1))
        self.shape = self._shapes[0]
        self.in_rows = in_rows
        self._largest = _LARGEST_IN_ROWS if in_rows else min(42, min(width, height) / 8.5)
        self.scale = self._largest
        """Pixels to a unit, of which a tile is 4 by 2."""
        self.origin = (width / 2, height / 2)

    def lay(self, end: str, is_double: bool) -> None:
        for shape in self._shapes:
            shape.lay(end, is_double)

    def fit(self, width: int, height: int, may_move: bool = True) -> bool:
        """Centres the line. Returns whether it took another shape."""
        if height > _ROOM_FOR_A_CAPTION:
            height -= 10
        before, scale = self.shape, self._scale_of(self.shape, width, height)
        needed = scale * (_WORTH_MOVING_IN_ROWS if self.in_rows else _WORTH_MOVING)
        if (may_move or self.in_rows) and needed < self._largest:
            for shape in self._shapes:
                offered = self._scale_of(shape, width, height)
                if offered > needed:
                    self.shape, scale, needed = shape, offered, offered
        left, top, right, bottom = self.shape.box()
        self.scale = scale
        self.origin = ((width - (left + right) * scale) / 2, (height - (top + bottom) * scale) / 2)
        return self.shape is not before

    def on_felt(self, point: Point) -> tuple[float, float]:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def _scale_of(self, shape: Snake, width: int, height: int) -> float:
        left, top, right, bottom = shape.box()
        across, down = (
            (width - 2 * _MARGIN) / (right - left),
            (height - 2 * _MARGIN) / (bottom - top),
        )
        return max(1, min(self._largest, across, down)) if shape.is_sound() else 0.1
