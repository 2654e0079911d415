"""Your own tiles: tapping one, or dragging it to an end."""

from __future__ import annotations

from client.language import t
from client.markup import h
from client.page import attribute, nearest, now
from client.region import Region
from client.table.pieces import halves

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
            tile = f"{max(action[2], action[4])}-{min(action[2], action[4])}"
            plays.setdefault(tile, {})[action[6:]] = action
    return plays


class Rack:
    def __init__(
        self,
        element: Any,
        lifted: Callable[[str | None], None],
        dropped: Callable[[str, float, float], None],
    ) -> None:
        """`lifted` hears which tile is being dragged, and `dropped` where it was let go."""
        self._region = Region(element)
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
        deciding = view["phase"] == "play" and bool(view["legal"])
        buttons = []
        for tile in view["tiles"]:
            kind = ".playable" if tile in playable else ".dull" if deciding else ""
            buttons.append(
                h(
                    "button.tile.upright" + kind + (".chosen" if tile == chosen else ""),
                    halves(tile[0], tile[2]),
                    label=t("{tile}, choose an end", tile=tile) if tile == chosen else tile,
                    aria_disabled="false" if tile in playable else "true",
                    do="tile",
                    arg=tile,
                )
            )
        if self._region.show(buttons):
            self._held, self._dragging = None, False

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
            if event.clientY < self._region.element.getBoundingClientRect().top:
                self._dropped(attribute(tile, "data-arg"), event.clientX, event.clientY)
