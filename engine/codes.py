"""Codes that people read aloud and type, for a table, an event or a device."""

from __future__ import annotations

from engine.fields import wrong

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Below

CODE_LENGTH = 6
# No two of these look alike, and with no vowels they spell nothing.
_LETTERS = "CDFHJKLMNPQRTVWXY234679"


def new_code(below: Below, length: int = CODE_LENGTH) -> str:
    return "".join([_LETTERS[below(len(_LETTERS))] for _ in range(length)])


def tidy_code(typed: object) -> str:
    """Any letter case, with stray spaces or dashes, or pasted as a whole link."""
    if not isinstance(typed, str):
        raise wrong("code", "some text", typed)
    last_part = typed.strip().rstrip("/").split("/")[-1][:300].upper()
    return "".join([letter for letter in last_part if "A" <= letter <= "Z" or "0" <= letter <= "9"])
