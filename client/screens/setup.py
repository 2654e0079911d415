"""Setting up a match on this device."""

from __future__ import annotations

from client.controls import choice, name_field
from client.games import levels
from client.house_rules import RulesScreen
from client.language import t
from client.markup import h
from client.router import go_instead
from client.settings import setting
from engine.rules import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json


class Setup(RulesScreen):
    def draw(self) -> None:
        sides = GAMES[setting("game")].sides
        form = h(
            "form",
            self.rules_fields(),
            name_field(setting("name")),
            sides[0] == sides[2] and choice(t("Partner"), "partner", levels(), setting("partner")),
            choice(t("Opponents"), "opponents", levels(), setting("opponents")),
            h(
                "p.note",
                t(
                    "Bots never peek. We test it: swapping the hidden tiles changes no choice of theirs."
                ),
            ),
            h("div.dock", h("button.primary", t("Start"))),
            do="start",
        )
        self.show_page(t("New game"), form)

    def do_start(self, fields: Json) -> None:
        self.changed("name", fields["name"])
        go_instead("play/new")
