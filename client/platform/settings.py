"""The player's choices, in localStorage. Without storage they last until the page closes.

Those that follow a person are a cache of their `profile` log: see `storage/profile.py`.
"""

from __future__ import annotations

from browser import document, window

from client.platform.page import announce, from_json, present, to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from client.platform.types import SettingName
    from engine.types import Json

_KEY = "knock.settings"
_GAMES_IN_SPANISH = {"PR": "puerto-rican", "DO": "dominican", "CU": "cuban", "VE": "venezuelan"}


def _home_game() -> str:
    tag = window.navigator.language
    return _GAMES_IN_SPANISH.get(tag[3:5].upper(), "cafe") if tag[:2] == "es" else "six-love"


_DEFAULTS: Json = {
    "name": "",
    "game": _home_game(),
    "options": {},
    "saved_rules": [],
    "partner": "club",
    "opponents": "club",
    "together": True,
    "explained": [],
    "pace": "normal",
    "sound": True,
    "vibration": True,
    "show_hard": True,
    "show_passes": True,
    "theme": "auto",
    "large_tiles": False,
    "coloured_pips": False,
    "language": "auto",
    "table": {"timer": 0, "cover": True},
}
_PACES = {"relaxed": 1400, "normal": 800, "quick": 220}


def _stored() -> Json:
    try:
        stored = from_json(present(window.localStorage.getItem(_KEY)) or "{}")
    except Exception:  # storage is switched off, or holds something else
        return {}
    return stored if isinstance(stored, dict) else {}


_unstored: Json = {}
_values: Json = {}
_aside: dict[str, object] = {}


def chosen_settings() -> Json:
    """Every setting that has been given a value, in this tab or another."""
    return {name: each for name, each in {**_stored(), **_unstored}.items() if each is not None}


def _take_up(chosen: Json) -> None:
    _values.clear()
    _values.update({**_DEFAULTS, "game": chosen.get("home_game", _DEFAULTS["game"]), **chosen})


_take_up(_stored())
window.bind("storage", lambda _: _take_up(chosen_settings()))


def setting(name: SettingName) -> Any:
    return _values.get(name)


def reread_setting(name: SettingName) -> Any:
    """Reads a setting from storage, where another tab may have changed it."""
    return chosen_settings().get(name, _values.get(name))


def change_setting(name: SettingName, value: object) -> None:
    from engine.profile.registers import PERSONAL

    is_news = name in PERSONAL and value != _values.get(name)
    change_settings({name: value})
    if is_news:
        announce("edited")


def note_game_played(game: str) -> None:
    """Makes the locale's game the player's own once it is played, so that it follows them."""
    if game == setting("game") and not setting("home_game") and "game" not in chosen_settings():
        change_setting("home_game", game)


def change_settings(changes: Mapping[str, object]) -> None:
    """Stores some settings together. None gives one its default again."""
    _unstored.update(changes)
    chosen = chosen_settings()
    _take_up(chosen)
    try:
        window.localStorage.setItem(_KEY, to_json(chosen))
        _unstored.clear()
    except Exception:  # the table says when the device cannot save
        pass
    apply_look()


def apply_look() -> None:
    root = document.documentElement
    root.setAttribute("data-theme", setting("theme"))
    root.classList.toggle("easy-to-see", bool(setting("large_tiles")))
    root.classList.toggle("coloured-pips", bool(setting("coloured_pips")))


def beat() -> int:
    """Milliseconds between two plays."""
    return _PACES.get(setting("pace"), _PACES["normal"])


def kept_aside(name: str) -> Any:
    """Reads a cached value that is stored apart from the settings, so start-up can skip it."""
    try:
        text = present(window.localStorage.getItem("knock." + name))
        return from_json(text) if text else _aside.get(name)
    except Exception:
        return _aside.get(name)


def keep_aside(name: str, value: object) -> None:
    _aside[name] = value
    try:
        window.localStorage.setItem("knock." + name, to_json(value))
    except Exception:
        pass
