"""How to play each game, with pictures."""

from __future__ import annotations

from client.games.chosen import at_chosen_length, chosen_rules
from client.games.lessons import lessons_for
from client.games.names import game_name, usual_rules_name
from client.platform.language import N_, t
from client.ui.controls import dropdown
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture
from client.ui.router import rename
from client.ui.screen import Screen
from engine.games import GAMES, rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import FieldValue
    from engine.play.types import Options

_GUIDED = ("six-love", "cafe")
_CHOICES = {
    "choosing": N_("Choosing a tile"),
    "knocks": N_("Reading knocks"),
    "partner": N_("Helping a partner"),
}


def _picture(spec: str) -> Markup:
    line, _, held = spec.partition("+")
    laid = [tile_picture(tile, ".upright" if tile[0] == tile[2] else "") for tile in line.split()]
    in_hand = [tile_picture(tile, ".upright") for tile in held.split()]
    return h("div.picture", bool(laid) and h("span.laid", laid), h("span.shown", in_hand))


def lessons(game: str, options: Options | None = None) -> list[Markup]:
    """The rules of a table that has those options."""
    return [
        h(
            "section.card",
            h("h2", title),
            bool(picture) and _picture(picture),
            h("p", " ".join([sentence for sentence in sentences if sentence])),
        )
        for title, sentences, picture in lessons_for(rules_for(game, options))
    ]


def _ways_to_learn(game: str) -> Markup:
    further = [h("button", t(_CHOICES[key]), go=f"learn/{game}/{key}") for key in _CHOICES]
    first = h("button.primary", t("Learn by playing a hand"), go="learn/" + game)
    return h("div.stack", first, h("div.row", further))


class Help(Screen):
    def open(self) -> None:
        self._draw(self.path[0] if self.path and self.path[0] in GAMES else chosen_rules().id)

    def changed(self, name: str, value: FieldValue) -> None:
        rename("help/" + value)
        self._draw(value)

    def _draw(self, game: str) -> None:
        rules, name = at_chosen_length(chosen_rules(game)), usual_rules_name(game)
        self.show_page(
            t("How to play"),
            dropdown(t("Game"), "game", [(each, game_name(each)) for each in GAMES], game),
            name and h("p.note", t("As you have set it: {rules}.", rules=name)),
            game in _GUIDED and _ways_to_learn(game),
            lessons(game, rules.options),
        )
