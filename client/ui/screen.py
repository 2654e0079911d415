"""What every screen has in common."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.ui.markup import Markup, h
from client.ui.region import Region

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable

    from client.platform.net.followers import Follower
    from client.platform.types import BrowserObject
    from client.ui.types import FieldValue, Handler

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
    "check": "M5 13l5 5 9-11",
    "plus": "M12 5v14M5 12h14",
    "share": "M12 15V4M8 7l4-4 4 4M8 11H5v9h14v-9h-3",
    "clock": "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
    "bell": "M5 17h14l-2-3v-4a5 5 0 00-10 0v4zM10 20h4",
    "cup": "M7 4h10v5a5 5 0 01-10 0zM7 6H4q0 5 4 5M17 6h3q0 5-4 5M12 14v6M8 20h8",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "printer": "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
    "people": "M9 5a3 3 0 100 6 3 3 0 000-6zM3 20a6 5 0 0112 0M16 5a3 3 0 010 6M18 15q3 1 3 5",
}


def icon(shape: str) -> Markup:
    """A line drawing: one of the names above, or a path of your own in a 24 by 24 box."""
    path = h("path", d=_ICONS.get(shape, shape))
    return h("svg.glyph", path, viewBox="0 0 24 24", aria_hidden="true")


def icon_button(shape: str, label: str, do: str) -> Markup:
    return h("button.icon", icon(shape), label=label, do=do, type="button")


class Part:
    """A piece of a screen that has its own controls and their `do_` methods."""

    def changed(self, name: str, value: FieldValue) -> None:
        pass

    def close(self) -> None:
        """Lets go of whatever it holds, as its screen closes."""


class Screen:
    """One address of the app.

    A control with `data-do="x"` calls `do_x(arg)`, and a changed field calls `changed`, on the
    screen or on any of its `parts`.
    """

    def __init__(self, path: list[str]) -> None:
        self.path = path
        self.is_open = True
        self.region = Region(document["screen"])
        self.parts: list[Part] = []
        self._listening = window.AbortController.new()
        self._timers: dict[str, int] = {}
        self._followers: dict[str, Follower] = {}
        self._is_reading = self._is_outdated = False

    def open(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.is_open = False
        self._listening.abort()
        for timer in self._timers.values():
            window.clearTimeout(timer)
        for subject in list(self._followers):
            self.unfollow(subject)
        for part in self.parts:
            part.close()

    def changed(self, name: str, value: FieldValue) -> None:
        for part in self.parts:
            part.changed(name, value)

    def handler(self, name: str) -> Handler | None:
        for owner in (self, *self.parts):
            if hasattr(owner, "do_" + name):
                return getattr(owner, "do_" + name)
        return None

    def listen(
        self, target: BrowserObject, event: str, handler: Callable[[BrowserObject], object]
    ) -> None:
        """Handles an event for as long as the screen is open."""
        target.addEventListener(event, handler, {"signal": self._listening.signal})

    def later(self, milliseconds: int, method: Callable[[], object]) -> None:
        """Calls a method once, instead of any call to it still to come, and not while hidden."""
        name = method.__name__

        def go_off() -> None:
            if self.is_open and self._timers[name] == timer:
                if document.hidden:
                    document.addEventListener(
                        "visibilitychange", lambda _: go_off(), {"once": True}
                    )
                else:
                    method()

        window.clearTimeout(self._timers.get(name, 0))
        timer = self._timers[name] = window.setTimeout(go_off, milliseconds)

    async def keep_reading(self, read: Callable[[], Awaitable[None]]) -> None:
        """Runs `read`, or has the one that is under way run once more when it ends."""
        self._is_outdated = True
        if self._is_reading:
            return
        self._is_reading = True
        try:
            while self._is_outdated and self.is_open:
                self._is_outdated = False
                await read()
        finally:
            self._is_reading = False

    def follow(self, topic: str, fetch: Callable[[], Awaitable[bool]], gap: int) -> None:
        """Fetches now, and whenever the server says that the topic has changed. See `Follower`."""
        from client.platform.net.followers import Follower

        subject = topic.partition("/")[0]
        known = self._followers.get(subject)
        if self.is_open and not (known and known.topic == topic):
            self.unfollow(subject)
            self._followers[subject] = Follower(topic, fetch, gap)
            self._followers[subject].wake()

    def unfollow(self, subject: str) -> None:
        if subject in self._followers:
            self._followers.pop(subject).stop()

    def show_page(self, title: str, *content: object, kind: str = "") -> None:
        """Draws an ordinary scrolling page, under a title and a Back button."""
        if self.is_open:
            bar = h("header", icon_button("back", t("Back"), "back"), h("h1", title, tabindex=-1))
            self.region.show(h("section.page" + kind, bar, h("div.content", content)))

    def show_place(self, title: str, *content: object) -> None:
        """Draws one of the places in the bar, which need no Back button."""
        if self.is_open:
            bar = h("header", h("h1", title, tabindex=-1))
            self.region.show(h("section.page.place", bar, h("div.content", content)))
