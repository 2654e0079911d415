"""A club player: sheds doubles, keeps a long suit open, remembers passes, spares the partner."""

from __future__ import annotations

from engine.bots.base import Bot
from engine.bots.knowledge import unplayed_in
from engine.games import GAMES
from engine.play.tiles import CARRYING, DOUBLES, group_of, pips_in, tiles_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.actions import Action
    from engine.types import Below, Json


class Club(Bot):
    def calls_redeal(self, view: Json) -> bool:
        # Four doubles are worth keeping only with a long suit behind one of them.
        held = group_of(view["tiles"])
        return (held & DOUBLES).bit_count() > 4 or _best_backed_double(held) < 4

    def wants_to_open(self, view: Json) -> bool:
        return _best_backed_double(group_of(view["tiles"])) >= 3

    def worth(self, view: Json, action: Action, below: Below) -> int:
        kept = group_of(view["tiles"]) ^ (1 << action.tile)
        other_end = action.touching
        if action.end:
            other_end = view["ends"][1 if action.end == "L" else 0]
        ends = (action.leaving, other_end)
        fitting = CARRYING[ends[0]] | CARRYING[ends[1]]
        unplayed = unplayed_in(view) ^ (1 << action.tile)
        if kept and not unplayed & fitting:
            return _worth_of_blocking(view, kept, unplayed ^ kept)

        worth = 2 * (action.touching + action.leaving)
        if action.touching == action.leaving:
            worth += 30
        for number in ends:
            mine = (kept & CARRYING[number]).bit_count()
            theirs = (unplayed & ~kept & CARRYING[number]).bit_count()
            worth += 8 * mine - 3 * theirs
        worth += 4 * len([number for number in range(7) if kept & CARRYING[number]])
        return worth + _worth_to_others(view, ends)


def _best_backed_double(held: int) -> int:
    """The length of the longest suit whose double is in the hand."""
    suits = [held & CARRYING[number] for number in range(7)]
    return max([suit.bit_count() if suit & DOUBLES else 0 for suit in suits])


def _worth_to_others(view: Json, ends: tuple[int, int]) -> int:
    """Leave opponents what they passed on, and the partner what they chose to bring."""
    seat, sides = view["seat"], GAMES[view["rules"]].sides
    worth = 0
    for distance, weight in ((1, 14), (2, 10), (3, 6)):
        other = (seat + distance) % 4
        shut = len([number for number in ends if number in view["passed_on"][other]])
        worth += weight * shut * shut * (-1 if sides[other] == sides[seat] else 1)
    for other, _, leaving, end in view["moves"]:
        if end != "pass" and other != seat and leaving in ends:
            worth += 5 if sides[other] == sides[seat] else -5
    return worth


def _worth_of_blocking(view: Json, kept: int, unseen: int) -> int:
    """Block the game only when the count looks like ours."""
    game, seat = GAMES[view["rules"]], view["seat"]
    unseen_count = len(tiles_in(unseen))
    # Everything is scaled by the number of unseen tiles, to stay in whole numbers.
    likely = [count * pips_in(unseen) for count in view["counts"]]
    likely[seat] = pips_in(kept) * unseen_count
    ours = [likely[s] for s in range(4) if game.sides[s] == game.sides[seat]]
    theirs = [likely[s] for s in range(4) if game.sides[s] != game.sides[seat]]
    lead = sum(theirs) - sum(ours) if game.block_by == "side" else min(theirs) - min(ours)
    return 1000 if lead > unseen_count else -1000
