"""One open socket, and what is known of the app behind it."""

from dataclasses import dataclass, field

from engine.fields import required, sequence, whole
from engine.games import GAMES, rules_for
from engine.games.base import Rules
from engine.records.release import RELEASE
from engine.types import Json
from server.codes import device_of
from server.relay.roster import Connection, Member
from server.relay.table import Table
from server.relay.watchdog import Watchdog


@dataclass
class Visitor:
    sid: str
    connection: Connection
    address: str
    games: list[str]
    release: int
    watchdog: Watchdog
    code: str | None = None
    """The table that it is at."""
    linked: list[str] = field(default_factory=list)
    is_screen: bool = False
    """A big screen is a spectator, even on a player's own device."""
    is_open: bool = True

    @property
    def device(self) -> str:
        return self.connection.device

    @property
    def devices(self) -> list[str]:
        return [] if self.is_screen else [self.device, *self.linked]

    def member_at(self, table: Table) -> Member | None:
        return None if self.is_screen else table.roster.member_on(self.sid, self.device)

    def can_play(self, rules: Rules) -> bool:
        return rules.id in self.games and rules.release <= self.release


def admit(sid: str, process: str, address: str, watchdog: Watchdog, auth: Json) -> Visitor:
    """The first app names no release, and is known by naming no game that came after it."""
    whole(required(auth, "protocol"), "protocol", 1, 1000)
    named = sequence(auth.get("games", list(GAMES)), "games")
    games = [game for game in GAMES if game in named]
    implied = max((rules_for(game).release for game in games), default=RELEASE)
    release = whole(auth.get("release", implied), "release", 1, 1000)
    connection = Connection(process, device_of(auth.get("secret")))
    return Visitor(sid, connection, address, games, release, watchdog)
