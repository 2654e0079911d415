"""Telling a new tap from the second half of a double one."""

from __future__ import annotations

from client.platform.page import attribute, nearest, now

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject

_WITHIN_MILLISECONDS, _WITHIN_PIXELS = 350, 24


class Taps:
    def __init__(self) -> None:
        self._touched = self._tapped = 0
        self._place = (0, 0)
        self._purpose = ""

    def touched(self, _: BrowserObject) -> None:
        self._touched = now()

    def is_stray(self, click: BrowserObject) -> bool:
        """Whether a click is half of a double tap, on a button that the first half put there.

        A mouse counts its own clicks; not every phone counts taps.
        """
        button = nearest(click.target, "button")
        if button is None or not click.detail:  # the keyboard
            return False
        purpose = attribute(button, "data-do") + attribute(button, "data-arg")
        purpose += attribute(button, "data-go")
        moved = abs(click.clientX - self._place[0]) + abs(click.clientY - self._place[1])
        is_soon = self._touched > self._tapped > now() - _WITHIN_MILLISECONDS
        is_double = click.detail == 2 or (is_soon and moved < _WITHIN_PIXELS)
        if is_double and purpose != self._purpose:
            self._tapped = 0
            return True
        self._tapped, self._place, self._purpose = now(), (click.clientX, click.clientY), purpose
        return False
