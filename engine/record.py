"""Match records, and their other form: a head (all but the hands) and a log of actions."""

from __future__ import annotations

from engine.errors import RuleError
from engine.notation import is_talk
from engine.rules import rules_for
from engine.scored import outcome_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json

FORMAT = 1


def write_record(head: Json, log: list[str]) -> Json:
    """The record of a match. A head's own `hands` hold the unknown keys of each hand."""
    hands: list[Json] = []
    record = dict(head)
    for entry in log:
        if entry.startswith("deal "):
            hands.append({"deal": entry[5:].split("/"), "actions": []})
        elif entry.startswith("scored "):
            hands.append({"outcome": outcome_json(entry)})
        elif entry.endswith(" concede"):
            record["conceded"] = rules_for(head["rules"]).sides[int(entry[0])]
        elif not is_talk(entry):
            if not hands or "actions" not in hands[-1]:
                raise RuleError("hand_over")
            hands[-1]["actions"].append(entry)
    for hand, unknown in zip(hands, head.get("hands", [])):
        for key, value in unknown.items():
            hand[key] = {**value, **hand.get(key, {})} if key == "outcome" else value
    record["hands"] = hands
    return record


def compare_logs(ours: list[str], theirs: list[str]) -> str:
    """Whether `ours` is the `same` as `theirs`, `ahead` of it, `behind` it, or has `forked`."""
    ours = [entry for entry in ours if not is_talk(entry)]
    theirs = [entry for entry in theirs if not is_talk(entry)]
    shared = min(len(ours), len(theirs))
    if ours[:shared] != theirs[:shared]:
        return "forked"
    if len(ours) == len(theirs):
        return "same"
    return "ahead" if len(ours) > len(theirs) else "behind"
