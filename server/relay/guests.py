"""The people for whom a table keeps seats, and what the relay asks about who knows whom."""

from typing import NamedTuple, Protocol

from engine.fields import mapping, one_of, required, sequence, string
from engine.online.types import Kept, Look
from engine.profile.faces import checked_face, checked_flag
from engine.types import Json
from server.codes import tidy_text
from server.store.connection import Database

LONGEST_NAME = 40


class Guest(NamedTuple):
    """Someone who is invited. With no `seat`, they are kept the first that is free."""

    person: str
    name: str
    face: str | None = None
    flag: str | None = None
    seat: int | None = None

    def shown(self) -> Kept:
        assert self.seat is not None
        kept: Kept = {"person": self.person, "name": self.name, "seat": self.seat}
        return {**kept, **look_in(self._asdict())}


class PeopleHooks(Protocol):
    def public_id(self, db: Database, device: str) -> str: ...

    def is_person(self, db: Database, device: str, person: str) -> bool: ...

    def may_meet(self, db: Database, device: str, other_device: str) -> bool: ...

    def block(self, db: Database, device: str, other_device: str, name: str) -> None:
        """Called inside a write."""

    def check_guests(self, db: Database, device: str, persons: list[str]) -> None:
        """Raises Refusal unless the device may invite them all."""

    def lobby_of_guests(
        self, db: Database, device: str, persons: list[str], club: str | None, is_slow: bool
    ) -> str | None:
        """A lobby that one of the guests has opened for the same company, with a seat kept."""

    def invite(
        self, db: Database, code: str, device: str, persons: list[str], is_slow: bool
    ) -> None:
        """Stores invitations. Called inside a write."""

    def tell_guests(self, code: str, device: str, persons: list[str]) -> None:
        """Tells the guests of a new table. Called after the commit, in its own greenlet."""

    def open_standing_tables(self) -> None: ...


def name_in(message: Json) -> str:
    return tidy_text(required(message, "name"), "name", LONGEST_NAME)


def look_in(message: Json) -> Look:
    """The face and the flag that a message has, if any. Raises RuleError."""
    look: Look = {}
    if message.get("face") is not None:
        look["face"] = checked_face(message["face"])
    if message.get("flag") is not None:
        look["flag"] = checked_flag(message["flag"])
    return look


def guests_in(message: Json, seats: range) -> list[Guest]:
    guests = []
    for each in sequence(message.get("guests", []), "guests"):
        given = mapping(each, "a guest")
        person, look = string(required(given, "person"), "person", 64), look_in(given)
        seat = one_of(given.get("seat"), "seat", (None, *seats))
        guests.append(Guest(person, name_in(given), look.get("face"), look.get("flag"), seat))
    return guests
