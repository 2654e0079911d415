"""The notation for hands of which only the points are known, and for a match that was stopped."""

from __future__ import annotations

from engine.errors import RuleError, quoted
from engine.fields import mapping, one_of, required, sequence, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.rules import Rules
    from engine.play.types import Bonus, Extra, ExtraCode, Noted, Stop, Stopper

BONUSES: tuple[Bonus | None, ...] = (None, "key", "capicu", "chuchazo")
EXTRA_CODES: tuple[ExtraCode, ...] = ("pass", "salida", "corrido", "fine", "premio", "penalty")
NOTED_KEYS = ("winner", "points", "bonus", "extras", "finished")
MOST_POINTS = 10000
MOST_EXTRAS = 100
_STOPPERS: tuple[Stopper, ...] = ("clock", "desk")


def _checked(noted: object) -> Noted:
    """Checks a record's `noted`, and returns it with every key filled in."""
    given = mapping(noted, "noted")
    listed = sequence(given.get("extras", []), "extras")
    if len(listed) > MOST_EXTRAS:
        raise RuleError("too_many_extras", limit=MOST_EXTRAS)
    extras: list[Extra] = [
        {
            "side": whole(required(extra, "side"), "side", 0, 3),
            "code": one_of(required(extra, "code"), "code", EXTRA_CODES),
            "points": whole(required(extra, "points"), "points", -MOST_POINTS, MOST_POINTS),
        }
        for extra in [mapping(each, "an extra") for each in listed]
    ]
    winner, points = given.get("winner"), sequence(given.get("points", []), "points")
    return {
        "winner": None if winner is None else whole(winner, "winner", 0, 3),
        "points": [whole(each, "points", 0, MOST_POINTS) for each in points[:5]],
        "bonus": one_of(given.get("bonus"), "bonus", BONUSES),
        "extras": extras,
        "finished": one_of(given.get("finished", True), "finished", (True, False)),
    }


def noted_action(noted: object) -> str:
    """A record's `noted` as one action: `noted WINNER POINTS BONUS EXTRAS`."""
    given = _checked(noted)
    winner = "-" if given["winner"] is None else str(given["winner"])
    if not given["finished"]:
        if given["winner"] is not None or given["bonus"] or any(given["points"]):
            raise RuleError("unfinished_points")
        winner = "open"
    points = ",".join([str(each) for each in given["points"]])
    extras = ",".join(
        [f"{each['side']}:{each['code']}:{each['points']}" for each in given["extras"]]
    )
    return f"noted {winner} {points or '-'} {given['bonus'] or '-'} {extras or '-'}"


def noted_json(action: str) -> Noted:
    """Reads a `noted` action back into a record's `noted`."""
    try:
        _, winner, points, bonus, extras = action.split()
        triples = [] if extras == "-" else [extra.split(":") for extra in extras.split(",")]
        given = {
            "winner": None if winner in ("-", "open") else int(winner),
            "points": [] if points == "-" else [int(each) for each in points.split(",")],
            "bonus": None if bonus == "-" else bonus,
            "extras": [{"side": int(a), "code": b, "points": int(c)} for a, b, c in triples],
            "finished": winner != "open",
        }
    except ValueError:
        raise RuleError("bad_action", text=quoted(action)) from None
    return _checked(given)


def read_noted(action: str, rules: Rules) -> Noted:
    """The hand in an action, refused if this game cannot score it."""
    noted = noted_json(noted_action(noted_json(action)))
    last_side, bonus = rules.side_count - 1, noted["bonus"]
    if noted["winner"] is not None:
        whole(noted["winner"], "winner", 0, last_side)
    if noted["points"]:
        sequence(noted["points"], "points", rules.side_count)
    for extra in noted["extras"]:
        whole(extra["side"], "side", 0, last_side)
    if rules.in_marks and (any(noted["points"]) or noted["extras"] or not noted["finished"]):
        raise RuleError("marks_only")
    if bonus and (noted["winner"] is None or bonus not in rules.bonuses()):
        raise RuleError("impossible_bonus", bonus=bonus)
    return noted


def stopped_action(by: object, winner: object) -> str:
    """The action by which the clock or the desk ends a match, with that side as its winner."""
    return f"stopped {one_of(by, 'stopped.by', _STOPPERS)} {whole(winner, 'stopped.winner', 0, 3)}"


def read_stop(action: str, rules: Rules) -> Stop:
    words = action.split()
    if len(words) != 3 or words[2] not in ("0", "1", "2", "3"):
        raise RuleError("bad_action", text=quoted(action))
    winner = whole(int(words[2]), "stopped.winner", 0, rules.side_count - 1)
    return {"by": one_of(words[1], "stopped.by", _STOPPERS), "winner": winner}
