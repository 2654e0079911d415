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


def could_be_code(word: str) -> bool:
    return len(word) >= CODE_LENGTH and all([letter in _LETTERS for letter in word])


def tidy_code(typed: object) -> str:
    """The code in what someone typed: in any case, with stray spaces or dashes, or as a link."""
    if not isinstance(typed, str):
        raise wrong("code", "some text", typed)
    address, _, fragment = typed.strip()[:2000].partition("#")
    path = (fragment if fragment.startswith("/") else address or fragment).partition("?")[0]
    parts = path.rstrip("/").split("/")
    last_part = (parts[-2] if len(parts) > 1 and parts[-1] == "tv" else parts[-1])[:300].upper()
    return "".join([letter for letter in last_part if "A" <= letter <= "Z" or "0" <= letter <= "9"])
