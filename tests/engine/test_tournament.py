import json
import random
from collections import Counter
from itertools import combinations

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import RuleError
from engine.games import GAMES, rules_for
from engine.tournament import rounds as desk
from engine.tournament import teams as lineup
from engine.tournament.files import require_partners
from engine.tournament.ledger import Ledger
from engine.tournament.pairing import next_round
from engine.tournament.reading import read_event
from engine.tournament.results import hear, set_score
from engine.tournament.standings import champion, has_wrong_finalists, placings, ranked, standings
from tests.nights import arrive, below, finish, night, pair
from tests.running import ROOT, knock


def sample(name):
    return read_event(json.loads((ROOT / f"tests/fixtures/events/{name}.json").read_text()))


def final(score, **more):
    return {"token": "", "score": score, "is_final": True, **more}


def taken_back(score):
    return {"token": "", "score": [0, 0], "is_final": False, "retracts": score}


def event_of(teams, *rounds, **more):
    return read_event({"teams": [f"T{n}" for n in range(teams)], "rounds": list(rounds), **more})


def played(a, b, *score, **more):
    return {"teams": [a, b], "score": list(score), **more}


def cost_against_the_optimum(before, matches):
    met, wins = Ledger(before).met, {row["team"]: row["wins"] for row in standings(before)}

    def cost(a, b):
        times = met[a].count(b)
        return (10**7 + 10**4 * (times - 1) if times else 0) + (wins[a] - wins[b]) ** 2

    pairs = [match["teams"] for match in matches if len(match["teams"]) == 2]
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost(a, b)) for a, b in combinations(sum(pairs, []), 2))
    best = networkx.min_weight_matching(graph)
    return sum(cost(*pair) for pair in pairs), sum(cost(*pair) for pair in best)


@pytest.mark.slow
@settings(max_examples=70)
@given(
    st.integers(2, 16) | st.integers(2, 64), st.integers(3, 7), st.integers(0, 10**6), st.booleans()
)
def test_a_whole_night(teams, rounds, seed, is_eventful):
    rng, event = random.Random(seed), night(2 * teams, rounds, seed)
    while (ledger := Ledger(event)).next_phase() != "done":
        before, phase = json.loads(json.dumps(event)), ledger.next_phase()
        matches = pair(event, seed)
        listed = [team for match in matches for team in match["teams"]]
        assert len(listed) == len(set(listed))
        assert set(listed) <= set(ledger.active)
        if phase == "swiss":
            assert sorted(listed) == ledger.active
            for [resting] in (match["teams"] for match in matches if len(match["teams"]) == 1):
                assert ledger.sat_out[resting] == min(
                    ledger.sat_out[team] for team in ledger.active
                )
            ours, optimum = cost_against_the_optimum(before, matches)
            # In a small field, avoiding a rematch later comes before the closest matches.
            is_last = len(event["rounds"]) == rounds and not is_eventful and teams % 2 == 0
            if len(listed) > 2 * rounds + 2 or is_last:
                assert ours == optimum
            elif not is_eventful:
                assert ours // 10**7 == optimum // 10**7
            if not is_eventful and teams % 2 == 0 and rounds < teams:
                assert not any(match.get("rematch") for match in matches)
        finish(matches, rng)
        if is_eventful and phase == "swiss":
            if len(ledger.active) > 2 and rng.random() < 0.4:
                lineup.remove_team(event, rng.choice(ledger.active), None, below())
            for n in range(2 if rng.random() < 0.5 else 0):
                arrive(event, f"Late{n}")
    assert len({row["played"] for row in standings(event) if not row["removed"]}) == 1
    assert ledger.phases[-1] == "final"


def test_the_third_round_of_four_teams():
    rounds = (
        [played(0, 1, 250, 1), played(2, 3, 250, 2)],
        [played(0, 2, 250, 3), played(1, 3, 250, 4)],
    )
    assert next_round(event_of(4, *rounds), below()) == (
        "swiss",
        [{"teams": [0, 3]}, {"teams": [1, 2]}],
    )


@pytest.mark.parametrize("teams, rounds", [(6, 5), (8, 7), (5, 5), (7, 5), (9, 7)])
def test_looking_ahead_avoids_dead_ends_up_to_the_end_of_the_catch_up(teams, rounds):
    for seed in range(25):
        event, rng = night(2 * teams, rounds, seed), random.Random(seed)
        while Ledger(event).next_phase() != "final":
            finish(pair(event, seed), rng)
        pairs = Counter(frozenset(m["teams"]) for matches in event["rounds"] for m in matches)
        assert max(pairs.values()) == 1


