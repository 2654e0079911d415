"""Your own tiles: tapping one, or dragging it to an end."""

from __future__ import annotations

from client.platform.page import attribute, nearest, now
from client.ui.markup import h, render
from client.ui.pieces import halves
from engine.play.actions import read_action
from engine.play.tiles import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.types import Json

_DRAG_STARTS_AT = 12


def plays_by_tile(view: Json) -> dict[str, dict[str, str]]:
    """For each playable tile, its action at each end; an opening tile's end is ''."""
    plays: dict[str, dict[str, str]] = {}
    for action in view["legal"]:
        if action[3] == "-":
            play = read_action(action)
            plays.setdefault(NAMES[play.tile], {})[play.end] = action
    return plays


class Rack:
    def __init__(
        self,
        element: Any,
        lifted: Callable[[str | None], None],
        dropped: Callable[[str, float, float], None],
    ) -> None:
        """`lifted` hears which tile is being dragged, and `dropped` where it was let go."""
        self._element = element
        self._buttons: dict[str, Any] = {}
        self._states: dict[str, str] = {}
        self._lifted = lifted
        self._dropped = dropped
        self._held: Any = None
        self._origin = (0.0, 0.0)
        self._dragging = False
        self._dropped_at = 0
        element.bind("pointerdown", self._press)
        element.bind("pointermove", self._move)
        element.bind("pointerup", self._release)
        element.bind("pointercancel", self._release)

    def show(self, view: Json, playable: dict[str, Any], chosen: str | None) -> None:
        """Buttons stay for as long as their tiles do, so a finger or the focus is never lost."""
        tiles = view["tiles"]
        if any([tile not in self._buttons for tile in tiles]):
            self._element.innerHTML = render(
                [h("button", halves(n[0], n[2]), label=n, do="tile", arg=n) for n in tiles]
            )
            self._buttons = dict(zip(tiles, self._element.children))
            self._states = {}
        deciding = view["phase"] == "play" and bool(view["legal"])
        for tile in list(self._buttons):
            if tile not in tiles:
                self._element.removeChild(self._buttons.pop(tile))
                continue
            state = "playable" if tile in playable else "dull" if deciding else "resting"
            if tile == chosen:
                state += " chosen"
            if self._states.get(tile) != state:
                self._states[tile] = state
                button = self._buttons[tile]
                button.className = "tile upright " + state
                button.setAttribute("aria-disabled", "false" if tile in playable else "true")

    def just_dragged(self) -> bool:
        """A browser follows a drag with a click, which is not a tap."""
        return now() - self._dropped_at < 80

    def _press(self, event: Any) -> None:
        self._held = nearest(event.target, "button.playable")
        if self._held is not None:
            self._origin = (event.clientX, event.clientY)
            self._held.setPointerCapture(event.pointerId)

    def _move(self, event: Any) -> None:
        if self._held is None:
            return
        dx, dy = event.clientX - self._origin[0], event.clientY - self._origin[1]
        if not self._dragging and abs(dx) + abs(dy) > _DRAG_STARTS_AT:
            self._dragging = True
            self._held.classList.add("dragged")
            self._lifted(attribute(self._held, "data-arg"))
        if self._dragging:
            self._held.style.transform = f"translate({dx}px,{dy}px) scale(.75)"

    def _release(self, event: Any) -> None:
        tile, dragging = self._held, self._dragging
        self._held, self._dragging = None, False
        if not dragging:
            return
        tile.classList.remove("dragged")
        tile.style.transform = ""
        self._lifted(None)
        travelled = abs(event.clientX - self._origin[0]) + abs(event.clientY - self._origin[1])
        if event.type == "pointerup" and travelled > 2 * _DRAG_STARTS_AT:
            self._dropped_at = now()
            if event.clientY < self._element.getBoundingClientRect().top:
                self._dropped(attribute(tile, "data-arg"), event.clientX, event.clientY)
