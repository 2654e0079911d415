"""What the server does when a desk's log changes, whether or not any desk is awake."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gevent.pool import Group

from engine.codes import tidy_code
from engine.edits.types import Edit
from engine.games import rules_for
from engine.tournament.event import all_matches, is_pending, latest_matches
from engine.tournament.registers import match_key
from engine.tournament.replay import Replay
from engine.tournament.types import Event, EventMatch, Registers
from server.events import live_events
from server.refusal import Refusal
from server.relay.event_tables import heed_desk, open_event_table, reserve_seats
from server.relay.relay import Relay
from server.store.connection import Database, LogRequest, Policy, one
from server.store.database import Store
from server.sync import logs


class Seats(NamedTuple):
    names: list[str]
    holders: list[list[str] | None]


def phones_of(event: Event) -> dict[str, str]:
    return {person["name"]: person["phone"] for person in event["people"] if "phone" in person}


def seats_at(event: Event, match: EventMatch, phones: dict[str, str], can_approve: bool) -> Seats:
    """A seat is for its player's phone, or a third player's. Any other needs the desk's leave."""
    seats = Seats([], [])
    for seat in range(4):
        team = match["teams"][seat % 2]
        members = event["members"][team] or [event["teams"][team]]
        name = (members * 2)[seat // 2]
        owners = [phones[each] for each in (name, *members[2:]) if each in phones]
        seats.names.append(name[:40] or "?")
        seats.holders.append(owners if can_approve or name in phones else None)
    return seats


def _open_matches(event: Event) -> dict[str, EventMatch]:
    matches = [] if event.get("deleted") else all_matches(event)
    return {match["online"]: match for match in matches if "online" in match and is_pending(match)}


def _orders(event: Event) -> dict[str, object]:
    """All that the desk decides for each online table that is still to be decided."""
    phones = phones_of(event)
    return {
        table: (match.get("clock"), seats_at(event, match, phones, True))
        for table, match in _open_matches(event).items()
    }


class DeskPolicy(Policy):
    spares_the_unseen = True

    def __init__(self, store: Callable[[], Store], relay: Callable[[], Relay]) -> None:
        self._store, self._relay = store, relay
        self._is_supplying = False
        self.telling = Group()

    def check(self, db: Database, asker: LogRequest, edit: Edit) -> None:
        if not live_events.has_room(db, asker.log):
            raise Refusal("too_large")

    def added(self, db: Database, log: int, edits: list[Edit]) -> None:
        if self._is_supplying:  # the event in hand already has these
            return
        before, found = live_events.stored_event(db, "log", log), logs.read_log(db, log)
        replay = Replay(found)
        event = replay.event
        # The first edits may name the code that it had in a database since lost.
        has_begun = found.value("about/game") is not None
        code = before.code if before else has_begun and self._go_live(db, log, event)
        if not code:
            return
        missing = self._supply(db, log, code, event)
        for key, edit in list(replay.pairings.items())[-1:]:
            # So that a pairing made offline does not displace the one that tables are playing.
            if found.value(shown := key.replace("round/", "shown/", 1)) != edit["id"]:
                missing[shown] = edit["id"]
        if missing:
            self._is_supplying = True
            try:
                event["revision"] += len(logs.append(db, log, missing))
            finally:
                self._is_supplying = False
        live_events.save_event(db, code, event)
        old, new = _orders(before.event) if before else {}, _orders(event)
        # With no edits a desk has joined, and it may be the first that can approve a seat.
        if tables := [t for t in {**old, **new} if not edits or old.get(t) != new.get(t)]:
            self.telling.spawn(self._tell, code, tables)

    def united(self, db: Database, old: int, new: int) -> None:
        if live_events.stored_event(db, "log", new) is None:
            db.execute("UPDATE events SET log = ? WHERE log = ?", [new, old])
        self.abandoned(db, old)

    def abandoned(self, db: Database, log: int) -> bool:
        if live := live_events.stored_event(db, "log", log):
            live_events.delete_event(db, live.code)
        return True

    def _go_live(self, db: Database, log: int, event: Event) -> str | None:
        name, holders = logs.name_of(db, log), logs.holders(db, log)
        keys = logs.keys_held(db, holders[0], name) if holders else []
        if not keys:
            return None
        return live_events.add_event(db, tidy_code(event.get("code", "")) or None, keys[0], log)

    def _supply(self, db: Database, log: int, code: str, event: Event) -> Registers:
        """Gives the event its code, and its latest round any tokens and online tables it lacks."""
        added: Registers = {} if event.get("code") == code else {"about/code": code}
        event["code"] = code
        rules, phones = rules_for(event["rules"], event["options"]), phones_of(event)
        is_online = event.get("in_app") and rules.has_partners and live_events.has_room(db, log)
        can_approve = bool(logs.holders(db, log))
        for match in filter(is_pending, latest_matches(event)):
            key = match_key(event, len(event["rounds"]), match)
            if "token" not in match:
                added["token/" + key] = match["token"] = secrets.token_hex(8)
            if is_online and not one(
                db, "SELECT 1 FROM tables WHERE code = ?", match.get("online")
            ):
                seats = seats_at(event, match, phones, can_approve)
                added["online/" + key] = match["online"] = open_event_table(db, rules, code, *seats)
        return added

    def _tell(self, code: str, tables: list[str]) -> None:
        """Commit, then tell: this write waits for the one that changed the log."""
        try:
            live = self._store().write(lambda db: live_events.stored_event(db, "code", code))
            if live is None:
                return
            can_approve = bool(logs.holders(self._store().reader, live.log))
            matches, relay = _open_matches(live.event), self._relay()
            for table in tables:
                match = matches.get(table)
                clock = match.get("clock") if match else None
                ends = clock and (clock - live.ahead_by) / 1000
                relay.change_table(table, partial(heed_desk, code, ends, match is None))
                if match is not None:
                    seats = seats_at(live.event, match, phones_of(live.event), can_approve)
                    relay.change_table(table, partial(reserve_seats, code, *seats))
        except Refusal:  # the database cannot be written, which has been logged
            pass