def test_the_last_round_of_seven_teams_leaves_a_catch_up_without_rematches():
    _, matches = next_round(sample("seven-teams-round-5"), below())
    assert sorted(match["teams"] for match in matches) == [[0, 6], [1, 4], [2, 3], [5]]


def wins_of(event, *teams):
    rows = {row["team"]: (row["wins"], row["differential"]) for row in standings(event)}
    return [rows[team] for team in teams]


def test_neither_of_two_teams_removed_at_one_table_wins():
    assert wins_of(sample("double-no-show"), 0, 1, 2) == [(0, 0), (0, 0), (1, 100)]
    event = night(12)
    first, second = pair(event)[0]["teams"]
    for team in (first, second):
        lineup.remove_team(event, team, None, below())
    finish(event["rounds"][0], random.Random(1))
    assert wins_of(event, first, second) == [(0, 0), (0, 0)]
    lineup.reinstate_team(event, first)
    assert [wins for wins, _ in wins_of(event, first, second)] == [1, 0]


def test_winners_by_forfeit_who_leave_later_keep_their_win():
    event = night(16)
    losers, winners = pair(event)[0]["teams"]
    lineup.remove_team(event, losers, [0, 0], below())
    finish(event["rounds"][0], random.Random(1))
    pair(event)
    lineup.remove_team(event, winners, None, below())
    assert wins_of(event, winners)[0][0] == 1


def test_a_conceded_match_is_won_by_the_mean_margin_even_from_behind():
    event = night(8)
    conceded, other = pair(event)
    hear(event, conceded, final([90, 10], conceded=0))
    set_score(other, [250, 130])
    assert wins_of(event, *conceded["teams"]) == [(0, -120), (1, 120)]
    hear(event, conceded, taken_back([90, 10]))
    assert "forfeit" not in conceded


def test_after_the_final_a_disqualified_team_loses_its_place_and_a_withdrawn_one_keeps_it():
    event = night(8, 1)
    finish(pair(event), random.Random(1))
    set_score(pair(event)[0], [10, 250])
    first, second, third, fourth = placings(event)
    assert (standings(event)[0]["team"], ranked(event)[0][1]["team"]) == (second, first)
    lineup.remove_team(event, first, None, below())
    assert champion(event) == first
    lineup.remove_team(event, first, None, below(), is_disqualified=True)
    assert [(place, row["team"]) for place, row in ranked(event)] == [
        (1, second),
        (2, third),
        (3, fourth),
        (None, first),
    ]


def test_another_match_length_stands_for_forty_minutes():
    event = night(8, minutes=25)
    match = pair(event)[0]
    desk.put_on_clock(event, match, 0)
    assert match["clock"] == pair(night(8, minutes=25, rules="six-love"))[0]["clock"] == 1_500_000


def test_with_byes_a_late_team_forces_no_catch_up():
    event = night(8, byes=True)
    finish(pair(event), random.Random(1))
    arrive(event, "Late", "Later")
    for _ in range(2):
        finish(pair(event), random.Random(1))
    assert Ledger(event).next_phase() == "final"
    assert {row["played"] for row in standings(event)} == {3}


@pytest.mark.parametrize("game", list(GAMES))
def test_every_partner_game_can_be_a_night(game):
    if not rules_for(game).has_partners:
        with pytest.raises(RuleError, match="needs a partner game"):
            require_partners(game)
        return
    event = night(8, 1, rules=game)
    assert ("clock" in pair(event)[0]) == (game == "six-love")


def test_an_odd_field_catches_up_and_a_stand_in_gains_nothing():
    event, rng = night(26), random.Random(1)
    for _ in range(3):
        finish(pair(event), rng)
    owed, before = Ledger(event).owed(), {row["team"]: row for row in standings(event)}
    matches = pair(event)
    finish(matches, rng)
    [stand_in] = [match["stand_in"] for match in matches if "stand_in" in match]
    assert (len(owed), len(matches)) == (3, 2)
    assert before[stand_in]["wins"] < sorted(row["wins"] for row in before.values())[-2]
    after = {row["team"]: row for row in standings(event)}
    assert after[stand_in]["differential"] == before[stand_in]["differential"]
    assert {row["played"] for row in after.values()} == {3}


