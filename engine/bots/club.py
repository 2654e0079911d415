"""A club player: sheds doubles, keeps a long suit open, remembers passes, spares the partner."""

from __future__ import annotations

from engine.bots.base import Bot
from engine.bots.knowledge import unplayed_in
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.actions import Action
    from engine.play.rules import Rules
    from engine.play.types import View
    from engine.types import Below


class Club(Bot):
    def calls_redeal(self, view: View) -> bool:
        # Four doubles are worth keeping only with a long suit behind one of them.
        doubles = [name for name in view["tiles"] if name[0] == name[2]]
        return len(doubles) > 4 or _best_backed_double(view["tiles"]) < 4

    def wants_to_open(self, view: View) -> bool:
        return _best_backed_double(view["tiles"]) >= 3

    def choose_play(self, view: View, below: Below) -> Generator[None, None, str]:
        if rules_of(view).is_classic:
            return Bot.choose_play(self, view, below)
        from engine.bots.counter import counted_play  # most tables never need it

        return counted_play(view, below)

    def worth(self, view: View, action: Action, below: Below) -> int:
        rules = rules_of(view)
        carrying = rules.tiles.carrying
        kept = rules.tiles.group_of(view["tiles"]) ^ action.bit
        other_end = action.touching
        if action.end:
            other_end = view["ends"][1 if action.end == "L" else 0]
        ends = (action.leaving, other_end)
        unplayed = unplayed_in(view) ^ action.bit
        if kept and not unplayed & (carrying[ends[0]] | carrying[ends[1]]):
            return _worth_of_blocking(rules, view, action.seat, kept, unplayed ^ kept)

        worth = 2 * (action.touching + action.leaving)
        if action.touching == action.leaving:
            worth += 30
        for number in ends:
            mine = (kept & carrying[number]).bit_count()
            theirs = (unplayed & ~kept & carrying[number]).bit_count()
            worth += 8 * mine - 3 * theirs
        worth += 4 * len([suit for suit in carrying if kept & suit])
        return worth + _worth_to_others(rules.sides, view, action.seat, ends)


def _best_backed_double(names: list[str]) -> int:
    """The length of the longest suit whose double is in the hand."""
    doubled = [name[0] for name in names if name[0] == name[2]]
    return max([0] + [len([name for name in names if number in name]) for number in doubled])


def _worth_to_others(sides: tuple[int, ...], view: View, seat: int, ends: tuple[int, int]) -> int:
    """The worth of leaving opponents what they passed on, and the partner what they brought."""
    worth = 0
    for distance, weight in ((1, 14), (2, 10), (3, 6)):
        other = (seat + distance) % 4
        shut = len([number for number in ends if number in view["passed_on"][other]])
        worth += weight * shut * shut * (-1 if sides[other] == sides[seat] else 1)
    for other, _, leaving, end in view["moves"]:
        if end != "pass" and other != seat and leaving in ends:
            worth += 5 if sides[other] == sides[seat] else -5
    return worth


def _worth_of_blocking(rules: Rules, view: View, seat: int, kept: int, unseen: int) -> int:
    """The worth of blocking: very high if the count looks like ours, and otherwise very low."""
    unseen_count, sides = unseen.bit_count(), rules.sides
    # Everything is scaled by the number of unseen tiles, to stay in whole numbers.
    likely = [count * rules.tiles.pips_in(unseen) for count in view["counts"]]
    likely[seat] = rules.tiles.pips_in(kept) * unseen_count
    ours: list[int] = []
    theirs: list[int] = []
    for group in rules.scoring.compared(seat):
        counts = ours if sides[group[0]] == sides[seat] else theirs
        counts.append(sum([likely[each] for each in group]))
    return 1000 if min(theirs) - min(ours) > unseen_count else -1000
