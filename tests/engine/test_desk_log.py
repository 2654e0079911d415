"""A desk as a log of edits: officials apart, imported files, and the people on its list."""

import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.platform.spreadsheet import as_text
from engine.edits.log import Log
from engine.errors import RuleError
from engine.tournament import people, rounds, teams
from engine.tournament.about import PLAYOFFS, SYSTEMS
from engine.tournament.calendar import calendar_file
from engine.tournament.clashes import earlier_values
from engine.tournament.draw import repeated_teams
from engine.tournament.event import all_matches, is_pending, players_of
from engine.tournament.files import desk_event
from engine.tournament.imports import edits_from_copy, edits_in_file
from engine.tournament.pairing import next_round
from engine.tournament.reading import read_event
from engine.tournament.registers import registers_of
from engine.tournament.replay import Replay, event_in
from engine.tournament.results import doubt_about
from engine.tournament.standings import ranked, standings
from tests.nights import Official, arrive, below, finish, night, pair
from tests.running import ROOT

NAMES = [f"P{n}" for n in range(12)]


def two_officials(paired=True):
    first, second = Official(1).begin(*NAMES).draw(), Official(2)
    return (first.pair() if paired else first).meet(second), second


def scores(official, index=-1):
    return [match.get("score") for match in official.event["rounds"][index]]


def settle(official, choice):
    return official.write(official.clashes[0]["choices"][choice]["changes"])


def stored_event():
    return json.loads((ROOT / "tests/fixtures/format-1/event.json").read_text())


def test_a_result_on_one_desk_and_prizes_on_the_other_are_all_kept():
    first, second = two_officials()
    second.score(0, 250, 90)
    first.do(lambda event: event["prizes"].extend(["Rum", "A cap"])).meet(second)
    assert first.event == second.event
    assert (scores(first)[0], first.event["prizes"]) == ([250, 90], ["Rum", "A cap"])
    assert first.clashes == []


def test_two_results_for_a_table_clash_unless_they_agree():
    first, second = two_officials()
    first.score(0, 250, 90).score(1, 250, 10)
    second.score(0, 90, 250).score(1, 250, 10).meet(first)
    [clash] = first.clashes
    assert sorted(each["value"]["score"] for each in clash["choices"]) == [[90, 250], [250, 90]]
    shown = scores(first)[0]
    settle(first, 0).meet(second)
    assert (second.clashes, scores(second)[0]) == ([], shown[::-1])


def test_two_pairings_of_a_round_clash_and_the_one_being_played_is_shown():
    first, second = two_officials(paired=False)
    played = first.pair().finish().score(0, 250, 90).event["rounds"]
    second.pair().do(lambda event: rounds.undo_round(event, 1)).pair().meet(first)
    [clash] = second.clashes
    assert clash["key"].startswith("round/")
    assert [m["teams"] for m in second.event["rounds"][0]] == [m["teams"] for m in played[0]]
    assert scores(second)[0] == [250, 90]


@pytest.mark.parametrize(
    "score, more, doubt",
    [
        ([2510, 20], {}, "high"),
        ([25, 2], {}, "low"),
        ([25, 2], {"clock": 1}, None),
        ([120, 390], {}, None),
    ],
)
def test_a_score_that_looks_like_a_slip_is_pointed_out(score, more, doubt):
    assert doubt_about(night(4), {"teams": [0, 1], "score": score, **more}) == doubt


def test_round_one_is_random_with_each_team_as_likely_to_sit_out():
    resting = Counter(pair(night(10, seed=seed))[-1]["teams"][0] for seed in range(500))
    assert len(resting) == 5 and all(70 < count < 130 for count in resting.values())


def test_two_officials_who_pair_a_round_alike_make_one_round_and_both_codes_work():
    first, second = two_officials(paired=False)
    assert first.pair().meet(second.pair()).clashes == []
    first.finish().meet(second)
    tokens = [
        each.pair(now).event["rounds"][1][0]["token"] for now, each in enumerate([first, second])
    ]
    match = first.meet(second).event["rounds"][1][0]
    assert (first.clashes, len(first.event["rounds"])) == ([], 2)
    assert {match["token"], *match["other_tokens"]} == set(tokens)


