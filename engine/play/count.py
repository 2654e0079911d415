"""Explaining a result, so that a screen can show its working without knowing a rule."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules
    from engine.play.types import Block, Result, Row, RowCode, Score


def sum_of(rules: Rules, result: Result) -> list[Row]:
    """The lines that take each side from its score `before` the hand to its `score` after it."""
    if "before" not in result:
        return []
    rows: list[Row] = []
    totals = list(result["before"])

    def add(code: RowCode, side: int, points: int) -> None:
        if points:
            if code not in [row["code"] for row in rows]:
                rows.append({"code": code, "points": [0] * rules.side_count})
            [row for row in rows if row["code"] == code][0]["points"][side] += points
            totals[side] += points

    for side, points in enumerate(result["pass_points"]):
        add("fines" if rules.low_wins else "passes", side, points)
    for term in result["terms"]:
        add(term["code"], term.get("side", result["winner"] or 0), term["points"])
    if result["note"]:
        for side, points in enumerate(result["score"]):
            add(result["note"], side, points - totals[side])
    return rows


def block_of(rules: Rules, result: Result) -> Block | None:
    """How a blocked hand was judged."""
    if result["end"] != "blocked":
        return None
    pips, groups = result["pips"], rules.scoring.compared(result["by"])
    counts = [sum([pips[seat] for seat in group]) for group in groups]
    lowest = [seat for group, n in zip(groups, counts) if n == min(counts) for seat in group]
    is_level = any([rules.sides[seat] != rules.sides[lowest[0]] for seat in lowest])
    favoured = rules.all_options.get("tied_block", "nobody")
    return {
        "rule": rules.block,
        "seats": groups,
        "counts": counts,
        "lowest": lowest,
        "tie_to": favoured if is_level and favoured != "nobody" else None,
    }


def wiped_in(result: Result) -> list[int]:
    """The sides whose marks the hand took away."""
    if not result.get("note"):
        return []
    return [side for side, had in enumerate(result["before"]) if had and not result["score"][side]]


def shaker_of(rules: Rules, result: Result) -> int | None:
    """The side that shakes the tiles for the next hand, where that falls to the losers."""
    return 1 - result["winner"] if rules.losers_shake and result["winner"] is not None else None


def given_love(rules: Rules, match: Score) -> list[int]:
    """The sides that were still on nothing when the winner reached six marks."""
    winner, score = match["winner"], match["score"]
    if not rules.in_marks or winner is None or score[winner] < max(6, rules.target):
        return []
    return [side for side, marks in enumerate(score) if not marks]
