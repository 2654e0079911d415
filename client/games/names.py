"""What each game, each set of house rules and each bot level is called."""

from __future__ import annotations

from client.games.chosen import at_chosen_length, chosen_rules
from client.platform.language import N_, t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules

_GAMES = {
    "six-love": N_("Six Love"),
    "cafe": N_("Café 250"),
    "cut-throat": N_("Cut-throat"),
    "dominican": N_("Dominican 200"),
    "venezuelan": N_("Venezuelan 100"),
    "puerto-rican": N_("Puerto Rican 500"),
    "cuban": N_("Cuban"),
    "french": N_("French"),
    "draw": N_("Draw dominoes"),
}
_LEVELS = {
    "easy": N_("Easy"),
    "club": N_("Regular"),
    "master": N_("Master"),
    "grandmaster": N_("Grandmaster"),
}


def game_name(game: str) -> str:
    return t(_GAMES[game]) if game in _GAMES else game


def preset_name(rules: Rules) -> str:
    """The name of the house rules in force, or nothing for the usual ones."""
    from client.games.presets import name_in_force  # the home screen starts without it

    return name_in_force(rules)


def usual_rules_name(game: str | None = None) -> str:
    """What the player's next match is played by, such as "Patio · Bus ride", or nothing."""
    rules = chosen_rules(game)
    played = at_chosen_length(rules)
    if played.options == rules.options:
        return preset_name(rules)
    from client.games.presets import name_when_shortened

    return " · ".join([name for name in (name_when_shortened(rules), t("Bus ride")) if name])


def level_name(level: str) -> str:
    return t(_LEVELS.get(level, level))


def levels(rules: Rules | None = None, on_device: bool = False) -> list[tuple[str, str]]:
    """The levels to offer, each with its name."""
    from engine.bots.names import LEVELS, levels_for

    offered = LEVELS if rules is None else levels_for(rules, on_device)
    return [(level, level_name(level)) for level in offered]
