"""Web Push on this device: asking for it from a tap, and keeping the server's copy fresh."""

from __future__ import annotations

from browser import window

from client.platform.dates import time_zone
from client.platform.language import current_language, t
from client.platform.net.http import call
from client.platform.net.identity import device_secret
from client.platform.net.problems import Problem, explain
from client.platform.page import feature, from_js, is_installed, is_ios, present, to_json, toast
from client.platform.settings import change_setting, setting
from client.ui.markup import Markup, h
from client.ui.screen import icon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import BrowserObject

_WORKERS_CACHE = "knock-push"
"""Where `sw.js` finds what it needs to subscribe again by itself."""


def can_be_told() -> bool:
    needed = [feature(window, "PushManager"), feature(window, "Notification")]
    return window.knockSite.relay and None not in needed and window.isSecureContext


def is_told() -> bool:
    return can_be_told() and bool(setting("notices")) and _permission() == "granted"


def _permission() -> str:
    return window.Notification.permission


def may_offer_notices() -> bool:
    return can_be_told() and not is_told() and _permission() != "denied"


def notices_offer(words: str = "") -> Markup | None:
    """A button whose tap is for `turn_notices_on`, or the reason why there can be none."""
    if may_offer_notices():
        words = words or t("Tell me when it is my move")
        return h("button.with-icon", icon("bell"), words, do="notices")
    if is_told():
        return None
    if is_ios() and not is_installed() and window.isSecureContext:
        return h("button.quiet", t("Install Knock to get notices"), go="install")
    return h("p.note", t("This browser sends no notices. Look for a card under Play."))


async def turn_notices_on() -> None:
    """Asks leave to send notices, and subscribes. iOS asks the player only during a tap."""
    if await window.Notification.requestPermission() != "granted":
        toast(t("Notices are blocked. Your browser's settings can allow them."))
        return
    try:
        await _subscribe()
    except Problem as problem:
        toast(explain(problem.reply))
    else:
        change_setting("notices", True)
        toast(t("You will be told of your moves, invitations and weekly tables."))


async def turn_notices_off() -> None:
    change_setting("notices", False)
    await window.caches.delete(_WORKERS_CACHE)
    # The server drops a subscription that has ended, so this works offline too.
    subscription = present(await (await _manager()).getSubscription())
    if subscription is not None:
        await subscription.unsubscribe()


async def renew_notices() -> None:
    """Subscribes again, since the browser's subscription or the server's key may be new."""
    if is_told():
        try:
            await _subscribe()
        except Problem:  # the next start tries again
            pass


async def _manager() -> BrowserObject:
    return (await window.navigator.serviceWorker.ready).pushManager


async def _subscribe() -> None:
    key = (await call("GET", "push"))["key"]
    manager = await _manager()
    try:
        old = present(await manager.getSubscription())
        if old is not None and setting("push_key") != key:
            await old.unsubscribe()
        made = await manager.subscribe({"userVisibleOnly": True, "applicationServerKey": key})
        note = to_json({"secret": device_secret(), "key": key, "language": current_language()})
        await (await window.caches.open(_WORKERS_CACHE)).put("api/push", window.Response.new(note))
    except Exception:  # the browser cannot reach its own push service
        raise Problem({"error": "bad_push_service"}) from None
    change_setting("push_key", key)
    reader = {"language": current_language(), "zone": time_zone()}
    await call("PUT", "push", {"subscription": from_js(made), **reader})
