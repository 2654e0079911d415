"""The ways in to a table and out of it: opening one, joining by code, and going."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress

import gevent

from engine.codes import tidy_code
from engine.errors import RuleError
from engine.fields import one_of, required, string
from engine.games import rules_for
from engine.online.types import Ack, Look
from engine.online.versions import PROTOCOL
from engine.play.rules import Rules
from engine.types import Json
from server import gate
from server.access.accounts import linked_devices
from server.limits import Limits
from server.refusal import Refusal
from server.relay import sockets
from server.relay.audience import Audience, whole_state
from server.relay.guests import guests_in, look_in, name_in
from server.relay.keepers import Keepers
from server.relay.notices import note_seen
from server.relay.roster import Member
from server.relay.table import Table
from server.relay.table_rows import store_new_table
from server.relay.terms import Terms
from server.relay.venue import Venue
from server.relay.visitor import Visitor
from server.store import tables
from server.store.connection import Database

MOST_TABLES = 500
"""On one device's list."""


class Admission:
    def __init__(self, venue: Venue, keepers: Keepers, limits: Limits) -> None:
        self._venue, self._keepers, self._limits = venue, keepers, limits
        self._store = venue.store

    def create(self, visitor: Visitor, message: Json) -> Ack:
        """Opens a table. A repeat of the message's `id` gets the same lobby again."""
        request = None if message.get("id") is None else string(message["id"], "id", 64)
        code = request and tables.lobby_opened_by(self._store.reader, visitor.device, request)
        return self.enter(visitor, code or self._open(visitor, message, request))

    def _open(self, visitor: Visitor, message: Json, request: str | None) -> str:
        db, device, venue = self._store.reader, visitor.device, self._venue
        name, terms = name_in(message), Terms().amended(message)
        rules = rules_for(required(message, "rules"), message.get("options"))
        club = None if message.get("club") is None else string(message["club"], "club", 64)
        if club is not None and not venue.clubs.is_member(db, club, device):
            raise Refusal("not_member")
        table = Table("", rules, terms, club, request=request)
        seat = one_of(message.get("seat"), "seat", (None, *table.seats))
        guests = guests_in(message, table.seats)
        persons = [guest.person for guest in guests]
        if persons:
            venue.people.check_guests(db, device, persons)
        self.recognise(table, visitor)
        table.keep_seats(guest for guest in guests if guest.seat is not None)
        table.sit([device], name, visitor.look(message), seat, time.time())
        table.keep_seats(guests)
        self.check_may_open(visitor, rules)

        def store(db: Database) -> str:
            earlier = request and tables.lobby_opened_by(db, device, request)
            if persons and not earlier:  # two who invite each other at once must meet
                earlier = venue.people.lobby_of_guests(db, device, persons, club, terms.is_slow)
            if earlier:
                return earlier
            code = store_new_table(db, table)
            if persons:
                venue.people.invite(db, code, device, persons, terms.is_slow)
            return code

        code = self._store.write(store)
        if code == table.code and club:
            gevent.spawn(venue.clubs.table_opened, club, code, device, terms.is_slow)
        if code == table.code and persons:
            gevent.spawn(venue.people.tell_guests, code, device, persons)
        return code

    def check_may_open(self, visitor: Visitor, rules: Rules) -> None:
        gate.require(rules.id in visitor.games)
        listed = len(tables.tables_listed_for(self._store.reader, [visitor.device]))
        self._limits.cap(listed, MOST_TABLES, "too_many_tables")
        self._limits.spend("create", visitor.address)

    def join(self, visitor: Visitor, message: Json) -> Ack:
        code = tidy_code(required(message, "code"))
        is_screen = one_of(message.get("watch", False), "watch", (False, True))
        looks = None
        with suppress(RuleError):  # a name is optional, and a bad one keeps nobody from their seat
            looks = name_in(message), look_in(message)
        try:
            return self.enter(visitor, code, is_screen, looks=looks)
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

    def recognise(self, table: Table, visitor: Visitor) -> None:
        """Looks up who a socket is: its linked devices, its public id, and any seat kept for it."""
        db, device, people = self._store.reader, visitor.device, self._venue.people
        visitor.linked, visitor.person = linked_devices(db, device), people.public_id(db, device)
        invited = (guest.person for guest in table.roster.guests)
        visitor.invited_as = next((id for id in invited if people.is_person(db, device, id)), None)

    def may_sit(self, table: Table, device: str, own_devices: list[str]) -> bool:
        """Whether no block stands between a newcomer and the host, or any stranger at the table."""
        roster, db = table.roster, self._store.reader
        return roster.member_among(own_devices) is not None or all(
            self._venue.people.may_meet(db, device, other)
            for other, member in roster.members.items()
            if table.terms.quick or member.id == roster.host
        )

    def enter(
        self,
        visitor: Visitor,
        code: str,
        is_screen: bool = False,
        sit: Callable[[Table, float], Member] | None = None,
        looks: tuple[str, Look] | None = None,
    ) -> Ack:
        """Brings a socket to a table. With `sit`, it takes a seat as it enters.

        `looks` are the name and face that someone who is already a member has now.
        """
        if visitor.code != code or visitor.is_screen != is_screen:
            self.depart(visitor, is_goodbye=True)
            visitor.watchdog.allow(sockets.SECONDS_TO_JOIN)
        if not visitor.is_open:
            raise Refusal("not_joined")
        visitor.is_screen = is_screen

        def come_in(table: Table, now: float) -> None:
            db = self._store.reader
            self.recognise(table, visitor)
            if table.club and self._venue.clubs.is_removed(db, table.club, visitor.device):
                raise Refusal("removed_from_club")
            member = table.roster.member_among(visitor.devices)
            if member is None:
                self._screen_stranger(table, keeper.audience, visitor, sit is None)
            gate.require(table.rules.id in visitor.games)
            if sit:
                member = sit(table, now)
            if member and looks:
                table.follow_profile(member, *looks)
            if member:
                table.welcome(member, visitor.sid, visitor.connection, now)
                note_seen(table, member)
            keeper.audience.add(visitor)

        with self._keepers.using(code) as keeper:
            try:
                keeper.change(come_in)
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
        self, table: Table, audience: Audience, visitor: Visitor, is_by_code: bool
    ) -> None:
        """Refuses a newcomer who may not enter. One with a reserved seat always may."""
        reservation = table.reservation
        if reservation and reservation.seats_held_by(visitor.devices):
            return
        if is_by_code:
            self._limits.check("guess", visitor.address)
        table.roster.refuse_the_removed([visitor.device, *visitor.linked])
        could_sit = not visitor.is_screen and (reservation or table.seats_to_be_had())
        if not could_sit and not audience.has_room(table, visitor):
            raise Refusal("table_full")
