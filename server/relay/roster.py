"""The people who have a place at a table: who sits where, who hosts, and who is here."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from engine.online.types import Doubles, Look
from engine.records.types import Player
from server.refusal import Refusal
from server.relay.guests import LONGEST_NAME, Guest

Call = Literal["your_move", "hand_over", "match_over", "rematch", "table_full", "covered", "paused"]
"""What a table may want of a player."""
MOST_WAITERS = 20
_MOST_SOCKETS = 8
_REMOVALS_KEPT = 100


class Connection(NamedTuple):
    """Where a socket is served, and the device that opened it."""

    process: str
    device: str


@dataclass(eq=False)
class Member:
    """Someone with a seat, or waiting for one. A mere spectator is not stored at all."""

    name: str
    seat: int | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    look: Look = field(default_factory=Look)
    own: Player | None = None  # at a quick table, who they really are, if they choose to show it
    sockets: dict[str, Connection] = field(default_factory=dict)
    away_since: float | None = None
    gone: bool = False  # away for so long that their seat may be given to another
    covered: bool = False  # a bot plays until they return
    stood_in: bool = False  # a bot plays this one turn
    missed: int = 0  # deadlines in a row
    missed_at: float = 0.0
    ran_out: bool = False  # their time did, and they have not acted since
    left: bool = False
    dismissed: bool = False  # off their list of tables
    ready: bool = False
    share: str = ""
    absent: bool = False  # never came to this match, so it stays out of their history
    substitute: bool = False  # took the seat after this match began
    unseen: bool = False  # has not been shown how the last hand ended
    knock_for_me: bool = False
    doubles: Doubles = "ask"
    alerted: Call | None = None  # what they last knew the table to want of them
    nudged: float = 0.0

    @property
    def is_played_by_bot(self) -> bool:
        return self.covered or self.stood_in

    def seen_by(self, reader: "Member | None") -> Player:
        """Who they are to a reader. Strangers know each other only if both have chosen to."""
        if self.own and reader and reader.own:
            return self.own
        return cast(Player, {"name": self.name, **self.look})

    def take_control(self) -> None:
        self.covered = self.stood_in = self.left = self.gone = False
        self.absent = self.dismissed = False
        self.missed = 0

    def connect(self, sid: str, connection: Connection) -> None:
        if sid not in self.sockets and len(self.sockets) >= _MOST_SOCKETS:
            del self.sockets[next(iter(self.sockets))]
        self.sockets[sid] = connection
        self.away_since, self.gone = None, False

    def drop_sockets(self, is_lost: Callable[[str, Connection], bool], now: float) -> None:
        for sid, connection in list(self.sockets.items()):
            if is_lost(sid, connection):
                del self.sockets[sid]
        if not self.sockets and self.away_since is None:
            self.away_since = now


@dataclass
class Roster:
    members: dict[str, Member] = field(default_factory=dict)
    """The members, by the device that took the place. Its linked devices share the place."""
    host: str | None = None
    """The id of the member who hosts."""
    removed: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    """The devices whose seats were given to others, which are told so when they come back."""
    guests: list[Guest] = field(default_factory=list)
    """Those for whom a seat in the lobby is kept, until they sit down."""

    def seated(self) -> dict[int, Member]:
        return {each.seat: each for each in self.members.values() if each.seat is not None}

    def waiters(self) -> list[Member]:
        return [member for member in self.members.values() if member.seat is None]

    def hosting(self) -> Member | None:
        return next((each for each in self.members.values() if each.id == self.host), None)

    def device_of(self, member: Member) -> str:
        return next(device for device, each in self.members.items() if each is member)

    def member_among(self, devices: Iterable[str]) -> Member | None:
        """The member that these devices stand for, preferring one with a seat, then the first."""
        found = [self.members[device] for device in devices if device in self.members]
        return min(found, key=lambda member: member.seat is None, default=None)

    def member_on(self, sid: str, device: str) -> Member | None:
        """The member that a socket belongs to, or else its device's own.

        Links are checked when a socket joins, and unlinking takes the socket from its member.
        """
        own = self.members.get(device)
        if own and sid in own.sockets:
            return own
        return next((each for each in self.members.values() if sid in each.sockets), own)

    def refuse_the_removed(self, devices: Iterable[str]) -> None:
        if any(device in self.removed for device in devices):
            raise Refusal("removed")

    def enrol(self, devices: list[str], name: str, other_names: Iterable[str] = ()) -> Member:
        """Finds or makes the member for these devices, under a name that nobody else has."""
        member = self.member_among(devices) or self.members.setdefault(devices[0], Member(name))
        self.replaced = [device for device in self.replaced if device not in devices]
        others = [each.name for each in self.members.values() if each is not member]
        member.name = distinct_name(name, [*others, *other_names])
        return member

    def let_go(self, member: Member) -> None:
        """Takes a member off the roster. Their open sockets go on as spectators."""
        del self.members[self.device_of(member)]
        if self.host == member.id:
            self.host = None
            self.hand_on_hosting(member)

    def replace(self, member: Member) -> None:
        self.replaced = [*self.replaced, self.device_of(member)][-_REMOVALS_KEPT:]
        self.let_go(member)

    def put_out(self, member: Member) -> None:
        devices = [self.device_of(member), *(each.device for each in member.sockets.values())]
        self.removed = list(dict.fromkeys(self.removed + devices))[-_REMOVALS_KEPT:]
        self.let_go(member)

    def hand_on_hosting(self, host: Member) -> None:
        others = [member for member in self.seated().values() if member is not host]
        if others:
            self.host = min(
                others, key=lambda other: (other.left, other.gone, not other.sockets)
            ).id

    def draw_seats(self, seat_count: int) -> None:
        drawn = secrets.SystemRandom().sample(range(seat_count), seat_count)
        for member in self.seated().values():
            member.seat = drawn.pop()
        self.guests = [guest._replace(seat=drawn.pop()) for guest in self.guests]

    def unlink(self, removed: str, remover: str, now: float) -> None:
        """Hands a removed device's place to the device that removed it, and parts their sockets."""
        own, heirs = self.members.get(removed), self.members.get(remover)
        if own and remover != removed and (heirs is None or heirs.seat is None):
            self.members[remover] = self.members.pop(removed)
        for device, member in self.members.items():
            _part_sockets(member, removed, device == removed, now)


def _part_sockets(member: Member, removed: str, is_its_own: bool, now: float) -> None:
    member.drop_sockets(lambda _, connection: (connection.device == removed) != is_its_own, now)


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it is taken: the second Ana at a table is Ana 2."""
    folded = {each.casefold() for each in taken}
    distinct, number = name, 1
    while distinct.casefold() in folded:
        number += 1
        distinct = f"{name[: LONGEST_NAME - 3].rstrip()} {number}"
    return distinct
