"""The felt: the line of tiles, its two open ends, and a camera that keeps them all in sight."""

from __future__ import annotations

from browser import document

from client.platform.language import t
from client.platform.page import find, prefers_stillness
from client.platform.settings import beat, setting
from client.table.snake import Snake, best_reach
from client.ui.markup import h
from client.ui.pieces import halves
from client.ui.region import Region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json

_UNIT = 20
"""Pixels per unit of the snake before the camera scales it; the style sheet agrees."""
_LARGEST_SCALE = 26
_MARGIN = 6
_COMES_FROM = {"bottom": (0, 320), "top": (0, -320), "left": (-340, -120), "right": (340, -120)}


class Board:
    def __init__(self, felt: Any) -> None:
        self._felt = felt
        self._line = find(".line", felt)
        self._ends = Region(find(".ends", felt), False)
        self._size = (0, 0)
        self.clear()

    def clear(self) -> None:
        self._line.replaceChildren()
        self._drawn: list[Any] = []
        self._latest: Any = None
        width, height = self._size
        reach, scale = best_reach(width - 2 * _MARGIN, height - 2 * _MARGIN)
        self._snake = Snake(reach)
        # Large tiles start close up, and the camera draws back only as the line needs it.
        self._scale = min(scale, _LARGEST_SCALE) * (2 if setting("large_tiles") else 1)
        self._origin = (width / 2, height / 2)

    def resized(self) -> bool:
        """Lay the line afresh on the next `show` if the felt has changed size."""
        size = (self._felt.clientWidth, self._felt.clientHeight)
        if size == self._size:
            return False
        self._size = size
        self.clear()
        return True

    def show(self, view: Json, arriving_from: str | None) -> None:
        """`arriving_from` is where the latest tile slides in from, if it has just been played."""
        plays = [move for move in view["moves"] if move[3] != "pass"]
        if plays[: len(self._drawn)] != self._drawn:
            self.clear()
        new = plays[len(self._drawn) :]
        self._felt.classList.toggle("gliding", len(new) == 1 and bool(self._drawn))
        for play in new:
            self._lay(play)
        if new:
            self._keep_in_sight()
            if arriving_from and not prefers_stillness():
                self._slide_in(arriving_from, view["result"] is not None)

    def show_ends(self, view: Json, offered: list[str]) -> None:
        """The ends in `offered` become buttons."""
        markers = []
        numbers = view["ends"] if view["phase"] == "play" else []
        for end, number, hard in zip("LR", numbers, view["hard"]):
            label = t("Left end: {n}", n=number) if end == "L" else t("Right end: {n}", n=number)
            kind = ".end.at-" + end
            if hard and setting("show_hard"):
                kind += ".hard"
                label += ", " + t("hard")
            badge = h("b", number)
            if end in offered:
                markers.append(h("button" + kind, badge, label=label, do="end", arg=end))
            else:
                markers.append(h("span" + kind, badge, role="img", label=label))
        self._ends.show(markers)

    def distance_to_ends(self, x: float, y: float) -> dict[str, float]:
        """From a point on the screen."""
        box = self._felt.getBoundingClientRect()
        return {
            end: ((box.left + ex - x) ** 2 + (box.top + ey - y) ** 2) ** 0.5
            for end, (ex, ey) in zip("LR", self._end_points())
        }

    def _end_points(self) -> list[tuple[float, float]]:
        (left, top), scale = self._origin, self._scale
        return [(left + x * scale, top + y * scale) for x, y in self._snake.open_ends()]

    def _lay(self, play: list[Any]) -> None:
        _, touching, leaving, end = play
        first, second = self._snake.lay(end, touching == leaving)
        if second < first:
            first, second, touching, leaving = second, first, leaving, touching
        tile = document.createElement("span")
        tile.className = "tile upright latest" if first[0] == second[0] else "tile latest"
        tile.innerHTML = halves(touching, leaving).html
        tile.style.cssText = f"left:{(first[0] - 1) * _UNIT}px;top:{(first[1] - 1) * _UNIT}px"
        if self._latest is not None:
            self._latest.classList.remove("latest")
        self._line.appendChild(tile)
        self._latest = tile
        self._drawn.append(play)

    def _keep_in_sight(self) -> None:
        """Pan, and then shrink, by the least that will do."""
        left, top, right, bottom = self._snake.box()
        width, height = self._size[0] - _MARGIN, self._size[1] - _MARGIN
        fits = min((width - _MARGIN) / (right - left), (height - _MARGIN) / (bottom - top))
        scale = self._scale = min(self._scale, fits)
        x = min(max(self._origin[0], _MARGIN - left * scale), width - right * scale)
        y = min(max(self._origin[1], _MARGIN - top * scale), height - bottom * scale)
        self._origin = (x, y)
        self._line.style.transform = f"translate({x}px,{y}px) scale({scale / _UNIT})"
        (lx, ly), (rx, ry) = self._end_points()
        places = f"--lx:{lx}px;--ly:{ly}px;--rx:{rx}px;--ry:{ry}px;--square:{2 * scale}px"
        self._ends.element.style.cssText = places

    def _slide_in(self, place: str, is_slam: bool) -> None:
        x, y = _COMES_FROM[place]
        style = self._latest.style
        style.setProperty("--from", f"{x}px,{y}px")
        style.setProperty("--time", f"{slide_time()}ms")
        self._latest.classList.add("slammed" if is_slam else "sliding")


def slide_time() -> int:
    return min(280, beat() * 2 // 3)
