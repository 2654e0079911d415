"""Scoring what a pad writes down as points, when the tiles are real."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.outcome import Standing
    from engine.play.rules import Rules
    from engine.play.types import Noted, Result, Term


def _terms_of(rules: Rules, standing: Standing, noted: Noted) -> list[Term]:
    totals, bonus = standing.live_score(), noted["bonus"]
    terms: list[Term] = [
        {"code": "points", "points": points, "side": side}
        for side, points in enumerate(noted["points"])
        if points
    ]
    if bonus:
        terms.append({"code": bonus, "points": rules.bonus_points(bonus)})
    for term in terms:
        totals[term.get("side", noted["winner"] or 0)] += term["points"]
    for extra in noted["extras"]:
        side = extra["side"]
        points = max(extra["points"], -totals[side])  # a penalty takes no side below nothing
        totals[side] += points
        terms.append({"code": extra["code"], "points": points, "side": side})
    return terms


def gains_of(rules: Rules, standing: Standing, noted: Noted) -> list[int]:
    """What each side gets from the extras of a hand that is not finished."""
    gains = [0] * rules.side_count
    for term in _terms_of(rules, standing, noted):
        gains[term["side"]] += term["points"]
    return gains


def settle_noted(rules: Rules, standing: Standing, noted: Noted) -> tuple[Standing, Result]:
    """Scores a finished hand from its points alone.

    The standing names no opener, so that whoever really opens next is believed.
    """
    winner = noted["winner"]
    verdict = rules.scoring.award(standing, winner, _terms_of(rules, standing, noted))
    result = verdict.result(standing, "noted", -1, noted["bonus"])
    if winner is not None and rules.opening.after_win != "next_seat" and not verdict.starts_afresh:
        result["openers"] = rules.seats_of(winner)
    return verdict.standing, result
