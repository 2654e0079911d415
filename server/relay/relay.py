"""Sockets in, tables' keepers out. Every message gets an answer."""

import logging
import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from wsgiref.types import WSGIEnvironment

import gevent
from flask import Flask
from socketio.exceptions import ConnectionRefusedError

from engine.errors import RuleError
from engine.fields import required, string, whole
from engine.online.types import Ack, QuickLobby
from engine.sync.types import MatchCopy
from engine.types import Json
from server import gate, metrics
from server.limits import Limits
from server.push.pusher import Pusher
from server.refusal import Refusal, refusal_json
from server.relay import sockets
from server.relay.admission import Admission
from server.relay.audience import whole_state
from server.relay.club_tables import ClubHooks
from server.relay.commands import COMMANDS, Asking
from server.relay.guests import PeopleHooks
from server.relay.keepers import Keepers
from server.relay.news import News
from server.relay.notices import has_seen, note_seen
from server.relay.quick_match import QuickMatch
from server.relay.receipts import receipt_in
from server.relay.restoration import is_lost, take_back
from server.relay.table import Table
from server.relay.upkeep import Upkeep
from server.relay.venue import EventHooks, Venue
from server.relay.visitor import Visitor, admit
from server.relay.watchdog import WATCHDOG
from server.relay.websocket import (
    PING_INTERVAL,
    PING_TIMEOUT,
    SECONDS_TO_CLOSE,
    WEBSOCKET,
    WebSocket,
)
from server.settings import Settings
from server.store.database import Store
from server.store.push import subscriptions_of
from server.store.tables import was_applied

T = TypeVar("T")
LARGEST_MESSAGE = 4000
MOST_SOCKETS = {"device": 20, "address": 1000}
_log = logging.getLogger(__name__)


