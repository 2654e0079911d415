"""The master of these games: the odds of the unseen tiles, and a small network that reads them."""

from __future__ import annotations

from engine.bots.allround.ahead import AHEAD_SIZE, measure_ahead
from engine.bots.allround.board import settle
from engine.bots.allround.ending import first_winning
from engine.bots.allround.odds import (
    EVEN,
    LIKELY_SIZE,
    ODDS_SIZE,
    heed_play,
    heed_stuck,
    work_out_odds,
)
from engine.bots.allround.setting import board_of, mark, new_board, play_of
from engine.bots.allround.sight import MEASURES, measure_play, measure_table
from engine.bots.base import seat_of
from engine.bots.network import ALPHABET, UNIT, Layer
from engine.games import rules_of
from engine.play.view import distinct_plays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.rules import Rules
    from engine.play.types import View


class Weights:
    def __init__(self, first: str, second: str, tells: str) -> None:
        self._first, self._second = Layer(first), Layer(second)
        self._head = self._second.plain(self._first.width)
        self.inputs = self._first.height
        self.tells = [ALPHABET.index(letter) for letter in tells.replace("\n", "")]

    def worth(self, measures: list[int]) -> int:
        """A play's worth against the others, in UNITs."""
        hidden = self._first.rectified(self._first.weighted(0, measures))
        top = self._second.rectified(self._second.weighted(0, hidden))
        return sum([unit * weight for unit, weight in zip(top, self._head)]) // UNIT


_loaded: dict[str, Weights] = {}


def weights_of(rules: Rules) -> Weights:
    """A game's weights, which are in a module named for it and for how many play alone."""
    name = rules.id.replace("-", "_") + ("" if rules.seat_count == 4 else f"_{rules.seat_count}")
    if name not in _loaded:
        module = __import__("engine.bots.weights." + name, None, None, ["FIRST"])
        _loaded[name] = Weights(module.FIRST, module.SECOND, module.TELLS)
    return _loaded[name]


def likelihoods(view: View) -> Generator[None, None, list[int]]:
    """Goes through the hand so far, for what it says of each other seat's tiles."""
    rules, likely = rules_of(view), [EVEN] * LIKELY_SIZE
    board, tells = new_board(rules), weights_of(rules).tells
    for move in view["moves"]:
        seat, touching, leaving, end = move
        was_forced = end == "open" and not view["openers"]
        if seat != view["seat"] and not was_forced:
            yield None
            settle(board)
            if touching < 0:
                heed_stuck(board, likely, seat)
            else:
                heed_play(board, likely, tells, seat, touching * 10 + leaving)
        mark(board, move)
    return likely


def worths_of(view: View, likely: list[int], plays: list[str]) -> Generator[None, None, list[int]]:
    board, me, weights = board_of(view), seat_of(view), weights_of(rules_of(view))
    odds, measures, worths = [0] * ODDS_SIZE, [0] * weights.inputs, []
    yield None
    work_out_odds(board, likely, me, odds)
    measure_table(board, me, measures)
    for text in plays:
        yield None
        measure_play(board, odds, me, play_of(text), measures)
        if weights.inputs > MEASURES:
            yield None
            measure_ahead(board, odds, me, play_of(text), [0] * AHEAD_SIZE, measures)
        worths.append(weights.worth(measures))
    return worths


def allround_play(view: View) -> Generator[None, None, str]:
    plays = distinct_plays(view)
    if len(plays) == 1:
        return plays[0]
    likely = yield from likelihoods(view)
    worths = yield from worths_of(view, likely, plays)
    plays = [plays[n] for n in sorted(range(len(plays)), key=lambda n: -worths[n])]
    return (yield from first_winning(view, plays)) or plays[0]
