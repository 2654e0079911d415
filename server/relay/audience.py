"""The sockets of this process that are at one table, players' and spectators' alike."""

from engine.online.types import State
from server.access.accounts import linked_devices
from server.relay.announcements import Announcement
from server.relay.frames import Framer, whole_frame, you_at
from server.relay.roster import Connection
from server.relay.table import Table
from server.relay.venue import Venue
from server.relay.visitor import Visitor

MOST_SPECTATORS = 100
"""The most who are sent frames. Others are let in only while there is a seat to take."""


class Audience:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._visitors: dict[str, Visitor] = {}

    def __len__(self) -> int:
        return len(self._visitors)

    def add(self, visitor: Visitor) -> None:
        self._visitors[visitor.sid] = visitor

    def discard(self, visitor: Visitor) -> None:
        self._visitors.pop(visitor.sid, None)

    def has_room(self, table: Table, newcomer: Visitor) -> bool:
        others = [each for each in self._visitors.values() if each is not newcomer]
        return sum(each.member_at(table) is None for each in others) < MOST_SPECTATORS

    def take_attendance(self, table: Table, now: float) -> None:
        """Brings the table's idea of who is connected into line with the sockets that exist."""
        for each in table.roster.members.values():
            each.drop_sockets(self._is_lost, now)
        absent = {device for device, each in table.roster.members.items() if not each.sockets}
        for visitor in self._visitors.values() if absent else ():
            if not absent.isdisjoint(visitor.linked):  # it may since have been removed
                visitor.linked = linked_devices(self._venue.store.reader, visitor.device)
            member = visitor.member_at(table) or table.roster.member_among(visitor.devices)
            if member and not member.sockets:
                member.connect(visitor.sid, visitor.connection)

    def _is_lost(self, sid: str, connection: Connection) -> bool:
        if connection.process == self._venue.process:
            return sid not in self._visitors or self._visitors[sid].is_screen
        return not self._venue.is_running(connection.process)

    def tell(self, table: Table, announcements: list[Announcement], now: float) -> None:
        framer, spectators = Framer(table, now, announcements), 0
        texts: dict[str, str] = {}
        for visitor in list(self._visitors.values()):
            member = visitor.member_at(table)
            spectators += member is None
            if member or spectators <= MOST_SPECTATORS:
                you = you_at(table, member, visitor)
                reader = member.id if member else str(you)
                if reader not in texts:
                    texts[reader] = framer.text(member, you)
                self._venue.send(visitor.sid, texts[reader])
            if table.club and visitor.device in table.roster.removed:  # that frame was their last
                self.discard(visitor)
                visitor.code = None


def whole_state(table: Table, visitor: Visitor, now: float) -> State:
    member = visitor.member_at(table)
    return whole_frame(table, member, you_at(table, member, visitor), now)
