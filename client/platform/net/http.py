"""Calls to our own server's HTTP API."""

from __future__ import annotations

from browser import document, window

from client.platform.net.identity import device_secret, drop_secret
from client.platform.net.problems import Problem
from client.platform.page import announce, feature, from_json, now, pause, to_js, to_json
from engine.online.versions import PROTOCOL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json

_PATIENCE = 45_000
_REST_AFTER_MISMATCH = 60_000
_resting: dict[str, tuple[int, Json]] = {}
"""Until when each route is left alone, and what it answered. The key "" stands for all."""


class _Cookie:
    """Whether the server has been shown this browser's cookie since the page opened."""

    is_shown = is_showing = False


async def call(method: str, path: str, body: Json | None = None) -> Json:
    """Sends a request and returns its JSON answer. Raises Problem."""
    if not await show_cookie():
        raise Problem({"error": "offline"})
    reply = await _send(method, path, body)
    if reply.get("reset"):  # the server has lost or ended this device's grants
        _Cookie.is_shown = False
    return reply


async def show_cookie() -> bool:
    """Comes before any request or socket, so that a wiped browser never acts as a stranger.

    Returns False if the server cannot be reached.
    """
    while _Cookie.is_showing:
        await pause(20)
    if _Cookie.is_shown or not window.knockSite.relay:
        return True
    _Cookie.is_showing = True
    try:
        is_standalone = bool(feature(window.navigator, "standalone"))
        await _send("POST", "device/cookie", {"standalone": is_standalone})
        _Cookie.is_shown = True
    except Problem as problem:
        return problem.code != "offline"
    finally:
        _Cookie.is_showing = False
    return True


async def _send(method: str, path: str, body: Json | None) -> Json:
    route = method + path.partition("?")[0]
    for scope in ("", route):
        if scope in _resting and now() < _resting[scope][0]:
            raise Problem(_resting[scope][1])
    secret = device_secret()
    headers = {
        "Authorization": "Bearer " + secret,
        "Content-Type": "application/json",
        "Knock-Protocol": str(PROTOCOL),
    }
    options = to_js({"method": method, "headers": headers, "body": body and to_json(body)})
    giving_up = window.AbortController.new()
    options.signal = giving_up.signal
    timer = window.setTimeout(lambda: giving_up.abort(), _PATIENCE)
    try:
        response = await window.fetch("api/" + path, options)
        reply = from_json(await response.text())
    except Exception:  # no network, or a proxy's or a café Wi-Fi's own page
        raise Problem({"error": "offline"}) from None
    finally:
        window.clearTimeout(timer)
    if response.ok:
        return reply
    problem = refused(reply)
    # A plain page has moved, and `Mover` follows. A secure one has had its cookie copied.
    if problem.code == "moved" and window.isSecureContext and secret == device_secret():
        drop_secret()
    if response.status == 426:
        scope = route if reply.get("protocol") == PROTOCOL else ""
        _resting[scope] = (now() + _REST_AFTER_MISMATCH, problem.reply)
    raise problem


def refused(reply: Json) -> Problem:
    """Makes the Problem for a refusal, and tells the page if the app or the server is too old."""
    if reply.get("error") == "update_needed":
        if reply.get("protocol", PROTOCOL) < PROTOCOL:
            reply = {**reply, "error": "server_older"}
        document.documentElement.setAttribute("data-mismatch", reply["error"])
        announce("mismatch")
    return Problem(reply)


def full_address(path: str) -> str:
    """The address at which other phones open a path. The server's cookie says if it is not ours."""
    here, host = window.location.href, window.location.hostname
    is_public = window.location.protocol == "https:" and not host.endswith((".local", "localhost"))
    if window.knockSite.relay and not is_public:
        for cookie in document.cookie.split("; "):
            if cookie.startswith("knock-room="):
                here = window.decodeURIComponent(cookie.partition("=")[2])
    return window.URL.new(path, here.partition("#")[0].partition("?")[0]).href


def spaced(code: str) -> str:
    """A code in two halves, for reading aloud."""
    return code[: len(code) // 2] + "-" + code[len(code) // 2 :]
