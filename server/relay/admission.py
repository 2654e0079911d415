"""The ways in to a table and out of it: opening one, quick match, joining by code, and going."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress

import gevent

from engine.codes import tidy_code
from engine.fields import one_of, required, string
from engine.games import rules_for
from engine.online.types import Ack
from engine.online.versions import PROTOCOL
from engine.play.rules import Rules
from engine.types import Json
from server import gate
from server.access.accounts import linked_devices
from server.limits import Limits
from server.refusal import Refusal
from server.relay import sockets
from server.relay.audience import Audience, whole_state
from server.relay.commands import typed_name
from server.relay.keepers import Keepers
from server.relay.notices import note_seen
from server.relay.table import Table
from server.relay.table_rows import create_table
from server.relay.terms import QUICK_TERMS, Terms
from server.relay.venue import Venue
from server.relay.visitor import Visitor
from server.store import tables

MOST_TABLES = 500
"""On one device's list."""


class Admission:
    def __init__(self, venue: Venue, keepers: Keepers, limits: Limits) -> None:
        self._venue, self._keepers, self._limits = venue, keepers, limits
        self._store = venue.store

    def create(self, visitor: Visitor, message: Json) -> Ack:
        name, terms = typed_name(message), Terms().amended(message)
        rules = rules_for(required(message, "rules"), message.get("options"))
        club, clubs = message.get("club"), self._venue.clubs
        if club is not None:
            club = string(club, "club", 64)
            if not clubs.is_member(self._store.reader, club, visitor.device):
                raise Refusal("not_member")
        answer = self._open(visitor, name, rules, terms, club)
        if club:
            code = answer["state"]["code"]
            gevent.spawn(clubs.table_opened, club, code, visitor.device, terms.is_slow)
        return answer

    def quick(self, visitor: Visitor, message: Json) -> Ack:
        return self._quick(visitor, typed_name(message), rules_for(required(message, "rules")))

    def regroup(self, visitor: Visitor, message: Json) -> Ack:
        """Moves a quick-match player to an older lobby, which was out of signal until now."""
        code = visitor.code
        game = code and self._keepers.change(code, lambda table, _: table.open_for())
        if not code or not game or next(self._open_tables(game), code) == code:
            return {}

        def stand_up(table: Table, now: float) -> str | None:
            member = visitor.member_at(table)
            if member is None or not table.open_for():
                return None
            table.leave(member)
            return member.name

        name = self._keepers.change(code, stand_up)
        return self._quick(visitor, name, rules_for(game)) if name else {}

    def join(self, visitor: Visitor, message: Json) -> Ack:
        code = tidy_code(required(message, "code"))
        is_screen = one_of(message.get("watch", False), "watch", (False, True))
        try:
            return self._enter(visitor, code, None, is_screen)
        except Refusal as refusal:
            if refusal.code == "no_such_table":
                self._limits.note_wrong_guess(visitor.address, code)
            raise

    def depart(self, visitor: Visitor, is_goodbye: bool) -> None:
        """Takes a socket from its table. A goodbye is one closed on purpose, not a lost signal."""
        code, visitor.code = visitor.code, None
        if code is None:
            return

        def see_out(table: Table, now: float) -> None:
            member = visitor.member_at(table) if is_goodbye else None
            keeper.audience.discard(visitor)
            if member:
                note_seen(table, member)
                if table.terms.quick and not table.match and member.sockets.keys() <= {visitor.sid}:
                    table.leave(member)

        with self._keepers.using(code) as keeper:
            with suppress(Refusal, sqlite3.Error):  # the next change finds that the socket has gone
                keeper.change(see_out)
            keeper.audience.discard(visitor)

    def _open(
        self, visitor: Visitor, name: str, rules: Rules, terms: Terms, club: str | None
    ) -> Ack:
        gate.require(rules.id in visitor.games)
        listed = len(tables.tables_listed_for(self._store.reader, [visitor.device]))
        self._limits.cap(listed, MOST_TABLES, "too_many_tables")
        self._limits.spend("create", visitor.address)
        code = self._store.write(lambda db: create_table(db, rules, terms, club))
        return self._enter(visitor, code, name, False)

    def _open_tables(self, game: str) -> Iterator[str]:
        """A game's open lobbies. Each is checked, since a crash may have left it empty."""
        for code in tables.open_tables(self._store.reader, game):
            if self._keepers.change(code, lambda table, _: table.open_for()):
                yield code

    def _quick(self, visitor: Visitor, name: str, rules: Rules) -> Ack:
        for code in self._open_tables(rules.id):
            with suppress(Refusal):
                return self._enter(visitor, code, name, False)
        return self._open(visitor, name, rules, QUICK_TERMS, None)

    def _enter(self, visitor: Visitor, code: str, name: str | None, is_screen: bool) -> Ack:
        """Brings a socket to a table. With a name, it takes a seat as it enters."""
        if visitor.code != code or visitor.is_screen != is_screen:
            self.depart(visitor, is_goodbye=True)
            visitor.watchdog.allow(sockets.SECONDS_TO_JOIN)
        if not visitor.is_open:
            raise Refusal("not_joined")
        visitor.is_screen = is_screen

        def enter(table: Table, now: float) -> None:
            db = self._store.reader
            visitor.linked = linked_devices(db, visitor.device)
            if table.club and self._venue.clubs.is_removed(db, table.club, visitor.device):
                raise Refusal("removed_from_club")
            member = table.roster.member_among(visitor.devices)
            if member is None:
                self._screen_stranger(table, keeper.audience, visitor, name)
            gate.require(table.rules.id in visitor.games)
            if name is not None:
                member = table.sit(visitor.devices, name, None, now)
            if member:
                table.welcome(member, visitor.sid, visitor.connection, now)
                note_seen(table, member)
            keeper.audience.add(visitor)

        with self._keepers.using(code) as keeper:
            try:
                keeper.change(enter)
                visitor.code = code
            finally:
                if visitor.code != code:
                    keeper.audience.discard(visitor)
            state = whole_state(keeper.table, visitor, time.time())
        if visitor.is_open:
            visitor.watchdog.allow(None)
        else:
            self.depart(visitor, is_goodbye=False)
        return {"protocol": PROTOCOL, "state": state}

    def _screen_stranger(
        self, table: Table, audience: Audience, visitor: Visitor, name: str | None
    ) -> None:
        """Refuses a newcomer who may not enter. One with a reserved seat always may."""
        reservation = table.reservation
        if reservation and reservation.seats_held_by(visitor.devices):
            return
        if name is None:
            self._limits.check("guess", visitor.address)
        elif table.terms.quick and table.roster.host and not table.open_for():
            raise Refusal("table_full")
        table.roster.refuse_the_removed([visitor.device, *visitor.linked])
        could_sit = not visitor.is_screen and (reservation or table.seats_to_be_had())
        if not could_sit and not audience.has_room(table, visitor):
            raise Refusal("table_full")
