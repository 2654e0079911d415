"""Steering the keyboard, and keeping a finger off what has only just appeared under it."""

from __future__ import annotations

from browser import window

from client.platform.page import find

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import Element

_SETTLES_IN = 400


def focus_on(selector: str) -> None:
    element = find(selector)
    if element is not None:
        element.focus({"preventScroll": True})


def settle(element: Element) -> None:
    """Keeps an element's buttons from taking taps for a moment."""
    element.classList.add("settling")
    window.setTimeout(lambda: element.classList.remove("settling"), _SETTLES_IN)
