"""Hands of which only the points are known, and matches ended by the clock or the desk."""

import pytest

from engine.api import RuleError, replay
from engine.play.count import sum_of
from engine.play.noted import noted_action, noted_json
from engine.records.progress import begin, resume
from engine.records.record import split_record, write_record
from engine.records.referee import Referee
from tests.playing import CASES


def sheet(game, *hands, **more):
    return {"format": 1, "rules": game, "hands": [{"noted": hand} for hand in hands], **more}


def extra(side, code, points):
    return {"side": side, "code": code, "points": points}


def test_points_bonuses_and_extras_add_up():
    extras = [extra(0, "premio", 100), extra(1, "pass", 10), extra(1, "penalty", -50)]
    hand = {"winner": 0, "points": [35, 0], "bonus": "capicu", "extras": extras}
    referee = Referee(sheet("puerto-rican", hand)).follow()
    match, summary = referee.progress.match, referee.progress.summary
    assert [(row["code"], row["points"]) for row in sum_of(match.rules, match.result)] == [
        ("points", [35, 0]),
        ("capicu", [100, 0]),
        ("premio", [100, 0]),
        ("pass", [0, 10]),
        ("penalty", [0, -10]),
    ]
    assert (summary["score"], summary["hands_won"]) == ([235, 0], [1, 0])
    assert match.rules.extras(summary["hands"]) == [("premio", 75)]


def test_in_french_everyone_scores_and_the_lowest_wins():
    assert replay(sheet("french", {"points": [104, 30, 12, 12]}))["winner"] is None
    assert replay(sheet("french", {"points": [104, 30, 12, 13]}))["winner"] == 2


@pytest.mark.parametrize(
    "case",
    [c for c in CASES if "score" in c["expect"] and c["record"]["rules"] in "six-love cut-throat"],
    ids=lambda case: case["name"],
)
def test_a_hand_of_marks_needs_only_its_winner(case):
    played = [hand for hand in replay(case["record"])["hands"] if hand["end"]]
    hands = [{"noted": {"winner": hand["winner"], "bonus": hand["bonus"]}} for hand in played]
    noted = replay({**case["record"], "hands": hands})["hands"]
    for key in ("score", "openers", "note", "ties"):
        assert [hand[key] for hand in noted] == [hand[key] for hand in played]


def test_points_in_mid_hand_end_nothing_even_after_a_reload():
    head = {"rules": "cafe", "start": {"score": [245, 200]}}
    passed = {"extras": [extra(0, "pass", 10)], "finished": False}
    log = [
        noted_action(passed),
        noted_action(passed),
        noted_action({"winner": 1, "points": [0, 70]}),
    ]
    progress, seen = begin(head), []
    for action in log:
        summary = progress.advance(action)[0].summary
        recent = log[summary["checkpoint"]["position"] : progress.position + 1]
        progress = resume(head, summary, recent)
        seen.append((summary["score"], summary["hands"], progress.match.winner))
    assert seen == [([255, 200], 0, None), ([265, 200], 0, None), ([265, 270], 1, 1)]


def test_anyone_may_open_after_a_noted_hand():
    record = sheet("cafe", {"winner": 0, "points": [20, 0]})
    record["hands"].append({"outcome": {"end": "out", "by": 1, "opener": 3, "pips": [9, 4]}})
    assert replay(record)["score"] == [20, 13]


def test_a_sheet_round_trips_with_its_unknown_keys():
    hand = noted_json(noted_action({"winner": 1, "extras": [extra(0, "penalty", -5)]}))
    record = sheet("cafe", {**hand, "by_pen": "red"}, stopped={"by": "clock", "winner": 1})
    referee = Referee(record).follow()
    assert write_record(referee.head, referee.log) == record
    assert split_record(record) == (referee.head, referee.log)
    assert (referee.progress.summary["winner"], referee.progress.summary["stopped"]) == (1, "clock")


def test_only_the_desk_overrules_a_finished_match():
    won = {"winner": 0, "points": [250, 0]}
    assert replay(sheet("cafe", won, stopped={"by": "desk", "winner": 1}))["winner"] == 1
    with pytest.raises(RuleError, match="already over"):
        replay(sheet("cafe", won, stopped={"by": "clock", "winner": 1}))


@pytest.mark.parametrize(
    "record, words",
    [
        (sheet("cafe", []), "noted must be an object"),
        (sheet("cafe", {"winner": 2}), "winner must be a whole number from 0 to 1"),
        (sheet("cafe", {"points": [1, 2, 3]}), "points must be a list of 2"),
        (sheet("cafe", {"points": [-1, 0]}), "points must be a whole number from 0 to 10000"),
        (sheet("cafe", {"bonus": "capicu"}), "capicu is not possible"),
        (sheet("cafe", {"winner": 0, "bonus": "key"}), "key is not possible"),
        (sheet("cafe", {"winner": 0, "finished": False}), "has only extras"),
        (sheet("cafe", {"extras": [extra(0, "tip", 5)]}), "code must be"),
        (sheet("cafe", {"extras": [extra(0, "pass", 5)] * 101}), "at most 100 extras"),
        (sheet("six-love", {"winner": 0, "points": [3, 0]}), "scored in hands won"),
        (sheet("draw", stopped={"by": "clock", "winner": 2}), "stopped.winner must be"),
        (sheet("draw", stopped={"by": "rain", "winner": 0}), "stopped.by must be"),
    ],
)
def test_bad_sheets_name_the_cause(record, words):
    with pytest.raises(RuleError, match=words):
        replay(record)
