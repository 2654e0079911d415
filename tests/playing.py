"""Seeded play, for tests that need matches."""

import json
import random
from pathlib import Path

from engine.games import GAMES, rules_for
from engine.play.view import awaited, legal_actions
from engine.records.progress import begin
from engine.records.record import write_record

CASES = [
    {**case, "name": f"{path.stem}/{case['name']}"}
    for path in sorted((Path(__file__).parent / "engine/cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_text().splitlines())
]


# Every game, and each way in which a house rule changes its seats or its tiles.
TABLES = [{"rules": game, "options": {}} for game in GAMES] + [
    {"rules": "cut-throat", "options": {"players": 2}},
    {"rules": "cut-throat", "options": {"players": 3}},
    {"rules": "draw", "options": {"players": 3}},
    {"rules": "draw", "options": {"boneyard": "asleep"}},
]


def table_name(head):
    return "-".join([head["rules"], *map(str, head["options"].values())])


def case_record(name):
    return json.loads(json.dumps(next(case for case in CASES if case["name"] == name)["record"]))


def random_steps(head, seed, hands=3):
    """Yields (action, progress, events) for random legal play at a table."""
    rng, progress = random.Random(seed), begin(head)
    while progress.match.winner is None:
        seats = awaited(progress.match)
        if seats:
            action = rng.choice(legal_actions(progress.match, rng.choice(seats)))
        elif progress.summary["hands"] < hands:
            action = progress.match.rules.deal(rng.randrange)
        else:
            return
        progress, events = progress.advance(action)
        yield action, progress, events


def device_head(match_id, rules="cafe", started="2026-01-02T03:04:05.000Z", **more):
    bots = [{"name": name, "bot": "club"} for name in ("Winston", "Marva", "Chucho")]
    bots = bots[: rules_for(rules, more.get("options")).seat_count - 1] if rules in GAMES else bots
    return {
        "format": 1,
        "id": match_id,
        "rules": rules,
        "options": {},
        "players": [{"name": "Ana"}, *bots],
        "viewpoint": 0,
        "venue": "device",
        "started": started,
        **more,
    }


def random_log(head, seed, hands=3):
    return [action for action, _, _ in random_steps(head, seed, hands)]


def random_record(head, seed, hands=3):
    return write_record(head, random_log(head, seed, hands))


def position_in(record, actions_played):
    """The position before one action of a record's last hand, for the seat that takes it."""
    last = record["hands"][-1]
    seat = int(last["actions"][actions_played][0])
    deal = [tiles if index == seat else None for index, tiles in enumerate(last["deal"])]
    stock, actions = last.get("stock", "").split(), []
    for action in last["actions"][:actions_played]:
        drawn = stock.pop(0) if action.endswith("draw") else None
        actions.append(f"{action} {drawn}" if action == f"{seat} draw" else action)
    hand = {"deal": deal, "actions": actions}
    return {**record, "seat": seat, "hands": [*record["hands"][:-1], hand]}
