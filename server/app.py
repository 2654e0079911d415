"""The Flask application, with the relay attached."""

import io
import logging
import re
import sqlite3
from functools import partial

import segno
from flask import Flask, Response, redirect, request
from flask.typing import ResponseReturnValue
from gevent.threadpool import ThreadPool
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from werkzeug.exceptions import HTTPException

from engine.codes import tidy_code
from engine.errors import RuleError
from engine.fields import string
from server import gate, metrics
from server.access.accounts import adopt_one
from server.access.removal import renew_some_codes
from server.api import clubs, devices, events, lobbies, logs, matches, people, site, squads, tables
from server.api.requests import LARGEST_BODY, spend
from server.clubs.club_index import is_known, member_name, membership
from server.clubs.daily import DailyPolicy
from server.clubs.derived import night_changed, pad_changed
from server.clubs.desks import NightPolicy, settle_a_link
from server.clubs.figures import Figures
from server.clubs.links import catch_up
from server.clubs.policy import ClubPolicy
from server.clubs.tables import ClubTables
from server.events.club_hooks import ClubHooks
from server.events.live_events import expire_events
from server.events.night_passes import end_passes
from server.events.table_reports import hear_table
from server.lan.presence import Presence
from server.limits import Limits, yield_to_tables
from server.pads.policy import PadPolicy
from server.people.invitations import expire_invitations
from server.people.people import People
from server.people.schedule import PeoplePolicy
from server.proxy import is_proxied
from server.push.pusher import Pusher
from server.refusal import Refusal, refusal_json
from server.relay.relay import Relay
from server.relay.table_lists import count_moves
from server.relay.venue import EventHooks
from server.settings import Settings
from server.site.build import POLICY, build_site
from server.site.pages import pages
from server.squads.policy import SquadsPolicy
from server.store.connection import Database, Policy, Wiring
from server.store.database import Store
from server.sync.logs import move_edits, review_log

_log = logging.getLogger(__name__)


def create_app(settings: Settings) -> tuple[Flask, Relay]:
    """Builds the whole server. Every part is handed what it needs here, and nowhere else."""
    app = Flask(__name__, static_folder=None)
    app.url_map.redirect_defaults = False
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.json.sort_keys = False  # type: ignore[attr-defined]

    event_clubs = ClubHooks(night_changed, is_known, membership, member_name)
    wiring = Wiring(
        policies={
            "pad": PadPolicy(pad_changed),
            "desk": NightPolicy(lambda: store, lambda: relay, event_clubs),
            "club": ClubPolicy(lambda club, devices: club_tables.removals_changed(club, devices)),
            "squads": SquadsPolicy("squads"),
            "league": SquadsPolicy("league"),
            "daily": DailyPolicy(),
            "puzzles": Policy(),
            "profile": Policy(),
            "seats": Policy(),
            "career": Policy(),
            "people": PeoplePolicy(),
        },
        moves={
            "link": partial(adopt_one, True),
            "reunion": partial(adopt_one, False),
            "edits": move_edits,
            "keys": renew_some_codes,
            "review": review_log,
            "clubs": settle_a_link,
        },
    )
    store: Store = Store(settings.db, wiring)
    limits, pusher = Limits(settings.limits), Pusher(settings, store, count_moves)
    club_tables: ClubTables = ClubTables(store, pusher, lambda: relay)
    everyone: People = People(store, limits, pusher, lambda: relay)
    event_hooks = EventHooks(hear_table, partial(_hourly, event_clubs))
    relay: Relay = Relay(app, settings, store, limits, pusher, club_tables, event_hooks, everyone)
    app.extensions.update(
        store=store, limits=limits, pusher=pusher, relay=relay, club_figures=Figures()
    )
    app.extensions.update(
        event_clubs=event_clubs, presence=Presence(settings, store), people=everyone
    )

    app.register_blueprint(pages(build_site(relay=True)))
    for subject in (site, devices, matches, logs, events, clubs, tables, lobbies, people, squads):
        app.register_blueprint(subject.routes)
    for method, path in gate.GONE_ROUTES:
        app.add_url_rule(path, view_func=gate.refuse, methods=[method])
    _add_small_routes(app, relay)
    _add_guards(app)
    return app, relay


def _hourly(event_clubs: ClubHooks, db: Database, idle_since: float) -> None:
    end_passes(db, event_clubs)
    expire_events(db, idle_since)
    expire_invitations(db)
    catch_up(db)


def _add_small_routes(app: Flask, relay: Relay) -> None:
    drawing_thread = ThreadPool(1)  # a large QR code would hold up the tables

    @app.get("/healthz")
    def health() -> dict[str, bool]:
        if failing := relay.failing():
            raise Refusal("unhealthy", failing=failing)
        return {"ok": True}

    @app.get("/metrics")
    def prometheus() -> Response:
        if is_proxied(request.environ):  # a tunnel would show them to the world
            raise Refusal("not_found")
        return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)

    @app.get("/<any(t, e, c):kind>/<code>")
    def short_link(kind: str, code: str) -> ResponseReturnValue:
        screen = "clubs/join" if kind == "c" else kind
        return redirect(f"../#/{screen}/{tidy_code(code)}")

    @app.get("/api/qr")
    def qr_code() -> Response:
        text = string(request.args.get("text", ""), "text", 300)
        return Response(drawing_thread.apply(_qr_drawing, (text,)), content_type="image/svg+xml")


def _qr_drawing(text: str) -> bytes:
    drawing = io.BytesIO()
    segno.make(text, micro=False).save(drawing, kind="svg", light="#fff", border=3, omitsize=True)
    return drawing.getvalue()


def _policy() -> str:
    """The Content-Security-Policy. It names our WebSocket, which is not 'self' before Safari 16."""
    host = request.headers.get("Host", "")
    sockets = f" ws://{host} wss://{host}" if re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", host) else ""
    names = "".join(" " + origin for origin in site.name_origins())
    return f"{POLICY}; connect-src 'self'{sockets}{names}; frame-ancestors 'none'"


def _add_guards(app: Flask) -> None:
    @app.before_request
    def limit() -> None:
        if request.path.startswith("/api/"):
            spend("request")
            if request.endpoint != "site.site":
                gate.check_header(request.headers.get("Knock-Protocol"))
            yield_to_tables()

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = _policy()
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    @app.errorhandler(Exception)
    def refuse(error: Exception) -> ResponseReturnValue:
        if isinstance(error, HTTPException):
            error = Refusal(
                {404: "not_found", 413: "too_large"}.get(error.code or 0, "bad_message")
            )
        elif isinstance(error, sqlite3.Error):
            _log.error("cannot read the database: %s", error)
            error = Refusal("storage")
        elif not isinstance(error, Refusal | RuleError):
            _log.error("%s failed", request.endpoint, exc_info=error)
            error = Refusal("internal")
        metrics.REFUSALS.labels(error.code).inc()
        return refusal_json(error), getattr(error, "status", 400)
