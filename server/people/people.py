"""What the relay and the routes ask of people: it writes, and then tells tables and phones."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import gevent

from engine.people.types import Person
from server.access import public_ids
from server.access.accounts import account_of, devices_of, known_account
from server.access.public_ids import account_known_as, ids_on
from server.limits import Limits
from server.people import standing
from server.people.choices import BLOCKED, LEFT, REMOVED, STANDING, about, choose, chosen
from server.people.invitations import (
    Sent,
    invitations_for,
    lobby_of,
    sent_to,
    shown_until,
    store_invitation,
    tables_for,
)
from server.people.looks import as_now
from server.people.rights import knows, last_met, may_invite
from server.people.schedule import Standing
from server.push.messages import Wording, Words, clock_words, notice_words
from server.push.pusher import Pusher
from server.refusal import Refusal
from server.relay.relay import Relay
from server.relay.table import Table
from server.relay.table_lists import table_line
from server.site.catalogues import N_
from server.store.connection import Database
from server.store.database import Store


class People:
    def __init__(
        self, store: Store, limits: Limits, pusher: Pusher, relay: Callable[[], Relay]
    ) -> None:
        self._store, self._limits, self._pusher, self._relay = store, limits, pusher, relay

    # Who is who

    def public_id(self, db: Database, device: str) -> str:
        return public_ids.public_id(db, device)

    def is_person(self, db: Database, device: str, person: str) -> bool:
        return person in ids_on(db, device)

    def may_meet(self, db: Database, device: str, other_device: str) -> bool:
        return not any(
            chosen(db, known_account(db, first), BLOCKED).keys() & ids_on(db, second)
            for first, second in ((device, other_device), (other_device, device))
        )

    # Invitations

    def check_guests(self, db: Database, device: str, persons: list[str]) -> None:
        """Refuses strangers, and too many invitations. A guest's block is never given away."""
        account = known_account(db, device)
        guests = [account_known_as(db, person) for person in persons]
        if not all(knows(db, account, guest) for guest in guests):
            raise Refusal("not_met")
        if any(about(db, account, BLOCKED, guest) for guest in guests):
            raise Refusal("blocked_by_you")
        try:
            for guest in guests:
                self._limits.check("invite_one", f"{account} {guest}")
            self._limits.spend("invite", str(account), len(guests))
        except Refusal:
            raise Refusal("too_many_invitations") from None
        for guest in dict.fromkeys(guests):
            self._limits.spend("invite_one", f"{account} {guest}")

    def lobby_of_guests(
        self, db: Database, device: str, persons: list[str], club: str | None, is_slow: bool
    ) -> str | None:
        account = known_account(db, device)
        company = {account, *(account_known_as(db, person) for person in persons)}
        for line in tables_for(db, account, company):
            is_alike = (line["club"], line["slow"]) == (club, is_slow)
            if is_alike and line["phase"] == "lobby" and line["seat"] is None:
                return line["code"]
        return None

    def invite(
        self, db: Database, code: str, device: str, persons: list[str], is_slow: bool
    ) -> None:
        sender = public_ids.public_id(db, device)
        for person in persons:
            store_invitation(db, Sent(code, person, sender, "", time.time(), shown_until(is_slow)))

    def tell_guests(self, code: str, device: str, persons: list[str]) -> None:
        db = self._store.reader
        account, sender = known_account(db, device), public_ids.public_id(db, device)
        line = table_line(db, code, devices_of(db, account or ""))
        if line is None or line["seat"] is None:
            return
        until = shown_until(line["slow"])
        name = as_now(db, sender, line["players"][line["seat"]])["name"]
        body = N_("A seat is kept for you.")
        if line["slow"]:
            body = N_("A seat is kept for you, at a table that plays over days.")
        words = notice_words(N_("{name} invites you to play"), body, name=name)
        for person in persons:
            if may_invite(db, account, guest := account_known_as(db, person)):
                self._tell([guest or ""], "invitation", "#/t/" + code, words, until)

    def keep_seat(self, code: str, device: str, guest: Person) -> None:
        """Invites one more to a lobby at which a device's owner sits."""
        db, person = self._store.reader, guest["person"]
        line = lobby_of(db, device, code)
        there = [each.get("person", "") for each in line["players"] if each]
        there += [each["person"] for each in line["guests"]]
        if set(there) & set(public_ids.ids_of(db, account_known_as(db, person))):
            return  # a second tap, or the first answer was lost
        self.check_guests(db, device, [person])
        kept = standing.guest_at(guest, None)
        self._relay().change_table(code, lambda table, _: table.keep_seat(kept))
        self._store.write(lambda db: self.invite(db, code, device, [person], line["slow"]))
        self.tell_guests(code, device, [person])

    def decline(self, device: str, code: str) -> None:
        db = self._store.reader
        self._release([s for s in sent_to(db, known_account(db, device)) if s.table_code == code])

    def _release(self, invitations: list[Sent]) -> None:
        def release(person: str, table: Table, now: float) -> None:
            table.release_seat(person)

        for sent in invitations:
            self._relay().change_table(sent.table_code, partial(release, sent.person))

    def _release_the_void(self, *accounts: str | None) -> None:
        """Frees the seats that one of these accounts keeps for another in vain."""
        db = self._store.reader
        with suppress(Refusal):  # the seat stays kept, and its host can free it
            for account in accounts:
                codes = [each["code"] for each in invitations_for(db, account)]
                void = [each for each in sent_to(db, account) if each.table_code not in codes]
                self._release([s for s in void if account_known_as(db, s.sender) in accounts])

    def _tell(self, accounts: list[str], kind: str, url: str, words: Wording, until: float) -> None:
        devices = [each for account in accounts for each in devices_of(self._store.reader, account)]
        self._pusher.send(devices, kind=kind, url=url, words=words, until=until)

    # Removing and blocking

    def block(self, db: Database, device: str, other_device: str, name: str) -> None:
        """Blocks someone who is at the same table. It runs inside a write."""
        accounts = account_of(db, device), account_of(db, other_device)
        choose(db, device, {BLOCKED + public_ids.public_id(db, other_device): {"name": name}})
        gevent.spawn(self._after_the_commit, accounts)

    def _after_the_commit(self, accounts: tuple[str, str]) -> None:
        with suppress(Refusal):
            self._store.write(lambda db: None)
            self._release_the_void(*accounts)

    def shun(self, device: str, other: Person, is_block: bool) -> None:
        """Blocks someone, or removes them until the two next play."""

        def work(db: Database) -> tuple[str, str | None]:
            account, theirs = account_of(db, device), account_known_as(db, other["person"])
            if theirs in (None, account):
                raise Refusal("not_met")
            looks = {key: value for key, value in other.items() if key != "person"}
            value = looks if is_block else last_met(db, account, theirs) or ""
            choose(db, device, {(BLOCKED if is_block else REMOVED) + other["person"]: value})
            return account, theirs

        self._release_the_void(*self._store.write(work))

    def unblock(self, device: str, person: str) -> None:
        def work(db: Database) -> None:
            account, theirs = account_of(db, device), account_known_as(db, person)
            ids = chosen(db, account, BLOCKED).keys() & {person, *public_ids.ids_of(db, theirs)}
            if ids:
                choose(db, device, {BLOCKED + each: None for each in sorted(ids)})

        self._store.write(work)

    # Standing tables

    def save_standing(self, device: str, table_id: str, table: Standing) -> None:
        guests = [each["person"] for each in table.seats if each and each is not table.owner]
        if not guests:
            raise Refusal("no_guests")
        self.check_guests(self._store.reader, device, guests)
        to_tell = self._store.write(lambda db: standing.save_standing(db, device, table_id, table))
        words = notice_words(
            N_("{name} has set a weekly table"),
            N_("A seat is kept for you. See when it is."),
            name=table.owner["name"],
        )
        until = table.start_after(time.time())
        self._tell(to_tell, "standing_table", "#/standing/" + table_id, words, until)

    def end_standing(self, device: str, table_id: str) -> None:
        """Ends one's own standing table, or gives up one's seat at another's."""
        db = self._store.reader
        account = known_account(db, device)
        for table in standing.standing_tables_for(db, account):
            if table["id"] == table_id:
                changes = {STANDING + table_id: None} if table["is_mine"] else {LEFT + table_id: 1}
                self._store.write(partial(choose, device=device, changes=changes))
                self._release([s for s in sent_to(db, account) if s.standing == table_id])

    def open_standing_tables(self) -> None:
        """Opens the tables that are about to start, and reminds their players."""
        while standing.has_tables_due(self._store.reader):
            if opened := self._store.write(standing.open_one_due):
                sent, table, accounts = opened
                # Its own page has the link to the call.
                url = "#/standing/" + sent.standing if table.call else "#/t/" + sent.table_code
                words = partial(_reminder, table, sent.sent)
                self._tell(accounts, "reminder", url, words, sent.until)


def _reminder(table: Standing, start: float, zone: str) -> Words:
    return notice_words(
        N_("Dominoes at {time}"),
        N_("Your weekly table is open: {names}."),
        time=clock_words(start, zone or table.zone),
        names=[each["name"] for each in table.seats if each],
    )
