"""Quick match: gathering strangers who want the same game, and keeping apart those who blocked."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from engine.fields import one_of, required, string
from engine.games import rules_for
from engine.online.types import Ack, QuickLobby
from engine.records.types import Player
from engine.types import Json
from server.access.accounts import linked_devices
from server.refusal import Refusal
from server.relay.admission import Admission
from server.relay.keepers import Keepers
from server.relay.roster import Member
from server.relay.table import Table
from server.relay.table_rows import create_table
from server.relay.terms import QUICK_TERMS
from server.relay.venue import Venue
from server.relay.visitor import Visitor
from server.store import tables


class QuickMatch:
    def __init__(self, venue: Venue, keepers: Keepers, admission: Admission) -> None:
        self._keepers, self._admission = keepers, admission
        self._store, self._people = venue.store, venue.people

    def sit_down(self, visitor: Visitor, message: Json) -> Ack:
        game = rules_for(required(message, "rules")).id
        is_shown = one_of(message.get("show_name", False), "show_name", (False, True))
        player = visitor.player(message) if is_shown or "name" in message else None
        return self._seat(visitor, game, player if is_shown else None)

    def regroup(self, visitor: Visitor, message: Json) -> Ack:
        """Moves a player to an older lobby, which was out of signal until now."""
        code = visitor.code
        game = code and self._keepers.change(code, lambda table, _: table.open_for())
        if not code or not game or next(self._lobbies(game, visitor.device), [code])[0] == code:
            return {}

        def stand_up(table: Table, now: float) -> Member | None:
            member = visitor.member_at(table)
            if member is None or not table.open_for():
                return None
            table.leave(member)
            return member

        member = self._keepers.change(code, stand_up)
        return self._seat(visitor, game, member.own) if member else {}

    def block(self, visitor: Visitor, message: Json) -> Ack:
        """Blocks a stranger by their id at this table, and leaves it, so no rematch follows."""
        wanted, code = string(required(message, "id"), "id", 64), visitor.code
        if code is None:
            raise Refusal("not_joined")

        def find(table: Table, now: float) -> tuple[str, str] | None:
            me = visitor.member_at(table)
            for device, other in table.roster.members.items():
                if table.terms.quick and me and other is not me and other.id == wanted:
                    return device, other.seen_by(me)["name"]
            return None

        def leave(table: Table, now: float) -> None:
            if member := visitor.member_at(table):
                table.leave(member)

        found = self._keepers.change(code, find)
        if found is None:
            raise Refusal("not_now")
        self._store.write(lambda db: self._people.block(db, visitor.device, *found))
        self._keepers.change(code, leave)
        return {}

    def lobbies(self, device: str) -> list[QuickLobby]:
        """For each game, the strangers with whom this device would be seated."""
        return [
            {"rules": game, "names": names}
            for game in tables.games_awaited(self._store.reader)
            if (names := next(self._lobbies(game, device), ("", []))[1])
        ]

    def _lobbies(self, game: str, device: str) -> Iterator[tuple[str, list[str]]]:
        """The lobbies that a device may join, oldest first, each with the others who are there.

        Each is checked, since a crash may have left it empty.
        """
        own = [device, *linked_devices(self._store.reader, device)]

        def company(table: Table, now: float) -> list[str] | None:
            if not (table.open_for() and self._admission.may_sit(table, device, own)):
                return None
            members = table.roster.members.items()
            return [each.name for other, each in members if each.sockets and other not in own]

        for code in tables.open_tables(self._store.reader, game):
            if (names := self._keepers.change(code, company)) is not None:
                yield code, names

    def _seat(self, visitor: Visitor, game: str, own: Player | None) -> Ack:
        def sit(table: Table, now: float) -> Member:
            is_newcomer = table.roster.member_among(visitor.devices) is None
            if is_newcomer and table.roster.members and not table.open_for():
                raise Refusal("table_full")
            if not self._admission.may_sit(table, visitor.device, visitor.devices):
                raise Refusal("may_not_sit")
            member = table.sit(visitor.devices, "", {}, None, now)
            member.own = own and {**own, "person": visitor.person}
            return member

        for code, _ in self._lobbies(game, visitor.device):
            with suppress(Refusal):
                return self._admission.enter(visitor, code, sit=sit)
        rules = rules_for(game, rules_for(game).shortened())
        self._admission.check_may_open(visitor, rules)
        code = self._store.write(partial(create_table, rules=rules, terms=QUICK_TERMS))
        return self._admission.enter(visitor, code, sit=sit)
