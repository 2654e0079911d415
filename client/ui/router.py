"""Addresses after the `#`, so that any static host serves every screen and Back just works."""

from __future__ import annotations

from browser import document, window

from client.platform.page import announce, attribute, find, from_js, lift_toast, present

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.screen import Screen

# Each feature lists its own as SCREENS. A module is imported only when its screen is first opened.
_SCREENS: dict[str, str] = from_js(window.knockSite.screens)
_IN_APP = "in-app"
_open: list[Screen] = []


def current_screen() -> Screen:
    return _open[0]


def go(address: str) -> None:
    if window.location.hash[2:] != address or find("#places [aria-current]") is None:
        window.history.pushState(_IN_APP, "", "#/" + address)
    follow_address()


def go_instead(address: str) -> None:
    """Opens an address in this screen's place, so that Back skips this one."""
    rename(address)
    follow_address()


def rename(address: str) -> None:
    window.history.replaceState(window.history.state, "", "#/" + address)


def back() -> None:
    if present(window.history.state) == _IN_APP:
        window.history.back()
    else:
        go_instead("")


def screen_named(target: str, path: list[str]) -> Screen:
    """Imports and makes the screen that `target` names as `module:Class`."""
    module, _, class_name = target.partition(":")
    return getattr(__import__(module, None, None, [class_name]), class_name)(path)


def _mark_place(address: str) -> None:
    """Shows the bar on the four places, with this one marked, and on no other screen."""
    for button in document.select("#places button"):
        if attribute(button, "data-go") == address:
            button.setAttribute("aria-current", "page")
        else:
            button.removeAttribute("aria-current")
    document.documentElement.classList.toggle("has-bar", find("#places [aria-current]") is not None)


def follow_address() -> None:
    # Chat apps add a query to the links that pass through them.
    name, *path = window.location.hash[2:].partition("?")[0].split("/")
    if name not in _SCREENS:
        name = ""
    screen = screen_named(_SCREENS[name], path)
    moved = bool(_open)
    if moved:
        # A field that was being edited reports its change now, to the screen that it belongs to.
        if (editing := find("input:focus, textarea:focus")) is not None:
            editing.blur()
        _open.pop().close()
    for dialog in document.select("dialog"):
        dialog.remove()
    lift_toast()
    _open.append(screen)
    document["home"].hidden = name != ""
    _mark_place("/".join([name, *path]).rstrip("/") if name else "")
    document["screen"].replaceChildren()
    document.documentElement.classList.remove("waiting")
    screen.open()
    announce("screen")
    if moved:
        window.scrollTo(0, 0)
        heading = find("#screen h1" if name else "#home h1")
        if heading is not None:
            heading.focus({"preventScroll": True})
