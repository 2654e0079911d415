"""What events need of clubs, which lie above them. `create_app` hands it over."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from engine.edits.types import Edit
from engine.tournament.types import Event
from server.store.connection import Database


class Membership(Protocol):
    @property
    def members(self) -> list[str]: ...

    @property
    def footing(self) -> str: ...

    @property
    def is_present(self) -> bool: ...


class ClubHooks(NamedTuple):
    night_changed: Callable[[Database, int, Event, list[Edit]], object]
    """Is given a desk's log, its event and the edits after each change, and for each new holder."""
    is_known: Callable[[Database, str], bool]
    membership: Callable[[Database, str, str], Membership | None]
    """A device's place in a club."""
    member_name: Callable[[Database, str, str], str]
    """The name that a club now has for a device's owner, if they are in it."""

    def member_ids(self, db: Database, event: Event, device: str) -> list[str]:
        """The ids by which an event's club knows a device's owner, if they are in it now."""
        found = self.membership(db, event["club"]["id"], device) if "club" in event else None
        return found.members if found and found.is_present else []

    def is_organiser(self, db: Database, club: str, device: str) -> bool:
        found = self.membership(db, club, device)
        return found is not None and found.footing == "organiser"
