"""A person's settings as the registers of their `profile` log, and back again.

Each preset, each game's house rules and each night has a register of its own, so that two devices
that add one each end up with both.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from engine.types import Json

LOG_NAME = "profile:mine"

_LIKE: Json = {
    "name": "",
    "face": "",
    "flag": "",
    "game": "",
    "home_game": "",
    "partner": "",
    "opponents": "",
    "place": "",
    "people": 0,
    "guests": [""],
    "short_match": False,
    "together": False,
    "explained": [""],
    "yard_offered": False,
    "table": {"timer": 0, "cover": True},
    "muted": [""],
    "declined": [""],
    "counting_for": "",
    "language": "",
    "theme": "",
    "pace": "",
    "large_tiles": False,
    "coloured_pips": False,
    "show_hard": False,
    "show_passes": False,
    "show_count": False,
}
"""The settings that are one register each, with a value of the right shape."""
_PRESET: Json = {"title": "", "game": "", "options": {}}
_NIGHT: Json = {
    "go": "",
    "title": "",
    "date": "",
    "detail": "",
    "seen": 0,
    "is_playing": False,
    "is_over": False,
    "person": "",
}
PERSONAL = (*_LIKE, "options", "saved_rules", "nights")
"""The settings that follow a person. The others are about one device."""


def _is_like(value: Any, model: object) -> bool:
    if isinstance(model, dict):
        return isinstance(value, dict) and all([_is_like(value.get(k), model[k]) for k in model])
    if isinstance(model, list):
        return isinstance(value, list) and all([_is_like(each, model[0]) for each in value])
    return isinstance(value, type(model))


def registers_of(settings: Mapping[str, Any]) -> Json:
    """The registers for the personal ones among some settings."""
    found = {name: settings[name] for name in _LIKE if settings.get(name) is not None}
    for game, options in settings.get("options", {}).items():
        found["options/" + game] = options
    for preset in settings.get("saved_rules", []):
        found[f"preset/{preset['game']}/{preset['title']}"] = preset
    for night in settings.get("nights", []):
        found["night/" + night["go"]] = {**_NIGHT, **night}
    return found


def settings_of(registers: Mapping[str, Any]) -> Json:
    """The settings that some registers make. Unknown ones, and misshapen ones, are passed over."""
    found: Json = {"options": {}, "saved_rules": [], "nights": []}
    for key, value in registers.items():
        kind, _, subject = key.partition("/")
        if key in _LIKE and _is_like(value, _LIKE[key]):
            found[key] = value
        elif kind == "options" and isinstance(value, dict):
            found["options"][subject] = value
        elif kind == "preset" and _is_like(value, _PRESET):
            if subject == value["game"] + "/" + value["title"]:
                found["saved_rules"].append(value)
        elif kind == "night" and _is_like(value, _NIGHT) and subject == value["go"]:
            found["nights"].append(value)
    found["nights"].sort(key=lambda night: -night["seen"])
    return found


def changes_between(before: Mapping[str, object], after: Mapping[str, object]) -> Json:
    """What to write so that one set of registers becomes another."""
    return {key: after.get(key) for key in [*before, *after] if before.get(key) != after.get(key)}


def readable(registers: Mapping[str, object]) -> Json:
    """The registers that this release understands. It must leave the others as they are."""
    return registers_of(settings_of(registers))
