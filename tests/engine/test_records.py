import pytest

from engine.api import RuleError, replay
from engine.games import rules_of
from engine.play.tiles import DOUBLES, pips_in
from engine.records.record import compare_logs, write_record
from engine.records.referee import Referee
from tests.playing import CASES, case_record


def scored(rules="cafe", **outcome):
    given = {"end": "out", "by": 0, "opener": 1, "pips": [0, 10, 5, 7], **outcome}
    return {"rules": rules, "hands": [{"outcome": given}]}


def test_unknown_keys_are_kept():
    record = scored(passes=[], bonus=None, photo="x")
    record.update({"format": 1, "yard": {"street": "Hope Road"}})
    record["hands"][0]["note"] = "rain"
    referee = Referee(record).follow()
    assert write_record(referee.head, referee.log) == record


def test_a_concession_is_part_of_the_record():
    record = {**case_record("six-love/unfinished"), "conceded": 0}
    referee = Referee(record).follow()
    assert replay(record)["winner"] == 1
    assert write_record(referee.head, referee.log)["conceded"] == 0


@pytest.mark.parametrize(
    "case", [case for case in CASES if "score" in case["expect"]], ids=lambda case: case["name"]
)
def test_outcomes_score_as_the_played_hands_did(case):
    record, hands = case["record"], []
    rules, referee = rules_of(record), Referee(record)
    for hand in record["hands"]:
        referee.follow_hand(hand)
        match = referee.progress.match
        if match.result and match.result["end"] != "redeal":
            hands += written_down(rules, match)
    found = replay({**record, "hands": hands})
    assert (found["score"], found["winner"]) == (case["expect"]["score"], case["expect"]["winner"])


def written_down(rules, match):
    """A played hand as a score pad has it. A salida or a fine is noted when it happens."""
    result, moves, passes, latest = match.result, match.hand.moves, [], None
    for seat, touching, _, end in moves:
        latest = seat if touching >= 0 else latest
        passes += [[seat, latest]] if end == "pass" else []
    outcome = {key: result[key] for key in ("end", "by", "pips", "bonus")}
    outcome.update(opener=moves[0][0], passes=passes)
    if rules.low_wins:
        doubles = [group & DOUBLES for group in match.hand.held]
        outcome["doubles"] = [pips_in(group) if group else None for group in doubles]
        outcome["double_out"] = moves[-1][1] == moves[-1][2]
    plain = rules.with_passes([0] * rules.side_count, passes)
    extras = [
        {"side": side, "code": "penalty", "points": points - plain[side]}
        for side, points in enumerate(result["pass_points"])
        if points != plain[side] and (rules.low_wins or rules.all_options["salida_points"])
    ]
    noted = [{"noted": {"extras": extras, "finished": False}}] if extras else []
    return [*noted, {"outcome": outcome}]


@pytest.mark.parametrize(
    "record, words",
    [
        ([], "a record must be an object, not a list"),
        ({"hands": []}, "rules is missing"),
        ({"rules": "chess", "hands": []}, "unknown rules 'chess'"),
        ({"format": 2, "rules": "cafe", "hands": []}, "format 2 is newer"),
        ({"rules": "cafe", "options": {"bruk": "restart"}, "hands": []}, "no option 'bruk'"),
        ({"rules": "cafe", "options": {"target": True}, "hands": []}, "target must be a whole"),
        ({"rules": "cafe", "options": {"target": 10**400}, "hands": []}, "not a huge number"),
        ({"rules": "six-love", "options": {"tie_doubles": 1}, "hands": []}, "false / true"),
        ({"rules": "six-love", "start": {"score": [2, 3]}, "hands": []}, "2-3 cannot arise"),
        ({"rules": "cafe", "start": {"openers": [4]}, "hands": []}, "start.openers"),
        ({"rules": "cafe", "hands": [{}] * 5001}, "at most 5000 hands"),
        ({"rules": "cafe", "hands": [{"deal": ["6-6"] * 4}]}, "seat 0 is dealt 1 tiles"),
        (scored(pips=[3, 10, 5, 7]), "no hand can end with the pips 3, 10, 5, 7"),
        (scored(pips=[0, 70, 5, 7]), "no hand can end"),
        (scored(pips=[0, 0, 0, 7]), "no hand can end"),
        (scored(end="blocked", pips=[1, 2, 3, 5]), "even number, not 11"),
        (scored(bonus="key"), "key is not possible"),
        (scored(bonus="chuchazo", pips=[0, 0, 5, 7]), "chuchazo is not possible"),
        (scored(passes=[[1, 1]]), "passes cannot all happen"),
    ],
)
def test_bad_records_name_the_cause(record, words):
    with pytest.raises(RuleError, match=words):
        replay(record)


def test_table_talk_is_not_a_recorded_action():
    record = case_record("cafe/capicu")
    record["hands"][0]["actions"].insert(0, "0 keep")
    with pytest.raises(RuleError, match="'0 keep' is not an action"):
        replay(record)


def test_logs_compare_without_their_talk():
    assert compare_logs(["deal", "0 keep", "0 6-6"], ["deal", "0 6-6"]) == "same"
    assert compare_logs(["deal", "0 6-6"], ["deal"]) == "ahead"
    assert compare_logs(["deal"], ["deal", "0 6-6"]) == "behind"
    assert compare_logs(["deal", "0 5-5"], ["deal", "0 6-6"]) == "forked"
