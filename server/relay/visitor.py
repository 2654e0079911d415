"""One open socket, and what is known of the app behind it."""

from dataclasses import dataclass, field
from typing import cast

from engine.fields import sequence
from engine.games import GAMES
from engine.online.types import Look
from engine.records.types import Player
from engine.types import Json
from server import gate
from server.codes import device_of
from server.relay.guests import look_in, name_in
from server.relay.roster import Connection, Member
from server.relay.table import Table
from server.relay.watchdog import Watchdog


@dataclass
class Visitor:
    sid: str
    connection: Connection
    address: str
    games: list[str]
    is_served: bool
    watchdog: Watchdog
    code: str | None = None
    """The table that it is at."""
    linked: list[str] = field(default_factory=list)
    is_screen: bool = False
    """A big screen is a spectator, even on a player's own device."""
    is_open: bool = True
    person: str = ""
    """Its public id."""
    invited_as: str | None = None
    """The id under which its table keeps it a seat, which may date from before a link."""

    @property
    def device(self) -> str:
        return self.connection.device

    @property
    def devices(self) -> list[str]:
        return [] if self.is_screen else [self.device, *self.linked]

    def look(self, message: Json) -> Look:
        return {**look_in(message), "person": self.person}

    def player(self, message: Json) -> Player:
        return cast(Player, {"name": name_in(message), **self.look(message)})

    def member_at(self, table: Table) -> Member | None:
        return None if self.is_screen else table.roster.member_on(self.sid, self.device)


def admit(sid: str, process: str, address: str, watchdog: Watchdog, auth: Json) -> Visitor:
    """Reads a new socket's `auth`. Raises Refusal or RuleError."""
    is_served, named = (
        gate.is_socket_served(auth),
        sequence(auth.get("games", list(GAMES)), "games"),
    )
    games = [game for game in GAMES if game in named]
    connection = Connection(process, device_of(auth.get("secret")))
    return Visitor(sid, connection, address, games, is_served, watchdog)
