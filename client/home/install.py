"""Installing to the home screen, and taking a new version when the player is ready for it."""

from __future__ import annotations

from browser import document, window
from javascript import NULL

from client.platform.language import t
from client.platform.page import feature, is_installed, is_ios, present
from client.platform.settings import setting
from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject

_registration: list[BrowserObject] = []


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

    def check(*_: object) -> None:
        installing = present(registration.installing)
        if installing is not None:
            installing.onstatechange = check
        if present(registration.waiting) is not None:
            root.classList.add("has-update")

    def look_again(_: object) -> None:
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


def install_offer() -> Markup | None:
    """The browser's own prompt if it has one, or the way to a page that explains."""
    if is_installed():
        may_lack_history = is_ios() and setting("arrived") in (None, "empty")
        bring = h("button.quiet.needs-relay", t("Bring your history from Safari"), go="arrive")
        return bring if may_lack_history else None
    if feature(window, "knockInstallPrompt") is not None:
        return h("button.quiet", t("Install Knock"), do="install")
    if is_ios() or not window.isSecureContext:
        return h("button.quiet", t("Install Knock"), go="install")
    return None


def prompt_to_install() -> None:
    window.knockInstallPrompt.prompt()
    window.knockInstallPrompt = NULL
