"""A race: every table's hands add to one score, and the first squad to the target wins.

One hand is known to precede another if the second's phone had already heard of it, or the desk has
said so. Phones' clocks order the rest, but only as a suggestion: where that could change what
counts, the race is in doubt until the desk settles it.
"""

from __future__ import annotations

from engine.errors import RuleError
from engine.squads.hands import stamps_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.squads.hands import Hand
    from engine.squads.types import Changes
    from engine.types import Json


_HANDS_OF_SILENCE = 4


def score_of(hands: list[Hand]) -> list[int]:
    score = [0, 0]
    for hand in hands:
        if hand.won is not None:
            score[hand.won] += hand.worth
    return score


class Race:
    """Sets each hand's `worth`, and whether it `counts`."""

    def __init__(self, tables: list[list[Hand]], target: int, finish: Json | None) -> None:
        self.tables, self.target, self._finish = tables, target, finish
        self.next_worth = [_value_hands(hands) for hands in tables]
        self.score = [0, 0]
        self.half_time: list[int] | None = None
        self.since_half_time = [0] * len(tables)
        self.last: Hand | None = None
        """The hand that reached the target."""
        self._order = self._in_order()
        self._run()
        self._finishers = self._possible_finishers()
        self.in_doubt = self._hands_in_doubt()

    def _in_order(self) -> list[Hand]:
        heads, order = [hands[0] for hands in self.tables if hands], []
        while heads:
            heads.sort(key=lambda each: each.at)
            order.append(hand := self._first_of(heads))
            heads.remove(hand)
            heads += self.tables[hand.table - 1][hand.index + 1 : hand.index + 2]
        return order

    def _run(self) -> None:
        for hand in self._order:
            hand.counts = True
            self.since_half_time[hand.table - 1] += 1 if self.half_time else 0
            if hand.won is not None:
                self.score[hand.won] += hand.worth
                if self.score[hand.won] >= self.target:
                    self.last = hand
                    return
                if self.half_time is None and 2 * self.score[hand.won] >= self.target:
                    self.half_time = list(self.score)

    def _first_of(self, heads: list[Hand]) -> Hand:
        for hand in heads:
            for other in heads:
                if other is not hand and self._precedes(other, hand):
                    break
            else:
                return hand
        return heads[0]

    def _precedes(self, first: Hand, second: Hand) -> bool:
        if first.table == second.table:
            return first.index < second.index
        finish = self._finish
        if finish and first.is_within(finish["seen"]) and second.is_within(finish["seen"]):
            one, other = _stage(first, finish), _stage(second, finish)
            if one != other:
                return one < other
        return first.is_within(second.tap["seen"])

    def _possible_finishers(self) -> list[Hand]:
        """The winners' counted hands that no other of theirs is known to follow."""
        won = self.last.won if self.last else -1
        own = [[hand for hand in hands if hand.counts and hand.won == won] for hands in self.tables]
        latest = [hands[-1] for hands in own if hands]
        return [
            hand
            for hand in latest
            if hand is self.last or not any([self._precedes(hand, other) for other in latest])
        ]

    def _hands_in_doubt(self) -> list[Hand]:
        """Those that would be on the other side of the finish, in some order that may be true."""
        found = []
        for hand in [hand for hands in self.tables for hand in hands] if self.last else ():
            if hand.won is None or self.last is None:
                continue
            if not hand.counts:
                is_sure = all([self._precedes(each, hand) for each in self._finishers])
            elif hand.won == self.last.won:
                is_needed = self.score[hand.won] - hand.worth < self.target
                is_sure = is_needed or hand not in self._finishers
            else:
                is_sure = any([self._precedes(hand, each) for each in self._finishers])
            if not is_sure:
                found.append(hand)
        return found

    def winner(self) -> int | None:
        """The side that has won, unless the hands in doubt could give it to the other."""
        if self.last is None or self.last.won is None:
            return None
        rival = 1 - self.last.won
        late = score_of([hand for hand in self.in_doubt if not hand.counts])
        return self.last.won if self.score[rival] + late[rival] < self.target else None

    def silent_tables(self) -> list[int]:
        """The tables that have sent nothing while another played several hands."""
        recent = [hands[-_HANDS_OF_SILENCE:] for hands in self.tables]
        since = max([0] + [hands[0].at for hands in recent if len(hands) == _HANDS_OF_SILENCE])
        return [n for n, hands in enumerate(recent, 1) if (hands[-1].at if hands else 0) < since]

    def cuts(self) -> list[int]:
        """How many hands count at each table."""
        return [len([hand for hand in hands if hand.counts]) for hands in self.tables]

    def score_at(self, cuts: list[int]) -> list[int]:
        return score_of([hand for hands, cut in zip(self.tables, cuts) for hand in hands[:cut]])

    def alternatives(self) -> list[tuple[Hand, list[int]]]:
        """The likeliest other finishes: each has one table's nearest hand on the other side."""
        found: list[tuple[Hand, list[int]]] = []
        doubted = self.in_doubt + self._finishers if self.in_doubt else []
        for is_counted, table in [(c, hands) for c in (False, True) for hands in self.tables]:
            own = [hand for hand in table if hand in doubted and hand.counts == is_counted]
            for hand in own[-1:] if is_counted else own[:1]:
                cuts = self._cuts_without(hand) if is_counted else self._cuts_with(hand)
                if self._finisher_at(cuts) and cuts not in [each for _, each in found]:
                    found.append((hand, cuts))
        return found

    def _cuts_with(self, late: Hand) -> list[int]:
        cuts = self.cuts()
        cuts[late.table - 1] = late.index + 1
        if self.last and not self._finisher_at(cuts):
            cuts[self.last.table - 1] = self.last.index
        return cuts

    def _cuts_without(self, left_out: Hand) -> list[int]:
        cuts, score = [0] * len(self.tables), [0, 0]
        for hand in self._order:
            is_left_out = hand is left_out or self._precedes(left_out, hand)
            if max(score) < self.target and not is_left_out and cuts[hand.table - 1] == hand.index:
                cuts[hand.table - 1] += 1
                score[hand.won or 0] += hand.worth
        return cuts

    def _finisher_at(self, cuts: list[int]) -> Hand | None:
        score = self.score_at(cuts)
        scoring = [[h for h in hands[:cut] if h.worth] for hands, cut in zip(self.tables, cuts)]
        for hand in sorted([each[-1] for each in scoring if each], key=lambda each: -each.at):
            own, other = score[hand.won or 0], score[1 - (hand.won or 0)]
            if other < self.target and own - hand.worth < self.target <= own:
                return hand
        return None

    def settle(self, cuts: list[int]) -> Changes:
        """The desk's word on how many hands each table had finished. Raises RuleError."""
        last = self._finisher_at(cuts)
        if last is None:
            raise RuleError("no_such_finish", target=self.target)
        late = [hand.key for hands, cut in zip(self.tables, cuts) for hand in hands[cut:]]
        return {"finish": {"last": last.key, "late": late, "seen": stamps_of(self.tables)}}


def _stage(hand: Hand, finish: Json) -> int:
    return 2 if hand.key in finish["late"] else int(hand.key == finish["last"])


def _value_hands(hands: list[Hand]) -> int:
    """Gives a table's hands their worth, one more after each derby, and returns the next one's."""
    worth = 1
    for hand in hands:
        hand.worth, worth = (0, worth + 1) if hand.won is None else (worth, 1)
    return worth
