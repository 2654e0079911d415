"""Addresses after the `#`, so that any static host serves every screen and Back just works."""

from __future__ import annotations

from browser import document, window

from client.page import announce, find, present

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.screen import Screen

# A screen's module is imported, and so compiled, only when it is first opened.
_SCREENS = {
    "": "client.screens.home:Home",
    "play": "client.screens.play:Play",
    "setup": "client.screens.setup:Setup",
    "online": "client.screens.online:Online",
    "t": "client.screens.online_table:OnlineTable",
    "history": "client.screens.history:History",
    "match": "client.screens.match:MatchDetails",
    "replay": "client.screens.replay:Replay",
    "statistics": "client.screens.statistics:Statistics",
    "devices": "client.screens.devices:Devices",
    "scorepad": "client.screens.pad_setup:PadSetup",
    "pad": "client.screens.pad:Pad",
    "tournament": "client.screens.tournament:Tournament",
    "desk": "client.screens.desk:Desk",
    "e": "client.screens.room:Room",
    "learn": "client.screens.learn:Learn",
    "help": "client.screens.help:Help",
    "settings": "client.screens.preferences:Preferences",
}
_IN_APP = "in-app"
_open: list[Screen] = []


def current_screen() -> Screen:
    return _open[0]


def go(address: str) -> None:
    window.history.pushState(_IN_APP, "", "#/" + address)
    follow_address()


def go_instead(address: str) -> None:
    """Go on, leaving no way back to this screen."""
    rename(address)
    follow_address()


def rename(address: str) -> None:
    window.history.replaceState(window.history.state, "", "#/" + address)


def back() -> None:
    if present(window.history.state) == _IN_APP:
        window.history.back()
    else:
        go_instead("")


def follow_address() -> None:
    name, *path = window.location.hash[2:].split("/")
    if name not in _SCREENS:
        name = ""
    module, _, class_name = _SCREENS[name].partition(":")
    screen = getattr(__import__(module, None, None, [class_name]), class_name)(path)
    moved = bool(_open)
    if moved:
        # A field that was being edited reports its change now, to the screen that it belongs to.
        if (editing := find("input:focus, textarea:focus")) is not None:
            editing.blur()
        _open.pop().close()
    for dialog in document.select("dialog"):
        dialog.remove()
    _open.append(screen)
    document["home"].hidden = name != ""
    document["screen"].replaceChildren()
    document.documentElement.classList.remove("waiting")
    screen.open()
    announce("screen")
    if moved:
        window.scrollTo(0, 0)
        heading = find("#screen h1" if name else "#home h1")
        if heading is not None:
            heading.focus({"preventScroll": True})
