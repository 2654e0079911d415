"""Running the app on gevent's production server."""

import errno
import gc
import logging
import signal
import socket
import ssl
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

import click
import gevent
from flask import Flask
from gevent.event import Event
from gevent.pywsgi import WSGIHandler, WSGIServer

from server.app import create_app
from server.lan.banner import print_banner
from server.lan.certificates import RenewingTls
from server.lan.interfaces import real_interfaces
from server.lan.presence import Presence
from server.proxy import is_loopback
from server.relay.watchdog import WATCHDOG, Watchdog
from server.settings import Settings
from server.store.sharing import claiming

SECONDS_FOR_HEADERS = 30
"""How long headers may take, from the connection's start or the end of its last answer."""
SECONDS_FOR_EXCHANGE = 300
"""How long a request's body and its answer may take."""
MOST_CONNECTIONS = 5000
"""The most connections from one address, where no proxy stands in front. A phone holds up to
seven, and an event has up to 600 people."""
_TLS_HANDSHAKE = b"\x16"
_handlers: set["_Handler"] = set()


class Tls(NamedTuple):
    context: Callable[[], ssl.SSLContext]
    is_optional: bool
    """Whether the same port also takes plain HTTP."""


def serve(
    settings: Settings,
    *,
    wrap: Callable[[Flask], WSGIApplication] = lambda app: app,
    started: Callable[[int, Callable[[], None]], None] = lambda port, stop: None,
) -> None:
    """Runs the server until it is stopped. `started` is given the port and a way to stop it."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    tls = _given_tls(settings.cert, settings.key) if settings.cert else None
    if settings.redis:
        _check_redis(settings.redis)
    if settings.interface:
        _check_interface(settings.interface)
    listener, is_new_database = listen(settings.host, settings.port), not settings.db.exists()
    with claiming(settings.db):
        app, relay = create_app(replace(settings, port=listener.getsockname()[1]))
        presence: Presence = app.extensions["presence"]
        if presence.authority:
            tls = Tls(RenewingTls(presence.authority), is_optional=True)
        most = MOST_CONNECTIONS if settings.limits and not settings.proxies else None
        server = start_server(listener, presence.proxies.behind(wrap(app)), tls, most)
        stopping = Event()
        for signum in (signal.SIGTERM, signal.SIGINT):
            gevent.signal_handler(signum, stopping.set)
        presence.start()
        print_banner(presence, is_new_database)
        started(server.server_port, stopping.set)
        stopping.wait()
        server.close()
        presence.stop()
        relay.drain()
    for handler in list(_handlers):  # so that a server which follows this one gets their requests
        handler.watchdog.cut()
    logging.getLogger(__name__).info("stopped; every acknowledged action is stored")


def start_server(
    listener: socket.socket,
    app: WSGIApplication,
    tls: Tls | None = None,
    most_per_address: int | None = None,
) -> WSGIServer:
    _allow_many_sockets()
    handler = partial(_Handler, Counter(), most_per_address, tls)
    server = WSGIServer(listener, app, log=None, handler_class=handler)
    server.start()
    # With thousands of sockets, a full collection stalls every table for half a second.
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    # The event loop waits this long for a busy thread after every system call.
    sys.setswitchinterval(0.0005)
    sys.set_int_max_str_digits(640)  # the least allowed: longer numbers are slow to parse
    return server


class _Handler(WSGIHandler):  # type: ignore[misc]
    ignored_socket_errors = (*WSGIHandler.ignored_socket_errors, errno.EBADF)
    rfile: BufferedReader
    socket: socket.socket

    def __init__(
        self, connections: Counter[str], most: int | None, tls: Tls | None, *arguments: object
    ) -> None:
        super().__init__(*arguments)
        self._connections, self._most, self._tls = connections, most, tls
        self.watchdog = Watchdog(self.socket)

    def handle(self) -> None:
        address = self.client_address[0]
        self._connections[address] += 1
        _handlers.add(self)
        try:
            with suppress(OSError):  # the client has gone, or was cut off
                self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                is_crowded = self._most and self._connections[address] > self._most
                if not is_crowded or is_loopback(address):  # a proxy there carries everyone
                    self._begin_any_tls()
                    super().handle()
        finally:
            self.watchdog.dismiss()
            _handlers.remove(self)
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    def _begin_any_tls(self) -> None:
        """Wraps the socket if need be. The handshake is left to the first read, which is timed."""
        if self._tls is None:
            return
        self.watchdog.allow(SECONDS_FOR_HEADERS)
        if self._tls.is_optional and self.socket.recv(1, socket.MSG_PEEK) != _TLS_HANDSHAKE:
            return
        self.watchdog.dismiss()
        self.rfile.close()
        context = self._tls.context()
        self.socket = context.wrap_socket(self.socket, True, do_handshake_on_connect=False)
        self.rfile, self.watchdog = self.socket.makefile("rb"), Watchdog(self.socket)

    def read_requestline(self) -> str:
        self.watchdog.allow(SECONDS_FOR_HEADERS)
        return super().read_requestline()

    def _handle_client_error(self, error: Exception) -> tuple[str, bytes]:
        """Answers 400 silently. The library would log the client's address and all it sent."""
        return "400", b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"

    def get_environ(self) -> WSGIEnvironment:
        environ = super().get_environ()
        environ[WATCHDOG] = self.watchdog
        if isinstance(self.socket, ssl.SSLSocket):
            environ["wsgi.url_scheme"] = "https"
        self.watchdog.allow(SECONDS_FOR_EXCHANGE)
        # Compression more than doubles a socket's memory, for frames that are small anyway.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return environ

    def process_result(self) -> None:
        # A WebSocket that has ended must free its connection, not answer and await more HTTP.
        if self.status is None and "HTTP_UPGRADE" in self.environ:
            self.close_connection = True
        else:
            super().process_result()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is already in use: stop what is using it, or choose --port"
        else:
            cause = f"cannot listen on {host} port {port}: {error.strerror}"
        raise click.ClickException(cause) from None


def _check_redis(url: str) -> None:
    import redis

    from server.relay.change_channel import redis_client

    try:
        redis_client(url).ping()
    except (redis.RedisError, ValueError) as error:
        raise click.ClickException(f"cannot use --redis: {error}") from None


def _check_interface(wanted: str) -> None:
    found = real_interfaces()
    if not any(wanted in (each.name, each.ip) for each in found):
        listed = ", ".join(f"{each.name} ({each.ip})" for each in found) or "none"
        raise click.ClickException(f"there is no --interface {wanted}; this computer has {listed}")


def _given_tls(cert: Path, key: Path | None) -> Tls:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        raise click.ClickException(
            f"{cert} and {key or 'the key inside it'} are not a PEM "
            f"certificate and its key: {error}"
        ) from None
    return Tls(lambda: context, is_optional=False)
