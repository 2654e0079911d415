"""The settings as fields, which a table can show without being left."""

from __future__ import annotations

from browser import window

from client.platform.language import t
from client.platform.page import feature, from_js
from client.platform.settings import change_setting, setting
from client.ui.controls import choice, switch
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.platform.types import SettingName
    from client.ui.types import FieldValue


def easy_to_see_switch() -> Markup:
    return switch(t("Easy to see"), "large_tiles", setting("large_tiles"))


def preference_fields() -> list[Markup]:
    languages = [("auto", t("Automatic")), *from_js(window.knockSite.languages).items()]
    paces = [("relaxed", t("Relaxed")), ("normal", t("Normal")), ("quick", t("Quick"))]
    themes = [("auto", t("Automatic")), ("light", t("Light")), ("dark", t("Dark"))]
    switches: list[tuple[SettingName, str]] = [
        ("sound", t("Sound")),
        ("vibration", t("Vibration")),
        ("show_hard", t("Mark hard ends")),
        ("show_passes", t("Show the numbers each player passed on")),
    ]
    if feature(window.navigator, "vibrate") is None:  # as on every iPhone
        switches = [each for each in switches if each[0] != "vibration"]
    can_speak = feature(window, "speechSynthesis") is not None
    seeing = h(
        "div.card",
        easy_to_see_switch(),
        h("p.note", t("Huge open ends, numbers on the tiles, and larger words.")),
        h("div.shown", [tile_picture(tile) for tile in ("6-5", "4-3", "2-1")]),
        switch(t("Coloured pips"), "coloured_pips", setting("coloured_pips")),
        can_speak and switch(t("Say the moves aloud"), "spoken_moves", setting("spoken_moves")),
    )
    return [
        seeing,
        choice(t("Language"), "language", languages, setting("language")),
        choice(t("Pace"), "pace", paces, setting("pace")),
        choice(t("Theme"), "theme", themes, setting("theme")),
        h("div.card", [switch(label, name, setting(name)) for name, label in switches]),
    ]


def change_preference(name: str, value: FieldValue) -> None:
    change_setting(name, value)  # type: ignore[arg-type]  # the name of one of the fields above
    if name == "language":
        window.location.reload()
