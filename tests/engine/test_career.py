import json
import random
from itertools import pairwise
from statistics import fmean

import pytest

from engine.bots.base import finish
from engine.career.attempts import ROUNDS, checked
from engine.career.cup import US, Cup
from engine.career.places import PLACES, STAGES, is_out_of_reach, rivals_at, rules_at, strength_of
from engine.career.rating import strengths_in
from engine.career.record import Career, round_due
from engine.cast import CAST
from engine.cast.strength import hand_chance
from engine.games import GAMES, rules_for
from engine.records.record import write_record
from engine.records.referee import replay
from tests.bench.career import coverage, drift_of_quitters, modelled_career
from tests.careers import ANA, CONCEDE, LOST, WON, attempt, career_of, dated, stage, summary_of
from tests.playing import random_log

PARTNER_GAMES = [game for game in GAMES if rules_for(game).has_partners]
WEEK = "2026-03-02"
A_START = [(stage(0), [WON, LOST, WON, WON])]


@pytest.mark.parametrize("game", PARTNER_GAMES)
def test_every_stage_is_a_match_of_my_own_game_and_only_a_title_is_full_length(game):
    house = rules_for(game)
    for place in PLACES:
        pairs = {rivals_at(place, name, house, "paulette") for name in STAGES[place]}
        assert len(pairs) in (3, 4) and not any(CAST["paulette"] in pair for pair in pairs)
        for name in STAGES[place]:
            head = stage(0, f"{place}/{name}", game)
            assert attempt(head, [])["game"] == game
            assert "hands" not in head  # so no deal is arranged
    assert rules_at("title", rules_for(game, house.shortened())).target == house.target
    assert rules_at("first", house).target < house.target
    assert {"key", "capicu"} & set(rules_at("key", house).bonuses())


@pytest.mark.parametrize("game", PARTNER_GAMES)
def test_each_place_is_rated_to_win_54_in_100_from_the_last_at_the_levels_that_sit_down(game):
    strengths = []
    for place in PLACES:
        tried = [attempt(stage(0, f"{place}/{name}", game), []) for name in STAGES[place]]
        strengths.append(fmean(rival for each in tried for rival in strengths_in(each)[1:]))
        assert abs(strengths[-1] - strength_of(place, rules_for(game))) < 20
    assert all(hand_chance([after], [before]) > 0.535 for before, after in pairwise(strengths))


def test_a_match_that_waits_is_offered_wherever_and_however_old_it_is():
    assert career_of((stage(0), [LOST]), (stage(1, "shop/first"), [WON] * 3)).next_stage() == (
        "yard",
        "first",
    )
    weeks = [f"2026-03-{day:02}" for day in (2, 9, 16, 23, 30)]
    cups = [Cup(week, {"game": "six-love", "partner": "errol", "ties": {}}, {}) for week in weeks]
    heads = [dated(cup.head(ANA, cup.rivals()), number) for number, cup in enumerate(cups)]
    logs = [[WON], [WON] * 3, [LOST] * 3, [WON] * 3, [LOST] * 3]
    assert career_of(*zip(heads, logs)).cups_to_finish() == [weeks[0], weeks[3]]


def test_my_island_s_pair_is_the_first_that_i_meet():
    for game, island in (("six-love", "JM"), ("dominican", "DO"), ("cuban", "CU")):
        for place in PLACES:
            assert island in [
                each.island for each in rivals_at(place, "first", rules_for(game), "")
            ]


@pytest.mark.parametrize(
    ("key", "game", "is_met"),
    [
        ("yard/block", "six-love", lambda hand: hand["end"] == "blocked"),
        ("yard/key", "six-love", lambda hand: hand["bonus"] == "key"),
        ("yard/key", "venezuelan", lambda hand: hand["bonus"] == "capicu"),
    ],
)
def test_a_goal_is_met_just_when_the_referee_says_that_our_side_did_it(key, game, is_met):
    head, seen = stage(0, key, game), set()
    for seed in range(200):
        log = random_log(head, seed, hands=99)
        hands = replay(write_record(head, log))["hands"]
        is_done = any(hand["winner"] == 0 and is_met(hand) for hand in hands)
        assert attempt(head, log)["is_cleared"] == is_done
        assert not attempt(head, [*log[:-1], CONCEDE])["is_cleared"]
        seen.add(is_done)
        if len(seen) == 2:
            return
    raise AssertionError("it always went the same way")


def test_a_comeback_starts_four_down_and_a_sweep_drops_no_hand():
    comeback, sweep = stage(0, "shop/comeback"), stage(0, "square/sweep")
    assert attempt(comeback, [LOST, LOST])["score"] == [0, 6]
    assert attempt(comeback, [LOST] + [WON] * 6)["is_cleared"]
    assert attempt(sweep, [WON] * 3)["is_cleared"]
    assert not attempt(sweep, [LOST] + [WON] * 3)["is_cleared"]
    lost, won = summary_of(sweep, [WON, LOST]), summary_of(sweep, [WON, WON])
    assert is_out_of_reach("sweep", lost) and not is_out_of_reach("sweep", won)
    assert not is_out_of_reach("win", lost)


