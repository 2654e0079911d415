"""What each commit has changed, and whom that concerns.

Triggers on the writing connection note the changes, so no write can forget to, and one that is
undone notes nothing. A change is `KIND:ID`, with no space in it.
"""

import json
from collections import defaultdict
from collections.abc import Iterable

from server.store.connection import Database, column

_NOTED = {
    "INSERT ON main.changes WHEN NEW.account != ''": "'account:' || NEW.account",
    "UPDATE OF change ON main.logs": "'log:' || NEW.number",
    "INSERT ON main.log_edits WHEN NEW.key GLOB 'day/*'": "'day:' || NEW.log",
    "UPDATE OF changed, code ON main.events": "'event:' || OLD.code",
    "UPDATE OF change ON main.logs WHEN NEW.name GLOB 'squads:*' OR NEW.name GLOB 'league:*'": (
        """'event:' || coalesce((SELECT token FROM grants
        WHERE log = NEW.number AND kind = 'event_code' AND NOT ended), '')"""
    ),
    "DELETE ON main.events": "'event:' || OLD.code",
    "UPDATE OF version ON main.tables": "'table:' || NEW.code",
    "UPDATE OF open_for ON main.tables WHEN coalesce(OLD.open_for, NEW.open_for) NOT NULL": (
        "'lobby:' || coalesce(OLD.open_for, NEW.open_for)"
    ),
    "DELETE ON main.seats": "'seat:' || OLD.device",
    "INSERT ON main.invitations": "'person:' || NEW.person",
    "INSERT ON main.sittings": "'person:' || NEW.person",
    "INSERT ON main.standing_seats": "'person:' || NEW.person",
    "DELETE ON main.standing_seats": "'person:' || OLD.person",
    "UPDATE OF change ON main.logs WHEN NEW.name = 'people:mine'": "'choice:' || NEW.number",
}

_IDS = "(SELECT value FROM json_each(?1))"
_PHONES = "club_phones JOIN devices ON id > author AND id < author || 'g'"
_MEMBERS = f"SELECT id FROM {_PHONES} WHERE footing IN ('organiser', 'member') AND club IN"
_ON_ACCOUNTS = "SELECT id FROM devices WHERE account IN"
_KNOWN_AS = f"{_ON_ACCOUNTS} (SELECT account FROM people WHERE id IN ({{}}))"
_HOLDERS = f"{_ON_ACCOUNTS} (SELECT account FROM log_holders WHERE log IN {_IDS})"
_INVITED = _KNOWN_AS.format(f"SELECT person FROM invitations WHERE table_code IN {_IDS}")
_OF_PEOPLE = {"person": _KNOWN_AS.format("SELECT value FROM json_each(?)"), "choice": _HOLDERS}


def _with_linked(devices: str) -> str:
    return f"""WITH named(id) AS ({devices}) SELECT id FROM named
        UNION {_ON_ACCOUNTS} (SELECT account FROM devices WHERE id IN named)"""


CONCERNS = {
    "account": {"account": f"{_ON_ACCOUNTS} {_IDS}"},
    "logs": {"log": _HOLDERS},
    "people": {"table": _INVITED, **_OF_PEOPLE},
    "tables": {
        "table": _with_linked(f"SELECT device FROM seats WHERE table_code IN {_IDS} AND is_listed")
        + " UNION "
        + _INVITED,
        "seat": _with_linked("SELECT value FROM json_each(?)"),
        **_OF_PEOPLE,
    },
    "club_tables": {
        "table": _with_linked(f"{_MEMBERS} (SELECT club FROM tables WHERE code IN {_IDS})")
    },
    "boards": {
        "day": _with_linked(
            f"""{_MEMBERS} (SELECT club FROM log_holders JOIN devices USING (account)
            JOIN club_phones ON author = substr(id, 1, 16) WHERE log IN {_IDS})"""
        )
    },
}
"""For each subject that a device may follow, and each kind of change: the devices concerned."""


def note_changes(db: Database) -> None:
    """Has a connection note its changes from now on."""
    db.conn.execute("PRAGMA temp_store = MEMORY")
    db.conn.execute("CREATE TEMP TABLE noted (change TEXT)")
    for number, (when, change) in enumerate(_NOTED.items()):
        db.conn.execute(
            f"""CREATE TEMP TRIGGER note_{number} AFTER {when}
            BEGIN INSERT INTO noted VALUES ({change}); END"""
        )


def take_changes(db: Database) -> set[str]:
    """What the open transaction has changed. Call it last, and tell of them after the commit."""
    return set(column(db, "DELETE FROM noted RETURNING change"))


def by_kind(changes: Iterable[str]) -> defaultdict[str, list[str]]:
    found = defaultdict[str, list[str]](list)
    for change in changes:
        kind, _, which = change.partition(":")
        found[kind].append(which)
    return found


def devices_concerned(db: Database, subject: str, changed: dict[str, list[str]]) -> list[str]:
    return [
        device
        for kind, sql in CONCERNS[subject].items()
        if changed.get(kind)
        for device in column(db, sql, json.dumps(changed[kind]))
    ]


def seat_requests_at(db: Database, tables: list[str]) -> list[tuple[str, str, str]]:
    """For each of these tables that is an event's: its code, the event's, and its requests."""
    sql = f"""SELECT code, json_extract(state, '$.reservation.event') AS event,
        json_extract(state, '$.reservation.requests') FROM tables
        WHERE code IN {_IDS} AND event NOT NULL"""
    return db.conn.execute(sql, [json.dumps(tables)]).fetchall()