class Relay:
    def __init__(
        self,
        app: Flask,
        settings: Settings,
        store: Store,
        limits: Limits,
        pusher: Pusher,
        clubs: ClubHooks,
        events: EventHooks,
        people: PeopleHooks,
    ) -> None:
        self._sockets = sockets.socket_server(app, limits).server
        self._store, self._limits = store, limits
        self._visitors: dict[str, Visitor] = {}
        self._websockets: dict[str, WebSocket] = {}
        self._open: Counter[str] = Counter()
        self._news = News(store, limits, self._send)
        store.on_commit = self._committed
        self._venue = Venue(settings, store, pusher, clubs, events, people, self._send_state)
        self._keepers = Keepers(self._venue)
        self._admission = Admission(self._venue, self._keepers, limits)
        self._quick = QuickMatch(self._venue, self._keepers, self._admission)
        self._upkeep = Upkeep(self._venue, self._keepers, limits, self._news)
        self._venue.clock.on_jump = self._clock_jumped
        self._requests: dict[str, Callable[[Visitor, Json], Ack]] = {
            "create": self._admission.create,
            "quick": self._quick.sit_down,
            "regroup": self._quick.regroup,
            "block": self._quick.block,
            "join": self._admission.join,
            "check": self._check,
            "follow": self._news.follow,
        }
        # Registered below Flask-SocketIO's wrapper, which builds a request context for each.
        self._sockets.on("connect", self._connect)
        self._sockets.on("disconnect", self._disconnect)
        metrics.SOCKETS.set_function(lambda: len(self._visitors))
        metrics.TABLES.set_function(lambda: len(self._keepers.by_code))

    def drain(self) -> None:
        """Stops taking changes, and finishes and acknowledges those under way."""
        self._venue.is_closing = True
        self._upkeep.stop()
        gevent.sleep(0.3)
        self._venue.pusher.finish()
        self._store.close()
        gevent.sleep(0.1)

    def failing(self) -> list[str]:
        return self._upkeep.failing()

    def change_table(self, code: str, work: Callable[[Table, float], T]) -> T | None:
        """Changes a table from outside any socket. One that has expired is passed over."""
        return self._keepers.change(code, work)

    def quick_lobbies(self, device: str) -> list[QuickLobby]:
        return self._quick.lobbies(device)

    def refresh(self, codes: list[str]) -> None:
        """Reloads tables that a commit has changed behind their keepers' backs."""
        for code in codes:
            self._venue.ring(code)
        for code in sorted(codes, key=lambda code: code not in self._keepers.by_code):
            self._keepers.catch_up(code)

    def hear_receipt(self, copy: MatchCopy) -> None:
        """Takes back whatever an uploaded match shows to have been lost with the database."""
        db, venue = self._store.reader, self._venue
        receipt = receipt_in(db, copy["head"], copy["log"])
        if receipt and is_lost(db, venue, copy, receipt):
            self.refresh(self._store.write(lambda db: take_back(db, venue, copy, receipt)))

    def _clock_jumped(self, seconds: float) -> None:
        if seconds > PING_INTERVAL + PING_TIMEOUT:  # every phone has given up on its socket
            for visitor in self._visitors.values():
                visitor.watchdog.cut()
        gevent.spawn(self._upkeep.review_tables)

    def _send(self, sid: str, name: str, text: str) -> None:
        """Sends a socket an event, given as JSON. It never waits."""
        if websocket := self._websockets.get(sid):
            sockets.emit(websocket, name, text)

    def _committed(self, changes: set[str]) -> None:
        self._news.hear(changes)
        for change in changes:
            self._venue.ring(change)

    def _send_state(self, sid: str, text: str) -> None:
        self._send(sid, "state", text)

    def _connect(self, sid: str, environ: WSGIEnvironment, auth: object = None) -> None:
        try:
            address = environ.get("REMOTE_ADDR", "")
            self._limits.spend("connect", address)
            if not isinstance(auth, dict):
                raise Refusal("bad_secret")
            visitor = admit(sid, self._venue.process, address, environ[WATCHDOG], auth)
            self._limits.cap(self._open[visitor.device], MOST_SOCKETS["device"])
            self._limits.cap(self._open[address], MOST_SOCKETS["address"])
        except (Refusal, RuleError) as error:
            raise ConnectionRefusedError(error.code, refusal_json(error)) from None
        websocket = environ[WEBSOCKET]
        websocket.on_event = partial(sockets.answer, websocket, partial(self._answer, visitor))
        self._visitors[sid], self._websockets[sid] = visitor, websocket
        self._open.update([visitor.device, address])
        visitor.watchdog.allow(sockets.SECONDS_TO_JOIN)

    def _disconnect(self, sid: str, reason: str = "") -> None:
        """Sees a socket out. It must not wait: Engine.IO calls it from inside a send."""
        if visitor := self._visitors.pop(sid, None):
            self._websockets.pop(sid).on_event = None
            visitor.is_open = False
            visitor.watchdog.allow(SECONDS_TO_CLOSE)
            self._news.forget(visitor)
            for who in (visitor.device, visitor.address):
                self._open[who] -= 1
                if not self._open[who]:
                    del self._open[who]
            is_goodbye = reason == self._sockets.reason.CLIENT_DISCONNECT
            gevent.spawn(self._admission.depart, visitor, is_goodbye)

    def _answer(self, visitor: Visitor, event: object, size: int) -> Json:
        try:
            self._limits.spend("message", visitor.sid)
            name, message = event if isinstance(event, list) and len(event) == 2 else (None, None)
            if not (isinstance(name, str) and isinstance(message, dict)):
                raise Refusal("bad_message")
            gate.require(visitor.is_served)
            if size > LARGEST_MESSAGE:
                raise Refusal("too_large")
            return {"ok": True, **self._obey(name, visitor, message)}
        except (Refusal, RuleError) as error:
            refusal = refusal_json(error)
        except RecursionError:
            refusal = refusal_json(Refusal("bad_message"))
        except sqlite3.Error as error:
            _log.error("cannot read the database: %s", error)
            refusal = refusal_json(Refusal("storage"))
        except Exception:
            _log.exception("a message could not be handled")
            refusal = refusal_json(Refusal("internal"))
        metrics.REFUSALS.labels(refusal["error"]).inc()
        return refusal

    def _obey(self, name: str, visitor: Visitor, message: Json) -> Ack:
        if name in self._requests:
            return self._requests[name](visitor, message)
        if name not in COMMANDS:
            raise Refusal("bad_message")
        if name in ("chat", "react"):
            self._limits.spend("chat", visitor.device)
        answer = self._at_table(
            visitor, lambda table, now: self._command(name, Asking(table, visitor, message, now))
        )
        if isinstance(answer, Refusal):
            raise Refusal(answer.code, **answer.extra)
        return answer

    def _at_table(self, visitor: Visitor, work: Callable[[Table, float], T]) -> T:
        if visitor.code is None:
            raise Refusal("not_joined")
        with self._keepers.using(visitor.code) as keeper:
            return keeper.change(work)

    def _command(self, name: str, asking: Asking) -> Ack | Refusal:
        table, visitor = asking.table, asking.visitor
        if name in ("sit", "wait"):  # a device may have been linked or removed since it joined
            self._admission.recognise(table, visitor)
            if not self._admission.may_sit(table, visitor.device, visitor.devices):
                raise Refusal("may_not_sit")
        if visitor.member_at(table) is None:
            table.roster.refuse_the_removed(visitor.devices)
        if name == "act" and self._is_repeat(table, asking.message):
            return {"repeat": True}
        if name == "ready" and table.phase == "over":
            self._limits.spend("match", visitor.device)
        try:
            answer = COMMANDS[name](asking)
        except Refusal as refusal:
            if refusal.code == "stale":
                refusal.extra["state"] = whole_state(table, visitor, asking.now)
            raise
        if member := visitor.member_at(table):
            note_seen(table, member)
        if isinstance(answer, dict) and "nudged" in answer:
            answer["pushed"] = [seat for seat in answer["nudged"] if self._has_push(table, seat)]
        return answer or {"position": table.match.progress.position if table.match else 0}

    def _has_push(self, table: Table, seat: int) -> bool:
        device = table.roster.device_of(table.roster.seated()[seat])
        return bool(subscriptions_of(self._store.reader, [device]))

    def _is_repeat(self, table: Table, message: Json) -> bool:
        answered = (message.get("match"), message.get("position"))
        if table.match is None or answered == table.match.place:
            return False
        match_id, action_id = [string(required(message, key), key, 64) for key in ("match", "id")]
        position = whole(answered[1], "position", 0, 10**9)
        return was_applied(self._store.reader, match_id, position, action_id)

    def _check(self, visitor: Visitor, message: Json) -> Ack:
        """Answers the table's version, with the state if the client has missed one."""
        known = whole(required(message, "version"), "version", -1, 10**12)

        def look(table: Table, now: float) -> Table:
            if member := visitor.member_at(table):
                note_seen(table, member)
            return table

        keeper = self._keepers.by_code.get(visitor.code or "")
        if keeper and keeper.is_about_to_follow(known):
            return {"version": known}
        table = keeper.peek() if keeper else None
        if table is None or not has_seen(table, visitor.member_at(table)):
            table = self._at_table(visitor, look)
        if known == table.version:
            return {"version": table.version}
        return {"version": table.version, "state": whole_state(table, visitor, time.time())}
