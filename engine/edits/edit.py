"""Single edits: their order, their limits, and ids that come from their content."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, required, sequence, string, whole, wrong

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from engine.edits.types import Edit

MOST_EDITS = 100_000
LARGEST_VALUE = 32_768
LAST_CLOCK = 2**40
MOST_REPLACED = 200
_DEEPEST = 12
_LARGEST_NUMBER = 2**53 - 1


def place(edit: Edit) -> str:
    """Where an edit stands in the order that every copy agrees on: by clock, then by id.

    It is one string because Brython compares those much faster than tuples.
    """
    return str(edit["clock"] + 10**13) + edit["id"]


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    return sorted(edits, key=place)


def fixed_edit(key: str, value: object, clock: int, replaces: Iterable[str] = ()) -> Edit:
    """An edit that comes out the same, id included, on every device that makes it."""
    replaced = sorted(replaces)
    name = stable_id([key, value, clock, replaced])
    return {"id": name, "clock": clock, "by": "", "key": key, "value": value, "replaces": replaced}


def stable_id(value: object) -> str:
    """16 hex digits that depend only on some JSON. Quick in a browser, and no secret."""
    first = second = 1
    for letter in _spelling(value):
        code = ord(letter)
        # Both stay under 2**53, where a browser's whole numbers are fast.
        first = (first * 1_299_709 + code) % 4_294_967_291
        second = (second * 1_676_627 + code) % 4_294_967_279
    return hex(first + 2**32)[3:] + hex(second + 2**32)[3:]


def _spelling(value: object) -> str:
    if isinstance(value, str):
        return f"{len(value)}'{value}"
    if isinstance(value, dict):
        pairs = [_spelling(key) + _spelling(value[key]) for key in sorted(value)]
        return "{" + "".join(pairs) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + "".join([_spelling(each) for each in value]) + "]"
    return f"{value};"


def check_edit(outside: object) -> Edit:
    """An edit from a file or a request. Raises RuleError."""
    found = mapping(outside, "an edit")
    replaces = sequence(required(found, "replaces"), "replaces")
    if len(replaces) > MOST_REPLACED or _size(required(found, "value"), 0) > LARGEST_VALUE:
        raise RuleError("edit_too_large")
    return {
        "id": _edit_id(required(found, "id")),
        "clock": whole(required(found, "clock"), "clock", 0, LAST_CLOCK),
        "by": string(required(found, "by"), "by", 64),
        "key": string(required(found, "key"), "key", 200),
        "value": found["value"],
        "replaces": [_edit_id(each) for each in replaces],
    }


def is_plain(text: str) -> bool:
    """Whether it has only ASCII letters, digits, `-` and `_`, which sort alike everywhere."""
    return text.isascii() and text.replace("-", "a").replace("_", "a").isalnum()


def _edit_id(outside: object) -> str:
    text = string(outside, "id", 64)
    if not is_plain(text):
        raise wrong("id", "some text", text)
    return text


def _size(value: object, depth: int) -> int:
    """About the length of its JSON. It stops counting once that is too much."""
    if isinstance(value, str):
        return len(value) + 3
    if isinstance(value, (dict, list)):
        if depth >= _DEEPEST or len(value) > LARGEST_VALUE:
            return LARGEST_VALUE + 1
        size = 2
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            size += _size(each, depth + 1)
            if size > LARGEST_VALUE:
                break
        return size
    if value is not None and not isinstance(value, bool):
        return len(str(whole(value, "value", -_LARGEST_NUMBER, _LARGEST_NUMBER))) + 1
    return 5
