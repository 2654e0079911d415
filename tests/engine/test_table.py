"""Notation, table talk and conceding."""

import pytest

from engine.api import RuleError, new_match, seat_view, step

DEAL = (
    "deal 6-6 5-5 4-4 3-3 6-4 6-1 1-0/6-5 6-3 5-4 5-3 4-3 4-2 2-0"
    "/6-2 6-0 5-2 5-1 4-1 3-2 2-2/5-0 4-0 3-1 3-0 2-1 1-1 0-0"
)


def after(*actions, rules="six-love", openers=(2, 0), at_table=False):
    match = new_match(rules, start={"openers": list(openers)})
    for action in (DEAL, *actions):
        match = step(match, action, at_table)[0]
    return match


def refusal(*actions, **setup):
    with pytest.raises(RuleError) as caught:
        after(*actions, **setup)
    assert str(caught.value)
    return caught.value.code


@pytest.mark.parametrize(
    "actions, ends",
    [
        (["0 4-6"], [4, 6]),
        (["0 4-6", "1 6-5"], [4, 5]),
        (["0 4-6", "1 5-6"], [4, 5]),
        (["0 4-6", "1 5-6 R"], [4, 5]),
        (["0 4-6", " 1  4-2  l "], [2, 6]),
        (["0 6-6", "1 6-5 L"], [5, 6]),
        (["0 6-6", "1 5-6"], [6, 5]),
        (["0 4-6", "1 6-5", "2 5-2", "3 2-1", "0 1-6", "1 6-3", "2 3-2", "3 4-0"], [0, 2]),
    ],
)
def test_ways_to_write_a_play(actions, ends):
    assert seat_view(after(*actions), None)["ends"] == ends


@pytest.mark.parametrize(
    "action, code",
    [
        ("1 6-5 L", "wrong_end"),
        ("1 6-7", "bad_tile"),
        ("1 6-5 X", "bad_action"),
        ("4 6-5", "bad_action"),
        ("1 pass R", "bad_action"),
        ("", "bad_action"),
        ("1 2-0", "no_fit"),
        ("1 claim", "nothing_to_choose"),
        (DEAL, "hand_unfinished"),
    ],
)
def test_refused_actions(action, code):
    assert refusal("0 4-6", action) == code


@pytest.mark.parametrize(
    "talk, opener",
    [
        (["0 claim"], 0),
        (["0 defer", "2 claim"], 2),
        (["0 defer", "2 defer"], 2),
        (["2 defer", "0 defer"], 2),
        (["2 keen", "0 claim"], 0),
        (["0 shy", "2 defer"], 0),
        (["2 defer", "0 shy"], 0),
    ],
)
def test_who_opens(talk, opener):
    view = seat_view(after(*talk, at_table=True), None)
    assert (view["phase"], view["awaited"]) == ("play", [opener])


def test_the_first_claim_stands():
    assert refusal("0 claim", "2 claim") == "nothing_to_choose"
    assert refusal("0 claim", "2 2-2") == "may_not_open"


def test_a_table_insists_on_the_talk():
    assert refusal("0 6-6", at_table=True) == "still_choosing"
    assert refusal("2 keen", "2 2-2", at_table=True) == "still_choosing"
    keeps = ["1 keep", "2 keep", "3 keep"]
    assert refusal(*keeps, "2 2-2", rules="cafe", openers=[2], at_table=True) == "still_confirming"


def test_a_redeal_is_a_choice_and_shows_only_the_doubles():
    assert seat_view(after(rules="cafe"), 0)["legal"] == ["0 keep", "0 redeal"]
    assert seat_view(after(rules="cafe"), 1)["legal"] == ["1 keep"]
    assert refusal("0 keep", "0 redeal", rules="cafe") == "already_kept"
    view = seat_view(after("1 keep", "0 redeal", rules="cafe"), 1)
    assert view["result"]["doubles"] == ["6-6", "5-5", "4-4", "3-3"]
    assert view["turned_up"] is None


def test_conceding_loses_the_match_and_keeps_the_tiles_hidden():
    view = seat_view(after("0 6-6", "3 concede"), 0)
    assert (view["winner"], view["conceded"], view["turned_up"]) == (0, 1, None)
    assert refusal("3 concede", "0 6-6") == "match_over"


def test_a_step_leaves_the_earlier_match_alone():
    match = after("0 4-6")
    before = seat_view(match, 1)
    step(match, "1 6-5")
    seat_view(match, 1)["moves"].clear()
    assert seat_view(match, 1) == before
