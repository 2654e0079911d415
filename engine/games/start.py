"""Starting a match of any game."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, sequence, whole
from engine.games import rules_for
from engine.play.match import MatchAt
from engine.play.outcome import Standing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Match


def new_match(rules: str, options: object = None, start: object = None) -> Match:
    """A match awaiting its first deal. The arguments are those of a record, and are checked."""
    game = rules_for(rules, options)
    given = mapping({} if start is None else start, "start")
    sides = game.side_count
    listed = sequence(given.get("score", [0] * sides), "start.score", sides)
    score = [whole(points, "start.score", 0, 10**9) for points in listed]
    if not game.scoring.can_arise(score):
        raise RuleError("impossible_start", score="-".join([str(points) for points in score]))
    openers: list[int] = []
    for seat in sequence(given.get("openers", []), "start.openers"):
        if whole(seat, "start.openers", 0, game.seat_count - 1) not in openers:
            openers.append(int(seat))
    ties = whole(given.get("ties", 0), "start.ties", 0, 10**4)
    played = whole(given.get("played", 0), "start.played", 0, 10**6)
    standing = Standing(score, openers, ties, played)
    return MatchAt(game, standing, winner=game.scoring.match_winner(score))