def test_a_result_in_a_round_that_another_official_undid_is_not_dropped_silently():
    first, second = two_officials()
    tokens = [match["token"] for match in first.event["rounds"][0]]
    second.score(1, 250, 90)
    first.do(lambda event: rounds.undo_round(event, 1)).meet(second)
    assert (first.event["rounds"], [clash["kind"] for clash in first.clashes]) == ([], ["stray"])
    settle(first, 1)
    assert (scores(first), first.clashes) == ([None, [250, 90], None], [])
    assert [match["token"] for match in first.event["rounds"][0]] == tokens


def test_a_draw_that_is_being_played_outlives_its_undoing_until_someone_decides():
    first, second = two_officials(paired=False)
    drawn = second.pair().score(0, 250, 90).event["teams"]
    first.do(teams.undo_draw).draw().meet(second)
    assert (first.event["teams"], first.clashes[0]["key"]) == (drawn, "teams")
    settle(first, 0)
    assert first.event["teams"] != drawn
    assert [clash["kind"] for clash in first.clashes] == ["stray"]


@pytest.mark.parametrize("choice, names", [(0, ["Ana", "Ana (2)"]), (1, ["Ana"])])
def test_one_name_signed_in_at_two_doors_is_a_question(choice, names):
    first, second = Official(1).begin("Ana"), Official(2).begin("Ana")
    assert [clash["kind"] for clash in first.meet(second).clashes] == ["twin"]
    assert (settle(first, choice).event["players"], first.clashes) == (names, [])


@pytest.mark.parametrize("late", [["Ana"], ["Ana", "Bo"]])
@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_latecomers_whom_two_officials_both_added_can_be_one(late, system):
    first, second = Official(1).begin(*NAMES, system=system).draw().pair(), Official(3)
    first.meet(second).add(*late).meet(second.add(*late))
    while first.clashes:
        settle(first, 1)
    assert sorted(people.everyone(first.event)) == sorted(NAMES + late)
    assert (len(first.event["teams"]), first.event["players"]) == (5 + len(late), [])


def test_of_two_teams_of_the_same_latecomers_the_one_that_has_played_stays():
    first, second = Official(1).begin(*NAMES[:10]).draw().pair(), Official(2)
    first.meet(second).add("Ana", "Bo")
    second.add("Ana", "Bo").do(lambda e: rounds.seat_idle_teams(e, 0, below())).score(2, 250, 9)
    first.meet(second)
    while first.clashes:
        settle(first, 1)
    assert (first.event["teams"][5:], scores(first)[2]) == (["Ana & Bo"], [250, 9])


def test_a_round_that_is_undone_and_paired_alike_keeps_its_tables_codes():
    desk = Official().begin(*NAMES).draw().pair().finish().pair()
    before = [(match["teams"], match["token"]) for match in desk.event["rounds"][1]]
    desk.do(lambda event: rounds.undo_round(event, 2)).pair()
    assert [(match["teams"], match["token"]) for match in desk.event["rounds"][1]] == before


@pytest.mark.parametrize("players", [8, 9, 11])
def test_a_disqualified_players_partner_waits_for_the_round_to_end(players):
    event = night(players)
    tables = [match for match in pair(event) if len(match["teams"]) == 2]
    pairs = [event["members"][team] for match in tables for team in match["teams"]]
    cheat, partner = next(names for names in pairs if len(names) == 2)
    teams.remove_player(event, cheat, [40, 0], below(), is_disqualified=True)
    assert (rounds.seated_players(event).count(partner), event["players"]) == (1, [partner])
    finish(tables, random.Random(0))
    teams.seat_latecomers(event, below())
    assert teams.team_of(event, partner) is not None
    assert rounds.seated_players(event).count(partner) == 1


def test_a_reserve_given_two_partners_plays_in_one_team():
    first, second = Official(1).begin(*NAMES[:5], odd_one_waits=True).draw(), Official(2)
    first.meet(second).add("Ana").meet(second.add("Bo"))
    assert sorted(people.everyone(first.event)) == ["Ana", "Bo", *NAMES[:5]]
    assert sorted(map(len, first.event["members"])) == [1, 2, 2, 2]


