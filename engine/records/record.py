"""Match records, and their other form: a head (all but the play) and a log of actions."""

from __future__ import annotations

from engine.errors import RuleError
from engine.games import rules_of
from engine.play.actions import TALK, is_talk, kind_of, read_action
from engine.play.noted import NOTED_KEYS, noted_action, noted_json, read_stop, stopped_action
from engine.play.scored import OUTCOME_KEYS, outcome_json, scored_action
from engine.play.tiles import deal_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from engine.records.types import Comparison, Head, Record, RecordedHand

FORMAT = 1
_KNOWN_WITHIN = {"outcome": OUTCOME_KEYS, "noted": NOTED_KEYS}


def write_record(head: Head, log: list[str]) -> Record:
    """The record of a match. A head's own `hands` hold the unknown keys of each hand."""
    hands: list[RecordedHand] = []
    record: Record = {**head}  # type: ignore[typeddict-item]  # a head has no ending
    for entry in log:
        kind = kind_of(entry)
        if kind == "deal":
            seats, _, stock = entry[5:].partition("|")
            hands.append({"deal": seats.split("/"), "actions": []})
            if stock:
                hands[-1]["stock"] = stock
        elif kind == "scored":
            hands.append({"outcome": outcome_json(entry)})
        elif kind == "noted":
            hands.append({"noted": noted_json(entry)})
        elif kind == "stopped":
            record["stopped"] = read_stop(entry, rules_of(head))
        elif kind == "concede":
            record["conceded"] = rules_of(head).sides[read_action(entry).seat]
        elif kind not in TALK:
            if not hands or "actions" not in hands[-1]:
                raise RuleError("hand_over")
            hands[-1]["actions"].append(entry)
    for hand, unknown in zip(hands, head.get("hands", [])):
        _restore(hand, unknown)
    record["hands"] = hands
    return record


def _restore(hand: Any, unknown: Mapping[str, Any]) -> None:
    for key, value in unknown.items():
        hand[key] = {**value, **hand.get(key, {})} if key in _KNOWN_WITHIN else value


def head_of(record: Mapping[str, Any]) -> Head:
    """A record without its play. Nothing is checked, and unknown keys are kept."""
    head: Any = {k: v for k, v in record.items() if k not in ("hands", "conceded", "stopped")}
    return head


def deal_of(hand: RecordedHand) -> str:
    return deal_action(hand["deal"], hand.get("stock", ""))


def split_record(record: Record) -> tuple[Head, list[str]]:
    """The reverse of `write_record`, for a record that it wrote. Nothing is checked."""
    head = head_of(record)
    log: list[str] = []
    for hand in record["hands"]:
        if "outcome" in hand:
            log.append(scored_action(hand["outcome"]))
        elif "deal" in hand:
            log += [deal_of(hand), *hand["actions"]]
        else:
            log.append(noted_action(hand["noted"]))
    unknown = [other_keys(hand) for hand in record["hands"]]
    if any(unknown):
        head["hands"] = unknown
    conceded = record.get("conceded")
    if conceded is not None:
        log.append(f"{conceded} concede")  # a side's first seat has the side's number
    if record.get("stopped"):
        log.append(stopped_action(record["stopped"]["by"], record["stopped"]["winner"]))
    return head, log


def other_keys(hand: Mapping[str, Any]) -> RecordedHand:
    """What a hand holds besides its play."""
    other: Any = {}
    for key, value in hand.items():
        if key in _KNOWN_WITHIN:
            within = {name: each for name, each in value.items() if name not in _KNOWN_WITHIN[key]}
            if within:
                other[key] = within
        elif key not in ("deal", "stock", "actions"):
            other[key] = value
    return other


def compare_matches(
    head: Head, log: list[str], their_head: Head, their_log: list[str]
) -> Comparison:
    """Like `compare_logs`, but matches with different rules or starts have always forked."""
    if any([head.get(key) != their_head.get(key) for key in ("rules", "options", "start")]):
        return "forked"
    if log and their_log and log[-1][1:] == their_log[-1][1:] == " concede":
        # A record names the side that conceded, not which partner.
        count = rules_of(head).side_count
        if int(log[-1][0]) % count == int(their_log[-1][0]) % count:
            their_log = their_log[:-1] + log[-1:]
    return compare_logs(log, their_log)


def compare_logs(ours: list[str], theirs: list[str]) -> Comparison:
    """Whether `ours` is the `same` as `theirs`, `ahead` of it, `behind` it, or has `forked`."""
    ours = [entry for entry in ours if not is_talk(entry)]
    theirs = [entry for entry in theirs if not is_talk(entry)]
    shared = min(len(ours), len(theirs))
    if ours[:shared] != theirs[:shared]:
        return "forked"
    if len(ours) == len(theirs):
        return "same"
    return "ahead" if len(ours) > len(theirs) else "behind"
