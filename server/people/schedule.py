"""Standing tables as their owners' logs have them, and an index of when each next starts."""

import re
import time
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from engine.edits.types import Edit
from engine.errors import RuleError
from engine.fields import mapping, required, sequence, string, whole, wrong
from engine.games import rules_for
from engine.people.types import Person
from engine.play.rules import Rules
from engine.types import Json
from server.people.choices import STANDING, in_log
from server.people.looks import as_noted
from server.push.messages import checked_zone
from server.refusal import Refusal
from server.store.connection import Database, Policy

MOST_STANDING = 10
"""For one owner."""
_LONGEST_LINK = 500


class Standing(NamedTuple):
    """A weekly table. Its time is on the clocks of its `zone`, through their changes."""

    rules: Rules
    seat: int
    """The owner's."""
    seats: list[Person | None]
    weekday: int
    time: str
    zone: str
    call: str

    @property
    def owner(self) -> Person:
        owner = self.seats[self.seat]
        assert owner
        return owner

    def stored(self) -> Json:
        return {**self._asdict(), "rules": self.rules.id, "options": self.rules.options}

    def start_after(self, moment: float) -> float:
        """The next start. A time that the clocks skip comes an hour on, and a repeated one once."""
        zone, (hour, minute) = ZoneInfo(self.zone), map(int, self.time.split(":"))
        today = datetime.fromtimestamp(moment, zone)
        start = today.replace(hour=hour, minute=minute, second=0, microsecond=0, fold=0)
        start += timedelta((self.weekday - today.weekday()) % 7)
        return (start if start.timestamp() > moment else start + timedelta(7)).timestamp()


def checked_standing(given: object) -> Standing:
    """Reads a standing table that came from outside. Raises RuleError or Refusal."""
    value = mapping(given, "a standing table")
    rules = rules_for(required(value, "rules"), value.get("options"))
    seat = whole(required(value, "seat"), "seat", 0, rules.seat_count - 1)
    seats = [
        None if each is None and at != seat else checked_person(each)
        for at, each in enumerate(sequence(required(value, "seats"), "seats", rules.seat_count))
    ]
    clock = string(required(value, "time"), "time", 5)
    if not re.fullmatch(r"([01][0-9]|2[0-3]):[0-5][0-9]", clock):
        raise wrong("time", '"16:00"', clock)
    weekday = whole(required(value, "weekday"), "weekday", 0, 6)
    zone, call = checked_zone(required(value, "zone")), _checked_call(value.get("call", ""))
    return Standing(rules, seat, seats, weekday, clock, zone, call)


def checked_person(given: object) -> Person:
    value = mapping(given, "a person")
    return as_noted(checked_id(required(value, "person")), value)


def checked_id(given: object) -> str:
    if not isinstance(given, str) or not re.fullmatch(r"[0-9a-f]{8,32}", given):
        raise wrong("id", "8-32 × 0-9, a-f", given)
    return given


def _checked_call(given: object) -> str:
    """A link that reads as where it leads: https, plain letters, and no name before its host."""
    link = string(given, "call", 4 * _LONGEST_LINK).strip()
    is_plain = re.fullmatch(r"https://[a-z0-9.:-]+([/?#][!-\[\]-~]*)?", link, re.I | re.A)
    if link and not (is_plain and len(link) <= _LONGEST_LINK and urlsplit(link).hostname):
        raise Refusal("bad_call_link")
    return link


def standing_in(db: Database, log: int | None) -> dict[str, Standing]:
    """A log's standing tables, by id. Misshapen ones are passed over."""
    found = {}
    # Linking can bring two accounts' tables together.
    for table_id, value in list(in_log(db, log, STANDING).items())[: 5 * MOST_STANDING]:
        try:
            found[checked_id(table_id)] = checked_standing(value)
        except (RuleError, Refusal):
            continue
    return found


class PeoplePolicy(Policy):
    """Keeps the index of standing tables in step with the `people` logs."""

    access_keys = ("blocked/",)

    def added(self, db: Database, log: int, edits: list[Edit]) -> None:
        if edits and not any(edit["key"].startswith(STANDING) for edit in edits):
            return
        self.abandoned(db, log)
        for table_id, table in standing_in(db, log).items():
            sql = "INSERT INTO standing_tables VALUES (?, ?, ?)"
            db.execute(sql, [log, table_id, table.start_after(time.time())])
            seats = [(log, table_id, each["person"]) for each in table.seats if each]
            db.conn.executemany("INSERT OR IGNORE INTO standing_seats VALUES (?, ?, ?)", seats)

    def united(self, db: Database, old: int, new: int) -> None:
        self.abandoned(db, old)

    def abandoned(self, db: Database, log: int) -> bool:
        for name in ("standing_tables", "standing_seats"):
            db.execute(f"DELETE FROM {name} WHERE log = ?", [log])
        return True
