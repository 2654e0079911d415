"""Round robins, knockouts and playoffs, as files and at a desk."""

import json
import random
from collections import Counter

import pytest
from click.testing import CliRunner

from engine.clubs.nights import summarise
from engine.errors import RuleError
from engine.games import rules_for
from engine.tournament import rounds, teams
from engine.tournament.event import all_matches
from engine.tournament.ledger import Ledger, is_over
from engine.tournament.reading import read_event
from engine.tournament.results import set_score
from engine.tournament.standings import has_wrong_finalists, places, standings
from engine.tournament.suggestion import minutes_needed, suggest
from engine.tournament.systems import rounds_for
from server.cli.standings import standings_command
from server.cli.standings_report import report
from tests.nights import Official, arrive, below, finish, night, pair


def file_of(count, **more):
    return {"teams": [f"T{n}" for n in range(count)], "rounds": [], **more}


def play(file, most=99, winner=min):
    """Plays a file's rounds, listing only their tables and in reverse. Returns them as text."""
    said = []
    while len(said) < most and (found := report(file))["phase"] != "done":
        names = ["-".join(str(team + 1) for team in match["teams"]) for match in found["next"]]
        said.append(f"{found['phase']}: {' '.join(names)}")
        tables = [match for match in found["next"] if len(match["teams"]) == 2]
        for match in tables:
            sides = match["teams"]
            match.setdefault("score", [250 if team == winner(sides) else 100 for team in sides])
        file["rounds"].append(tables[::-1])
    return said


def column(file, name):
    return [row[name] for row in report(file)["standings"]]


def to_the_end(event, seed=0):
    while Ledger(event).next_phase() != "done":
        finish(pair(event), random.Random(seed + len(event["rounds"])))
    return event


def meetings(event):
    tables = [match for match in all_matches(event) if len(match["teams"]) == 2]
    return Counter(frozenset(m["teams"]) for m in tables if m["phase"] == "round-robin")


@pytest.mark.parametrize(
    "count, more, expected",
    [
        (4, {"legs": 2}, "1-4 2-3; 4-3 1-2; 2-4 3-1; 4-1 3-2; 3-4 2-1; 4-2 1-3"),
        (6, {}, "1-6 2-5 3-4; 6-4 5-3 1-2; 2-6 3-1 4-5; 6-5 1-4 2-3; 3-6 4-2 5-1"),
        (3, {}, "2-3 1; 1-2 3; 3-1 2"),
        (4, {"draw": [3, 2, 1, 0]}, "4-1 3-2; 1-2 4-3; 3-1 2-4"),
    ],
)
def test_a_round_robin_follows_the_berger_tables(count, more, expected):
    file = file_of(count, system="round-robin", **more)
    assert play(file) == ["round-robin: " + each for each in expected.split("; ")]
    assert column(file, "wins") == [n * more.get("legs", 1) for n in range(count)][::-1]
    assert report(file)["champion"] == 0


def test_a_removed_team_forfeits_the_rest_of_a_round_robin_whether_or_not_the_file_says_so():
    file = file_of(4, system="round-robin")
    play(file, 1)
    file["removed"] = [0]
    assert report(file)["next"][1] == {"teams": [0, 1], "forfeit": 0, "score": [0, 0]}
    play(file)
    found = report(file)
    assert (found["champion"], column(file, "wins")) == (1, [3, 2, 1, 0])
    assert (column(file, "differential")[0], column(file, "place")) == (450, [1, 2, None, 3])
    file["rounds"] = [[m for m in each if "forfeit" not in m] for each in file["rounds"]]
    assert report(file) == found


def test_two_removed_teams_win_nothing_in_a_round_robin():
    event = night(8, system="round-robin")
    gone = list(pair(event)[0]["teams"])
    for team in gone:
        teams.remove_team(event, team, None, below())
    finish(event["rounds"][0], random.Random(0))
    rows = standings(to_the_end(event))
    assert [row["wins"] for row in rows] == [3, 2, 0, 0] and len(places(event)) == 2


@pytest.mark.parametrize(
    "count, expected, placed",
    [
        (8, ["1-8 4-5 2-7 3-6", "1-4 2-3", "1-2"], [1, 2, 3, 3, 5, 5, 5, 5]),
        (5, ["1 4-5 2 3", "1-4 2-3", "1-2"], [1, 2, 3, 3, 5]),
        (2, ["1-2"], [1, 2]),
    ],
)
def test_a_knockout_is_seeded_and_the_losers_of_a_round_share_a_place(count, expected, placed):
    file = file_of(count, system="knockout")
    phases = ["knockout"] * (len(expected) - 1) + ["final"]
    assert play(file) == [f"{phase}: {each}" for phase, each in zip(phases, expected)]
    assert column(file, "place") == placed


