"""What the desk's tabs have in common."""

from __future__ import annotations

from client.ui.markup import Markup, h

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from client.desk.live import Live
    from client.desk.screen import Desk
    from engine.types import Json


class Tab:
    def __init__(self, screen: Desk) -> None:
        self.screen = screen

    @property
    def desk(self) -> Json:
        return self.screen.desk

    @property
    def event(self) -> Json:
        return self.screen.desk["event"]

    @property
    def live(self) -> Live:
        return self.screen.live

    def content(self) -> list[Any]:
        raise NotImplementedError

    def changed(self, name: str, value: Any) -> None:
        pass

    async def change(self, change: Callable[[Json], Any]) -> None:
        await self.screen.change(lambda desk: change(desk["event"]))

    def score_fields(self, match: Json, score: list[Any]) -> list[Markup]:
        return [
            h(
                "label.versus.field",
                h("span", self.event["teams"][team]),
                h(
                    "input",
                    type="number",
                    inputmode="numeric",
                    min=0,
                    max=99999,
                    name=f"score{side}",
                    value=score[side],
                ),
            )
            for side, team in enumerate(match["teams"])
        ]

    def score_in(self, fields: Json) -> list[int] | None:
        typed = [fields["score0"], fields["score1"]]
        return [int(text) for text in typed] if all([text.isdigit() for text in typed]) else None
