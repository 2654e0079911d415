"""Match records, and their other form: a head (all but the hands) and a log of actions."""

from __future__ import annotations

from engine.errors import RuleError
from engine.games import rules_for
from engine.play.actions import is_talk, read_action
from engine.play.scored import OUTCOME_KEYS, outcome_json, scored_action
from engine.play.tiles import deal_action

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
            record["conceded"] = rules_for(head["rules"]).sides[read_action(entry).seat]
        elif not is_talk(entry):
            if not hands or "actions" not in hands[-1]:
                raise RuleError("hand_over")
            hands[-1]["actions"].append(entry)
    for hand, unknown in zip(hands, head.get("hands", [])):
        for key, value in unknown.items():
            hand[key] = {**value, **hand.get(key, {})} if key == "outcome" else value
    record["hands"] = hands
    return record


def split_record(record: Json) -> tuple[Json, list[str]]:
    """The reverse of `write_record`, for a record that it wrote. Nothing is checked."""
    head = {key: value for key, value in record.items() if key not in ("hands", "conceded")}
    log: list[str] = []
    for hand in record["hands"]:
        if "outcome" in hand:
            log.append(scored_action(hand["outcome"]))
        else:
            log += [deal_action(hand["deal"]), *hand["actions"]]
    unknown = [other_keys(hand) for hand in record["hands"]]
    if any(unknown):
        head["hands"] = unknown
    if record.get("conceded") is not None:
        log.append(f"{rules_for(head['rules']).seats_of(record['conceded'])[0]} concede")
    return head, log


def other_keys(hand: Json) -> Json:
    """What a hand holds besides its play."""
    other = {key: value for key, value in hand.items() if key not in ("deal", "actions", "outcome")}
    outcome = {k: v for k, v in hand.get("outcome", {}).items() if k not in OUTCOME_KEYS}
    return {**other, "outcome": outcome} if outcome else other


def compare_matches(head: Json, log: list[str], their_head: Json, their_log: list[str]) -> str:
    """Like `compare_logs`. A score pad can be edited, so its later `revision` leads."""
    if any([head.get(key) != their_head.get(key) for key in ("rules", "options", "start")]):
        return "forked"
    ours, theirs = head.get("revision", 0), their_head.get("revision", 0)
    if ours != theirs:
        return "ahead" if ours > theirs else "behind"
    return compare_logs(log, their_log)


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
