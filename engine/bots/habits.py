"""How a character differs from the plain bot of its level: by a habit, and perhaps a weakness.

Both only take things out of the seat's view, so they work over any bot and cannot show it more.
"""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.games import rules_of
from engine.play.actions import read_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.cast import Character
    from engine.play.actions import Action
    from engine.play.types import View


class _Sight:
    """What one seat sees. Each habit is a method that says how much a play appeals to it."""

    def __init__(self, view: View) -> None:
        self._view, self._seat, self._rules = view, seat_of(view), rules_of(view)
        self._tiles = self._rules.tiles
        self._mine = self._tiles.group_of(view["tiles"])
        self._laid = [move for move in view["moves"] if move[1] >= 0]
        names = [f"{move[1]}-{move[2]}" for move in self._laid]
        self._unplayed = self._tiles.full ^ self._tiles.group_of(names)

    def _ends_after(self, play: Action) -> list[int]:
        if not play.end:
            return [play.touching, play.leaving]
        ends = list(self._view["ends"])
        ends["LRUD".index(play.end)] = play.leaving
        return ends

    def _fitting(self, numbers: list[int]) -> int:
        """The unplayed tiles that carry any of the numbers."""
        group = 0
        for number in numbers:
            group |= self._tiles.carrying[number]
        return group & self._unplayed

    def holds_doubles(self, play: Action) -> int:
        return int(play.touching != play.leaving)

    def sheds_doubles(self, play: Action) -> int:
        return int(play.touching == play.leaving)

    def big_first(self, play: Action) -> int:
        return play.touching + play.leaving if self._mine.bit_count() > 4 else 0

    def small_first(self, play: Action) -> int:
        return -self.big_first(play)

    def one_end(self, play: Action) -> int:
        """Looks no further than the end where the last tile went, if anything fits there."""
        return int(bool(self._laid) and play.end == self._laid[-1][3])

    def blocks(self, play: Action) -> int:
        return -min(3, (self._fitting(self._ends_after(play)) & ~play.bit).bit_count())

    def squares(self, play: Action) -> int:
        ends = self._ends_after(play)
        return int(play.touching != play.leaving and ends.count(play.leaving) > 1)

    def cuts(self, play: Action) -> int:
        sides = self._rules.sides
        on_end = [move for move in self._laid if move[3] in (play.end, "open")]
        is_theirs = bool(on_end) and sides[on_end[-1][0]] != sides[self._seat]
        return int(is_theirs and play.touching != play.leaving)

    def presses(self, play: Action) -> int:
        lacking = self._view["passed_on"][self._rules.next_seats[self._seat]]
        return len([number for number in self._ends_after(play) if number in lacking])

    def serves_partner(self, play: Action) -> int:
        partner = self._rules.partner_of(self._seat)
        if partner is None:
            return 0
        brought = [move[2] for move in self._laid if move[0] == partner]
        lacking = self._view["passed_on"][partner]
        return sum([-1 if n in lacking else int(n in brought) for n in self._ends_after(play)])

    def repeats(self, play: Action) -> int:
        own = [move[2] for move in self._laid if move[0] == self._seat]
        return int(bool(own) and play.leaving == own[0])

    def spreads(self, play: Action) -> int:
        return len([suit for suit in self._tiles.carrying if suit & (self._mine ^ play.bit)])

    def hunts_key(self, play: Action) -> int:
        """Keeps back the tile whose numbers are nearest to running out, and leaves them open."""
        pairs = [[int(name[0]), int(name[2])] for name in self._view["tiles"] if name[0] != name[2]]
        if not pairs or self._mine.bit_count() > 4:
            return 0
        key = min(pairs, key=lambda pair: self._fitting(pair).bit_count())
        if play.touching in key and play.leaving in key and play.touching != play.leaving:
            return -1
        return len([number for number in key if number in self._ends_after(play)])


def _keeping(view: View, appeal: Callable[[Action], int]) -> View:
    """The view, with only the plays that appeal most."""
    appeals = [appeal(read_action(text)) for text in view["legal"]]
    most = max(appeals)
    return {**view, "legal": [text for text, n in zip(view["legal"], appeals) if n == most]}


def _forgetful(view: View) -> View:
    """Remembers no knock, and no tile from before the last time round."""
    recent = view["moves"][-len(view["counts"]) :]
    return {**view, "moves": recent, "passed_on": [[] for _ in view["counts"]]}


def as_seen_by(character: Character, view: View) -> View:
    """The view from which the character's level chooses."""
    if view["phase"] != "play" or len(view["legal"]) < 2:
        return view
    sight = _Sight(view)
    view = _keeping(view, getattr(sight, character.habit))
    if character.weakness == "forgetful":
        return _forgetful(view)
    return _keeping(view, getattr(sight, character.weakness)) if character.weakness else view
