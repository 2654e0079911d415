"""A person's name, face and flag, as others are shown them."""

from contextlib import suppress

from engine.errors import RuleError
from engine.people.types import Person
from engine.profile.faces import is_face, is_flag
from engine.profile.registers import LOG_NAME as PROFILE
from server.access.public_ids import account_known_as
from server.codes import tidy_text
from server.relay.guests import LONGEST_NAME
from server.store.connection import Database
from server.sync import logs

_KEYS = ("name", "face", "flag")


def as_noted(person: str, looks: object) -> Person:
    """Someone as a match or a log has them. Whatever is misshapen is left out."""
    given = looks if isinstance(looks, dict) else {}
    found: Person = {"person": person, "name": ""}
    with suppress(RuleError):
        found["name"] = tidy_text(given.get("name"), "name", 2 * LONGEST_NAME)[:LONGEST_NAME]
    if is_face(given.get("face")):
        found["face"] = given["face"]
    if is_flag(given.get("flag")):
        found["flag"] = given["flag"]
    return found


def as_now(db: Database, person: str, noted: object) -> Person:
    """Someone as their own profile has them, or as they were noted if it has no name."""
    if log := logs.held_log(db, PROFILE, account_known_as(db, person)):
        profile = logs.read_log(db, log, _KEYS)
        found = as_noted(person, {key: profile.value(key) for key in _KEYS})
        if found["name"]:
            return found
    return as_noted(person, noted)
