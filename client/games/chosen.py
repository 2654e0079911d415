"""The game and house rules that this player last chose."""

from __future__ import annotations

from client.platform.settings import change_setting, setting
from engine.errors import RuleError
from engine.games import GAMES, rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules


def chosen_rules(game: str | None = None) -> Rules:
    """The player's rules for a game, or for their usual one. Unreadable options are ignored."""
    game = game or (setting("game") if setting("game") in GAMES else "six-love")
    try:
        return rules_for(game, setting("options").get(game))
    except RuleError:
        return rules_for(game)


def at_chosen_length(rules: Rules) -> Rules:
    """The rules as they will be played: shortened, if the player has chosen Bus ride."""
    return rules_for(rules.id, rules.shortened()) if setting("short_match") else rules


def remember_options(rules: Rules) -> None:
    change_setting("options", {**setting("options"), rules.id: rules.options})
