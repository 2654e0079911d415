"""Shapes for choosing a game. For mypy alone."""

from typing import TypedDict

from engine.play.types import Options


class SavedRules(TypedDict):
    """One of the `saved_rules` setting."""

    title: str
    game: str
    options: Options


class Preset(TypedDict):
    """A named set of house rules. `key` is unique in its game, and `line` describes it."""

    key: str
    title: str
    line: str
    options: Options
    is_saved: bool
