"""Installing to the home screen, and taking a new version when the player is ready for it."""

from __future__ import annotations

from browser import document, window
from javascript import NULL

from client.platform.language import t
from client.platform.page import feature, present
from client.ui.markup import h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_registration: list[Any] = []


async def watch_for_updates() -> None:
    """Marks the page `has-update`, which shows the Update buttons that stand between hands."""
    workers = feature(window.navigator, "serviceWorker")
    if workers is None:
        return
    was_controlled = present(workers.controller) is not None
    registration = await workers.ready
    _registration.append(registration)
    root = document.documentElement
    root.setAttribute("data-offline-ready", "")

    def check(*_: Any) -> None:
        installing = present(registration.installing)
        if installing is not None:
            installing.onstatechange = check
        if present(registration.waiting) is not None:
            root.classList.add("has-update")

    def look_again(_: Any) -> None:
        if not document.hidden:
            registration.update().catch(lambda _: None)

    registration.onupdatefound = check
    if was_controlled:  # another tab has taken the update
        workers.oncontrollerchange = lambda _: root.classList.add("has-update")
    document.bind("visibilitychange", look_again)
    check()


def take_update() -> None:
    waiting = present(_registration[0].waiting) if _registration else None
    if waiting is None:
        window.location.reload()
    else:
        window.navigator.serviceWorker.oncontrollerchange = lambda _: window.location.reload()
        waiting.postMessage("activate")


def install_offer() -> Any:
    """A button, a hint, or the reason why the app cannot be installed from here."""
    navigator = window.navigator
    if window.matchMedia("(display-mode: standalone)").matches or feature(navigator, "standalone"):
        return None
    if not window.isSecureContext:
        why = t("You can play here, but installing and offline play need an https:// address.")
        return h("p", why)
    if feature(window, "knockInstallPrompt") is not None:
        return h("button.quiet", t("Install Knock"), do="install")
    agent = navigator.userAgent
    if "iPhone" in agent or "iPad" in agent or ("Macintosh" in agent and navigator.maxTouchPoints):
        return h("p", t("To install Knock, tap Share, then Add to Home Screen."))
    return None


def prompt_to_install() -> None:
    window.knockInstallPrompt.prompt()
    window.knockInstallPrompt = NULL
