"""What a table has to tell once its change is stored: events for sockets, and notices to push."""

from typing import Literal, NamedTuple

from engine.online.types import TableEvent
from engine.play.match import Match
from engine.play.types import Event
from engine.play.view import seat_events
from server.relay.roster import Call

NoticeKind = Call | Literal["deadline", "nudge", "held_up"]


class Announcement(NamedTuple):
    """An event as everybody may see it, and each seat that is told more, with its own version."""

    event: TableEvent
    private: list[tuple[int, Event]]

    def for_seat(self, seat: int | None) -> TableEvent:
        return next((event for whose, event in self.private if whose == seat), self.event)


class Notice(NamedTuple):
    """A notice to push to a player. `names` is whom it is about, or else the other players."""

    kind: NoticeKind
    device: str
    names: list[str]


def announcements_of(match: Match, events: list[Event]) -> list[Announcement]:
    """The events with each seat's own version. Call it at once: that depends on the match now."""
    by_seat = [seat_events(match, events, seat) for seat in range(match.rules.seat_count)]
    if all(own is events for own in by_seat):
        return [Announcement(event, []) for event in events]
    return [
        Announcement(event, [(seat, told) for seat, told in enumerate(own) if told != event])
        for event, *own in zip(events, *by_seat)
    ]
