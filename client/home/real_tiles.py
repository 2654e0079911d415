"""Real tiles: the score pad and nights, for a game on a real table."""

from __future__ import annotations

from browser import window

from client.platform.language import t
from client.platform.page import load_gently, spawn
from client.platform.storage.database import StorageError
from client.ui.cards import home_card, most_pressing_first, way_to
from client.ui.markup import h
from client.ui.pieces import tile_picture
from client.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard


class RealTiles(Screen):
    def open(self) -> None:
        self._draw([])
        self.listen(window, "knock-arrived", lambda _: spawn(self._gather()))
        spawn(self._gather())

    async def _gather(self) -> None:
        await load_gently("client.pad.home_cards")
        await load_gently("client.squads.cards")
        from client.clubs.home_cards import home_cards as clubs
        from client.desk.home_cards import home_cards as nights
        from client.pad.home_cards import home_cards as pads
        from client.squads.cards import current_cards

        try:
            of_clubs = await clubs()
            tonight = [card for card in of_clubs if card["kind"] == "event"]
            others = await pads() + await nights() + await current_cards()
            self._draw(most_pressing_first(others + tonight))
        except StorageError:  # their own screens say so
            pass

    def _draw(self, waiting: list[HomeCard]) -> None:
        tiles = [tile_picture("2-5"), tile_picture("5-5", ".upright"), tile_picture("5-0")]
        self.show_place(
            t("Real tiles"),
            h(
                "section.hero.on-felt",
                h("div.first-line", tiles, aria_hidden="true"),
                h("h2", t("You slam, Knock counts")),
                h("p", t("Keep the score of a game on a real table. It needs no signal.")),
                h("button.primary", t("Score pad"), go="scorepad"),
            ),
            h(
                "div.stack",
                [home_card(each) for each in waiting],
                way_to(
                    "event", "plus", t("Plan a night"), t("A tournament, a club match or a league")
                ),
                way_to("tournament", "cup", t("Your nights"), t("Those that you run or joined")),
            ),
        )
