"""Online tables that count for a club."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import gevent

from engine.clubs.rivalry import counted_match
from engine.online.types import Counted
from engine.records.types import Head
from server.access.accounts import devices_of, linked_devices
from server.clubs import club_index
from server.clubs.club_index import club_log, read_roster
from server.clubs.seals import seal
from server.push.messages import notice_words
from server.push.pusher import Pusher
from server.refusal import Refusal
from server.relay.club_tables import ClubResult, follow_removals
from server.relay.relay import Relay
from server.site.catalogues import N_
from server.store.connection import Database, column
from server.store.database import Store
from server.sync import logs

MOST_BOT_MOVES = 3
"""For one seat. A dropped signal should not void a match, but a bot must not have played it."""


class ClubTables:
    """What the relay asks of clubs, and what a removal does at their tables."""

    def __init__(self, store: Store, pusher: Pusher, relay: Callable[[], Relay]) -> None:
        self._store, self._pusher, self._relay = store, pusher, relay

    def is_removed(self, db: Database, club: str, device: str) -> bool:
        found = club_index.membership(db, club, device)
        return found is not None and found.footing == "removed"

    def removals_changed(self, club: str, devices: set[str]) -> None:
        """Puts removed members out of the club's tables, once the removal has been committed."""
        gevent.spawn(self._follow_removals, club, devices)

    def _follow_removals(self, club: str, devices: set[str]) -> None:
        with suppress(Refusal):  # the database cannot be written, which has been logged
            sql = "SELECT code FROM tables WHERE club = ?"
            codes = self._store.write(lambda db: column(db, sql, club))
            out = {each for each in devices if self.is_removed(self._store.reader, club, each)}
            for code in codes:
                self._relay().change_table(code, partial(follow_removals, out, devices - out))

    def is_member(self, db: Database, club: str, device: str) -> bool:
        found = club_index.membership(db, club, device)
        return bool(found and found.is_present)

    def table_opened(self, club: str, code: str, device: str, is_slow: bool) -> None:
        db = self._store.reader
        log, host = club_log(db, club), club_index.membership(db, club, device)
        title = str(logs.read_log(db, log, ["club/name"]).value("club/name", "Knock"))
        name = read_roster(db, log).name(host.person) if host else ""
        own = linked_devices(db, device)
        holding = [devices_of(db, account) for account in logs.holders(db, log)]
        others = [devices[0] for devices in holding if devices and devices[0] not in own]
        body = N_("{name} has opened a table. Take a seat!")
        if is_slow:
            body = N_("{name} has opened a slow table. Take a seat!")
        self._pusher.send(
            [other for other in others if self.is_member(db, club, other)],
            kind="club_table",
            url="#/t/" + code,
            words=notice_words("{club}", body, club=title, name=name),
        )

    def verdict(self, db: Database, result: ClubResult) -> Counted:
        """A match counts for its club if a different member held each seat throughout."""
        if len(set(_members_at(db, result))) < len(result["devices"]):
            return "outsider"
        if result["substituted"]:
            return "substitute"
        return "cover" if max(result["bot_moves"]) > MOST_BOT_MOVES else "yes"

    def record_result(self, db: Database, result: ClubResult) -> None:
        if self.verdict(db, result) != "yes":
            return
        club, seated = result["club"], _members_at(db, result)
        date = datetime.fromtimestamp(result["ended"], UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        head: Head = {"rules": result["rules"], "options": result["options"]}
        key, match = (
            "online/" + result["match"],
            counted_match(head, result["summary"], seated, date),
        )
        match["seal"] = seal(db, club, key, match)
        logs.append(db, club_log(db, club), {key: match})


def _members_at(db: Database, result: ClubResult) -> list[str]:
    club = result["club"]
    found = [device and club_index.membership(db, club, device) for device in result["devices"]]
    return [each.person for each in found if each and each.is_present]
