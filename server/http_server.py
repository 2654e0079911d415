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
from functools import partial
from pathlib import Path
from wsgiref.types import WSGIApplication, WSGIEnvironment

import click
import gevent
import segno
from gevent.event import Event
from gevent.pywsgi import WSGIHandler, WSGIServer

from server.app import create_app
from server.relay.watchdog import WATCHDOG, Watchdog
from server.settings import Settings

SECONDS_FOR_HEADERS = 30
"""How long headers may take, from the connection's start or the end of its last answer."""
SECONDS_FOR_EXCHANGE = 300
"""How long a request's body and its answer may take."""
MOST_CONNECTIONS = 2000
"""The most connections from one address, where no proxy stands in front."""


def serve(
    settings: Settings,
    *,
    wrap: Callable[[WSGIApplication], WSGIApplication] = lambda app: app,
    started: Callable[[int, Callable[[], None]], None] = lambda port, stop: None,
) -> None:
    """Runs the server until it is stopped. `started` is given the port and a way to stop it."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    tls = _tls_context(settings.cert, settings.key) if settings.cert else None
    if settings.redis:
        _check_redis(settings.redis)
    listener = listen(settings.host, settings.port)
    app, relay = create_app(settings)
    is_direct = settings.limits and not settings.proxies
    server = start_server(listener, wrap(app), tls, MOST_CONNECTIONS if is_direct else None)
    stopping = Event()
    for signum in (signal.SIGTERM, signal.SIGINT):
        gevent.signal_handler(signum, stopping.set)
    _announce("https" if tls else "http", settings.host, server.server_port)
    started(server.server_port, stopping.set)
    stopping.wait()
    server.close()
    relay.drain()
    logging.getLogger(__name__).info("stopped; every acknowledged action is stored")


def start_server(
    listener: socket.socket,
    app: WSGIApplication,
    tls: ssl.SSLContext | None = None,
    most_per_address: int | None = None,
) -> WSGIServer:
    _allow_many_sockets()
    # The handshake is left to the first read, which is under a time limit.
    secure = {"ssl_context": tls, "do_handshake_on_connect": False} if tls else {}
    handler = partial(_Handler, Counter(), most_per_address)
    server = WSGIServer(listener, app, log=None, handler_class=handler, **secure)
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

    def __init__(self, connections: Counter[str], most: int | None, *arguments: object) -> None:
        super().__init__(*arguments)
        self._connections, self._most = connections, most
        self._watchdog = Watchdog(self.socket)

    def handle(self) -> None:
        address = self.client_address[0]
        self._connections[address] += 1
        try:
            with suppress(OSError):  # the client has gone, or was cut off
                self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                if not self._most or self._connections[address] <= self._most:
                    super().handle()
        finally:
            self._watchdog.dismiss()
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    def read_requestline(self) -> str:
        self._watchdog.allow(SECONDS_FOR_HEADERS)
        return super().read_requestline()

    def _handle_client_error(self, error: Exception) -> tuple[str, bytes]:
        """Answers 400 silently. The library would log the client's address and all it sent."""
        return "400", b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"

    def get_environ(self) -> WSGIEnvironment:
        environ = super().get_environ()
        environ[WATCHDOG] = self._watchdog
        self._watchdog.allow(SECONDS_FOR_EXCHANGE)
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
        return socket.create_server((host, port), family=family, backlog=2048)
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