def test_what_was_overwritten_or_undone_can_be_put_back():
    desk, _ = two_officials()
    desk.score(0, 250, 90).score(0, 250, 9).score(1, 250, 20)
    desk.do(lambda event: rounds.undo_round(event, 1))
    desk.write(earlier_values(Replay(desk.log), 9)[0]["changes"])
    assert scores(desk) == [[250, 9], [250, 20], None]
    assert scores(desk.write(earlier_values(Replay(desk.log), 9)[0]["changes"]))[0] == [250, 90]


def something(official):
    """One of the things that an official does, as a function of the event."""
    rng, chance = official.rng, official.below

    def team(event):
        return chance(len(event["teams"]))

    def name(event):
        return rng.choice(people.everyone(event))

    def score(event):
        for match in filter(is_pending, all_matches(event)):
            match["score"] = rng.sample([250, chance(250)], 2)

    def pairing(event):
        rounds.pair_next_round(event, len(event["rounds"]), chance(999), chance)

    def so_far():
        return rng.choice([None, [9, 0]])

    event, at_any_time = (
        official.event,
        [
            lambda e: teams.add_players(e, [(f"L{chance(9)}", "")], [], chance),
            lambda e: teams.draw_teams(e, chance),
            lambda e: rounds.give_byes(e, bool(chance(2))),
            teams.undo_draw,
        ],
    )
    with_teams = [
        *[score, pairing] * 4,
        lambda e: rounds.undo_round(e, len(e["rounds"])),
        lambda e: rounds.swap_teams(e, team(e), team(e), chance),
        lambda e: rounds.seat_idle_teams(e, 0, chance),
        lambda e: teams.remove_team(e, team(e), so_far(), chance, bool(chance(2))),
        lambda e: teams.reinstate_team(e, team(e)),
        lambda e: teams.remove_player(e, name(e), so_far(), chance),
        lambda e: teams.swap_players(e, name(e), name(e), bool(chance(2))),
        lambda e: teams.rename_player(e, name(e), f"R{chance(5)}"),
    ]
    return rng.choice(
        at_any_time + (with_teams if event["teams"] and people.everyone(event) else [])
    )


def outline(event):
    def brief(match):
        players = [sorted(side) for side in players_of(event, match)]
        return match["teams"], match.get("score"), match.get("forfeit"), players

    matches = [[brief(match) for match in each] for each in event["rounds"]]
    tables = [[match for match in each if len(match[0]) == 2] for each in matches]
    return event["members"], sorted(event["players"]), sorted(event["removed"]), tables


@pytest.mark.slow
@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_officials_who_work_apart_agree_and_can_settle_everything(seed):
    rng, desks = random.Random(seed), [Official(seed + n) for n in range(3)]
    how = {"system": rng.choice(SYSTEMS), "playoff": rng.choice(PLAYOFFS)}
    desks[0].begin(*NAMES[: rng.randint(7, 12)], **how).draw().meet(desks[1]).meet(desks[2])
    for _ in range(40):
        desk = rng.choice(desks)
        if rng.random() < 0.2:
            desk.meet(rng.choice(desks))
            continue
        replay, was_settled = Replay(desk.log), not desk.clashes
        try:
            desk.write(replay.changes(something(desk)))
        except RuleError:
            continue
        if was_settled:  # the log says exactly what the change did
            assert outline(desk.event) == outline(replay.event)
    first = desks[0].meet(desks[1]).meet(desks[2]).meet(desks[1])
    assert first.event == desks[1].event == event_in(Log(first.log.edits()[::-1]))
    for _ in range(200):
        if first.clashes:
            settle(first, rng.randrange(len(first.clashes[0]["choices"])))
    present = people.everyone(first.event)
    assert (first.clashes, len(set(present))) == ([], len(present))
    next_round(read_event(json.loads(json.dumps(first.event))), below())


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 300) | st.sampled_from(["", "x", "0-000", "here"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from("name state score tables teams phase people".split()), inner
        )
    ),
    max_leaves=6,
)


