"""Running the app on gevent's production server."""

import errno
import socket
import ssl
from pathlib import Path

import click
import segno
from gevent.pywsgi import WSGIServer

from server.app import create_app


def serve(host: str, port: int, cert: Path | None, key: Path | None) -> None:
    tls = {"ssl_context": _tls_context(cert, key)} if cert else {}
    server = WSGIServer(_listen(host, port), create_app(), log=None, **tls)
    server.start()
    _announce("https" if cert else "http", host, server.server_port)
    server.serve_forever()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"port {port} is already in use: stop what is using it, or choose --port"
        else:
            cause = f"cannot listen on {host} port {port}: {error.strerror}"
        raise click.ClickException(cause) from None


def _tls_context(cert: Path, key: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        raise click.ClickException(
            f"{cert} and {key or 'the key inside it'} are not a PEM certificate and its key: {error}"
        ) from None
    return context


def _network_address() -> str | None:
    """This machine's address on its network. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))
            return probe.getsockname()[0]
    except OSError:
        return None


def _announce(scheme: str, host: str, port: int) -> None:
    if host in ("0.0.0.0", "::"):
        host = _network_address() or "localhost"
    address = f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}/"
    click.echo(f"Knock is at {address}")
    try:
        segno.make(address, micro=False).terminal(compact=True)
    except UnicodeEncodeError:
        segno.make(address, micro=False).terminal()
    if scheme == "http":
        click.echo("Phones can play at this address. Installing needs HTTPS: see the README.")
