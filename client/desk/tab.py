"""What the desk's tabs have in common."""

from __future__ import annotations

from client.platform.language import t
from client.platform.page import toast
from client.ui.markup import Markup, h
from client.ui.screen import Part, icon
from engine.tournament.event import winner_in
from engine.tournament.teams import team_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from client.desk.types import Host
    from client.ui.types import Content, Fields
    from engine.tournament.types import Event, EventMatch


class Tab(Part):
    """A part of the desk's screen. The desk also finds the controls of its own `parts`."""

    def __init__(self, screen: Host) -> None:
        self.screen = screen
        self.parts: list[Part] = []

    @property
    def event(self) -> Event:
        return self.screen.desk.event

    def content(self) -> Content:
        return None

    async def change(self, change: Callable[[Event], object]) -> bool:
        """Changes the event, and returns whether that was allowed."""
        return await self.screen.change(change)

    def say_where(self, names: list[str]) -> None:
        """Tells the desk in which team each of these latecomers plays."""
        event, lines = self.event, []
        for name in names[:3] if event["teams"] else ():
            if (team := team_of(event, name)) is not None:
                lines.append(t("{name} plays in {team}.", name=name, team=event["teams"][team]))
            elif name in event["players"]:
                lines.append(t("{name} waits as a reserve.", name=name))
        if lines:
            toast(" ".join(lines))

    def score_so_far(self, match: EventMatch) -> list[int] | None:
        """A match's score, as its table last told the server."""
        shown = self.screen.feed.event
        for each in shown["rounds"][-1] if shown and shown["rounds"] else ():
            if each["teams"] == match["teams"] and each.get("started") == match.get("started"):
                return each.get("so_far")
        return None

    def score_fields(self, match: EventMatch, score: Sequence[int | str]) -> list[Markup]:
        winner = winner_in(self.event, match)
        limits = {"type": "number", "inputmode": "numeric", "min": 0, "max": 99999}
        return [
            h(
                "label.versus.field",
                h("span", self.event["teams"][team]),
                h("span.cup", team == winner and [icon("cup"), h("span.unseen", t("Winners"))]),
                h("input", name=f"score{side}", value=score[side], **limits),
            )
            for side, team in enumerate(match["teams"])
        ]

    def score_in(self, fields: Fields) -> list[int] | None:
        typed = [fields["score0"], fields["score1"]]
        return [int(text) for text in typed] if all([text.isdigit() for text in typed]) else None
