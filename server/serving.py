"""Running the app on gevent's production server."""

import errno
import gc
import logging
import signal
import socket
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

import click
import gevent
import segno
from gevent.event import Event
from gevent.pywsgi import WSGIHandler, WSGIServer

from server.app import create_app
from server.settings import Settings


def serve(
    settings: Settings,
    *,
    wrap: Callable[[WSGIApplication], WSGIApplication] = lambda app: app,
    started: Callable[[int, Callable[[], None]], None] = lambda port, stop: None,
) -> None:
    """`started` is given the port, and a function that stops the server."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    tls = {"ssl_context": _tls_context(settings.cert, settings.key)} if settings.cert else {}
    if settings.redis:
        _check_redis(settings.redis)
    listener = listen(settings.host, settings.port)
    app, relay = create_app(settings)
    server = start_server(listener, wrap(app), **tls)
    stopping = Event()
    for signum in (signal.SIGTERM, signal.SIGINT):
        gevent.signal_handler(signum, stopping.set)
    _announce("https" if tls else "http", settings.host, server.server_port)
    started(server.server_port, stopping.set)
    stopping.wait()
    server.close()
    relay.drain()
    logging.getLogger(__name__).info("stopped; every acknowledged action is stored")


def start_server(listener: socket.socket, app: Any, **tls: Any) -> Any:
    _allow_many_sockets()
    server = WSGIServer(listener, app, log=None, handler_class=_Handler, **tls)
    server.start()
    # With thousands of sockets, a full collection stalls every table for half a second.
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    return server


class _Handler(WSGIHandler):  # type: ignore[misc]
    def handle(self) -> None:
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle()

    def process_result(self) -> None:
        # A WebSocket that has ended must free its connection, not answer and await more HTTP.
        if self.status is None and "HTTP_UPGRADE" in self.environ:
            self.close_connection = True
        else:
            super().process_result()

    def get_environ(self) -> Any:
        environ = super().get_environ()
        # Compression more than doubles a socket's memory, for frames that are small anyway.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return environ


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is already in use: stop what is using it, or choose --port"
        else:
            cause = f"cannot listen on {host} port {port}: {error.strerror}"
        raise click.ClickException(cause) from None


def _check_redis(url: str) -> None:
    import redis

    try:
        redis.Redis.from_url(url, socket_connect_timeout=5).ping()
    except (redis.RedisError, ValueError) as error:
        raise click.ClickException(f"cannot use --redis: {error}") from None


def _tls_context(cert: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        raise click.ClickException(
            f"{cert} and {key or 'the key inside it'} are not a PEM "
            f"certificate and its key: {error}"
        ) from None
    return context


def network_address() -> str | None:
    """This machine's address on its network. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))
            return probe.getsockname()[0]
    except OSError:
        return None


def _announce(scheme: str, host: str, port: int) -> None:
    if host in ("0.0.0.0", "::"):
        host = network_address() or "localhost"
    address = f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}/"
    click.echo(f"Knock is at {address}")
    try:
        segno.make(address, micro=False).terminal(compact=True)
    except UnicodeEncodeError:
        segno.make(address, micro=False).terminal()
    if scheme == "http":
        click.echo("Phones can play at this address. Installing needs HTTPS: see the README.")
