import hashlib
import random

import pytest

from engine.daily.attempts import counted_day, finished_hands, moves_so_far
from engine.daily.calendar import dates_in, day_before, is_date, streak
from engine.daily.challenge import (
    challenge_from,
    moves_in,
    original_of,
    read_challenge,
    senders_score,
    write_challenge,
)
from engine.daily.deal import check_day, daily_deal, daily_head, dealt, hand_scores
from engine.daily.hand_score import hand_score
from engine.errors import RuleError
from engine.play.match import step
from engine.play.view import awaited, legal_actions
from tests.club_life import ClubCopy, play_daily_hand, play_day
from tests.playing import TABLES, random_steps, table_name

DATE = "2026-03-04"


def test_the_deals_and_the_bot_never_change():
    """If this fails, results that are still on offline phones would be refused: add an edition."""
    assert daily_deal(DATE, 0) == (
        "deal 6-4 6-3 4-3 3-2 3-1 2-0 0-0/5-3 4-2 4-1 2-2 2-1 1-1 1-0/"
        "6-6 6-0 5-5 5-2 5-1 3-3 3-0/6-5 6-2 6-1 5-4 5-0 4-4 4-0"
    )
    hands = [play_daily_hand(date, hand, min) for date in dates_in("2026-03") for hand in range(4)]
    assert hashlib.sha256("\n".join(hands).encode()).hexdigest()[:16] == "fdd7b7c7e0916336"
    assert len(set(hands)) == 124


def test_a_day_is_scored_by_hands_and_by_the_pips_left():
    day = play_day(DATE)
    check_day(DATE, day)
    for index, (actions, score) in enumerate(zip(day["hands"], hand_scores(DATE, day["hands"]))):
        held = [sum(map(int, filter(str.isdigit, s))) for s in daily_deal(DATE, index).split("/")]
        for action in actions.split(","):
            held[int(action[0])] -= sum(map(int, filter(str.isdigit, action[1:])))
        assert score["margin"] == held[1] + held[3] - held[0] - held[2]


def with_a_bot_playing_otherwise():
    rng, match, actions = random.Random(1), dealt(DATE, 0), []
    while match.result is None:
        actions.append(rng.choice(legal_actions(match, awaited(match)[0])))
        match = step(match, actions[-1])[0]
    return ",".join(actions)


@pytest.mark.parametrize(
    "change,code",
    [
        (lambda day: {"won": (day["won"] + 1) % 5}, "bad_field"),
        (lambda day: {"pips": day["pips"] + 1}, "bad_field"),
        (lambda day: {"edition": 2}, "bad_field"),
        (lambda day: {"hands": day["hands"][:3]}, "wrong_length"),
        (lambda day: {"hands": play_day("2026-03-05")["hands"]}, "not_the_daily"),
        (lambda day: {"hands": [h.rpartition(",")[0] for h in day["hands"]]}, "not_the_daily"),
        (lambda day: {"hands": [with_a_bot_playing_otherwise()] * 4}, "other_bot_move"),
    ],
)
def test_a_false_result_is_refused(change, code):
    day = play_day(DATE)
    with pytest.raises(RuleError) as refused:
        check_day(DATE, {**day, **change(day)})
    assert refused.value.code == code


def test_two_devices_come_to_one_attempt():
    one, other, key = ClubCopy(), ClubCopy("bbbb"), f"moves/{DATE}/0"
    one.write({key: "a"})
    other.log.add(one.log.edits())
    one.write({key: "a,b"})
    other.write({"other": 1, key: "a,c"})
    other.write({key: "a,c,d", f"hand/{DATE}/0": "a,c,d,e", "day/" + DATE: play_day(DATE)})
    one.log.add(other.log.edits())
    assert moves_so_far(one.log, DATE, 0) == ["a", "b"]
    one.write({f"hand/{DATE}/0": "again", "day/" + DATE: play_day(DATE, 2)})
    assert finished_hands(one.log, DATE) == ["a,c,d,e"]
    assert counted_day(one.log, DATE) == play_day(DATE) != play_day(DATE, 2)


def test_the_calendar():
    assert [day_before(d) for d in ("2028-03-01", "2100-03-01", "2027-01-01")] == [
        "2028-02-29",
        "2100-02-28",
        "2026-12-31",
    ]
    assert not any(map(is_date, ["2026-02-29", "2026-13-01", "2026-1-011", "", "２０２６-01-01"]))
    played = ["2026-02-26", "2026-02-28", "2026-03-01"]
    assert [streak(played, f"2026-03-0{day}") for day in (1, 2, 3)] == [2, 2, 0]


@pytest.mark.parametrize("head", TABLES, ids=table_name)
def test_any_finished_hand_goes_through_a_link(head):
    log, hand, sent = [], -1, 0
    for action, progress, _ in random_steps(head, 4, hands=4):
        log.append(action)
        hand += action.startswith("deal ")
        result, challenge = progress.match.result, None
        if result or len(log) % 9 == 0:
            challenge = challenge_from(head, log, hand, 1)
        if not result or result["end"] == "redeal":
            assert challenge is None
            continue
        written, sent = write_challenge(challenge), sent + 1
        assert len(written) < 500
        assert set(written) <= set("abcdefghijklmnopqrstuvwxyzLRUDTF0123456789.-+=_")
        assert senders_score(read_challenge(written)) == hand_score(progress.match, 1)
        for cut in (len(written) - 1, len(written) - 4, 30, 3):
            with pytest.raises(RuleError, match="damaged"):
                read_challenge(written[:cut])
    assert sent


def test_a_reply_carries_the_challenge_that_it_answers():
    logs = [[daily_deal(DATE, 0), *play_day(DATE, n)["hands"][0].split(",")] for n in (1, 2)]
    sent, reply = [challenge_from(daily_head(), log, 0, 0) for log in logs]
    assert original_of(reply, moves_in(sent)) == sent != reply
    with pytest.raises(RuleError, match="damaged"):
        original_of(reply, moves_in(sent)[:-4])
