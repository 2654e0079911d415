"""How to play each game, with pictures."""

from __future__ import annotations

from client.games.names import game_name
from client.platform.language import N_, t
from client.platform.settings import setting
from client.ui.controls import dropdown
from client.ui.markup import Markup, h
from client.ui.pieces import tile_picture
from client.ui.router import rename
from client.ui.screen import Screen
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A title, a paragraph, and a picture: tiles on the line, then after "+" tiles in a hand.
_MATCHING = (
    N_("Match an end"),
    N_(
        "Everyone gets seven tiles, and 6-6 opens the first hand. In turn, lay a tile that "
        "matches an open end. If you can play, you must."
    ),
    "3-6 6-6 6-4 + 4-1",
)
_KNOCKING = (
    N_("Can't play? Knock"),
    N_("Nothing here fits the 2 or the 5, so you knock. Remember what others knock on."),
    "2-6 6-5 + 4-1 3-0",
)
_PARTNERS = (
    N_("Play for your partner"),
    N_("Your partner sits opposite. When either of you lays a last tile, you both win the hand."),
    "",
)
_LOWEST_PLAYER = (
    N_("A blocked game"),
    N_("When nobody can play, the single player with the fewest pips wins it for their side."),
    "+ 2-1",
)
_TRANCADO = (
    N_("Trancado"),
    N_("When nobody can play, the team with fewer pips between them wins the hand."),
    "",
)
_LESSONS = {
    "six-love": [
        _PARTNERS,
        _LOWEST_PLAYER,
        (
            N_("The key"),
            N_(
                "An end is hard when only one tile is left that fits it. Go out with the one tile "
                "that fits two hard ends, and the hand is worth 2 points, not 1."
            ),
            "5-0 0-3 + 5-3",
        ),
        (
            N_("Six love, or bruk"),
            N_(
                "Reach 6 points while they have none. If they win a hand first, that is bruk: "
                "you fall back to 0."
            ),
            "",
        ),
    ],
    "cafe": [
        _PARTNERS,
        _TRANCADO,
        (
            N_("Counting"),
            N_(
                "The winners score the pips on all unplayed tiles: these are worth 17. Each knock "
                "gives the other team 10. The higher total wins once a hand ends at 250 or more."
            ),
            "+ 6-4 5-2",
        ),
        (
            N_("Capicú and chuchazo"),
            N_("Go out with a tile that fits both ends, or with 0-0, for 50 more."),
            "2-4 4-6 + 6-2",
        ),
        (
            N_("Too many doubles"),
            N_("With four or more doubles you may show them and call a new deal."),
            "+ 6-6 4-4 2-2 1-1",
        ),
    ],
    "cut-throat": [
        _LOWEST_PLAYER,
        (
            N_("Each for themselves"),
            N_(
                "A hand is worth 1 point. Reach 6 while someone still has none. Once all four "
                "have scored, everyone starts again."
            ),
            "",
        ),
    ],
    "dominican": [
        _PARTNERS,
        _TRANCADO,
        (
            N_("Counting"),
            N_(
                "The winners score all unplayed pips, to 200. A capicú is worth 25, and so is a "
                "pase corrido: a tile that makes the other three all pass."
            ),
            "2-4 4-6 + 6-2",
        ),
    ],
    "venezuelan": [
        _PARTNERS,
        _TRANCADO,
        (
            N_("Counting"),
            N_("The winners score the losers' pips, to 100. The opening goes round the table."),
            "+ 6-4 5-2",
        ),
    ],
}


def _picture(spec: str) -> Markup:
    line, _, held = spec.partition("+")
    laid = [tile_picture(tile, ".upright" if tile[0] == tile[2] else "") for tile in line.split()]
    in_hand = [tile_picture(tile, ".upright") for tile in held.split()]
    return h("div.picture", laid and h("span.laid", laid), h("span.shown", in_hand))


def lessons(game: str) -> list[Markup]:
    return [
        h("section.card", h("h2", t(title)), picture and _picture(picture), h("p", t(words)))
        for title, words, picture in [_MATCHING, _KNOCKING, *_LESSONS.get(game, [])]
    ]


class Help(Screen):
    def open(self) -> None:
        self._draw(self.path[0] if self.path and self.path[0] in GAMES else setting("game"))

    def changed(self, name: str, value: Any) -> None:
        rename("help/" + value)
        self._draw(value)

    def _draw(self, game: str) -> None:
        games = [(each, game_name(each)) for each in GAMES]
        guided = game in ("six-love", "cafe") and h(
            "button.primary", t("Learn by playing a hand"), go="learn/" + game
        )
        chooser = dropdown(t("Game"), "game", games, game)
        self.show_page(t("How to play"), chooser, guided, lessons(game))
