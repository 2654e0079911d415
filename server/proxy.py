"""Standing behind a proxy: each visitor's own address, and the site's public one."""

import re
from collections.abc import Iterable
from ipaddress import ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import click
from werkzeug.middleware.proxy_fix import ProxyFix

_ORIGIN = re.compile(r"https?://([a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(:\d{1,5})?", re.ASCII)
_MOST_SEEN = 4
_LONGEST_ADDRESS = 270


def is_loopback(address: str) -> bool:
    peer = ip_address(address)
    return (getattr(peer, "ipv4_mapped", None) or peer).is_loopback


def is_proxied(environ: WSGIEnvironment) -> bool:
    """Whether a request says that it was passed on. If so, it is not this computer's own."""
    return "HTTP_X_FORWARDED_FOR" in environ


def public_address(given: str | None) -> str | None:
    """Checks `--public-url`, and ends it with a slash so that paths can follow."""
    if given is None:
        return None
    origin = given.strip().lower().rstrip("/")
    if not _ORIGIN.fullmatch(origin):
        raise click.BadParameter(f"{given!r} is not an address like https://knock.example.com")
    return origin + "/"


class Proxies:
    """Believes the forwarded headers of `hops` proxies or, with None, of one on this computer."""

    def __init__(self, hops: int | None) -> None:
        self._hops = hops
        self.seen: list[str] = []
        """The first HTTPS addresses that visitors came by. A visitor can make one up, so these
        are for the host to choose from, and none goes into a link by itself."""

    def behind(self, app: WSGIApplication) -> WSGIApplication:
        forwarded = ProxyFix(app, x_for=self._hops or 1, x_proto=self._hops or 1)

        def route(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
            if not (is_loopback(environ["REMOTE_ADDR"]) if self._hops is None else self._hops):
                return app(environ, start)
            if environ.get("HTTP_X_FORWARDED_PROTO") == "https":
                self._note("https://" + environ.get("HTTP_HOST", "").lower())
            return forwarded(environ, start)

        return route

    def _note(self, origin: str) -> None:
        has_room = len(self.seen) < _MOST_SEEN and len(origin) < _LONGEST_ADDRESS
        if has_room and origin + "/" not in self.seen and _ORIGIN.fullmatch(origin):
            self.seen.append(origin + "/")