def test_a_knockout_is_never_reseeded_and_a_removed_team_gives_a_walkover():
    file = file_of(8, system="knockout")
    assert play(file, winner=max)[1:] == ["knockout: 8-5 7-6", "final: 8-7"]
    file.update(rounds=file["rounds"][:1], removed=[7])
    assert play(file, 1, max) == ["knockout: 5 7-6"]
    file["removed"].append(6)
    assert (report(file)["phase"], report(file)["champion"]) == ("done", 4)
    file["disqualified"] = [6]
    assert [(r["team"], r["place"]) for r in report(file)["standings"][:2]] == [(4, 1), (6, None)]


@pytest.mark.parametrize("system, table_rounds", [("swiss", 3), ("round-robin", 9)])
@pytest.mark.parametrize("playoff", [0, 2, 4, 8])
def test_a_playoff_is_seeded_by_the_table_and_leaves_it_alone(system, table_rounds, playoff):
    file = file_of(10, system=system, playoff=playoff)
    play(file, table_rounds)
    order, wins = column(file, "team"), column(file, "wins")
    seeds = {0: [], 2: [[1, 2]], 4: [[1, 4], [2, 3]], 8: [[1, 8], [4, 5], [2, 7], [3, 6]]}[playoff]
    first = [[order.index(team) + 1 for team in m["teams"]] for m in report(file)["next"]]
    assert first == seeds
    play(file, winner=lambda sides: max(sides, key=order.index))
    assert (column(file, "team"), column(file, "wins")) == (order, wins)
    assert report(file)["champion"] == order[max(0, playoff - 1)]
    assert column(file, "place")[8:] == [9, 10]


@pytest.mark.parametrize(
    "settings",
    [
        {"playoff": 0},
        {"playoff": 8, "byes": True},
        {"system": "round-robin", "legs": 2, "playoff": 4},
        {"system": "knockout"},
    ],
)
@pytest.mark.parametrize("count", [2, 3, 5, 6])
def test_a_desks_log_plays_each_system_in_the_rounds_foretold(settings, count):
    desk = Official().begin(*[f"P{n}" for n in range(2 * count)], **settings).draw()
    for _ in range(rounds_for(settings, count)):
        assert not is_over(desk.event)
        desk.pair().finish()
    event = desk.event
    assert is_over(event) and not has_wrong_finalists(event)
    assert report(json.loads(json.dumps(event)))["champion"] == places(event)[0][1]
    kept = summarise(event, str)
    assert kept["finalists"] == [team for _, team in places(event)[:2]]
    assert sum(team["wins"] for team in kept["teams"]) == sum(r["wins"] for r in standings(event))
    assert kept["format"].get("system") == settings.get("system")


