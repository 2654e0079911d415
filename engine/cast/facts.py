"""What a bot may truthfully say to a person about a finished hand.

It all comes from what the whole table can see: the moves, the result and the tiles turned up.
"""

from __future__ import annotations

from engine.games import rules_of
from engine.play.count import given_love, wiped_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.types import Move, Result, View

    Details = dict[str, int | str]

_HEAVY, _LONG_SUIT = {6: 25, 9: 45}, {6: 4, 9: 5}
"""Pips and tiles that are worth a remark, by the set's highest number."""


class _Hand:
    """A finished hand between the seat that speaks, `me`, and the one that listens, `you`."""

    def __init__(self, view: View, result: Result, me: int, you: int) -> None:
        self._view, self._result, self._me, self._you = view, result, me, you
        self._rules = rules_of(view)
        self._sides = self._rules.sides
        self._together = self._sides[me] == self._sides[you]
        self._i_won = result["winner"] == self._sides[me]
        self._you_won = result["winner"] == self._sides[you]
        self._i_lost = result["winner"] is not None and not self._i_won
        self._mine = (view["turned_up"] or [])[me]
        self._laid = [move for move in view["moves"] if move[1] >= 0]
        self.facts: dict[str, Details] = {}

    def _note(self, topic: str, is_true: object, **details: int | str) -> None:
        if is_true:
            self.facts[topic] = details

    def _laid_against(self, index: int) -> int:
        """The seat whose tile that one was laid against, or -1 for the opening tile."""
        end = self._laid[index][3]
        seats = [move[0] for move in self._laid[:index] if move[3] in (end, "open")]
        return seats[-1] if seats else -1

    def match(self) -> None:
        winner, loved = self._view["winner"], given_love(self._rules, self._view)
        mine, yours = self._sides[self._me], self._sides[self._you]
        if self._together:
            self._note("love_ours", winner == mine and loved)
            self._note("match_ours", winner == mine)
            self._note("match_theirs", winner not in (None, mine))
        else:
            self._note("love_yours", winner == yours and mine in loved)
            self._note("love_mine", winner == mine and yours in loved)
            self._note("match_yours", winner == yours)
            self._note("match_mine", winner == mine)
        wiped = wiped_in(self._result)
        self._note("bruk_taken", self._i_lost and mine in wiped)
        self._note("bruk_given", self._i_won and not self._together and yours in wiped)

    def ending(self) -> None:
        result, last = self._result, self._laid[-1]
        by_me, by_you = last[0] == self._me, last[0] == self._you
        self._note("tie", result["winner"] is None)
        if result["end"] == "blocked":
            self._note("your_block", by_you and self._you_won)
            self._note(
                "your_block_lost", by_you and result["winner"] is not None and not self._you_won
            )
            self._note("my_block", by_me and self._i_won)
            self._note("my_block_lost", by_me and self._i_lost)
            return
        tile, is_key = _name_of(last), result["bonus"] in ("key", "capicu")
        self._note("your_key", by_you and is_key, tile=tile)
        self._note("my_key", by_me and is_key, tile=tile)
        self._note("you_out", by_you, tile=tile)
        self._note("i_out", by_me, tile=tile)
        if self._together:
            feeder = self._laid_against(len(self._laid) - 1)
            self._note("you_fed", by_me and feeder == self._you, number=last[1])
            self._note("i_fed", by_you and feeder == self._me, number=last[1])

    def left_over(self) -> None:
        if not self._i_lost:
            return
        pips = sum([int(name[0]) + int(name[2]) for name in self._mine])
        self._note("heavy", pips >= _HEAVY[self._rules.tiles.top], n=pips)
        self._note("one_left", len(self._mine) == 1, tile=self._mine[0])
        for name in self._mine:
            if name[0] == name[2]:
                number = int(name[0])
                suit = [move for move in self._laid if number in move[1:3]]
                is_dead = len(suit) == self._rules.tiles.top and number not in self._view["ends"]
                by_you = is_dead and suit[-1][0] == self._you and not self._together
                self._note("double_killed", by_you, tile=name)
                self._note("double_left", True, tile=name)

    def cuts(self) -> None:
        """You covered a number that I had brought, and I lost with more of it in my hand."""
        for index, (seat, touching, leaving, _) in enumerate(self._laid):
            if seat == self._you and touching != leaving and self._i_lost:
                is_held = any([str(touching) in name for name in self._mine])
                is_cut = is_held and self._laid_against(index) == self._me
                self._note("cut_partner" if self._together else "cut", is_cut, number=touching)

    def knocks(self) -> None:
        moves = self._view["moves"]
        knockers = [move[0] for move in moves if move[3] == "pass"]
        stuck = [move[0] for move in moves if move[1] < 0]
        count = knockers.count(self._me)
        self._note("i_knocked", self._i_lost and count > 1, n=count)
        self._note("never_stuck", self._you_won and self._you not in stuck)
        if self._together or self._rules.arms > 2:
            return
        ends: list[int] = []
        lacking: list[list[int]] = [[] for _ in self._sides]
        for index, (seat, touching, leaving, end) in enumerate(moves):
            if end == "pass":
                presser, _, number, _ = moves[index - 1]
                if number in lacking[seat]:
                    pair = [presser, seat]
                    self._note("i_pressed", pair == [self._me, self._you], number=number)
                    self._note("you_pressed", pair == [self._you, self._me], number=number)
                lacking[seat] += ends
            elif end == "open":
                ends = [touching, leaving]
            elif end != "draw":
                ends["LR".index(end)] = leaving

    def suits(self) -> None:
        yours = [move for move in self._laid if move[0] == self._you]
        top = self._rules.tiles.top
        for number in range(top + 1):
            count = len([move for move in yours if number in move[1:3]])
            self._note("your_suit", count >= _LONG_SUIT[top], number=number, n=count)
        self._note("saying", self._i_won)


def _name_of(move: Move) -> str:
    return f"{max(move[1], move[2])}-{min(move[1], move[2])}"


def facts_of(view: View, speaker: int, listener: int) -> dict[str, Details]:
    """Each topic that is true of the hand, with its details. None, if it was not played out."""
    result = view["result"]
    if result is None or view["turned_up"] is None or view["conceded"] is not None:
        return {}
    hand = _Hand(view, result, speaker, listener)
    for look in (hand.match, hand.ending, hand.left_over, hand.cuts, hand.knocks, hand.suits):
        look()
    return hand.facts
