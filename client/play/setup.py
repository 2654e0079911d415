"""Setting up a match on this device, alone or passing the phone round."""

from __future__ import annotations

from client.games.house_rules import RulesScreen
from client.games.names import levels
from client.platform.language import t
from client.platform.settings import setting
from client.play.local import usual_head
from client.play.screen import start_next_with
from client.ui.controls import choice, name_field, text_field, tidied
from client.ui.markup import h
from client.ui.router import go_instead
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


class Setup(RulesScreen):
    people = 1
    together = True

    def _has_partners(self) -> bool:
        sides = GAMES[setting("game")].sides
        return sides[0] == sides[2]

    def _guest_seats(self) -> list[int]:
        return [2, 1, 3][: self.people - 1] if self.together or self.people != 2 else [1]

    def draw(self) -> None:
        guests, has_partners = self._guest_seats(), self._has_partners()
        names = [
            text_field(
                t("Your partner's name")
                if seat == 2 and has_partners
                else t("Player {n}", n=seat + 1),
                f"guest{seat}",
                maxlength=20,
            )
            for seat in guests
        ]
        sides = [("yes", t("Partners")), ("no", t("Opponents"))]
        has_bots = self.people < 4
        form = h(
            "form",
            self.rules_fields(),
            name_field(setting("name")),
            has_partners
            and 2 not in guests
            and choice(t("Partner"), "partner", levels(), setting("partner")),
            has_bots and choice(t("Opponents"), "opponents", levels(), setting("opponents")),
            choice(
                t("People on this phone"), "people", [(n, n) for n in (1, 2, 3, 4)], self.people
            ),
            has_partners
            and self.people == 2
            and choice(t("You two are"), "together", sides, "yes" if self.together else "no"),
            names,
            has_bots
            and h(
                "p.note",
                t(
                    "Bots never peek. We test it: swapping the hidden tiles "
                    "changes no choice of theirs."
                ),
            ),
            h("div.dock", h("button.primary", t("Start"))),
            do="start",
        )
        self.show_page(t("New game"), form)

    def changed(self, name: str, value: Any) -> None:
        if name == "people":
            self.people = int(value)
        elif name == "together":
            self.together = value == "yes"
        RulesScreen.changed(self, name, value)
        if name in ("people", "together"):
            self.draw()

    def do_start(self, fields: Json) -> None:
        self.changed("name", fields["name"])
        head = usual_head()
        for seat in self._guest_seats():
            head["players"][seat] = {"name": tidied(fields[f"guest{seat}"])}
        start_next_with(head)
        go_instead("play/new")
