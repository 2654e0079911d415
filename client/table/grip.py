"""Taking hold of a tile: dragging it to an end, and slamming it by a flick or a hold."""

from __future__ import annotations

from browser import window

from client.platform.page import attribute, nearest, now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.platform.types import BrowserObject, Element

    Dropped = Callable[[str, tuple[float, float] | None, bool], None]

_DRAG_STARTS_AT = 12
_HOLD_MILLISECONDS = 450
_FLICK_SPEED = 0.9
"""Upward, in pixels a millisecond, over the last tenth of a second."""


class Grip:
    def __init__(self, rack: Element, lifted: Callable[[str], None], dropped: Dropped) -> None:
        """Watches the rack. `lifted` hears which tile is held, and `dropped` where it fell."""
        self._rack, self._lifted, self._dropped = rack, lifted, dropped
        self._held: Element = None
        self._origin = (0.0, 0.0)
        self._trail: list[tuple[float, float]] = []
        self._is_dragging = self._is_raised = self.shift_is_down = False
        self._timer = self._let_go_at = 0
        rack.bind("pointerdown", self._press)
        rack.bind("pointermove", self._move)
        rack.bind("pointerup", self._release)
        rack.bind("pointercancel", self._release)
        rack.bind("keydown", self._key)
        rack.bind("contextmenu", lambda event: event.preventDefault())

    def is_echo(self) -> bool:
        """Whether this click is the one that follows a drag or a hold, and so no tap."""
        return now() - self._let_go_at < 400

    def _key(self, event: BrowserObject) -> None:
        self._let_go_at, self.shift_is_down = 0, event.shiftKey

    def _press(self, event: BrowserObject) -> None:
        if self._held is not None and self._held.isConnected:  # a second finger
            return
        self._let_go_at, self.shift_is_down = 0, False
        self._is_dragging = self._is_raised = False
        self._held = nearest(event.target, "button.playable")
        if self._held is not None:
            self._origin = (event.clientX, event.clientY)
            self._trail = [(event.timeStamp, event.clientY)]
            self._held.setPointerCapture(event.pointerId)
            self._timer = window.setTimeout(self._raise, _HOLD_MILLISECONDS)

    def _raise(self) -> None:
        if self._held is not None and not self._is_dragging:
            self._is_raised = True
            self._held.setAttribute("data-grip", "raised")

    def _move(self, event: BrowserObject) -> None:
        if self._held is None or not event.isPrimary:
            return
        dx, dy = event.clientX - self._origin[0], event.clientY - self._origin[1]
        if not self._is_dragging and abs(dx) + abs(dy) > _DRAG_STARTS_AT:
            self._is_dragging = True
            self._held.setAttribute("data-grip", "dragged")
            self._lifted(attribute(self._held, "data-arg"))
        if self._is_dragging:
            self._held.style.transform = f"translate({dx}px,{dy}px)"
            self._trail = [*self._trail[-12:], (event.timeStamp, event.clientY)]

    def _release(self, event: BrowserObject) -> None:
        button = self._held
        if button is None or not event.isPrimary:
            return
        self._held = None
        window.clearTimeout(self._timer)
        button.removeAttribute("data-grip")
        button.style.transform = ""
        if self._is_dragging:
            self._lifted("")
        tile, x, y = attribute(button, "data-arg"), event.clientX, event.clientY
        if event.type != "pointerup":
            return
        if abs(x - self._origin[0]) + abs(y - self._origin[1]) > 2 * _DRAG_STARTS_AT:
            self._let_go_at = now()
            if y < self._rack.getBoundingClientRect().top:
                self._dropped(tile, (x, y), self._is_raised or self._was_flicked(event))
        elif self._is_raised:
            self._let_go_at = now()
            self._dropped(tile, None, True)

    def _was_flicked(self, event: BrowserObject) -> bool:
        for time, y in self._trail:
            if event.timeStamp - time <= 100:
                return bool(y - event.clientY > _FLICK_SPEED * max(30, event.timeStamp - time))
        return False
