"""A match's finished hands, as a source that can be wound to any move."""

from __future__ import annotations

from client.platform.language import t
from client.table.source import Source
from engine.play.actions import action_of
from engine.play.match import step
from engine.play.view import seat_events, seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.play.match import Match
    from engine.play.types import Event
    from engine.records.types import Head


class Playback(Source):
    def __init__(
        self, head: Head, hands: list[list[Match]], reference: str, turned: Callable[[], None]
    ) -> None:
        """Starts a playback. `turned` is told when another hand comes up."""
        Source.__init__(self)
        self.head, self.hands, self._reference, self._turned = head, hands, reference, turned
        self.hand = self.place = 0
        self.face_up = head.get("viewpoint") is None

    def start(self) -> None:
        self.seek(self.place)

    def last(self) -> int:
        return len(self.hands[self.hand]) - 1

    def seek(self, place: int, hide_sheet: bool = False) -> None:
        before, self.place = self.place, max(0, min(place, self.last()))
        states, seat = self.hands[self.hand], self.head.get("viewpoint")
        match = states[self.place]
        view = seat_view(match, seat)
        events: list[Event] = []
        if not view["moves"]:
            view["awaited"] = []
        elif self.place == before + 1:
            events = step(states[before], action_of(view["moves"][-1]))[1]
        seats = range(match.rules.seat_count) if self.face_up else ()
        following = self.hands[self.hand + 1 : self.hand + 2]
        self.listener(
            {
                "view": view,
                "events": seat_events(match, events, seat),
                "players": self.head["players"],
                "face_up": [seat_view(match, each)["tiles"] for each in seats],
                "is_replay": True,
                "is_last": not following or following[0][0].hand is None,
                "hide_sheet": hide_sheet,
                "label": t("Practice") if self.head.get("practice") else "",
                "match_id": self._reference,
                "hand": self.hand + 1,
            }
        )

    def act(self, action: str) -> None:
        """Ignores the action, since a replay cannot be changed."""

    def next_hand(self) -> None:
        if self.hand + 1 < len(self.hands):
            self.hand, self.place = self.hand + 1, 0
            self._turned()
            self.seek(0)