@settings(max_examples=80)
@given(st.data())
def test_any_edits_replay_to_an_event(data):
    desk = Official().write(registers_of(desk_event(stored_event())))
    keys = [*desk.log.keys(), "pair/x", "round/0/x", "result/", "about/club", "team/0-/"]
    other = Official(1).meet(desk)
    for official in (desk, other):
        official.write(data.draw(st.dictionaries(st.sampled_from(keys), JUNK, max_size=6)))
    replay = Replay(desk.meet(other).log)
    ranked(read_event(replay.event)), registers_of(replay.event), desk.clashes
    earlier_values(replay, 40)


def test_a_stored_event_becomes_the_same_edits_everywhere_and_loses_nothing():
    stored = stored_event() | {"players": ["Zed", "Amy", "Mo"]}
    log = Log(edits_from_copy(Log(), desk_event(stored)))
    event = event_in(log)
    assert {key: event[key] for key in stored if key in event} == {
        key: value for key, value in stored.items() if key not in ("signed", "desk")
    }
    assert log.add(edits_from_copy(Log(), desk_event(stored))) == []


def test_an_export_merges_and_what_was_typed_into_it_counts():
    first, second = two_officials()
    file = json.loads(json.dumps(first.score(0, 250, 1).event))
    assert second.score(1, 250, 2).log.add(edits_in_file(second.log, file, first.log.edits()))
    assert (scores(second), second.clashes) == ([[250, 1], [250, 2], None], [])
    file["rounds"][0][0]["score"] = [250, 7]
    second.log.add(edits_in_file(second.log, file, first.log.edits()))
    assert (scores(second)[0], second.clashes) == ([250, 7], [])


def test_an_imported_events_tokens_cannot_be_guessed():
    tables = [{"teams": [0, 1], "token": "imported0"}, {"teams": [2, 3]}]
    file = {"teams": ["A & B", "A & C", "D", "D"], "rounds": [tables]}
    event = event_in(Log(edits_in_file(Log(), file, [])))
    rounds.give_tokens(event, below())
    assert [len(int(match["token"], 16).to_bytes(8)) for match in event["rounds"][0]] == [8, 8]
    assert people.everyone(event) == ["A", "B", "A (2)", "C", "D", "D (2)"]
    assert event_in(Official().write(registers_of(event)).log)["teams"] == event["teams"]


def test_the_waiting_list_is_in_order_of_asking_and_moves_up():
    desk = Official().begin("Ana", "Bo", capacity=4)

    def say(name, state):
        desk.do(lambda e: people.answer(e, people.from_phone(e, name, name, "", ""), state))
        return [[person["name"] for person in each] for each in people.coming(desk.event)]

    for name in ("Zed", "Mo", "Cy"):
        say(name, "coming")
    assert say("Di", "here") == [["Zed", "Mo"], ["Cy", "Di"]]
    assert say("Zed", "left") == [["Mo", "Cy"], ["Di"]]
    assert say("Zed", "coming") == [["Mo", "Cy"], ["Di", "Zed"]]
    assert (say("Cy", "here"), desk.event["players"]) == (
        [["Mo"], ["Di", "Zed"]],
        ["Ana", "Bo", "Cy"],
    )
    assert desk.add("zed").event["players"] == ["Ana", "Bo", "Zed", "Cy"]


@pytest.mark.parametrize("is_offline", [False, True])
def test_a_promised_place_is_kept_when_the_desk_signs_in_others(is_offline):
    server = Official(1).begin("Ana", "Bo", "Cy", capacity=4)
    desk = Official(2).meet(server) if is_offline else server

    def say(name, state):
        server.do(lambda e: people.answer(e, people.from_phone(e, name, name, "", ""), state))
        return [[person["name"] for person in each] for each in people.coming(server.event)]

    say("Mo", "coming")
    say("Zed", "coming")
    desk.add("Di", "Ed").meet(server)
    assert say("Zed", "here") == [["Mo"], ["Zed"]]
    assert people.coming(desk_event(server.event))[0][0]["name"] == "Mo"
    assert say("Mo", "here") == [[], ["Zed"]] and "Mo" in server.event["players"]
    say("Mo", "left")
    assert say("Mo", "coming") == [[], ["Zed", "Mo"]]


