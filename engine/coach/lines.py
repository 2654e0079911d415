"""Two plays, each played out in one imagined deal, for when no short reason tells them apart."""

from __future__ import annotations

from engine.bots.base import seat_of
from engine.bots.playouts import Playouts
from engine.games import rules_of
from engine.play.actions import read_action
from engine.play.match import MatchAt, step
from engine.play.outcome import Standing
from engine.play.talk import Talk
from engine.play.view import distinct_plays, seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.grandmaster.types import Example
    from engine.play.match import Match
    from engine.play.types import View

_PAST_THE_PREMIOS = 8


def imagined(view: View, example: Example) -> Match:
    """The match as the seat sees it, with the example's tiles in the other hands."""
    rules, me = rules_of(view), seat_of(view)
    hand = Playouts(view, me).hand_with([rules.tiles.group_of(held) for held in example["held"]])
    played = [n for n in range(_PAST_THE_PREMIOS) if rules.premio(n) == view.get("premio", 0)]
    standing = Standing(view["score"], [me], view["ties"], played[0])
    return MatchAt(rules, standing, hand, Talk([], [me], [None] * 4))


def line_from(match: Match, seat: int, tiles: list[tuple[int, int]]) -> list[Match]:
    """The match now, and after each of these tiles and of the knocks between them."""
    states = [match]
    for touching, leaving in tiles:
        made: list[str] = []
        while not made:
            plays = [read_action(text) for text in distinct_plays(seat_view(states[-1], seat))]
            made = [p.text for p in plays if (p.touching, p.leaving) == (touching, leaving)]
            states.append(step(states[-1], made[0] if made else f"{seat} pass")[0])
            seat = (seat + 1) % 4
    return states
