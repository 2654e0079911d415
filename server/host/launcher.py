"""`knock serve --open`: serving with the host's page, and opening it in a browser."""

import os
import secrets
import threading
import webbrowser
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from wsgiref.types import WSGIApplication

import click
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from server.host.page import host_app
from server.http_server import network_address, serve
from server.settings import Settings

_EVERY_ADDRESS = ("0.0.0.0", "::")


class _Host:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._port = settings.port
        self._stop: Callable[[], None] = lambda: None
        # The page hands out the whole database, so its address is a secret of this computer's.
        self._path = "/host/" + _key_beside(settings.db)

    def wrap(self, app: WSGIApplication) -> WSGIApplication:
        page = host_app(self._settings.db, self._room_address, lambda: self._stop())
        return DispatcherMiddleware(app, {self._path: page})

    def started(self, port: int, stop: Callable[[], None]) -> None:
        self._port, self._stop = port, stop
        # Some systems wait for the browser to close.
        threading.Thread(target=self.open_page, daemon=True).start()

    def open_page(self) -> None:
        address = f"{self._origin(self._own_name())}{self._path}/"
        click.echo(f"The host's page is at {address}")
        webbrowser.open(address)

    def is_already_running(self) -> bool:
        if not self._port or self._settings.cert:
            return False
        connection = HTTPConnection(self._own_name(), self._port, timeout=3)
        try:
            connection.request("HEAD", self._path + "/")
            policy = connection.getresponse().getheader("Content-Security-Policy", "")
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()
        return "'nonce-" in policy

    def _own_name(self) -> str:
        return "localhost" if self._settings.host in _EVERY_ADDRESS else self._settings.host

    def _room_address(self) -> str | None:
        host = network_address() if self._settings.host in _EVERY_ADDRESS else self._settings.host
        return host and self._origin(host) + "/"

    def _origin(self, host: str) -> str:
        scheme = "https" if self._settings.cert else "http"
        return f"{scheme}://{f'[{host}]' if ':' in host else host}:{self._port}"


def _key_beside(database: Path) -> str:
    """Reads or makes the page's secret. It lasts, for bookmarks and for a second start."""
    path = database.with_name(database.name + ".host-key")
    if not (path.exists() and path.read_text().strip()):
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(secrets.token_hex(16))
    return path.read_text().strip()


def serve_and_open(settings: Settings) -> None:
    """Serves, and opens the host's page. A second start only opens the page of the first."""
    host = _Host(settings)
    if host.is_already_running():
        host.open_page()
    else:
        serve(settings, wrap=host.wrap, started=host.started)
