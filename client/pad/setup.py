"""Starting a score pad."""

from __future__ import annotations

from client.games.house_rules import RulesChooser
from client.pad.home_cards import home_cards
from client.pad.storage import start_pad
from client.platform.language import t
from client.platform.page import spawn
from client.platform.storage.database import StorageError
from client.ui.markup import h
from client.ui.router import go_instead
from client.ui.screen import Screen
from engine.pad.my_seat import NO_SEAT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Fields, HomeCard


class PadSetup(Screen):
    def open(self) -> None:
        self._chooser = RulesChooser(self.draw)
        self.parts = [self._chooser]
        self._open_pads: list[HomeCard] = []
        self._is_starting = False
        self.draw()
        spawn(self._find_open_pad())

    async def _find_open_pad(self) -> None:
        try:
            self._open_pads = await home_cards()
        except StorageError:
            return
        self.draw()

    def draw(self) -> None:
        carry_on = [
            h("button.carry-on", h("b", t("Carry on")), h("span", pad["detail"]), go=pad["go"])
            for pad in self._open_pads
        ]
        start = h("div.dock", h("button.primary", t("Start")))
        self.show_page(
            t("Score pad"), carry_on, h("form", self._chooser.fields(), start, do="start")
        )

    async def do_start(self, _: Fields) -> None:
        if not self._is_starting:
            self._is_starting = True
            rules = self._chooser.rules
            seat = 0 if rules.side_count == 2 else NO_SEAT  # whoever starts a pad is one of Us
            go_instead("pad/" + await start_pad(rules, {}, seat))
