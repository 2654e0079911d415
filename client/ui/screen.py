"""What every screen has in common."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.ui.markup import Markup, h
from client.ui.region import Region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ICONS = {
    "back": "M15 5l-7 7 7 7",
    "forward": "M9 5l7 7-7 7",
    "run": "M8 5l11 7-11 7z",
    "pause": "M9 5v14M15 5v14",
    "eye": "M2 12q10-12 20 0-10 12-20 0zM12 11v2",
    "menu": "M5 7h14M5 12h14M5 17h14",
    "close": "M6 6l12 12M18 6L6 18",
    "chat": "M5 5h14v10h-8l-4 4v-4H5z",
    "hint": "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
}


def icon_button(icon: str, label: str, do: str) -> Markup:
    drawing = h("svg", h("path", d=_ICONS[icon]), viewBox="0 0 24 24", aria_hidden="true")
    return h("button.icon", drawing, label=label, do=do, type="button")


class Screen:
    """A control with `data-do="x"` calls `do_x(arg)`; a changed field calls `changed`."""

    def __init__(self, path: list[str]) -> None:
        self.path = path
        self.is_open = True
        self.region = Region(document["screen"])
        self._listening = window.AbortController.new()
        self._tickers: list[int] = []

    def open(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.is_open = False
        self._listening.abort()
        for ticker in self._tickers:
            window.clearInterval(ticker)

    def changed(self, name: str, value: Any) -> None:
        pass

    def handler(self, name: str) -> Any:
        return getattr(self, "do_" + name, None)

    def listen(self, target: Any, event: str, handler: Callable[[Any], Any]) -> None:
        """For as long as the screen is open."""
        target.addEventListener(event, handler, {"signal": self._listening.signal})

    def every(self, milliseconds: int, tick: Callable[[], Any]) -> None:
        self._tickers.append(window.setInterval(tick, milliseconds))

    def show_page(self, title: str, *content: Any, kind: str = "") -> None:
        """An ordinary scrolling page, under a title and a Back button."""
        if self.is_open:
            bar = h("header", icon_button("back", t("Back"), "back"), h("h1", title, tabindex=-1))
            self.region.show(h("section.page" + kind, bar, h("div.content", content)))
