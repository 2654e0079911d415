"""The settings screen."""

from __future__ import annotations

from browser import window

from client.controls import choice, switch
from client.language import t
from client.markup import h
from client.page import from_js
from client.screen import Screen
from client.settings import change_setting, setting
from client.table.pieces import tile_picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Preferences(Screen):
    def open(self) -> None:
        languages = list(from_js(window.knockSite.languages).items())
        paces = [("relaxed", t("Relaxed")), ("normal", t("Normal")), ("quick", t("Quick"))]
        themes = [("auto", t("Automatic")), ("light", t("Light")), ("dark", t("Dark"))]
        switches = [
            ("sound", t("Sound")),
            ("vibration", t("Vibration")),
            ("show_hard", t("Mark hard ends")),
            ("show_passes", t("Show the numbers each player passed on")),
            ("large_tiles", t("Large tiles")),
            ("coloured_pips", t("Coloured pips")),
        ]
        self.show_page(
            t("Settings"),
            choice(
                t("Language"),
                "language",
                [("auto", t("Automatic")), *languages],
                setting("language"),
            ),
            choice(t("Pace"), "pace", paces, setting("pace")),
            choice(t("Theme"), "theme", themes, setting("theme")),
            h("div.card", [switch(label, name, setting(name)) for name, label in switches]),
            h("div.shown", [tile_picture(tile) for tile in ("6-5", "4-3", "2-1")]),
            h("p.note", h("a", t("Licences"), href="licences.txt")),
        )

    def changed(self, name: str, value: Any) -> None:
        change_setting(name, value)
        if name == "language":
            window.location.reload()
