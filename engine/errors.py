"""The one error the engine raises."""

from __future__ import annotations


class RuleError(Exception):
    """Something malformed or against the rules, as a code with parameters.

    `hand` and `action` say where in a record it stands, counted from 0, when that is known.
    """

    def __init__(self, code: str, **params: object) -> None:
        self.code = code
        self.params = params
        self.hand: int | None = None
        self.action: int | None = None

    def __str__(self) -> str:
        from engine.error_messages import ERRORS  # only a failure pays for loading the texts

        return ERRORS[self.code].format(**self.params)


def quoted(value: object) -> str:
    """Someone's input, made short enough and flat enough to stand in a one-line message."""
    if isinstance(value, (list, dict)):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, int) and abs(value) > 10**15:
        return "a huge number"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    text = repr(value[:60] if isinstance(value, str) else value)
    return text if len(text) <= 44 else text[:40] + "..."
