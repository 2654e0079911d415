"""The host's page: the room's QR code, where the data is, a backup and a way to stop."""

import secrets
import tempfile
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

import click
import gevent
import segno
from flask import Flask, Response, abort, make_response, render_template, request
from markupsafe import Markup

from server.site.catalogues import languages, translate
from server.store.backup import back_up


def host_app(database: Path, address: Callable[[], str | None], stop: Callable[[], None]) -> Flask:
    """Builds the host's page. `address` is asked each time, since it changes with the Wi-Fi."""
    app = Flask(__name__, static_folder=None)

    @app.get("/")
    def page() -> Response:
        room = address()
        return render(address=room, qr=room and qr_drawing(room), database=database.resolve())

    @app.post("/backup")
    def backup() -> Response:
        try:
            copy = gevent.get_hub().threadpool.apply(_copy_of, [database])
        except click.ClickException as error:
            abort(Response(error.message, 500, content_type="text/plain; charset=utf-8"))
        name = f"knock-backup-{datetime.now():%Y-%m-%d-%H%M}.db"
        headers = {"Content-Disposition": f"attachment; filename={name}"}
        return Response(copy, headers=headers, content_type="application/vnd.sqlite3")

    @app.post("/stop")
    def stop_serving() -> Response:
        gevent.spawn_later(0.3, stop)  # once this answer has gone
        return render(stopped=True)

    return app


def _copy_of(database: Path) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        back_up(database, Path(folder) / "copy.db")
        return (Path(folder) / "copy.db").read_bytes()


def qr_drawing(address: str) -> Markup:
    return Markup(segno.make(address, micro=False).svg_inline(border=3, omitsize=True))


def render(**facts: object) -> Response:
    language, nonce = request.accept_languages.best_match(languages(), "en"), secrets.token_hex(8)
    text = {"language": language, "t": partial(translate, language), "nonce": nonce}
    response = make_response(render_template("host.html", **text, **facts))
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; "
        "frame-ancestors 'none'"
    )
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["Cache-Control"] = "no-store"
    return response
