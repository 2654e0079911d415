"""Starting a score pad."""

from __future__ import annotations

from client.games.house_rules import RulesScreen, chosen_options
from client.games.names import game_name
from client.pad.screen import open_new_pad
from client.platform.language import t
from client.platform.page import spawn
from client.platform.settings import setting
from client.platform.storage.database import StorageError, read_value
from client.platform.storage.matches import load_match
from client.ui.controls import text_field, tidied
from client.ui.markup import h
from client.ui.router import go_instead
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.types import Json


class PadSetup(RulesScreen):
    def open(self) -> None:
        self._last: Any = None
        self.draw()
        spawn(self._find_last())

    async def _find_last(self) -> None:
        try:
            found = await load_match(await read_value("pad") or "none")
        except StorageError:
            return
        if found and found[0]["summary"]["winner"] is None:
            score = "–".join([str(points) for points in found[0]["summary"]["score"]])
            words = t(
                "Carry on: {game}, {score}", game=game_name(found[0]["head"]["rules"]), score=score
            )
            self._last = h("button.primary", words, go="pad/" + found[0]["id"])
            self.draw()

    def draw(self) -> None:
        sides = GAMES[setting("game")].sides
        groups = [
            h(
                "div.card",
                [
                    text_field(t("Player {n}", n=seat + 1), f"player{seat}", maxlength=20)
                    for seat in range(4)
                    if sides[seat] == side
                ],
            )
            for side in range(max(sides) + 1)
        ]
        note = h("p.note", t("Players are numbered in the order of play."))
        form = h(
            "form",
            self.rules_fields(),
            h("div.teams", groups),
            note,
            h("div.dock", h("button.primary", t("Start"))),
            do="start",
        )
        self.show_page(t("Score pad"), self._last, form)

    async def do_start(self, fields: Json) -> None:
        names = [tidied(fields[f"player{seat}"]) for seat in range(4)]
        go_instead("pad/" + await open_new_pad(setting("game"), chosen_options(), names, {}))
