"""What the server does when a desk's log changes, whether or not any desk is awake."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gevent.pool import Group

from engine.codes import CODE_LENGTH, tidy_code
from engine.edits.log import Log
from engine.edits.types import Edit
from engine.games import rules_for
from engine.tournament.event import all_matches, is_pending, latest_matches
from engine.tournament.registers import match_key
from engine.tournament.replay import Replay
from engine.tournament.types import Event, EventMatch, Registers
from server.access.accounts import known_account
from server.events import live_events, officials
from server.events.club_hooks import ClubHooks
from server.events.night_passes import hand_on_passes
from server.events.phones import name_devices
from server.events.table_pads import tell_tables
from server.events.table_tokens import close_ended_pads, supply_tokens
from server.events.withdrawal import code_brought_back
from server.refusal import Refusal
from server.relay.event_tables import heed_desk, open_event_table, reserve_seats
from server.relay.relay import Relay
from server.store.connection import Database, LogRequest, Policy, column, one
from server.store.database import Store
from server.sync import logs
from server.sync.quotas import ACCESS_ROOM


class Seats(NamedTuple):
    names: list[str]
    holders: list[list[str]]


def phones_of(event: Event) -> dict[str, str]:
    return {person["name"]: person["phone"] for person in event["people"] if "phone" in person}


def seats_at(event: Event, match: EventMatch, phones: dict[str, str]) -> Seats:
    """Whose each seat is: its player's phone, or a third player's. Others must ask the desk."""
    seats = Seats([], [])
    for seat in range(4):
        team = match["teams"][seat % 2]
        members = event["members"][team] or [event["teams"][team]]
        name = (members * 2)[seat // 2]
        seats.names.append(name[:40] or "?")
        seats.holders.append([phones[each] for each in (name, *members[2:]) if each in phones])
    return seats


def _open_matches(event: Event) -> dict[str, EventMatch]:
    matches = [] if event.get("deleted") else all_matches(event)
    return {match["online"]: match for match in matches if "online" in match and is_pending(match)}


def _orders(event: Event) -> dict[str, object]:
    """All that the desk decides for each online table that is still to be decided."""
    phones = phones_of(event)
    return {
        table: (match.get("clock"), seats_at(event, match, phones))
        for table, match in _open_matches(event).items()
    }


def _may_go_live(db: Database, log: int, found: Log) -> bool:
    """Whether a desk has begun, and is more than a removed device's own copy, which has no key."""
    if found.value("about/game") is None or not logs.holders(db, log):
        return False
    has_key = one(db, "SELECT 1 FROM grants WHERE log = ? AND kind = 'log_key'", log)
    return bool(has_key or found.value("about/club"))


def _code_in(found: Log, edits: list[Edit]) -> str | None:
    code = tidy_code(str(code_brought_back(found, edits) or found.value("about/code", "")))
    return code if len(code) == CODE_LENGTH else None


