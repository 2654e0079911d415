"""The felt: the line of tiles, its open ends, and a camera that keeps them all in sight."""

from __future__ import annotations

from browser import document

from client.platform.language import N_, t
from client.platform.page import find, prefers_stillness, to_js
from client.platform.settings import beat, setting
from client.table.layout import Layout
from client.ui.markup import h
from client.ui.pieces import halves
from client.ui.region import Region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection

    from client.platform.types import Element
    from client.table.types import Place, Point, Spot
    from client.ui.markup import Markup
    from engine.play.types import Move, View

UNIT = 20
"""Pixels to a unit of the layout before the camera scales it; the style sheet agrees."""
_END_NAMES = {
    "L": N_("Left end: {n}"),
    "R": N_("Right end: {n}"),
    "U": N_("Top end: {n}"),
    "D": N_("Bottom end: {n}"),
}
_SEATS = {"bottom": (0.5, 1.25), "top": (0.5, -0.05), "left": (-0.1, 0.4), "right": (1.1, 0.4)}


class Board:
    def __init__(self, table: Element) -> None:
        self._felt, self.line = find(".felt", table), find(".line", table)
        self._ends = Region(find(".ends", table), False)
        self._size, self._arms = (0, 0), 2
        self.clear()

    def clear(self) -> None:
        self.line.innerHTML = h("span.badges").html
        self.badges = self.line.firstChild
        self._plays: list[Move] = []
        self.tiles: list[Element] = []
        self.layout = Layout(self._arms, self._size[0], self._size[1], setting("large_tiles"))

    def resized(self) -> bool:
        """Measures the felt, and returns whether it changed. A new width lays the line afresh."""
        before, self._size = self._size, (self._felt.clientWidth, self._felt.clientHeight)
        if self._size[0] != before[0]:
            self.clear()
        elif self._size != before and self.tiles:
            self._frame_the_line(len(self.tiles))
        return self._size != before

    def show(self, view: View, arms: int) -> None:
        plays = [move for move in view["moves"] if move[1] >= 0]
        if arms != self._arms or plays[: len(self._plays)] != self._plays:
            self._arms = arms
            self.clear()
        placed = len(self._plays)
        self._felt.classList.toggle("gliding", placed > 0)
        for _, touching, leaving, end in plays[placed:]:
            self.layout.lay(end, touching == leaving)
            tile = document.createElement("span")
            tile.innerHTML = halves(touching, leaving).html
            self.tiles.append(tile)
        self._plays = plays
        if len(plays) > placed:
            self._frame_the_line(placed)
            for tile in self.tiles[placed:]:
                self.line.appendChild(tile)
            if self.layout.in_rows:
                self._light_the_tips()

    def _light_the_tips(self) -> None:
        """Marks the half tile at each open end, since rows have no room for a sign beside it."""
        for half in self.line.select(".tip"):
            half.classList.remove("tip")
        tips = {"L": self.tiles[0].firstChild, "R": self.tiles[0].lastChild}
        for move, tile in zip(self._plays[1:], self.tiles[1:]):
            tips[move[3]] = tile.lastChild
        for half in tips.values():
            half.classList.add("tip")

    def _frame_the_line(self, placed: int) -> None:
        """Fits the line to the felt. The first `placed` tiles move only if its shape changes."""
        layout = self.layout
        has_grown = placed < len(self.tiles)
        has_moved = layout.fit(self._size[0], self._size[1], has_grown)
        first = 0 if has_moved or (layout.in_rows and self._arms > 2) else placed
        for tile, spot in zip(self.tiles[first:], layout.shape.spots[first:]):
            turn = _quarter_turns(spot)
            x, y = _middle(spot)
            tile.className = f"tile turn{turn}"
            tile.style.transform = f"translate({x}px,{y}px) rotate({90 * turn}deg) scale(1)"
        (left, top), zoom = layout.origin, layout.scale / UNIT
        self.line.style.cssText = f"transform:translate({left}px,{top}px) scale({zoom})"
        self.badges.style.cssText = f"--unzoom:{1 / zoom}"
        places = f"--square:{2 * layout.scale}px"
        for end, arm in layout.shape.arms.items():
            across, down = layout.on_felt(arm.open_end())
            places += f";--{end}x:{across}px;--{end}y:{down}px"
        self._ends.element.style.cssText = places

    def throw_in(self, place: Place, is_slam: bool) -> None:
        """Animates the latest tile, from the player who laid it."""
        if prefers_stillness() or not self.tiles:
            return
        layout, tile, (across, down) = self.layout, self.tiles[-1], _SEATS[place]
        x = (across * self._size[0] - layout.origin[0]) * UNIT / layout.scale
        y = (down * self._size[1] - layout.origin[1]) * UNIT / layout.scale
        turn = 90 * _quarter_turns(layout.shape.spots[-1]) + (-50 if is_slam else 30)
        start = f"translate({x}px,{y}px) rotate({turn}deg) scale({3.5 if is_slam else 1.2})"
        steps = [{"transform": each, "zIndex": 5} for each in (start, tile.style.transform)]
        easing = "cubic-bezier(.6,0,1,.6)" if is_slam else "cubic-bezier(.2,.6,.4,1)"
        tile.animate(to_js(steps), to_js({"duration": slide_time(), "easing": easing}))

    def show_ends(self, view: View, offered: Collection[str], advised: str = "") -> None:
        """Draws the open ends. Those in `offered` become buttons."""
        count = len(view["ends"]) if view["phase"] == "play" else 0
        self._ends.show([_end(view, index, offered, advised) for index in range(count)])

    def distance_to_ends(self, x: float, y: float) -> dict[str, float]:
        """How far each open end is from a point on the screen."""
        distances = {}
        for end, mark in zip("LRUD", self._ends.element.children):
            box = mark.getBoundingClientRect()
            across, down = box.left + box.width / 2 - x, box.top + box.height / 2 - y
            distances[end] = (across**2 + down**2) ** 0.5
        return distances


def _end(view: View, index: int, offered: Collection[str], advised: str) -> Markup:
    end, number = "LRUD"[index], view["ends"][index]
    takes = view["takes"][index] if "takes" in view else "any"
    kind, label, shown = f".end.at-{end}.takes-{takes}", t(_END_NAMES[end], n=number), f"{number}"
    if takes == "double":
        label, shown = label + ", " + t("its double first"), f"{number}-{number}"
    elif takes == "nothing":
        label += ", " + t("not open yet")
    elif view["hard"][index] and setting("show_hard"):
        kind, label = kind + ".hard", label + ", " + t("hard")
    if end == advised:
        kind += ".advised"
    if end in offered:
        return h("button" + kind, h("b", shown), label=label, do="end", arg=end)
    return h("span" + kind, h("b", shown), role="img", label=label)


def _quarter_turns(spot: Spot) -> int:
    (x, y), (end_x, end_y), _ = spot
    return 0 if end_x > x else 2 if end_x < x else 1 if end_y > y else 3


def _middle(spot: Spot) -> Point:
    (x, y), (end_x, end_y), _ = spot
    return (x + end_x) * UNIT // 2, (y + end_y) * UNIT // 2


def slide_time() -> int:
    return min(300, beat() * 2 // 3)
