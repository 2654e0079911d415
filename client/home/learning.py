"""The ways to learn, behind one button on the first screen."""

from __future__ import annotations

from client.platform.language import t
from client.ui.cards import way_to
from client.ui.markup import h
from client.ui.screen import Screen

_BOOK = "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1zM12 6v14"


class Learning(Screen):
    def open(self) -> None:
        ways = [
            way_to(
                "learn", "run", t("New to dominoes?"), t("Learn at the table, a tile at a time")
            ),
            way_to("help", _BOOK, t("How to play"), t("The rules of every game")),
            way_to("puzzles", "hint", t("Puzzles"), t("Find the best tile")),
        ]
        self.show_page(t("Learn"), h("div.stack", ways))
