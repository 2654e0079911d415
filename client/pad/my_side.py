"""Which side of a pad is mine, so that History and Statistics can say whether I won."""

from __future__ import annotations

from client.pad.labels import player_name
from client.pad.storage import take_seat
from client.platform.language import t
from client.platform.settings import setting
from client.platform.storage.database import StorageError
from client.platform.storage.logs import OpenLog
from client.ui.controls import dialog
from client.ui.markup import Markup, h
from client.ui.screen import Part
from engine.pad.my_seat import NO_SEAT, seat_after_naming, seat_named
from engine.sync.pads import MY_SEATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.pad.storage import Pad


class MySide(Part):
    def __init__(self, pad: Pad, draw: Callable[[], None]) -> None:
        self._pad, self._draw = pad, draw
        self.seat = NO_SEAT

    async def find(self) -> None:
        """Reads my seat. At a pad where I have never had one, I take one that has my name."""
        log, players = OpenLog(MY_SEATS, None, [self._pad.id]), self._pad.sheet().players
        try:
            await log.refresh()
        except StorageError:
            return
        noted = log.value(self._pad.id)
        if noted is None:
            await self._sit(seat_named(players, setting("name")))
        elif isinstance(noted, int) and 0 <= noted < len(players):
            self.seat = noted

    async def follow_names(self, before: list[str]) -> None:
        sheet = self._pad.sheet()
        if sheet.players != before:
            name = setting("name")
            await self._sit(seat_after_naming(sheet.rules, before, sheet.players, self.seat, name))

    async def _sit(self, seat: int) -> None:
        if seat != self.seat:
            self.seat = seat
            await take_seat(self._pad.id, seat)

    def button(self, kind: str = "") -> Markup:
        words = t("Which side is mine?")
        if self.seat != NO_SEAT:
            side = self._pad.sheet().rules.sides[self.seat]
            words = t("My side: {side}", side=self._pad.names()[side])
        return h("button" + kind, words, do="ask_my_side")

    def do_ask_my_side(self, _: str) -> None:
        sheet, options = self._pad.sheet(), []
        for side, name in enumerate(self._pad.names()):
            seats = sheet.rules.seats_of(side)
            if len(seats) > 1 and any([sheet.players[seat] for seat in seats]):
                options += [(seat, player_name(sheet.players, seat)) for seat in seats]
            else:
                options.append((seats[0], name))
        dialog(
            t("Which side is mine?"),
            h("p", t("The match then counts in your record. Nobody else sees your answer.")),
            h("div.row", [h("button", name, do="my_side", arg=seat) for seat, name in options]),
            h("button", t("I only kept the score"), do="my_side", arg=NO_SEAT),
        )

    async def do_my_side(self, seat: str) -> None:
        self.seat = int(seat)
        await take_seat(self._pad.id, self.seat)
        self._draw()
