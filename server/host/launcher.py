"""`knock serve --open`: serving with the host's page, and opening it in a browser."""

import os
import secrets
import threading
import webbrowser
from collections.abc import Callable
from dataclasses import replace
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

import click
from flask import Flask, abort, request
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from server.host.network import network_section
from server.host.page import host_app
from server.host.rescue import Restoring, rescue_section
from server.http_server import serve
from server.lan.presence import Presence, own_address
from server.proxy import is_loopback, is_proxied
from server.settings import Settings


class _Host:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._is_new_database = not settings.db.exists()
        self._stop: Callable[[], None] = lambda: None
        self._has_opened = False
        self._restoring = Restoring(settings.db, is_possible=not settings.redis)
        # The page hands out the whole database, so its address is a secret of this computer's.
        self._path = "/host/" + _key_beside(settings.db)

    def run(self) -> None:
        """Serves until it is stopped. After a restore, a new server takes the same port."""
        serve(self._settings, wrap=self.wrap, started=self.started)
        while self._restoring.finish():
            self._is_new_database = False
            serve(self._settings, wrap=self.wrap, started=self.started)

    def wrap(self, app: Flask) -> WSGIApplication:
        presence: Presence = app.extensions["presence"]
        page = host_app(self._settings.db, presence.address, lambda: self._stop())
        page.register_blueprint(network_section(presence, self._is_new_database))
        store = app.extensions["store"]
        page.register_blueprint(
            rescue_section(self._restoring, store, presence.address, lambda: self._stop())
        )

        @page.before_request
        def keep_to_this_computer() -> None:
            """The page is shown to the room, who can read the key in its address."""
            peer = request.remote_addr or ""
            if is_proxied(request.environ) or not (
                is_loopback(peer) or peer == self._settings.host or presence.is_this_computer(peer)
            ):
                abort(404)

        return DispatcherMiddleware(app, {self._path: page})

    def started(self, port: int, stop: Callable[[], None]) -> None:
        self._settings, self._stop = replace(self._settings, port=port), stop
        if not self._has_opened:
            self._has_opened = True
            # Some systems wait for the browser to close.
            threading.Thread(target=self.open_page, daemon=True).start()

    def open_page(self) -> None:
        address = f"{own_address(self._settings)}{self._path[1:]}/"
        click.echo(f"The host's page is at {address}")
        webbrowser.open(address)

    def is_already_running(self) -> bool:
        if not self._settings.port or self._settings.cert:
            return False
        connection = HTTPConnection(urlsplit(own_address(self._settings)).netloc, timeout=3)
        try:
            connection.request("HEAD", self._path + "/")
            policy = connection.getresponse().getheader("Content-Security-Policy", "")
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()
        return "'nonce-" in policy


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
        host.run()
