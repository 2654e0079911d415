"""Ways into an online table."""

from __future__ import annotations

from client.games.house_rules import RulesScreen
from client.games.names import game_name
from client.online.lobby import timer_fields
from client.platform.language import t
from client.platform.net.http import spaced
from client.platform.settings import change_setting, setting
from client.ui.controls import name_field, text_field
from client.ui.markup import h
from client.ui.router import go, go_instead
from engine.codes import tidy_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


class Online(RulesScreen):
    def draw(self) -> None:
        if self.path == ["create"]:
            fields = [
                self.rules_fields(),
                name_field(setting("name"), True),
                timer_fields(setting("table")),
            ]
            self._show_form(t("Create table"), fields)
        elif self.path == ["quick"]:
            note = h("p.note", t("The usual rules, with whoever else is looking for this game."))
            self._show_form(
                t("Quick match"), [self.rules_fields()[0], note, name_field(setting("name"), True)]
            )
        else:
            self._show_menu()

    def _show_form(self, title: str, fields: list[Any]) -> None:
        self.show_page(
            title, h("form", fields, h("div.dock", h("button.primary", title)), do="enter")
        )

    def _show_menu(self) -> None:
        code = text_field(
            t("Table code"), "code", required=True, autocapitalize="characters", spellcheck="false"
        )
        recent = [
            h("button", f"{game_name(game)} · {spaced(code)}", go="t/" + code)
            for code, game in setting("tables")
        ]
        self.show_page(
            t("Play online"),
            h("button.primary.huge", t("Create table"), go="online/create"),
            h("form.card", code, h("button", t("Join table")), do="join"),
            h("button", t("Quick match"), go="online/quick"),
            recent and h("section.stack", h("h2", t("Your tables")), recent),
        )

    def changed(self, name: str, value: Any) -> None:
        if name in ("timer", "cover"):
            change_setting(
                "table", {**setting("table"), name: int(value) if name == "timer" else value}
            )
        RulesScreen.changed(self, name, value)

    def do_enter(self, fields: Json) -> None:
        self.changed("name", fields["name"])
        go_instead("t/" + self.path[0])

    def do_join(self, fields: Json) -> None:
        go("t/" + tidy_code(fields["code"]))
