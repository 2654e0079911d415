"""What the server says about itself: its protocol, its addresses and its root certificate."""

import re
from urllib.parse import quote

from flask import Blueprint, Response, abort, current_app, jsonify, request

from engine.online.versions import PROTOCOL
from server.lan.certificates import Authority
from server.lan.presence import Presence, own_address
from server.proxy import is_loopback, is_proxied

routes = Blueprint("site", __name__)

_CERTIFICATE = "/knock-root.crt"
_LINK_COOKIE = "knock-room"
_YEAR = 365 * 86400


def _presence() -> Presence:
    return current_app.extensions["presence"]


def _authority() -> Authority | None:
    """The name and its certificates, which mean nothing to a visitor who came through a proxy."""
    return None if is_proxied(request.environ) else _presence().authority


def is_open_to_the_network() -> bool:
    """Whether others on the way could have read this request."""
    peer = request.remote_addr or ""
    if request.is_secure or is_proxied(request.environ):
        return not request.is_secure
    return not (is_loopback(peer) or _presence().is_this_computer(peer))


def name_origins() -> list[str]:
    """The origins of the lasting name, which a page may try before it moves there."""
    authority, port = _authority(), _presence().settings.port
    return [f"{each}://{authority.name}:{port}" for each in ("http", "https")] if authority else []


@routes.before_app_request
def note_visit() -> None:
    if _authority():
        _presence().note_visit(request.remote_addr or "")


@routes.get("/api/site")
def site() -> Response:
    presence, facts = _presence(), dict[str, object](protocol=PROTOCOL)
    if authority := _authority():
        facts.update(name=authority.name, secure=name_origins()[1] + "/", certificate=_CERTIFICATE)
        if presence.is_this_computer(request.remote_addr or ""):
            facts["own"] = own_address(presence.settings)
    if address := presence.address() if authority else presence.public_address():
        facts["address"] = address
    response = jsonify(facts)
    port = "" if presence.settings.port == 80 else f":{presence.settings.port}"
    if authority and re.fullmatch(r"http://[\w.-]+" + port, request.origin or "", re.ASCII):
        response.access_control_allow_origin = request.origin
    return response


@routes.get(_CERTIFICATE)
def root_certificate() -> Response:
    authority = _authority() or abort(404)
    return Response(authority.root, content_type="application/x-x509-ca-cert")


@routes.after_app_request
def give_link_address(response: Response) -> Response:
    """Keeps a cookie with the address for links, where a page's own would not do for others."""
    if not request.path.startswith("/api/") or is_proxied(request.environ):
        return response
    presence, authority = _presence(), _authority()
    address, host = presence.public_address(), request.host.rpartition(":")[0] or request.host
    is_only_for_some = host in ("localhost", "127.0.0.1", authority and authority.name)
    if not address and is_only_for_some and presence.interfaces():
        address = presence.local_address()
    value = quote(address or "", safe="")
    if value != request.cookies.get(_LINK_COOKIE, ""):
        response.set_cookie(_LINK_COOKIE, value, max_age=_YEAR if value else 0, samesite="Lax")
    return response
