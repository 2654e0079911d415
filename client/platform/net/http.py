"""Calls to our own server's HTTP API."""

from __future__ import annotations

from browser import document, window

from client.platform.net.identity import device_secret
from client.platform.net.problems import Problem
from client.platform.page import from_json, to_js, to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json

_PATIENCE = 45_000


async def call(method: str, path: str, body: Json | None = None) -> Json:
    """Raises Problem."""
    headers = {"Authorization": "Bearer " + device_secret(), "Content-Type": "application/json"}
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
    if not response.ok:
        raise Problem(reply)
    return reply


def full_address(path: str) -> str:
    """For other phones to open. The host's own browser is told the address that they can reach."""
    here = window.location.href
    if window.location.hostname == "localhost" and window.knockSite.relay:
        for cookie in document.cookie.split("; "):
            if cookie.startswith("knock-room="):
                here = window.decodeURIComponent(cookie.partition("=")[2])
    return window.URL.new(path, here.partition("#")[0].partition("?")[0]).href


def spaced(code: str) -> str:
    """A code in two halves, for reading aloud."""
    return code[: len(code) // 2] + "-" + code[len(code) // 2 :]
