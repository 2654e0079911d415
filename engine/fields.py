"""Checks on the shape of JSON from outside, with errors that name the field."""

from __future__ import annotations

from engine.errors import RuleError, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from engine.types import Json, T


def wrong(field: str, expected: str, found: object) -> RuleError:
    return RuleError("bad_field", field=field, expected=expected, found=quoted(found))


def required(source: Mapping[str, Any], field: str) -> Any:
    if field not in source:
        raise RuleError("missing_field", field=field)
    return source[field]


def whole(value: object, field: str, low: int, high: int) -> int:
    # A browser cannot tell 250.0 from 250, so neither do we.
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        if low <= value <= high and value == int(value):
            return int(value)
    raise RuleError("not_whole", field=field, low=low, high=high, found=quoted(value))


def one_of(value: object, field: str, choices: tuple[T, ...]) -> T:
    for choice in choices:
        if value == choice and isinstance(value, bool) == isinstance(choice, bool):
            return choice
    raise wrong(field, " / ".join([quoted(choice) for choice in choices]), value)


def mapping(value: object, field: str) -> Json:
    if not isinstance(value, dict):
        raise RuleError("not_object", field=field, found=quoted(value))
    return value


def sequence(value: object, field: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise RuleError("not_list", field=field, found=quoted(value))
    if length is not None and len(value) != length:
        raise RuleError("wrong_length", field=field, length=length, found=len(value))
    return value


def string(value: object, field: str, longest: int) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise RuleError("not_text", field=field, longest=longest, found=quoted(value))
    return value
