"""How the club player chooses a tile where there is a stock, a cross, or fewer than four seats.

It counts the unseen tiles to work out each other player's chance of being unable to follow.
"""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.games import rules_of
from engine.play.actions import read_action
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.actions import Action
    from engine.play.rules import Rules
    from engine.play.types import View
    from engine.types import Below

# What each thing that `_Count.noticed` lists is worth, in its order: with a partner, alone, with a
# boneyard, and on a cross. They were fitted by self-play, and then rounded.
_WEIGHTS = (
    (10, 15, 10, 12),  # each pip shed
    (70, 95, 100, -45),  # shedding a double
    (22, 10, 18, 0),  # each tile kept that could follow
    (18, 65, 45, 80),  # keeping any that could
    (8, 35, 35, 50),  # each number still in the hand
    (0, 25, 15, 100),  # each double kept that could follow
    (15, 25, 35, 10),  # each tenth of a chance that the next player is stuck
    (15, 5, 10, 10),  # the same for the other opponents
    (-5, 0, 0, 0),  # and for the partner
    (45, 175, 45, 0),  # a likely block that the count would win, or, negated, lose
    (-14, -40, -35, -10),  # each unseen tile that could follow
    (5, 18, 20, 35),  # each tile kept of the number left open
    (-20, -15, -30, -10),  # each tile kept of the number covered
)


def _weights_for(rules: Rules) -> list[int]:
    column = 3 if rules.arms == 4 else 2 if rules.draws else 0 if rules.has_partners else 1
    return [row[column] for row in _WEIGHTS]


class _Count:
    def __init__(self, view: View) -> None:
        rules = self._rules = rules_of(view)
        tiles = self._tiles = rules.tiles
        self._view, self._seat = view, seat_of(view)
        self._mine = tiles.group_of(view["tiles"])
        laid = [f"{move[1]}-{move[2]}" for move in view["moves"] if move[1] >= 0]
        self._unseen = tiles.full ^ tiles.group_of(laid) ^ self._mine
        self._may_hold = []
        for numbers in view["passed_on"]:
            possible = self._unseen
            for number in numbers:
                possible ^= possible & tiles.carrying[number]
            self._may_hold.append(possible)

    def _stuck(self, distance: int, fitting: int) -> int:
        """The chance, in tenths, that the player that far on holds nothing that fits."""
        seat = (self._seat + distance) % self._rules.seat_count
        possible = self._may_hold[seat].bit_count()
        useless, chance = possible - (self._may_hold[seat] & fitting).bit_count(), 1000
        for drawn in range(min(possible, self._view["counts"][seat])):
            chance = chance * max(0, useless - drawn) // (possible - drawn)
        return (chance + 50) // 100

    def noticed(self, action: Action) -> list[int]:
        rules, tiles, kept = self._rules, self._tiles, self._mine ^ action.bit
        ends = list(self._view["ends"]) or [action.touching, action.touching]
        ends["LRUD".index(action.end)] = action.leaving
        fitting = own_doubles = 0
        for number in ends:
            suit = (kept | self._unseen) & tiles.carrying[number]
            own_doubles |= suit & tiles.doubles & kept
            fitting |= suit & tiles.doubles or suit if rules.arms == 4 else suit
        stuck = [self._stuck(distance, fitting) for distance in range(1, rules.seat_count)]
        partner_stuck = stuck.pop(1) if rules.has_partners else 0
        is_shut = not kept & fitting and min(stuck) > 6
        return [
            action.touching + action.leaving,
            int(action.touching == action.leaving),
            (kept & fitting).bit_count(),
            int(kept & fitting != 0),
            len([suit for suit in tiles.carrying if kept & suit]),
            own_doubles.bit_count(),
            stuck[0],
            sum(stuck[1:]),
            partner_stuck,
            self._lead_in_a_block(kept) if is_shut else 0,
            (self._unseen & fitting).bit_count(),
            (kept & tiles.carrying[action.leaving]).bit_count(),
            (kept & tiles.carrying[action.touching]).bit_count(),
        ]

    def _lead_in_a_block(self, kept: int) -> int:
        """Who is likely to win a block: 1 if these tiles are lighter than any opponent's, or -1."""
        sides, counts = self._rules.sides, self._view["counts"]
        fewest = min([n for seat, n in enumerate(counts) if sides[seat] != sides[self._seat]])
        theirs = fewest * self._tiles.pips_in(self._unseen)
        return 1 if self._tiles.pips_in(kept) * self._unseen.bit_count() < theirs else -1


def counted_play(view: View, below: Below) -> Generator[None, None, str]:
    count, weights, plays = _Count(view), _weights_for(rules_of(view)), distinct_plays(view)
    worths = []
    for text in plays:
        yield None
        noticed = count.noticed(read_action(text))
        worths.append(sum([weight * amount for weight, amount in zip(weights, noticed)]))
    best = [text for text, worth in zip(plays, worths) if worth == max(worths)]
    return best[below(len(best))]