class DeskPolicy(Policy):
    spares_the_unseen = True
    access_keys = ("key", "official/", "removed/")

    def __init__(
        self, store: Callable[[], Store], relay: Callable[[], Relay], clubs: ClubHooks
    ) -> None:
        self._store, self._relay, self._clubs = store, relay, clubs
        self._is_supplying = False
        self.telling = Group()

    def admit(self, db: Database, asker: LogRequest, edits: list[Edit]) -> None:
        is_new = logs.held_log(db, asker.name, asker.account) != asker.log
        if is_new and officials.was_removed(db, asker.log, asker.account):
            raise Refusal("removed_official")

    def check(self, db: Database, asker: LogRequest, edit: Edit) -> None:
        share = ACCESS_ROOM if edit["key"].startswith(self.access_keys) else 1
        if not live_events.has_room(db, asker.log, share):
            raise Refusal("too_large")
        officials.check_authority(db, asker.log, asker.device, edit, self._clubs)

    def added(self, db: Database, log: int, edits: list[Edit]) -> None:
        if self._is_supplying:  # the event in hand already has these
            return
        if not edits or any(edit["key"].startswith("removed/") for edit in edits):
            officials.repeat_removals(db, log, self._clubs)
        self._publish(db, log, edits)

    def _publish(self, db: Database, log: int, edits: list[Edit]) -> None:
        """Works out the event again, and tells its room, its tables and its club."""
        before, found = live_events.stored_event(db, "log", log), logs.read_log(db, log)
        if before is None and not _may_go_live(db, log, found):
            return
        replay = Replay(found)
        event, current = replay.event, before.code if before else None
        name_devices(db, log, event)
        code = live_events.settle_code(db, log, current, _code_in(found, edits))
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
        if tables := [table for table in {**old, **new} if old.get(table) != new.get(table)]:
            self.telling.spawn(self._tell, code, tables)
        desk_id = logs.name_of(db, log).removeprefix("desk:")
        self._clubs.night_changed(db, log, {**event, "id": desk_id}, edits)
        if live := live_events.stored_event(db, "log", log):  # the club may have changed it
            tell_tables(db, live, before.event if before else None, edits)

    def renew_codes(self, db: Database, log: int) -> None:
        close_ended_pads(db, log)
        if live_events.stored_event(db, "log", log):
            self._publish(db, log, [])

    def pass_on(self, db: Database, removed: str, heir: str) -> None:
        hand_on_passes(db, removed, heir)

        def hand_over(event: Event) -> None:
            for person in event["people"]:
                if person.get("phone") == removed:
                    person["phone"] = heir

        for log in column(db, "SELECT log FROM events WHERE instr(event, ?)", removed):
            if live := live_events.stored_event(db, "log", log):
                live_events.change_event(db, live, hand_over)

    def has_removed(self, db: Database, log: int, device: str) -> bool:
        return officials.was_removed(db, log, known_account(db, device))

    def united(self, db: Database, old: int, new: int) -> None:
        if live_events.stored_event(db, "log", new) is None:
            db.execute("UPDATE events SET log = ? WHERE log = ?", [new, old])
        self.abandoned(db, old)

    def abandoned(self, db: Database, log: int) -> bool:
        if live := live_events.stored_event(db, "log", log):
            live_events.delete_event(db, live.code)
        return True

    def _supply(self, db: Database, log: int, code: str, event: Event) -> Registers:
        """Gives the event its code, and its matches the tokens and online tables that they lack."""
        added: Registers = {} if event.get("code") == code else {"about/code": code}
        event["code"] = code
        added.update(supply_tokens(db, log, code, event))
        rules, phones = rules_for(event["rules"], event["options"]), phones_of(event)
        is_online = event.get("in_app") and rules.has_partners and live_events.has_room(db, log)
        for match in filter(is_pending, latest_matches(event)) if is_online else ():
            if not one(db, "SELECT 1 FROM tables WHERE code = ?", match.get("online")):
                key = match_key(event, len(event["rounds"]), match)
                seats = seats_at(event, match, phones)
                added["online/" + key] = match["online"] = open_event_table(db, rules, code, *seats)
        return added

    def _tell(self, code: str, tables: list[str]) -> None:
        """Passes the desk's orders to its online tables, once the change has been committed."""
        try:
            live = self._store().write(lambda db: live_events.stored_event(db, "code", code))
            if live is None:
                return
            matches, relay = _open_matches(live.event), self._relay()
            for table in tables:
                match = matches.get(table)
                clock = match.get("clock") if match else None
                ends = clock and clock / 1000
                relay.change_table(table, partial(heed_desk, code, ends, match is None))
                if match is not None:
                    seats = seats_at(live.event, match, phones_of(live.event))
                    relay.change_table(table, partial(reserve_seats, code, *seats))
        except Refusal:  # the database cannot be written, which has been logged
            pass
