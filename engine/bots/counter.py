"""How the club player chooses a tile where there is a stock, a cross, or fewer than four seats."""

from __future__ import annotations

from engine.bots.allround.counting import FACTS, counted_worth
from engine.bots.allround.setting import board_of, play_of
from engine.bots.base import seat_of
from engine.bots.weights import club
from engine.games import rules_of
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.rules import Rules
    from engine.play.types import View
    from engine.types import Below


def weights_for(rules: Rules) -> list[int]:
    on_a_line = (
        club.BONEYARD if rules.draws else club.PARTNERS if rules.has_partners else club.ALONE
    )
    return list(club.CROSS if rules.arms == 4 else on_a_line)


def counted_play(view: View, below: Below) -> Generator[None, None, str]:
    board, weights, plays = board_of(view), weights_for(rules_of(view)), distinct_plays(view)
    facts, worths = [0] * FACTS, []
    for text in plays:
        yield None
        worths.append(counted_worth(board, seat_of(view), play_of(text), weights, facts))
    best = [text for text, worth in zip(plays, worths) if worth == max(worths)]
    return best[below(len(best))]