@pytest.mark.parametrize(
    "rounds, order, decided_by",
    [
        ([[played(0, 1, 250, 200), played(2, 3, 260, 100)]], [2, 0, 1, 3], "differential"),
        ([[played(0, 1, 250, 200), played(2, 3, 260, 210)]], [2, 0, 3, 1], "points"),
        ([[played(0, 1, 250, 200), played(2, 3, 250, 200)]], [2, 0, 3, 1], "draw"),
    ],
)
def test_tie_breaks(rounds, order, decided_by):
    table = standings(event_of(4, *rounds, draw=[3, 2, 1, 0]))
    assert ([row["team"] for row in table], table[0]["decided_by"]) == (order, decided_by)


def test_head_to_head_comes_before_points_scored():
    rounds = [played(0, 1, 260, 250)], [played(0, 2, 100, 110), played(1, 3, 900, 890)]
    table = standings(event_of(4, *rounds))
    assert [(row["team"], row["decided_by"]) for row in table[1:3]] == [
        (0, "head_to_head"),
        (1, "wins"),
    ]


def test_byes_and_forfeits_win_by_the_mean_margin_or_the_lead():
    matches = [
        played(0, 1, 250, 200),
        played(2, 3, 100, 250),
        played(4, 5, 10, 30, forfeit=5),
        played(6, 7, 180, 20, forfeit=7),
        {"teams": [8], "bye": True},
        {"teams": [9]},
    ]
    rows = {
        row["team"]: (row["wins"], row["differential"]) for row in standings(event_of(10, matches))
    }
    assert [rows[team] for team in (4, 5, 6, 8, 9)] == [
        (1, 100),
        (0, -100),
        (1, 160),
        (1, 100),
        (0, 0),
    ]


def test_the_final_decides_the_champion_and_leaves_the_table_alone():
    event = event_of(
        4, [played(0, 1, 250, 0), played(2, 3, 250, 100)], rounds_planned=1, removed=[0]
    )
    table = standings(event)
    assert next_round(event, below()) == ("final", [{"teams": [2, 3]}])
    event["rounds"].append([played(2, 3, 0, 250)])
    assert (standings(event), placings(event), next_round(event, below())) == (
        table,
        [3, 2, 0, 1],
        ("done", []),
    )


def test_an_odd_player_joins_a_team_of_three_until_another_single_arrives():
    event = night(9)
    assert sorted(map(len, event["members"])) == [2, 2, 2, 3]
    finish(pair(event), random.Random(1))
    arrive(event, "p0")
    assert list(map(len, event["members"])) == [2] * 5
    assert "p0 (2)" in event["teams"][4]
    assert Ledger(event).sat_out == [0, 0, 0, 0, 1]
    assert night(9, odd_one_waits=True)["players"]
    assert night(4, fixed_pairs=True)["teams"] == ["P0 & P1", "P2 & P3"]


def test_leaving_before_and_during_a_match():
    event = night(11, odd_one_waits=True)
    first, second, resting = pair(event)
    [reserve], leaver = event["players"], first["teams"][0]
    lineup.remove_player(event, event["members"][leaver][0], None, below())
    assert (reserve in event["members"][leaver], event["removed"]) == (True, [])
    lineup.remove_team(event, leaver, None, below())
    assert (first["teams"][0], len(event["rounds"][0])) == (resting["teams"][0], 2)
    lineup.remove_team(event, second["teams"][1], [20, 90], below())
    assert (second["forfeit"], second["score"]) == (second["teams"][1], [20, 90])


def test_a_forfeit_survives_a_correction_and_a_removal_can_be_undone():
    event = night(8)
    match = pair(event)[0]
    cheats, others = match["teams"]
    lineup.remove_team(event, cheats, [120, 40], below())
    set_score(match, [120, 50])
    assert [row["team"] for row in standings(event) if row["wins"]] == [others]
    lineup.reinstate_team(event, cheats)
    assert (event["removed"], "forfeit" in match, "score" in match) == ([], False, False)


def test_reserves_take_a_vacancy_as_soon_as_there_is_one():
    event = night(8)
    for _ in range(2):
        finish(pair(event), random.Random(1))
    for name in ("Late", "Later"):
        arrive(event, name)
    assert event["players"] == ["Late", "Later"]
    lineup.remove_team(event, 0, None, below())
    assert (event["teams"][4], event["players"]) == ("Late & Later", [])