def test_the_draw_parts_recent_partners_and_owns_up_when_it_cannot():
    def drawn(count, recent, seed):
        event = desk_event(
            {"teams": [], "recent_partners": [[f"m{a}", f"m{b}"] for a, b in recent]}
        )
        teams.add_players(event, [(f"P{n}", f"m{n}") for n in range(count)], [], below(seed))
        teams.draw_teams(event, below(seed))
        return event

    recent = [(a, (a + gap) % 8) for a in range(8) for gap in (1, 2)]
    draws = [drawn(8, recent, seed) for seed in range(30)]
    assert all(repeated_teams(event) == [] for event in draws)
    assert len({frozenset(map(frozenset, event["members"])) for event in draws}) > 3
    forced = drawn(4, [(0, 1), (0, 2), (0, 3)], 0)
    assert [sorted(forced["members"][team]) for team in repeated_teams(forced)] == [["P0", "P3"]]


def test_a_member_keeps_their_id_through_a_rename_and_pairs_from_a_list_stay_together():
    desk = Official().begin()
    listed = [("Ana", "m1"), *[(name, "") for name in NAMES[:5]]]
    desk.do(lambda event: teams.add_players(event, listed, [([0, 3], "Los 4")], desk.below))
    event = desk.do(lambda event: teams.rename_player(event, "Ana", "Anna", True)).draw().event
    assert (event["teams"][0], event["members"][0]) == ("Los 4", ["Anna", "P2"])
    assert event["member_ids"] == {"Anna": "m1"}


def test_a_removed_player_can_be_signed_in_again_and_a_third_joins_a_team_at_rest():
    event = night(10)
    rounds.pair_next_round(event, 0, 0, below())
    [resting] = event["rounds"][0][-1]["teams"]
    arrive(event, "Late")
    assert event["members"][resting][2] == "Late"
    teams.remove_player(event, "Late", None, below())
    assert arrive(event, "late") == ["Late"]
    assert len(standings(event)) == 5


def test_a_calendar_file():
    event = desk_event({"teams": [], "date": "2027-02-05", "time": "19:30", "code": "CDFHJK"})
    event |= {"place": "Lola's; back room, left", "note": "Añejo 🎲 " * 20 + "\nEND:VEVENT"}
    event |= {"id": "0123456789abcdef", "revision": 7}
    text = calendar_file(event, "Dominó", "https://k.example/e/CDFHJK", "2027-01-02T03:04:05.006Z")
    assert max(len(line.encode()) for line in text.split("\r\n")) <= 75
    lines = text.replace("\r\n ", "").split("\r\n")
    assert lines.count("END:VEVENT") == 1
    assert {
        "DTSTAMP:20270102T030405Z",
        "DTSTART:20270205T193000",
        "DURATION:PT180M",
        "SEQUENCE:7",
        "LOCATION:Lola's\\; back room\\, left",
    } < set(lines)


def test_a_spreadsheet_is_guarded_only_against_what_it_would_run_or_change():
    plain = ["Los 4", "Team 1", "¡Dale!", "4 Ases", "May", "#1 Stunners", "Ana & Bo", "(Los)", ""]
    risky = ["=1+1", " +Ana", "-x", "@SUM(1)", "007", "3/4", "1e5", "May 5", "5 de mayo", "TRUE"]
    plain, risky = [*plain, "Ana; Bo", "Jean-Luc, Jr"], [*risky, "FALSO", "#N/D"]
    inside = ["Ana;=1+1;", 'Ana, "=1', "Ana\n@Bo"]
    assert [as_text(name) for name in inside] == ["Ana;'=1+1;", "Ana, \"'=1", "Ana\n'@Bo"]
    assert [as_text(name) for name in plain + risky] == plain + ["'" + name for name in risky]
