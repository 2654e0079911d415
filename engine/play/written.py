"""Moving a match on by what a score pad writes down, when the tiles are real."""

from __future__ import annotations

from engine.errors import RuleError
from engine.play.actions import kind_of
from engine.play.match import Match, check_between_hands, conclude, end_hand, result_of
from engine.play.noted import read_noted, read_stop
from engine.play.scored import read_outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Step
    from engine.play.types import Noted, Term


def step_written(match: Match, action: str) -> Step:
    kind = kind_of(action)
    if kind == "stopped":
        return _stop(match, action)
    check_between_hands(match)
    if kind == "noted":
        return _note(match, read_noted(action, match.rules))
    rules, standing = match.rules, match.standing
    outcome = read_outcome(action, rules, standing)
    gains = rules.with_passes([0] * rules.side_count, outcome.passes)
    return end_hand(Match(rules, standing.gaining(gains)), None, outcome, [])


def _note(match: Match, noted: Noted) -> Step:
    rules, standing, winner, bonus = match.rules, match.standing, noted["winner"], noted["bonus"]
    totals = standing.live_score()
    terms: list[Term] = [
        {"code": "points", "points": points, "side": side}
        for side, points in enumerate(noted["points"])
        if points
    ]
    if bonus:
        terms.append({"code": bonus, "points": rules.bonus_points(bonus)})
    for term in terms:
        totals[term.get("side", winner or 0)] += term["points"]
    gains = [0] * rules.side_count
    for extra in noted["extras"]:
        side = extra["side"]
        points = max(extra["points"], -totals[side])  # a penalty takes no side below nothing
        totals[side] += points
        gains[side] += points
        terms.append({"code": extra["code"], "points": points, "side": side})
    if not noted["finished"]:
        return Match(rules, standing.gaining(gains)), [{"code": "awarded", "points": list(gains)}]
    # The standing names no opener, so that whoever really opens next is believed.
    verdict = rules.scoring.award(standing, winner, terms)
    result = result_of(standing, verdict)
    result["bonus"] = bonus
    if (
        winner is not None
        and rules.opening.after_win != "next_seat"
        and not verdict.starts_afresh()
    ):
        result["openers"] = rules.seats_of(winner)
    return conclude(Match(rules, verdict.standing, result=result), result, [])


def _stop(match: Match, action: str) -> Step:
    """The desk has the last word, even on a match that is over."""
    stop = read_stop(action, match.rules)
    if match.winner is not None and stop["by"] != "desk":
        raise RuleError("match_over")
    ended = Match(match.rules, match.standing, match.hand, result=match.result)
    ended.winner, ended.conceded, ended.stopped = stop["winner"], match.conceded, stop["by"]
    return ended, [{"code": "won", "side": stop["winner"]}]
