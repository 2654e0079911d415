"""Online tables that count for a club."""

from datetime import UTC, datetime

from engine.clubs.rivalry import counted_match
from engine.records.types import Head
from server.access.accounts import devices_of, linked_devices
from server.clubs import club_index
from server.clubs.policy import club_log, read_roster, seal
from server.push.pusher import Pusher
from server.relay.club_tables import ClubResult
from server.store.connection import Database
from server.store.database import Store
from server.sync import logs

MOST_BOT_MOVES = 3
"""For one seat. A dropped signal should not void a match, but a bot must not have played it."""


class ClubTables:
    """What the relay asks of clubs."""

    def __init__(self, store: Store, pusher: Pusher) -> None:
        self._store, self._pusher = store, pusher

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
        english, spanish = (
            ("a slow table", "una mesa lenta") if is_slow else ("a table", "una mesa")
        )
        self._pusher.send(
            [other for other in others if self.is_member(db, club, other)],
            kind="club_table",
            url="#/t/" + code,
            words={
                "en": (title, f"{name} has opened {english}. Take a seat!"),
                "es": (title, f"{name} abrió {spanish}. ¡Toma asiento!"),
            },
        )

    def record_result(self, db: Database, result: ClubResult) -> None:
        """It counts if each seat was one member's throughout, and a different member's."""
        club = result["club"]
        found = [device and club_index.membership(db, club, device) for device in result["devices"]]
        seated = [each.person for each in found if each and each.is_present]
        if len(set(seated)) < len(found) or result["substituted"]:
            return
        if max(result["bot_moves"]) > MOST_BOT_MOVES or result["summary"]["winner"] is None:
            return
        date = datetime.fromtimestamp(result["ended"], UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        head: Head = {"rules": result["rules"], "options": result["options"]}
        key, match = (
            "online/" + result["match"],
            counted_match(head, result["summary"], seated, date),
        )
        match["seal"] = seal(db, club, key, match)
        logs.append(db, club_log(db, club), {key: match})
