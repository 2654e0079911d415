"""The one way that text reaches the screen. The English text is also its key in a catalogue."""

from __future__ import annotations

_catalogue: dict[str, str] = {}


def current_language() -> str:
    return _catalogue.get("language", "en")


def use_catalogue(language: str, catalogue: dict[str, str]) -> None:
    _catalogue.clear()
    _catalogue.update({**catalogue, "language": language})


def t(message: str, **params: object) -> str:
    text = _catalogue.get(message, message)
    return text.format(**params) if params else text


def tn(one: str, many: str, n: int, **params: object) -> str:
    """Singular or plural, by `n`."""
    return t(one if n == 1 else many, n=n, **params)


def N_(message: str) -> str:
    """Marks text that is passed to `t` later."""
    return message
