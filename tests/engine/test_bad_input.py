"""Whatever is wrong with a record or a position, the answer is a RuleError with words in it."""

import copy
import random

import pytest

from engine.api import RuleError, replay, suggest
from tests.playing import TABLES, position_in, random_record, table_name

TRIES = 100
ODD_VALUES = [None, True, -1, 3, 7, 2.5, 10**30, "", " ", "9-9", "0-0|", "a/b", [], [[]], {}]
ODD_ACTIONS = ["0 draw", "1 draw 9-9", "3 pass", "2 6-6 U", "0 0-0", "1 redeal", "deal ", "² 1-1"]


def spoiled(data, rng):
    """A copy with one value replaced, removed or taken from elsewhere."""
    data, places = copy.deepcopy(data), []

    def visit(holder):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            if isinstance(holder[key], (dict, list)):
                visit(holder[key])

    visit(data)
    (holder, key), (other, other_key) = rng.choices(places, k=2)
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(
            rng.choice([*ODD_VALUES, *ODD_ACTIONS] + [other[other_key]] * 9)
        )
    return data


def refusals(read, data, tries):
    rng, count = random.Random(1), 0
    for _ in range(tries):
        try:
            read(spoiled(data, rng))
        except RuleError as error:
            count += bool(str(error))
    return count


@pytest.mark.parametrize("head", TABLES[5:], ids=table_name)
def test_a_spoiled_record_or_position_is_refused_cleanly(head):
    record = random_record(head, 1, hands=1)
    assert refusals(replay, record, TRIES) > 60
    for played in (0, len(record["hands"][-1]["actions"]) // 2):
        position = position_in(record, played)
        assert refusals(lambda given: suggest(given, "club", lambda _: 0), position, TRIES) > 30


@pytest.mark.parametrize("game, sides", [("french", 4), ("cuban", 2), ("draw", 2)])
def test_a_spoiled_score_sheet_is_refused_cleanly(game, sides):
    extras = [{"side": 1, "code": "penalty", "points": 5}]
    outcome = {"end": "out", "by": 0, "opener": 1, "pips": [0, 8, 9, 3][:sides], "passes": [[1, 0]]}
    hands = [
        {"noted": {"extras": extras, "finished": False}},
        {"noted": {"winner": 1, "points": [5] * sides, "bonus": None, "extras": extras}},
        {"outcome": {**outcome, "doubles": [None, 4, None, None], "double_out": True}},
    ]
    record = {"rules": game, "hands": hands, "stopped": {"by": "desk", "winner": 0}}
    assert replay(record)["winner"] == 0
    assert refusals(replay, record, 3 * TRIES) > 150
