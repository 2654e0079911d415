"""Taking a new version of the app: when the player is ready, or when the server needs it."""

from __future__ import annotations

from browser import document, window

from client.platform.language import t
from client.platform.page import attribute, feature, find, pause, present, spawn, toast
from client.platform.storage.database import StorageError, take_in_other_tabs
from client.ui.markup import h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject

_BUSY = ".table, dialog, input:focus, textarea:focus"
_root = document.documentElement
_workers = feature(window.navigator, "serviceWorker")
_told: list[str] = []


async def watch_for_updates() -> None:
    """Marks the page `has-update`, which shows the Update buttons that stand between hands."""
    window.bind("knock-mismatch", lambda _: spawn(_tell_of_mismatch()))
    spawn(_tell_of_mismatch())
    if not window.knockSite.relay:  # otherwise each sync does it
        document.bind("visibilitychange", lambda _: spawn(_take_in_other_tabs()))
        spawn(_take_in_other_tabs())
    if _workers is None:
        return
    was_controlled = present(_workers.controller) is not None
    registration = await _workers.ready
    _root.setAttribute("data-offline-ready", "")

    def check(*_: object) -> None:
        installing = present(registration.installing)
        if installing is not None:
            installing.onstatechange = check
        if present(registration.waiting) is not None:
            _root.classList.add("has-update")

    def look_again(_: object) -> None:
        if not document.hidden:
            registration.update().catch(lambda _: None)

    registration.onupdatefound = check
    if was_controlled:  # another tab has taken the update
        _workers.oncontrollerchange = lambda _: _root.classList.add("has-update")
    document.bind("visibilitychange", look_again)
    check()


async def _take_in_other_tabs() -> None:
    try:
        await take_in_other_tabs()
    except StorageError:  # it is tried again whenever the app comes to the front
        pass


async def _tell_of_mismatch() -> None:
    """Says once that the app and the server differ, when the player is not at a table or typing."""
    code = attribute(_root, "data-mismatch")
    if not code or code in _told:
        return
    _told.append(code)
    if code == "update_needed":
        _root.classList.add("has-update")
    while find(_BUSY) is not None:
        await pause(500)
    from client.ui.controls import dialog

    kept = h("p", t("Nothing is lost. What you play stays on this device, and syncs afterwards."))
    if code == "update_needed":
        why = h("p", t("This version is too old for the server."))
        later = h("button", t("Later"), do="dismiss")
        buttons = h("div.row", later, h("button.primary", t("Update now"), do="update"))
        dialog(t("Knock needs updating"), why, kept, buttons)
    else:
        why = h("p", t("The server's Knock is older than this app. Ask its host to update it."))
        dialog(t("The server needs updating"), why, kept, h("button", t("Close"), do="dismiss"))


def take_update() -> None:
    """Reloads into the newest version, which a service worker must first fetch and activate."""
    toast(t("Updating…"))
    spawn(_reload_into_newest())


async def _reload_into_newest() -> None:
    try:
        worker = await _newest_worker()
    except Exception:  # the browser's own, for a failed download
        toast(t("The update could not be fetched. Check the connection and try again."))
        return
    if worker is None:
        window.location.reload()
    else:
        _workers.oncontrollerchange = lambda _: window.location.reload()
        worker.postMessage("activate")


async def _newest_worker() -> BrowserObject:
    """The worker that waits to take over, or None if a reload is enough. Raises when offline."""
    if _workers is None or present(_workers.controller) is None:
        await window.fetch("./", {"cache": "no-cache"})  # or the reload would lose the app
        return None
    registration = await _workers.ready
    if present(registration.waiting) is None and window.navigator.onLine:
        await registration.update()
    worker = present(registration.installing)
    while worker is not None and worker.state == "installing":
        await pause(100)
    if worker is not None and worker.state == "redundant":
        raise OSError
    return present(registration.waiting)