@pytest.mark.parametrize("count, late", [(4, 1), (5, 1), (4, 2)])
@pytest.mark.parametrize("is_seated", [False, True])
def test_latecomers_meet_everyone_in_a_round_robin(count, late, is_seated):
    event = night(2 * count, system="round-robin")
    pair(event)
    arrive(event, *[f"L{n}" for n in range(2 * late)])
    if is_seated:
        rounds.seat_idle_teams(event, 0, below())
    finish(event["rounds"][0], random.Random(0))
    size, met = count + late, meetings(to_the_end(event))
    assert list(met.values()) == [1] * (size * (size - 1) // 2)
    assert len(event["rounds"]) == 5 + (size == 6 and not is_seated)


def test_a_swap_or_an_early_leaver_spoils_no_round_robin():
    event = night(14, system="round-robin")
    teams.remove_team(event, event["draw"][2], None, below())
    for index in range(2):
        first, second, _ = pair(event)
        rounds.swap_teams(event, first["teams"][0], second["teams"][1], below())
        finish(event["rounds"][index], random.Random(0))
    assert len(meetings(to_the_end(event))) == 15
    assert not any("forfeit" in match for match in all_matches(event))


@pytest.mark.parametrize("is_seated", [False, True])
def test_a_latecomer_plays_a_team_that_had_a_bye_and_the_next_one_waits(is_seated):
    event = night(14, system="knockout")
    [resting] = pair(event)[0]["teams"]
    arrive(event, "A", "B")
    event["odd_one_waits"] = True
    arrive(event, "C", "D")
    assert (len(event["teams"]), event["players"]) == (8, ["C", "D"])
    if is_seated:
        rounds.seat_idle_teams(event, 0, below())
    finish(event["rounds"][0], random.Random(0))
    assert [resting, 7] in [match["teams"] for match in all_matches(to_the_end(event))]
    assert [place for place, _ in places(event)] == [1, 2, 3, 3, 5, 5, 5, 5]


def test_a_correction_that_changes_who_went_through_is_pointed_out():
    event = night(16, system="knockout")
    finish(pair(event), random.Random(0))
    first, second = pair(event)
    with pytest.raises(RuleError, match="only the first round"):
        rounds.swap_teams(event, first["teams"][0], second["teams"][0], below())
    corrected = event["rounds"][0][0]
    set_score(corrected, corrected["score"][::-1])
    assert has_wrong_finalists(event)
    rounds.undo_round(event, 2)
    assert pair(event)[0]["teams"][0] != first["teams"][0] and not has_wrong_finalists(event)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("how", [{"system": "knockout"}, {"system": "round-robin", "playoff": 4}])
def test_seating_the_right_teams_keeps_the_matches_that_were_right(how, seed):
    desk = Official(seed).begin(*"ABCDEFGHIJKL", **how).draw().pair().finish()
    while len(Ledger(desk.event).knockout_rounds) < (1 if "playoff" in how else 2):
        desk.pair().finish()
    desk.score(0, 0, 9999, index=0) if "playoff" in how else desk.score(1, 0, 9, index=0)
    before = desk.event["rounds"][-1]
    assert rounds.can_mend_round(desk.event) == has_wrong_finalists(desk.event)
    desk.do(lambda event: rounds.mend_round(event, 5, desk.below))
    assert not has_wrong_finalists(desk.event) and not desk.clashes
    for match in desk.event["rounds"][-1]:
        same = [each for each in before if set(each["teams"]) == set(match["teams"])]
        assert ("score" in match) == bool(same)
        assert all(each[key] == match[key] for each in same for key in ("score", "token"))
    assert len(desk.event["rounds"][-1]) == 2


def test_a_wrong_team_two_rounds_on_is_not_mended_and_the_command_says_so(tmp_path):
    desk = Official().begin(*"ABCDEFGHIJKLMNOP", system="knockout").draw()
    desk.pair().finish().pair().finish().pair()
    event = desk.score(0, *desk.event["rounds"][0][0]["score"][::-1], index=0).event
    assert has_wrong_finalists(event) and not rounds.can_mend_round(event)
    (file := tmp_path / "event").write_text(json.dumps(event))
    assert "warning" in CliRunner().invoke(standings_command, [str(file)]).output


def test_the_game_changes_until_a_round_is_paired_and_its_old_pads_do_not_come_back():
    desk = Official().begin(*"ABCD", system="knockout").draw().pair()
    [[old]] = desk.event["rounds"]
    with pytest.raises(RuleError, match="already paired"):
        rounds.change_game(desk.event, rules_for("six-love"))
    desk.do(lambda event: rounds.undo_round(event, 1))
    event = desk.do(lambda event: rounds.change_game(event, rules_for("six-love"))).pair().event
    assert event["rules"] == "six-love" and event["rounds"][0][0]["token"] != old["token"]


def test_the_next_in_the_table_takes_a_leavers_place_as_a_playoff_starts():
    event = night(12, 1, playoff=4)
    finish(pair(event), random.Random(0))
    order = [row["team"] for row in standings(event)]
    match = pair(event)[0]
    teams.remove_team(event, order[0], None, below())
    assert match["teams"] == [order[4], order[3]]
    finish(event["rounds"][1], random.Random(0))
    assert places(to_the_end(event))[4] == (5, order[0]) and not has_wrong_finalists(event)


def test_a_system_cannot_change_under_its_rounds():
    event = night(0, system="round-robin")
    rounds.change_system(event, "legs", 2)
    assert event["legs"] == 2
    event = night(8, playoff=4)
    rounds.change_system(event, "system", "round-robin")
    assert len(to_the_end(event)["rounds"]) == 3
    with pytest.raises(RuleError, match="already paired"):
        rounds.change_system(event, "system", "knockout")
    rounds.change_system(event, "playoff", 2)
    assert Ledger(event).next_phase() == "final"


@pytest.mark.parametrize("name, value", [("system", "ladder"), ("legs", 3), ("playoff", 6)])
def test_a_bad_system_is_named(name, value):
    with pytest.raises(RuleError, match=name):
        read_event(file_of(4, **{name: value}))


@pytest.mark.parametrize(
    "players, hours, expected",
    [
        (4, 3, {"system": "round-robin", "legs": 2, "playoff": 0}),
        (8, 3, {"system": "round-robin", "legs": 1, "playoff": 2}),
        (8, 1.5, {"system": "knockout"}),
        (12, 4, {"system": "round-robin", "legs": 1, "playoff": 0}),
        (16, 3, {"system": "swiss", "rounds_planned": 3, "playoff": 2}),
        (14, 2.5, {"system": "knockout"}),
        (26, 4, {"system": "swiss", "rounds_planned": 3, "playoff": 2}),
        (64, 6, {"system": "swiss", "rounds_planned": 5, "playoff": 4}),
        (64, 1.5, {"system": "swiss", "rounds_planned": 2, "playoff": 0}),
    ],
)
def test_the_suggested_system_is_the_fullest_that_a_desk_plays_in_time(players, hours, expected):
    found = suggest(players, int(hours * 60), 40)
    assert found.items() >= expected.items()
    played = len(to_the_end(night(players, **found))["rounds"])
    assert played * 45 - 5 == minutes_needed(found, players, 40) <= hours * 60


def test_a_suggestion_overruns_only_if_one_round_each_would():
    for players in (*range(4, 40), 66, 256):
        for minutes in range(30, 500, 30):
            found = suggest(players, minutes, 40)
            is_least = (found["rounds_planned"], found.get("playoff")) == (1, 0)
            assert is_least or minutes_needed(found, players, 40) <= minutes
