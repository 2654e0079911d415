"""Named sets of house rules: the usual ones, a game's own, and those that the player saved."""

from __future__ import annotations

from client.platform.language import N_, t
from client.platform.settings import change_setting, setting
from engine.errors import RuleError
from engine.games import rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.games.types import Preset, SavedRules
    from engine.play.rules import Rules
    from engine.play.types import Options

_BUILT_IN = {
    "yard": (
        N_("Yard rules"),
        N_("As most Jamaican tables play: a bruk goes back to 0-0, with one all, play two."),
    ),
    "first_to_six": (N_("First to six"), N_("No bruk: every hand that you win stays won.")),
    "patio": (
        N_("Patio"),
        N_("25 for a pass on the opening tile, and the blocker counts against the next player."),
    ),
}


def _preset(key: str, title: str, line: str, options: Options) -> Preset:
    return {"key": key, "title": title, "line": line, "options": options, "is_saved": ":" in key}


def presets_of(rules: Rules) -> list[Preset]:
    presets = [_preset("usual", t("Usual rules"), "", {})]
    for key, options in rules.presets.items():
        presets.append(_preset(key, t(_BUILT_IN[key][0]), t(_BUILT_IN[key][1]), options))
    saved: list[SavedRules] = setting("saved_rules")
    for kept in saved:
        if kept["game"] == rules.id:
            presets.append(_preset("saved:" + kept["title"], kept["title"], "", kept["options"]))
    return presets


def with_preset(rules: Rules, preset: Preset) -> Rules:
    """The rules under a preset. The number of players is no house rule, so it stays."""
    options = preset["options"].copy()
    if "players" in rules.defaults:
        options["players"] = rules.seat_count
    try:
        return rules_for(rules.id, options)
    except RuleError:  # saved by a later release
        return rules_for(rules.id)


def preset_in_force(rules: Rules) -> Preset | None:
    for preset in presets_of(rules):
        if with_preset(rules, preset).all_options == rules.all_options:
            return preset
    return None


def name_in_force(rules: Rules) -> str:
    preset = preset_in_force(rules)
    if preset is None:
        return t("House rules")
    return "" if preset["key"] == "usual" else preset["title"]


def name_when_shortened(rules: Rules) -> str:
    """The name of the rules on a bus ride. A preset loses its name if that undoes part of it."""
    short, options = dict(rules.shortened()), dict(rules.options)
    own = [name for name, value in options.items() if value != rules.defaults.get(name)]
    kept = [name for name in own if short[name] == options[name]]
    if kept == own:
        return name_in_force(rules)
    return t("House rules") if [name for name in kept if name != "players"] else ""


def forget_preset(game: str, title: str) -> None:
    saved: list[SavedRules] = setting("saved_rules")
    others = [kept for kept in saved if kept["title"] != title or kept["game"] != game]
    change_setting("saved_rules", others)


def save_preset(rules: Rules, title: str) -> None:
    forget_preset(rules.id, title)
    kept: SavedRules = {"title": title, "game": rules.id, "options": rules.options}
    change_setting("saved_rules", [*setting("saved_rules"), kept])
