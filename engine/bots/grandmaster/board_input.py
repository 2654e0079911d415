"""The parts of a question and of an analysis that are Cuban's own."""

from __future__ import annotations

from engine.bots.allround.master import likelihoods, worths_of
from engine.bots.allround.odds import EVEN
from engine.bots.allround.setting import board_of, play_of
from engine.bots.base import seat_of
from engine.bots.counter import weights_for
from engine.bots.grandmaster.board_layout import NUMBER_ODDS, TILE_ODDS
from engine.games import rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.types import View


def board_position(view: View, plays: list[str]) -> Generator[None, None, list[int]]:
    """A question's entries from `ASKER` on."""
    likely = yield from likelihoods(view)
    likings = (yield from worths_of(view, likely, plays)) if plays else []
    beginners = [int(level == "easy") for level in view.get("levels", [""] * 4)]
    # The tells are those of sound players, so of a beginner only the knocks are believed.
    likely = [EVEN if each and beginners[at // 100] else each for at, each in enumerate(likely)]
    position = [seat_of(view), len(plays)] + board_of(view) + likely + weights_for(rules_of(view))
    position += beginners
    for text, liking in zip(plays, likings):
        position += [play_of(text), liking]
    return position


def board_odds(view: View, answer: list[int]) -> tuple[list[list[int]], list[list[int]]]:
    """Each seat's chance of holding each tile, and each number."""
    places = [TILE_ODDS + high * 10 + low for high, low in rules_of(view).tiles.halves]
    return (
        [[answer[place + seat * 100] for place in places] for seat in range(4)],
        [answer[NUMBER_ODDS + seat * 10 :][:10] for seat in range(4)],
    )
