"""The browser, with its differences from Python smoothed over."""

from __future__ import annotations

from browser import document, window
from javascript import JSON, NULL, UNDEFINED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Coroutine, Generator
    from typing import Any

    from client.platform.types import BrowserObject, Element
    from engine.types import T


def present(value: BrowserObject) -> BrowserObject:
    """Returns the value, or None for JavaScript's null and undefined."""
    return None if value is NULL or value is UNDEFINED else value


def feature(owner: BrowserObject, name: str) -> BrowserObject:
    """A property that not every browser has, or None."""
    return present(getattr(owner, name, None))


def from_json(text: str) -> Any:
    return JSON.parse(text)


def to_json(value: object) -> str:
    return JSON.stringify(value)


def to_js(value: object) -> BrowserObject:
    """A plain JavaScript copy of JSON data."""
    return window.JSON.parse(to_json(value))


def from_js(value: BrowserObject) -> Any:
    return from_json(window.JSON.stringify(value))


def now() -> int:
    return window.Date.now()


def timestamp() -> str:
    return window.Date.new().toISOString()


def spawn(work: Coroutine[object, None, object]) -> None:
    window.knockSpawn(work)


def promise(start: Callable[[BrowserObject], object]) -> Awaitable[Any]:
    """Makes a callback awaitable: `start` is given the function that delivers the result."""
    return window.Promise.new(lambda deliver, _: start(deliver))


async def load_script(asset: str, name: str) -> BrowserObject | None:
    """Loads a library once, and returns what it calls `name`. None if it could not be fetched."""

    def add(deliver: BrowserObject) -> None:
        script = document.createElement("script")
        script.src = window.knockSite.assets[asset]
        script.onload = script.onerror = lambda _: deliver(True)
        document.head.appendChild(script)

    if feature(window, name) is None:
        await promise(add)
    return feature(window, name)


def pause(milliseconds: int = 0) -> Awaitable[None]:
    """Waits. Even a pause of nothing ends the current task, so the screen can answer a tap."""
    return promise(lambda deliver: window.setTimeout(deliver, milliseconds))


async def after_paint() -> None:
    """Lets what has been drawn reach the screen. A hidden page never paints, hence the timer."""

    def wait(deliver: BrowserObject) -> None:
        window.requestAnimationFrame(lambda _: window.setTimeout(deliver, 0))
        window.setTimeout(deliver, 300)

    await promise(wait)
    await pause()


async def load_gently(module: str) -> None:
    """Imports a module and those that it needs, one to a task, since a hand may be under way."""
    for name in window.knockUnloaded(module):
        await pause()
        __import__(name)


async def in_slices(thinking: Generator[None, None, T]) -> T:
    """Runs the engine's thinking a few milliseconds at a time."""
    try:
        while True:
            await pause()
            until = now() + 6
            next(thinking)
            while now() < until:
                next(thinking)
    except StopIteration as done:
        return done.value


def announce(what: str) -> None:
    """Tells whoever listens for `knock-WHAT` on the window, without having to import them."""
    window.dispatchEvent(window.Event.new("knock-" + what))


def find(selector: str, within: Element = document) -> Element:
    return present(within.querySelector(selector))


def nearest(element: Element, selector: str) -> Element:
    try:
        return element.closest(selector)
    except (KeyError, AttributeError):  # Brython raises where the DOM gives null
        return None


def attribute(element: Element, name: str) -> str:
    return present(element.getAttribute(name)) or ""


def prefers_stillness() -> bool:
    return window.matchMedia("(prefers-reduced-motion: reduce)").matches


_toast = document["toast"]
_toast_timer = 0


def toast(message: str) -> None:
    global _toast_timer
    lift_toast()
    _toast.textContent = message
    window.clearTimeout(_toast_timer)
    _toast_timer = window.setTimeout(clear_toast, 2500 + 40 * len(message))


def clear_toast() -> None:
    _toast.replaceChildren()


def lift_toast() -> None:
    """Moves the toast into the open dialog, since nothing outside one can be drawn above it."""
    dialog = find("dialog[open]")
    holder = document.body if dialog is None else dialog
    if not holder.isSameNode(_toast.parentNode):
        holder.appendChild(_toast)


def is_installed() -> bool:
    """Whether this is the app on the home screen, and not a browser's tab."""
    alone = window.matchMedia("(display-mode: standalone)").matches
    return bool(alone or feature(window.navigator, "standalone"))


def is_ios() -> bool:
    agent = window.navigator.userAgent
    is_ipad = "Macintosh" in agent and window.navigator.maxTouchPoints > 0
    return "iPhone" in agent or "iPad" in agent or is_ipad


def speak(message: str) -> None:
    """Says something to a screen reader only."""
    log = document["spoken"]
    line = document.createElement("p")
    line.textContent = message
    log.appendChild(line)
    if log.childElementCount > 8:
        log.removeChild(log.firstElementChild)
