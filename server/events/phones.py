"""The phones that have signed in to an event, which its officials know only by tags.

A desk's log names a phone by a one-way hash of the device and that desk, so two desks cannot be
compared. A grant says whose a tag is, and the server's own copy of the event has the device.
"""

from engine.tournament.types import Event, Registers
from server.codes import digest
from server.store import grants
from server.store.connection import Database, one
from server.sync import logs

_TAG_LENGTH = 20


def _tag_of(db: Database, log: int, device: str) -> str:
    return digest(f"phone {logs.name_of(db, log)} {device}")[:_TAG_LENGTH]


def _give_tag(db: Database, log: int, device: str) -> str:
    tag = _tag_of(db, log, device)
    grants.give(db, "sign_in", tag, log=log, giver=device)
    return tag


def with_tags(db: Database, log: int, changes: Registers) -> Registers:
    """Changes to an event as its log may hold them, with a tag for each device."""
    return {
        key: _give_tag(db, log, str(value)) if value and key.startswith("phone/") else value
        for key, value in changes.items()
    }


def name_devices(db: Database, log: int, event: Event) -> None:
    """Swaps the tags that are known for their devices. Anything else stays as the log has it."""
    sql = "SELECT token, giver FROM grants WHERE log = ? AND kind = 'sign_in'"
    devices = dict(db.execute(sql, [log]).fetchall())
    for person in event["people"]:
        if "phone" in person:
            person["phone"] = devices.get(person["phone"], person["phone"])


def is_forgotten(db: Database, log: int, device: str) -> bool:
    """Whether a desk has brought back a device's tag, after a restore that lost its grant."""
    sql = "SELECT 1 FROM events WHERE log = ? AND instr(event, ?)"
    tag = _tag_of(db, log, device)
    return grants.look_up(db, "sign_in", tag) is None and one(db, sql, log, tag) is not None


def recognise(db: Database, log: int, device: str) -> None:
    """Gives a forgotten device its place back."""
    _give_tag(db, log, device)
    logs.review_log(db, log, None)
