"""What each game and each bot is called."""

from __future__ import annotations

from client.platform.language import N_, t

_GAMES = {
    "six-love": (N_("Six Love"), N_("Jamaican partners. Six hands in a row.")),
    "cafe": (N_("Café 250"), N_("Spanish partners. Pips and passes to 250.")),
    "cut-throat": (N_("Cut-throat"), N_("Jamaican, each for themselves.")),
    "dominican": (N_("Dominican 200"), N_("Partners to 200, with the pase corrido.")),
    "venezuelan": (N_("Venezuelan 100"), N_("Partners to 100, losers' pips only.")),
    "puerto-rican": (N_("Puerto Rican 500"), N_("Partners to 500, with premios.")),
    "cuban": (N_("Cuban"), N_("Partners, with the double-nine set.")),
    "french": (N_("French"), N_("Four arms, and the lowest score wins.")),
    "draw": (N_("Draw"), N_("For two or three, with a boneyard.")),
}
_LEVELS = {"easy": N_("Easy"), "club": N_("Club"), "master": N_("Master")}


def game_name(game: str) -> str:
    return t(_GAMES[game][0]) if game in _GAMES else game


def game_blurb(game: str) -> str:
    return t(_GAMES[game][1])


def level_name(level: str) -> str:
    return t(_LEVELS.get(level, level))


def levels() -> list[tuple[str, str]]:
    return [(level, t(name)) for level, name in _LEVELS.items()]
