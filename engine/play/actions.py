"""Reading an action, such as `0 6-1 R`. Whether it is legal is not judged here."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.play.tiles import tile_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.types import Arm, Kind, Move, Verb, Word

TALK: tuple[Word, ...] = ("keep", "claim", "defer", "keen", "shy")
"""Choices before the first tile. A table stores them; a record shows only their outcome."""
ARMS: tuple[Arm, ...] = ("L", "R", "U", "D")
_VERBS: tuple[Verb, ...] = ("pass", "draw", "redeal", "concede", *TALK)
_UNSEATED: tuple[Kind, ...] = ("deal", "scored", "noted", "stopped")
_DIGITS = "0123456789"


class Action:
    """A seat's action. `verb` is `play` for a tile, and `name` is then that tile's.

    `touching` meets the line and `leaving` is left open. `end` is empty if no arm was named.
    """

    __slots__ = (
        "as_moves",
        "bit",
        "end",
        "leaving",
        "move",
        "name",
        "seat",
        "text",
        "tile",
        "touching",
        "verb",
    )

    def __init__(
        self, seat: int, verb: Verb, touching: int = -1, leaving: int = -1, end: Arm | None = None
    ) -> None:
        is_tile = verb == "play"
        self.seat = seat
        self.verb = verb
        self.touching = touching
        self.leaving = leaving
        self.end = end or ""
        self.name = f"{max(touching, leaving)}-{min(touching, leaving)}" if is_tile else ""
        self.tile = tile_of(touching, leaving) if is_tile else -1
        self.bit = 1 << self.tile if is_tile else 0
        self.move: Move = (seat, touching, leaving, end or ("open" if is_tile else "pass"))
        self.as_moves = (self.move,)
        self.text = action_of(self.move) if is_tile else f"{seat} {verb}"


# Only tidy spellings are remembered, so this stays near two thousand entries.
KNOWN: dict[str, Action] = {}


def read_action(text: str) -> Action:
    action = KNOWN.get(text)
    if action is not None:
        return action
    words = text.lower().split(None, 3)
    if len(words) not in (2, 3) or words[0] not in ("0", "1", "2", "3"):
        raise RuleError("bad_action", text=quoted(text))
    seat, what, end = int(words[0]), words[1], words[2].upper() if len(words) == 3 else ""
    verbs = [verb for verb in _VERBS if verb == what and not end]
    arms = [arm for arm in ARMS if arm == end]
    is_tile = len(what) == 3 and what[0] in _DIGITS and what[1] == "-" and what[2] in _DIGITS
    if verbs:
        action = Action(seat, verbs[0])
    elif is_tile and (arms or not end):
        action = Action(seat, "play", int(what[0]), int(what[2]), arms[0] if arms else None)
    elif "-" in what and not is_tile:
        raise RuleError("bad_tile", text=quoted(what))
    else:
        raise RuleError("bad_action", text=quoted(text))
    return KNOWN.setdefault(action.text, action)


def action_of(move: Move) -> str:
    """The one spelling of a move, as a log holds it."""
    seat, touching, leaving, end = move
    if touching < 0:
        return f"{seat} {end}"
    return f"{seat} {touching}-{leaving}" + ("" if end == "open" else " " + end)


def kind_of(entry: str) -> Kind:
    """What an entry of a log is: a seat's verb, or one of the entries that no seat makes."""
    if entry not in KNOWN:
        first = entry.partition(" ")[0]
        for kind in _UNSEATED:
            if kind == first:
                return kind
    return read_action(entry).verb


def begins_hand(entry: str) -> bool:
    """Whether the entry is the first of one of a record's `hands`."""
    return entry.startswith(("deal ", "scored ", "noted "))


def is_talk(entry: str) -> bool:
    return entry[2:] in TALK
