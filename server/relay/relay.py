"""Sockets in, tables' keepers out. Every message gets an answer."""

import json
import logging
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import gevent
from flask import Flask
from socketio.exceptions import ConnectionRefusedError

from engine.codes import tidy_code
from engine.errors import RuleError
from engine.fields import required, sequence, whole
from engine.games import GAMES, rules_for
from engine.games.base import Rules
from engine.types import Json
from server import metrics
from server.codes import device_of, tidy_text
from server.limits import Limits
from server.refusal import Refusal, refusal_json
from server.relay.commands import COMMANDS, sit, table_settings
from server.relay.frames import PROTOCOL, framer
from server.relay.keeper import Keeper, Venue
from server.relay.presence import arrive, drop_sockets, give_up_seat
from server.relay.sockets import frame_text, socket_server
from server.relay.table import Table
from server.relay.upkeep import Upkeep
from server.settings import Settings
from server.store.accounts import linked_devices
from server.store.database import Store
from server.store.tables import create_table, open_tables, was_applied

LARGEST_MESSAGE = 4000
_log = logging.getLogger(__name__)


@dataclass
class Visitor:
    device: str
    address: str
    games: list[str]
    keeper: Keeper | None = None
    member: str = ""


class Relay:
    def __init__(self, app: Flask, settings: Settings, store: Store, limits: Limits) -> None:
        self._sockets = socket_server(app, settings.redis).server
        self._store, self._limits = store, limits
        self._visitors: dict[str, Visitor] = {}
        self._keepers: dict[str, Keeper] = {}
        self._venue = Venue(settings, store, self._send, self._is_gone)
        self._upkeep = Upkeep(self._venue, self._keepers, limits)
        # Registered below Flask-SocketIO's wrapper, which builds a request context per message.
        self._sockets.on("connect", self._connect)
        self._sockets.on("disconnect", self._disconnect)
        self._sockets.on("*", self._answer)
        metrics.SOCKETS.set_function(lambda: len(self._visitors))
        metrics.TABLES.set_function(lambda: len(self._keepers))

    def drain(self) -> None:
        """Take no more changes, and finish and acknowledge those under way."""
        self._venue.is_closing = True
        self._upkeep.stop()
        gevent.sleep(0.3)
        self._store.close()
        gevent.sleep(0.1)

    def change_table(self, code: str, work: Callable[[Table, float], Any]) -> Any:
        """For a change that comes from no socket. A table that has expired is passed over."""
        keeper, visit = self._keeper(code), secrets.token_hex(8)
        keeper.sids.add(visit)
        try:
            return keeper.change(work)
        except Refusal as refusal:
            if refusal.code != "no_such_table":
                raise
            return None
        finally:
            self._release(keeper, visit)

    def _keeper(self, code: str) -> Keeper:
        if code not in self._keepers:
            self._keepers[code] = Keeper(code, self._venue)
        return self._keepers[code]

    def _send(self, sid: str, frame: Json) -> None:
        self._sockets.emit("state", frame_text(frame), to=sid, ignore_queue=sid in self._visitors)

    def _is_gone(self, sid: str, process: str) -> bool:
        if process == self._venue.process:
            return sid not in self._visitors
        return not self._upkeep.is_running(process)

    def _connect(self, sid: str, environ: Json, auth: Any = None) -> None:
        try:
            address = environ.get("REMOTE_ADDR", "")
            self._limits.spend("connect", address)
            if not isinstance(auth, dict):
                raise Refusal("bad_secret")
            whole(required(auth, "protocol"), "protocol", 1, 1000)
            games = sequence(auth.get("games", list(GAMES)), "games")
            self._visitors[sid] = Visitor(device_of(auth.get("secret")), address, games)
        except (Refusal, RuleError) as error:
            raise ConnectionRefusedError(error.code, refusal_json(error)) from None

    def _disconnect(self, sid: str, *_: Any) -> None:
        if visitor := self._visitors.pop(sid, None):
            self._depart(sid, visitor)

    def _answer(self, name: Any, sid: str, *arguments: Any) -> Json:
        try:
            self._limits.spend("message", sid)
            if (
                len(arguments) != 1
                or not isinstance(arguments[0], dict)
                or sid not in self._visitors
            ):
                raise Refusal("bad_message")
            if len(json.dumps(arguments[0], default=repr)) > LARGEST_MESSAGE:
                raise Refusal("too_large")
            return {"ok": True, **self._obey(name, sid, self._visitors[sid], arguments[0])}
        except (Refusal, RuleError) as error:
            refusal = error
        except RecursionError:
            refusal = Refusal("bad_message")
        except sqlite3.Error as error:
            _log.error("cannot read the database: %s", error)
            refusal = Refusal("storage")
        except Exception:
            _log.exception("a message could not be handled")
            refusal = Refusal("internal")
        metrics.REFUSALS.labels(refusal.code).inc()
        return refusal_json(refusal)

    def _obey(self, name: Any, sid: str, visitor: Visitor, message: Json) -> Json:
        if name == "join":
            return self._join(sid, visitor, message)
        if name in ("create", "quick"):
            player = {"name": tidy_text(required(message, "name"), "name", 40)}
            if name == "quick":
                return self._quick(sid, visitor, rules_for(required(message, "rules")), player)
            rules = rules_for(required(message, "rules"), message.get("options"))
            return self._create(sid, visitor, rules, table_settings(message), player)
        if name == "regroup":
            return self._regroup(sid, visitor)
        if not isinstance(name, str) or name not in COMMANDS:
            raise Refusal("bad_message")
        if visitor.keeper is None:
            raise Refusal("not_joined")
        if name in ("chat", "react"):
            self._limits.spend("chat", visitor.device)
        return visitor.keeper.change(
            lambda table, now: self._command(name, visitor, message, table, now)
        )

    def _create(
        self, sid: str, visitor: Visitor, rules: Rules, settings: Json, player: Json
    ) -> Json:
        self._limits.spend("create", visitor.address)
        code = self._store.write(lambda db: create_table(db, rules, **settings))
        return self._enter(sid, visitor, code, player)

    def _open_tables(self, game: str) -> Iterator[str]:
        """Each is looked at first: after a crash, one may be stored as open with nobody at it."""
        for code in open_tables(self._store.reader, game):
            if self.change_table(code, lambda table, _: table.open_for()):
                yield code

    def _quick(self, sid: str, visitor: Visitor, rules: Rules, player: Json) -> Json:
        for code in self._open_tables(rules.id):
            with suppress(Refusal):
                return self._enter(sid, visitor, code, player)
        return self._create(sid, visitor, rules, {"quick": True, "timer": 45}, player)

    def _regroup(self, sid: str, visitor: Visitor) -> Json:
        """Two lobbies for one game arise when the first was out of signal as the second opened."""
        keeper = visitor.keeper
        game = keeper and keeper.change(lambda table, _: table.open_for())
        if not keeper or not game or next(self._open_tables(game), keeper.code) == keeper.code:
            return {}

        def stand_up(table: Table, now: float) -> Json | None:
            member = table.state["members"].get(visitor.member)
            if not member or member["seat"] is None or not table.open_for():
                return None
            give_up_seat(table, member)
            return {"name": member["name"]}

        player = keeper.change(stand_up)
        return self._quick(sid, visitor, rules_for(game), player) if player else {}

    def _command(
        self, name: str, visitor: Visitor, message: Json, table: Table, now: float
    ) -> Json:
        member = table.state["members"].get(visitor.member)
        if member is None:
            raise Refusal("not_joined")
        if visitor.member in table.state["removed"]:
            raise Refusal("removed")
        if name == "act" and self._is_repeat(table, message):
            return {"repeat": True}
        try:
            COMMANDS[name](table, member, message, now)
        except Refusal as refusal:
            if refusal.code == "stale":
                refusal.extra["state"] = framer(table, now)(member)
            raise
        return (
            {"share": member["share"]} if name == "share" else {"position": table.state["position"]}
        )

    def _is_repeat(self, table: Table, message: Json) -> bool:
        head, answered = table.state["head"], (message.get("match"), message.get("position"))
        if not head or answered == (head["id"], table.state["position"]):
            return False
        match_id, action_id = [tidy_text(required(message, k), k, 64) for k in ("match", "id")]
        position = whole(answered[1], "position", 0, 10**9)
        return was_applied(self._store.reader, match_id, position, action_id)

    def _join(self, sid: str, visitor: Visitor, message: Json) -> Json:
        code = tidy_code(required(message, "code"))
        # An address that has guessed too much can still return to the tables it sits at.
        try:
            return self._enter(
                sid, visitor, code, None, lambda: self._limits.check("guess", visitor.address)
            )
        except Refusal as refusal:
            if refusal.code == "no_such_table":
                self._limits.note_wrong_guess(visitor.address, code)
            raise

    def _enter(
        self, sid: str, visitor: Visitor, code: str, player: Json | None, admit_stranger: Any = None
    ) -> Json:
        if visitor.keeper and visitor.keeper.code != code:
            self._depart(sid, visitor)
        keeper = self._keeper(code)
        keeper.sids.add(sid)
        linked = linked_devices(self._store.reader, visitor.device)

        def enter(table: Table, now: float) -> str:
            if admit_stranger and not {visitor.device, *linked} & table.state["members"].keys():
                admit_stranger()
            if table.state["rules"] not in visitor.games:
                raise Refusal("update_needed")
            if player and table.state["quick"] and table.state["host"] and not table.open_for():
                raise Refusal("table_full")
            key = arrive(table, visitor.device, linked, sid, self._venue.process, now)
            if player:
                sit(table, table.state["members"][key], player, now)
            return key

        def describe(table: Table, now: float) -> Json:
            return framer(table, now, whole=True)(table.state["members"][visitor.member])

        try:
            visitor.member, visitor.keeper = keeper.change(enter), keeper
        finally:
            if visitor.keeper is not keeper or sid not in self._visitors:
                self._release(keeper, sid)
        if sid not in self._visitors:
            raise Refusal("not_joined")
        return {"protocol": PROTOCOL, "state": keeper.change(describe)}

    def _depart(self, sid: str, visitor: Visitor) -> None:
        keeper, visitor.keeper = visitor.keeper, None
        if keeper is not None:
            with suppress(Refusal, sqlite3.Error):  # the next tick notices the socket has gone
                keeper.change(lambda table, now: drop_sockets(table, lambda s, _: s == sid, now))
            self._release(keeper, sid)

    def _release(self, keeper: Keeper, sid: str) -> None:
        keeper.sids.discard(sid)
        if not keeper.sids and self._keepers.get(keeper.code) is keeper:
            keeper.rest()
            del self._keepers[keeper.code]