def test_a_stranded_partner_joins_the_spare_player_and_cannot_be_in_two_teams():
    event = night(9)
    team = [len(names) for names in event["members"]].index(2)
    leaver, partner = event["members"][team]
    lineup.remove_player(event, leaver, None, below())
    assert (event["members"][4][0], [len(names) for names in event["members"]]) == (
        partner,
        [2] * 5,
    )
    with pytest.raises(RuleError, match="is now in"):
        lineup.reinstate_team(event, team)


def test_a_late_team_can_play_the_one_that_sits_out():
    event = night(10)
    [resting] = pair(event)[-1]["teams"]
    for name in ("Late", "Later"):
        arrive(event, name)
    desk.seat_idle_teams(event, 0, below())
    assert [match["table"] for match in event["rounds"][0]] == [1, 2, 3]
    assert (event["rounds"][0][2]["teams"], desk.idle_teams(event)) == ([resting, 5], [])


def test_going_home_keeps_a_place_and_a_correction_can_change_the_finalists():
    event = night(8, rounds_planned=1)
    for match, loser in zip(pair(event), (0, 100)):
        set_score(match, [250, loser])
    set_score(pair(event)[0], [0, 250])
    places = placings(event)
    for team in (places[0], places[2]):
        lineup.remove_team(event, team, None, below())
    assert (placings(event), has_wrong_finalists(event)) == (places, False)
    set_score(event["rounds"][0][0], [0, 250])
    assert has_wrong_finalists(event)


def test_a_result_taken_back_reopens_its_match_until_the_next_round_is_paired():
    event = night(8)
    first, second = pair(event)
    hear(event, first, final([40, 0]))
    hear(event, first, taken_back([40, 0]))
    assert "score" not in first
    for match in (first, second):
        hear(event, match, final([250, 9]))
    assert (first["score"], first.get("disputed")) == ([250, 9], None)
    pair(event)
    hear(event, first, taken_back([250, 9]))
    assert (first["score"], first["disputed"]) == ([250, 9], True)


def test_a_double_tap_pairs_once_and_clocks_run_to_minute_40_or_five_more():
    event = night(8)
    for _ in range(2):
        desk.pair_next_round(event, 0, 0, below())
    [[early, late]] = event["rounds"]
    desk.put_on_clock(event, early, 10 * desk.MINUTE)
    desk.put_on_clock(event, late, 38 * desk.MINUTE)
    assert (early["clock"], late["clock"]) == (40 * desk.MINUTE, 43 * desk.MINUTE)
    assert pair(night(8, rules="six-love"))[0]["clock"] == 40 * desk.MINUTE


def test_byes_replace_the_catch_up_round():
    event = night(10)
    for _ in range(3):
        finish(pair(event), random.Random(1))
    assert Ledger(event).next_phase() == "catch-up"
    desk.give_byes(event, True)
    assert Ledger(event).next_phase() == "final"


@pytest.mark.parametrize(
    "event, words",
    [
        ({"teams": ["x"] * 129}, "at most 128 teams"),
        ({"teams": ["a", "b"], "rounds": [[{"teams": [0, 2]}]]}, "round 1: a team must be"),
        ({"teams": ["a", "b"], "rounds": [[{"teams": [0, 0]}]]}, "team 0 appears twice"),
        ({"teams": ["a", "b"], "rounds": [[played(0, 1, 9, 9)]]}, "cannot end level at 9"),
    ],
)
def test_bad_events_name_the_cause(event, words):
    with pytest.raises(RuleError, match=words):
        read_event(event)


def test_knock_standings():
    event = {
        "format": 1,
        "teams": ["Ana & Bo", "b", "c", "d"],
        "rounds": [[played(0, 1, 255, 120), played(2, 3, 90, 260)]],
    }
    found = json.loads(knock("standings", "-", "--json", stdin=json.dumps(event).encode())[1])
    assert [(r["team"], r["wins"], r["differential"]) for r in found["standings"][:2]] == [
        (3, 1, 170),
        (0, 1, 135),
    ]
    assert (found["phase"], found["next"]) == ("swiss", [{"teams": [0, 3]}, {"teams": [1, 2]}])
    assert "Ana & Bo v d" in knock("standings", "-", stdin=json.dumps(event).encode())[1]