def test_three_stages_open_the_title_which_opens_the_next_place_and_losing_closes_nothing():
    names = ["first", "second", "third"]
    matches = [
        (stage(n, "square/" + name), [LOST, WON] * 2 + [WON]) for n, name in enumerate(names)
    ]
    assert career_of().next_stage() == ("yard", "first") and not career_of().is_open("shop")
    assert not career_of(*matches[:2]).is_open("square", "title")
    assert career_of(*matches).next_stage() == ("square", "title")
    matches.append((stage(3, "square/title"), [WON] * 6))
    matches += [(stage(n, "square/title"), [LOST] * 6) for n in range(4, 9)]
    career = career_of(*matches)
    assert (career.titles(), career.next_stage()) == (["square"], ("island", "first"))
    assert not career.is_open("caribbean") and career.rivalries()[0][1][1] == 5


def test_moving_up_is_suggested_only_once_the_hands_have_shown_it():
    wins = [(stage(number), [WON] * 3) for number in range(8)]
    losses = [(stage(number), [LOST, WON, LOST, LOST]) for number in range(8)]
    assert career_of(*wins[:2]).suggestion() is None and career_of(*losses).suggestion() is None
    assert career_of(*wins).suggestion() == "shop" and career_of(*wins).is_open("shop")


def test_a_strong_partner_or_weak_rivals_make_a_win_worth_less():
    def rating(**terms):
        return career_of((stage(0, **terms), [WON] * 3)).rating.value()

    assert rating(partner="zora") < rating() < rating(key="caribbean/first")


def test_practice_and_other_matches_are_no_part_of_it():
    plain = {key: value for key, value in stage(1).items() if key != "career"}
    others = [(plain, [WON] * 3), ({**stage(2), "practice": True}, [WON] * 3)]
    assert career_of(*A_START, *others).stored() == career_of(*A_START).stored()


@pytest.mark.parametrize("ending", [[], [CONCEDE]], ids=["waiting", "conceded"])
def test_leaving_a_match_never_gains_and_never_saves_the_hand_that_was_being_lost(ending):
    def rating(log):
        return career_of(*A_START, (stage(1), log)).rating.mean

    assert rating([WON, WON, *ending]) <= career_of(*A_START).rating.mean
    assert rating([LOST, LOST, *ending]) == rating([LOST] * 3)
    assert rating([WON, LOST, LOST, *ending]) == rating([WON, LOST, LOST, LOST])


def test_no_way_of_choosing_when_to_leave_pays():
    honest, *quitters = drift_of_quitters(players=40, matches=40).values()
    assert abs(honest) < 25 and max(quitters) < honest + 10


def test_the_range_holds_the_true_strength_nine_times_in_ten():
    held = coverage([modelled_career(seed, 30) for seed in range(300)], (1, 10, 30))
    assert all(0.87 < share < 0.98 for share in held)


def test_the_order_of_arrival_and_a_checkpoint_make_no_difference():
    rng = random.Random(1)
    logs = [[WON] * 3, [LOST] * 3, [WON, CONCEDE], [LOST]]
    attempts = [attempt(stage(number), rng.choice(logs)) for number in range(150)]
    whole = Career().add(rng.sample(attempts + attempts[:50], 200))
    resumed = Career(json.loads(json.dumps(Career().add(attempts[:70]).stored())))
    assert json.dumps(resumed.add(attempts[70:]).stored()) == json.dumps(whole.stored())
    assert whole.matches == 150 and len(whole.history()) <= 61
    assert whole.history()[-1][1] == whole.rating.value()


@pytest.mark.parametrize(
    "change",
    [
        {"career": "yard"},
        {"career": {"place": "moon", "stage": "first"}},
        {"career": {"place": "yard", "stage": ["first"]}},
        {"career": {"place": "cup", "stage": "final", "week": "../../play"}},
        {"players": [ANA] * 4},
        {"viewpoint": 1},
    ],
)
def test_a_misshapen_match_is_passed_over(change):
    assert attempt({**stage(0), **change}, []) is None
    assert checked(change) is None


def cup_after(matches, tables, week=WEEK):
    """The cup once every table that is due has been played."""
    run = career_of(*matches).runs.get(week, {"game": "six-love", "partner": "errol", "ties": {}})
    while due := (cup := Cup(week, run, tables)).tables_due():
        tables[cup.key_of(due[0])] = finish(cup.play(due[0]))
    return cup


def test_the_cup_is_drawn_from_the_date_and_its_other_tables_are_played_out():
    matches, tables, met = [], {}, []
    first = cup_after([], tables)
    assert len({name for pair in first.pairs for name in pair}) == 16 and not tables
    assert first.pairs == cup_after([], {}).pairs != cup_after([], {}, "2026-03-09").pairs
    for number, name in enumerate(ROUNDS):
        cup = cup_after(matches, tables)
        assert (cup.round(), cup.champions()) == (name, None)
        met.append(cup.rivals()[0])
        matches.append((dated(cup.head(ANA, cup.rivals()), number), [LOST] + [WON] * 3))
    assert cup_after(matches, tables).champions() == US and len(set(met)) == 3
    assert len(tables) == 4 and all(max(score) >= 3 > min(score) for score in tables.values())
    assert career_of(*matches).cups() == [WEEK] and not career_of(*matches).cleared

    lost_elsewhere = (dated(matches[0][0], -1), [LOST] * 3)
    assert cup_after([lost_elsewhere, *matches], tables).champions() == US

    again, conceded = {}, (matches[0][0], [WON, WON, CONCEDE])
    assert cup_after([conceded], again).champions() not in (None, US)
    assert len(again) == 6 and tables.items() <= again.items()
    assert round_due(career_of(conceded).runs[WEEK]) is None
