"""Me: my profile, my record and how safe they are."""

from __future__ import annotations

from client.platform.language import t
from client.ui.cards import way_to
from client.ui.screen import Screen


class Me(Screen):
    def open(self) -> None:
        self.show_place(
            t("Me"),
            way_to("history", "clock", t("History"), ""),
            way_to("settings", "menu", t("Settings"), ""),
        )
