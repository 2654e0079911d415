"""Finding one's own game among nine: say where you play, then pick from a few cards."""

from __future__ import annotations

from client.games.names import game_name
from client.platform.language import N_, t
from client.ui.controls import choice
from client.ui.markup import Markup, h
from client.ui.pieces import halves
from client.ui.screen import icon
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import Content

# Each game's line, and the tiles in its picture.
_CARDS = {
    "six-love": (N_("Jamaican partners. Six hands in a row."), "6-6 6-0"),
    "cafe": (N_("Partners. Pips and passes to 250."), "2-5 5-0"),
    "cut-throat": (N_("Jamaican, each for themselves."), "6-1 1-1"),
    "dominican": (N_("Partners to 200, with the pase corrido."), "2-0 0-0"),
    "venezuelan": (N_("Partners to 100, losers' pips only."), "1-0 0-0"),
    "puerto-rican": (N_("Partners to 500, with premios and the chuchazo."), "5-0 0-0"),
    "cuban": (N_("Partners to 100, with the double-nine set."), "9-9 9-7"),
    "french": (N_("Jamaican, on four arms. The lowest score wins."), "0-0 3-0 0-5 2-0 0-4"),
    "draw": (N_("For two or three, with a boneyard."), "4-3 3-2"),
}
# Each answer to "where do you play?", and its games, the likeliest first.
_PLACES = {
    "jamaica": (N_("Jamaica"), ["six-love", "cut-throat", "french"]),
    "puerto-rico": (N_("Puerto Rico"), ["puerto-rican", "cafe"]),
    "dominicana": (N_("Dominican Rep."), ["dominican", "cafe"]),
    "cuba": (N_("Cuba"), ["cuban", "cafe"]),
    "venezuela": (N_("Venezuela"), ["venezuelan", "cafe"]),
    "few": (N_("Just 2 or 3 of us"), ["draw", "cut-throat"]),
    "all": (N_("Every game"), list(GAMES)),
}
_BEFORE_AN_ANSWER = ["six-love", "cafe"]
# Flags, as colours and shapes in a box of 30 by 20.
_FIELD, _STRIPES, _HOIST = "M0 0h30v20H0z", "M0 4h30v4H0zm0 8h30v4H0z", "M0 0l16 10L0 20z"
_STAR = "M5.500 6.500l2 6.300-5.300-3.900h6.600l-5.300 3.900z"
_FLAGS = {
    "jamaica": [
        ("#fed100", _FIELD),
        ("#009b3a", "M3 0h24L15 8zm0 20h24l-12-8z"),
        ("#000", "M0 2l12 8-12 8zm30 0l-12 8 12 8z"),
    ],
    "puerto-rico": [("#e92228", _FIELD), ("#fff", _STRIPES), ("#0050f0", _HOIST), ("#fff", _STAR)],
    "dominicana": [
        ("#fff", _FIELD),
        ("#002d62", "M0 0h13v8H0zm17 12h13v8H17z"),
        ("#ce1126", "M17 0h13v8H17zM0 12h13v8H0z"),
        ("#00843d", "M14 9h2v2h-2z"),
    ],
    "cuba": [("#002a8f", _FIELD), ("#fff", _STRIPES), ("#cf142b", _HOIST), ("#fff", _STAR)],
    "venezuela": [
        ("#cf142b", _FIELD),
        ("#00247d", "M0 0h30v13.300H0z"),
        ("#fc0", "M0 0h30v6.700H0z"),
        (
            "#fff",
            "M9 11h1v1H9zm2-2h1v1h-1zm2.300-1h1v1h-1zm2.400 0h1v1h-1zM18 9h1v1h-1zm2 2h1v1h-1z",
        ),
    ],
}


def games_in(place: str | None, offered: list[str]) -> list[str]:
    games = _PLACES[place][1] if place in _PLACES else _BEFORE_AN_ANSWER
    return [game for game in games if game in offered]


def _place_label(place: str) -> Content:
    if place not in _FLAGS:
        return [icon("people" if place == "few" else "menu"), t(_PLACES[place][0])]
    shapes = [h("path", fill=colour, d=shape) for colour, shape in _FLAGS[place]]
    return [h("svg.flag", shapes, viewBox="0 0 30 20", aria_hidden="true"), t(_PLACES[place][0])]


def place_question(place: str | None, offered: list[str]) -> Markup:
    answers = [(each, _place_label(each)) for each in _PLACES if games_in(each, offered)]
    return choice(t("Where or how do you play?"), "place", answers, place, ".places")


def place_answered(place: str | None) -> Markup:
    """The remembered answer, with a way to give another."""
    said = _place_label(place) if place in _PLACES and place != "all" else t("Game")
    other = h("button.quiet", t("Other games"), do="other_games", type="button")
    return h("div.place-line", h("b", said), other)


def game_card(game: str, is_chosen: bool, *more: Content) -> Markup:
    line, tiles = _CARDS[game]
    drawn = [h("span.tile.upright", halves(name[0], name[2])) for name in tiles.split()]
    radio = h("input", type="radio", name="game", value=game, data_choice=game, checked=is_chosen)
    return h(
        "div.game-card.chosen" if is_chosen else "div.game-card",
        h(
            "label",
            radio,
            h("span.game-picture", drawn, aria_hidden="true"),
            h("span.game-words", h("b", game_name(game)), " ", h("small", t(line))),
        ),
        more,
        data_arg=game,
    )
