"""Reading a seat's action, such as `0 6-1 R`. Whether it is legal is not judged here."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.play.tiles import TILE

TALK = ("keep", "claim", "defer", "keen", "shy")
"""Choices before the first tile. A table stores them; a record shows only their outcome."""
_VERBS = ("pass", "redeal", "concede", *TALK)


class Action:
    """`verb` is `play` for a tile; then `touching` meets the line and `leaving` is left open."""

    __slots__ = ("bit", "end", "leaving", "move", "seat", "tile", "touching", "verb")

    def __init__(self, seat: int, verb: str, name: str = "", end: str = "") -> None:
        self.seat = seat
        self.verb = verb
        self.end = end
        self.tile = TILE[name] if name else -1
        self.touching = int(name[0]) if name else -1
        self.leaving = int(name[2]) if name else -1
        self.bit = 1 << self.tile if name else 0
        self.move = (seat, self.touching, self.leaving, end)


# Only tidy spellings are remembered, so this stays under a thousand entries.
KNOWN: dict[str, Action] = {}


def read_action(text: str) -> Action:
    action = KNOWN.get(text)
    if action is not None:
        return action
    words = text.lower().split(None, 3)
    if len(words) not in (2, 3) or words[0] not in ("0", "1", "2", "3"):
        raise RuleError("bad_action", text=quoted(text))
    what = words[1]
    end = words[2].upper() if len(words) == 3 else ""
    if what in _VERBS and not end:
        action = Action(int(words[0]), what)
    elif what in TILE and end in ("", "L", "R"):
        action = Action(int(words[0]), "play", what, end)
    elif what not in TILE and "-" in what:
        raise RuleError("bad_tile", text=quoted(what))
    else:
        raise RuleError("bad_action", text=quoted(text))
    KNOWN[f"{words[0]} {what} {end}".strip()] = action
    return action


def is_talk(entry: str) -> bool:
    return entry[2:] in TALK
