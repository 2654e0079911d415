"""People: playing with others, online and in clubs."""

from __future__ import annotations

from client.platform.language import t
from client.ui.cards import way_to
from client.ui.screen import Screen


class People(Screen):
    def open(self) -> None:
        self.show_place(
            t("People"),
            way_to("online", "chat", t("Play online"), "", ".needs-relay"),
            way_to("clubs", "people", t("Clubs"), ""),
        )
