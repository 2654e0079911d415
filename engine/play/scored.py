"""Hands played with real tiles, of which the outcome is known and its pips can be checked."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.fields import mapping, one_of, required, sequence, whole
from engine.play.noted import BONUSES
from engine.play.outcome import Outcome

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.outcome import Standing
    from engine.play.rules import Rules
    from engine.play.types import Ending, Scored

OUTCOME_KEYS = ("end", "by", "opener", "pips", "passes", "bonus", "doubles", "double_out")

_ENDINGS: tuple[Ending, ...] = ("out", "blocked")
_MOST_PIPS = 495
_MOST_PASSES = 120


def _checked(outcome: object) -> Scored:
    given = mapping(outcome, "outcome")
    scored: Scored = {
        "end": one_of(required(given, "end"), "end", _ENDINGS),
        "by": whole(required(given, "by"), "by", 0, 3),
        "opener": whole(required(given, "opener"), "opener", 0, 3),
        "pips": [
            whole(n, "pips", 0, _MOST_PIPS) for n in sequence(given.get("pips", []), "pips")[:5]
        ],
        "passes": [],
        "bonus": one_of(given.get("bonus"), "bonus", BONUSES),
    }
    passes = sequence(given.get("passes", []), "passes")
    if len(passes) > _MOST_PASSES:
        raise RuleError("impossible_passes")
    for pair in passes:
        scored["passes"].append(
            [whole(seat, "passes", 0, 3) for seat in sequence(pair, "passes", 2)]
        )
    doubles = sequence(given.get("doubles", []), "doubles")[:5]
    if any([count is not None for count in doubles]):
        scored["doubles"] = [None if n is None else whole(n, "doubles", 0, 42) for n in doubles]
    if one_of(given.get("double_out", False), "double_out", (False, True)):
        scored["double_out"] = True
    return scored


def scored_action(outcome: object) -> str:
    """A record's `outcome` as one action: `scored END BY OPENER PIPS BONUS PASSES`.

    Where doubles count, ` DOUBLES DOUBLE_OUT` follows.
    """
    given = _checked(outcome)
    pips = ",".join([str(count) for count in given["pips"]])
    passes = ",".join([f"{seat}:{latest}" for seat, latest in given["passes"]])
    words = [given["end"], str(given["by"]), str(given["opener"]), pips, given["bonus"], passes]
    if "doubles" in given or "double_out" in given:
        doubles = ["none" if count is None else str(count) for count in given.get("doubles", [])]
        words += [",".join(doubles), "double" if "double_out" in given else ""]
    return "scored " + " ".join([word or "-" for word in words])


def outcome_json(action: str) -> Scored:
    """Reads a `scored` action back into a record's `outcome`."""
    words = action.split()
    try:
        _, end, by, opener, pips, bonus, passes, doubles, last = (
            words + ["-", "-"] if len(words) == 7 else words
        )
        given = {
            "end": end,
            "by": int(by),
            "opener": int(opener),
            "pips": [int(count) for count in _items(pips)],
            "passes": [[int(seat) for seat in pair.split(":")] for pair in _items(passes)],
            "bonus": None if bonus == "-" else bonus,
            "doubles": [None if count == "none" else int(count) for count in _items(doubles)],
            "double_out": last == "double",
        }
    except ValueError:
        raise RuleError("bad_action", text=quoted(action)) from None
    return _checked(given)


def _items(word: str) -> list[str]:
    return [] if word == "-" else word.split(",")


def read_outcome(action: str, rules: Rules, standing: Standing) -> Outcome:
    """The outcome in an action, refused if no hand could end that way."""
    given = outcome_json(action)
    passes = [(seat, latest) for seat, latest in given["passes"]]
    outcome = Outcome(given["end"], given["by"], given["opener"], [], passes, given["bonus"])
    for seat in [outcome.by, outcome.opener] + [seat for pair in passes for seat in pair]:
        if seat >= rules.seat_count:
            raise RuleError("no_such_seat", seat=seat, seats=rules.seat_count)
    # A winner with no double to open with passes the right on.
    if standing.openers and outcome.opener not in standing.openers and rules.later_tile == "any":
        raise RuleError("may_not_open", seat=outcome.opener)
    if any([seat == latest for seat, latest in passes]):
        raise RuleError("impossible_passes")
    counted = given["pips"]
    outcome.pips = _by_seat(counted, outcome, rules)
    if outcome.bonus:
        blank_still_held = outcome.bonus == "chuchazo" and counted.count(0) > len(counted) // 4
        if outcome.end != "out" or outcome.bonus not in rules.bonuses() or blank_still_held:
            raise RuleError("impossible_bonus", bonus=outcome.bonus)
    if rules.scoring.counts_doubles:
        _add_doubles(outcome, given)
    return outcome


def _add_doubles(outcome: Outcome, given: Scored) -> None:
    is_out = outcome.end == "out"
    outcome.doubles = sequence(given.get("doubles", [None] * 4), "doubles", 4)
    outcome.double_out = is_out and given.get("double_out", False)
    for seat, doubled in enumerate(outcome.doubles):
        if doubled is not None:
            if doubled % 2 or doubled > outcome.pips[seat] or (is_out and seat == outcome.by):
                raise RuleError("impossible_doubles", seat=seat, doubles=doubled)


def _heaviest(rules: Rules) -> list[int]:
    """The most pips that one, two, three and four players can be left holding."""
    weights = sorted([int(name[0]) + int(name[2]) for name in rules.tiles.names])[::-1]
    drawn = rules.stock_size if rules.draws else 0
    return [sum(weights[: players * rules.hand_size + drawn]) for players in (1, 2, 3, 4)]


def _by_seat(pips: list[int], outcome: Outcome, rules: Rules) -> list[int]:
    """Checks a hand's pips and returns them by seat.

    They may be given by side, or not at all, where that is all that scoring needs.
    """
    by, out, heaviest = outcome.by, outcome.end == "out", _heaviest(rules)
    if not pips and out and not rules.needs_pips_when_out:
        return [0] * rules.seat_count
    is_by_side = rules.has_partners and not rules.in_marks and (out or rules.block == "teams")
    if len(pips) == 2 and is_by_side:
        seats = [0, 0, 0, 0]
        seats[(by + 2) % 4], seats[(by + 1) % 4] = pips[by % 2], pips[1 - by % 2]
        is_possible = (
            pips[by % 2] <= heaviest[0 if out else 1]
            and 0 < pips[1 - by % 2] <= heaviest[1]
            and sum(pips) <= heaviest[2 if out else 3]
            and (out or 0 not in pips)
        )
    else:
        seats, heaviest_first = sequence(pips, "pips", rules.seat_count), sorted(pips)[::-1]
        too_heavy = any([sum(heaviest_first[: n + 1]) > most for n, most in enumerate(heaviest)])
        # Only the player who went out, and the holder of a lone 0-0, can count nothing.
        empty = (1 if out else 0) + (1 if "0-0" in rules.tiles.bits else 0)
        is_possible = not (too_heavy or (out and pips[by]) or pips.count(0) > empty)
    if not is_possible:
        raise RuleError("impossible_pips", pips=", ".join([str(count) for count in pips]))
    # A blocked line has the same number at both ends, so its pips are even, as are all 168.
    is_whole_set = rules.arms == 2 and (rules.draws or not rules.stock_size)
    if not out and is_whole_set and sum(pips) % 2:
        raise RuleError("odd_block", total=sum(pips))
    return seats
