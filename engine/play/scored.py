"""Hands played with real tiles, of which only the outcome is known."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.fields import mapping, one_of, required, sequence, whole
from engine.play.outcome import Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games.base import Rules
    from engine.play.outcome import Standing
    from engine.types import Json

OUTCOME_KEYS = ("end", "by", "opener", "pips", "passes", "bonus")

# The most pips that one, two, three and four players can be left holding.
_HEAVIEST = (69, 118, 153, 168)
_MOST_PASSES = 72


def scored_action(outcome: object) -> str:
    """A record's `outcome` as one action: `scored END BY OPENER PIPS BONUS PASSES`."""
    given = mapping(outcome, "outcome")
    end = one_of(required(given, "end"), "end", ("out", "blocked"))
    by, opener = [whole(required(given, key), key, 0, 3) for key in ("by", "opener")]
    pips = [str(whole(n, "pips", 0, 168)) for n in sequence(given.get("pips", []), "pips")[:5]]
    bonus = one_of(given.get("bonus"), "bonus", (None, "key", "capicu", "chuchazo"))
    passes = sequence(given.get("passes", []), "passes")
    if len(passes) > _MOST_PASSES:
        raise RuleError("impossible_passes")
    pairs = [
        ":".join([str(whole(seat, "passes", 0, 3)) for seat in sequence(pair, "passes", 2)])
        for pair in passes
    ]
    counted, passed = ",".join(pips) or "-", ",".join(pairs) or "-"
    return f"scored {end} {by} {opener} {counted} {bonus or '-'} {passed}"


def outcome_json(action: str) -> Json:
    """The reverse of `scored_action`."""
    try:
        _, end, by, opener, pips, bonus, passes = action.split()
        pairs = [] if passes == "-" else passes.split(",")
        return {
            "end": end,
            "by": int(by),
            "opener": int(opener),
            "pips": [] if pips == "-" else [int(count) for count in pips.split(",")],
            "passes": [[int(seat) for seat in pair.split(":")] for pair in pairs],
            "bonus": None if bonus == "-" else bonus,
        }
    except ValueError:
        raise RuleError("bad_action", text=quoted(action)) from None


def read_outcome(action: str, rules: Rules, standing: Standing) -> Outcome:
    """The outcome in an action, refused if no hand could end that way."""
    given = outcome_json(scored_action(outcome_json(action)))
    passes = [(seat, latest) for seat, latest in given["passes"]]
    outcome = Outcome(
        given["end"], given["by"], given["opener"], given["pips"], passes, given["bonus"]
    )
    if standing.openers and outcome.opener not in standing.openers:
        raise RuleError("may_not_open", seat=outcome.opener)
    if any(seat == latest for seat, latest in passes):
        raise RuleError("impossible_passes")
    counted = outcome.pips
    outcome.pips = _by_seat(outcome, rules)
    if outcome.bonus:
        blank_still_held = outcome.bonus == "chuchazo" and counted.count(0) > len(counted) // 4
        if outcome.end != "out" or outcome.bonus not in rules.bonuses() or blank_still_held:
            raise RuleError("impossible_bonus", bonus=outcome.bonus)
    return outcome


def _by_seat(outcome: Outcome, rules: Rules) -> list[int]:
    """Pips come by seat; or by side, or not at all, where that is all that scoring needs."""
    pips, by, out = outcome.pips, outcome.by, outcome.end == "out"
    if not pips and out and rules.block_by == "player":
        return [0, 0, 0, 0]
    if len(pips) == 2 and rules.block_by == "side":
        seats = [0, 0, 0, 0]
        seats[(by + 2) % 4], seats[(by + 1) % 4] = pips[by % 2], pips[1 - by % 2]
        most = [_HEAVIEST[0 if out else 1], _HEAVIEST[1]]
        is_possible = pips[by % 2] <= most[0] and 0 < pips[1 - by % 2] <= most[1]
        is_possible = (
            is_possible and sum(pips) <= _HEAVIEST[2 if out else 3] and (out or 0 not in pips)
        )
    else:
        seats, heaviest_first = sequence(pips, "pips", 4), sorted(pips, reverse=True)
        too_heavy = any(sum(heaviest_first[: n + 1]) > most for n, most in enumerate(_HEAVIEST))
        # Only the player who went out, and the holder of a lone 0-0, can count nothing.
        is_possible = not (too_heavy or (out and pips[by]) or pips.count(0) > (2 if out else 1))
    if not is_possible:
        raise RuleError("impossible_pips", pips=", ".join([str(count) for count in pips]))
    # A blocked line has the same number at both ends, so its pips are even, as are all 168.
    if not out and sum(pips) % 2:
        raise RuleError("odd_block", total=sum(pips))
    return seats
