"""The one way that text reaches the screen. The English text is also its key in a catalogue.

boot.js chooses the language and fetches its catalogue, since the home screen needs it first.
"""

from __future__ import annotations

from browser import document, window

_translated: dict[str, str] = {"": ""}


def current_language() -> str:
    return document.documentElement.lang


def t(message: str, **params: object) -> str:
    if message not in _translated:
        words = window.knockWords
        _translated[message] = words.get(message) if words.has(message) else message
    return _translated[message].format(**params) if params else _translated[message]


def tn(one: str, many: str, n: int, **params: object) -> str:
    """Translates the singular or the plural, by `n`."""
    return t(one if n == 1 else many, n=n, **params)


def N_(message: str) -> str:
    """Marks text that is passed to `t` later."""
    return message
