"""The part of the host's page that restores a backup, and hands a club or an event to a device."""

import secrets
from collections.abc import Callable
from pathlib import Path

import click
import gevent
from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from server.host.page import qr_drawing, render
from server.refusal import Refusal
from server.site.catalogues import N_
from server.store.backup import prepare_backup, restore
from server.store.database import Store, keep_private
from server.store.sharing import claiming
from server.takeover import holdings, new_takeover_code

_FAULTS = {
    "foreign": N_("That file is not a backup from this page or from knock backup."),
    "damaged": N_("That backup is damaged or incomplete."),
    "newer": N_("That backup was made by a newer version of Knock. Update Knock first."),
}
_UNSAVED = N_("The backup could not be put in place: {cause}.")


class Restoring:
    """A restore, which outlasts the server: that stops, and then starts afresh on the backup."""

    def __init__(self, database: Path, is_possible: bool) -> None:
        self._database, self.is_possible = database, is_possible
        self.waiting: Path | None = None
        """A backup that has been checked, and waits for the server to stop."""
        self.kept: Path | None = None
        self.failure = ""

    def prepare(self, save: Callable[[Path], None]) -> str:
        """Has `save` write a backup, and checks it. Returns why it is refused, or nothing."""
        copy = self._database.with_name(f"{self._database.name}.{secrets.token_hex(4)}.partial")
        try:
            keep_private(copy)
            save(copy)
            if fault := gevent.get_hub().threadpool.apply(prepare_backup, [copy]):
                return _FAULTS[fault]
            self.waiting = self.waiting or copy
            return ""
        finally:
            if copy != self.waiting:
                copy.unlink(missing_ok=True)

    def finish(self) -> bool:
        """Restores the waiting backup, once the server has stopped. Returns whether one waited."""
        if self.waiting is None:
            return False
        self.kept, self.failure = None, ""
        try:
            with claiming(self._database):
                self.kept = restore(self.waiting, self._database).resolve()
            click.echo(f"Restored a backup. The database until now is kept as {self.kept}")
        except click.ClickException as error:
            self.failure = error.message
        self.waiting.unlink()
        self.waiting = None
        return True


def rescue_section(
    restoring: Restoring,
    store: Store,
    address: Callable[[], str | None],
    stop: Callable[[], None],
) -> Blueprint:
    routes = Blueprint("rescue", __name__)

    @routes.app_context_processor
    def facts() -> dict[str, object]:
        return {
            "restoring": restoring,
            "unsaved": _UNSAVED,
            "holdings": lambda: store.read_aside(holdings),
        }

    @routes.post("/restore")
    def restore_backup() -> ResponseReturnValue:
        if not restoring.is_possible or "backup" not in request.files:
            return redirect("./", 303)
        try:
            fault = restoring.prepare(request.files["backup"].save)
        except OSError as error:
            return render(step="refused", fault=_UNSAVED, cause=error.strerror), 500
        if fault:
            return render(step="refused", fault=fault), 400
        gevent.spawn_later(0.3, stop)  # once this answer has gone
        return render(step="restoring")

    @routes.get("/restored")
    def restored() -> ResponseReturnValue:
        return "", 503 if restoring.waiting else 204

    @routes.post("/take-over")
    def take_over() -> ResponseReturnValue:
        log = request.form.get("log", 0, type=int)
        chosen = [each for each in store.read_aside(holdings) if each.log == log]
        try:
            if not chosen:
                raise Refusal("not_found")
            path = "#/take-over/" + store.write(lambda db: new_takeover_code(db, log))
        except Refusal:
            return render(step="refused", fault=N_("That could not be taken over. Try again.")), 409
        room = address()
        drawing = room and qr_drawing(room + path)
        return render(step="take-over", title=chosen[0].title, path=path, qr=drawing)

    return routes
