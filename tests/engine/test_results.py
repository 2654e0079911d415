"""Right results: who won a match, who played it, and who keeps a place."""

import json
import random
import unicodedata

import pytest

from engine.clubs.nights import record_night, summarise
from engine.clubs.rivalry import best_partnerships, matches_that_count
from engine.clubs.season import USUAL_SCALE, season_table
from engine.clubs.values import check_value
from engine.edits.edit import check_edit
from engine.edits.log import Log
from engine.errors import RuleError
from engine.lists.names import name_key
from engine.tournament import people, teams
from engine.tournament.event import all_matches, event_score, players_of, winner_of
from engine.tournament.files import desk_event
from engine.tournament.imports import edits_in_file
from engine.tournament.reading import read_event
from engine.tournament.replay import event_in
from engine.tournament.results import doubt_about, hear, set_score
from engine.tournament.standings import champion, has_wrong_finalists, placings, ranked, standings
from tests.club_life import JANUARY, ClubCopy, event_file, figures
from tests.nights import Official, below, finish, night, pair

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"]


def file_of(*matches, size=4, **more):
    names = [f"T{n}" for n in range(size)]
    return {"teams": names, "rules": "six-love", "rounds": [list(matches)], **more}


def table_of(event):
    rows = sorted(standings(event), key=lambda row: row["team"])
    return [(row["wins"], row["differential"]) for row in rows]


def said(score, **more):
    return {"token": "", "score": score, "is_final": True, **more}


def desk_of(*more_names, **settings):
    desk = Official().begin(*NAMES, *more_names, fixed_pairs=True, odd_one_waits=True, **settings)
    return desk.draw()


def play(desk):
    """Pairs a round, in which the earlier team always wins by 100."""

    def enter(event):
        for match in [each for each in event["rounds"][-1] if len(each["teams"]) == 2]:
            set_score(match, [250, 150] if match["teams"][0] < match["teams"][1] else [150, 250])

    return desk.pair().do(enter)


def season_of(event):
    """Each player's nights, wins and titles, through an export."""
    summary = summarise(desk_event(json.loads(json.dumps(event))), str)
    rows = season_table([summary], USUAL_SCALE, str, str)
    return {row["name"]: (row["nights"], row["wins"], row["titles"]) for row in rows}


def withdraw(name, so_far=None):
    return lambda event: teams.remove_player(event, name, so_far, below())


def go_home(team, so_far=None, is_disqualified=False):
    return lambda event: teams.remove_team(event, team, so_far, below(), is_disqualified)


def test_six_love_given_with_fewer_hands_is_a_win_with_the_true_count():
    assert event_score("six-love", {"hands_won": [10, 4], "winner": 1}) == [10, 4]
    fewer = {"teams": [0, 1], "score": [10, 4], "winner": 1}
    event = read_event(file_of(fewer, {"teams": [2, 3], "score": [6, 6], "winner": 3}))
    assert table_of(event) == [(0, 6), (1, -6), (0, 0), (1, 0)]


@pytest.mark.parametrize("other, margin", [([12, 0], 3), ([2, 0], 0)])
def test_a_win_with_fewer_hands_lowers_the_mean_margin_but_a_bye_never_costs(other, margin):
    matches = [
        {"teams": [0, 1], "score": [10, 4], "winner": 1},
        {"teams": [2, 3], "score": other},
        {"teams": [4, 5], "score": [3, 0], "forfeit": 4},
        {"teams": [6], "bye": True},
    ]
    assert table_of(read_event(file_of(*matches, size=7)))[4:] == [
        (0, -margin),
        (1, margin),
        (1, margin),
    ]


@pytest.mark.parametrize(
    "match, game, words",
    [
        ({"score": [10, 4], "winner": 2}, "six-love", "winner"),
        ({"score": [10, 4], "winner": True}, "six-love", "winner"),
        ({"score": [250, 4], "winner": 1}, "cafe", "must have the higher score"),
        ({"score": [250, 250], "winner": 1}, "cafe", "cannot end level"),
        ({"score": [6, 6]}, "six-love", "cannot end level"),
        ({"winner": 1}, "six-love", "score"),
        ({"forfeit": 1, "winner": 1}, "six-love", "forfeited cannot be the winner"),
        ({"players": [["Ana", "Bo"]]}, "cafe", "players"),
        ({"players": ["Ana", "Bo"]}, "cafe", "players"),
    ],
)
def test_a_result_that_cannot_be_is_refused_with_its_round(match, game, words):
    with pytest.raises(RuleError, match=f"round 1: .*{words}"):
        read_event(file_of({"teams": [0, 1], **match}, rules=game))


@pytest.mark.parametrize("table", [0, 1])
def test_a_tables_winner_is_kept_in_the_log_and_another_winner_is_a_dispute(table):
    desk = desk_of().write({"about/game": {"rules": "six-love", "options": {}}}).pair()

    def after(report):
        desk.do(lambda event: hear(event, event["rounds"][0][table], report))
        match = desk.event["rounds"][0][table]
        return match["score"], match["teams"].index(winner_of(match)), match.get("disputed")

    assert after(said([10, 4], winner=1)) == after(said([10, 4], winner=1)) == ([10, 4], 1, None)
    assert after(said([10, 4], winner=0)) == ([10, 4], 1, True)
    assert desk.event["rounds"][0][table]["heard"] == [[10, 4, 1], [10, 4]]
    assert "winner" not in desk.score(table, 10, 4).event["rounds"][0][table]


def test_a_table_cannot_name_the_losers_of_a_points_game():
    event = night(4)
    match = pair(event)[0]
    with pytest.raises(RuleError, match="higher score"):
        hear(event, match, said([250, 40], winner=1))
    assert "score" not in match and "heard" not in match


def test_six_love_is_not_won_with_too_few_hands():
    event = {**night(4), "rules": "six-love", "options": {}}
    match = pair(event)[0]
    with pytest.raises(RuleError, match="at least one hand"):
        set_score(match, [10, 0], 1)
    with pytest.raises(RuleError, match="at least one hand"):
        hear(event, match, said([10, 0], winner=1))
    for score, doubt in (([10, 2], "impossible"), ([10, 3], None), ([1, 2], None)):
        set_score(match, score, 1)
        assert doubt_about(event, match) == doubt


def test_officials_who_name_different_winners_clash():
    first = desk_of().write({"about/game": {"rules": "six-love", "options": {}}}).pair()
    second = Official(1).meet(first).score(0, 10, 4)
    first.do(lambda event: set_score(event["rounds"][0][0], [10, 4], 1)).meet(second)
    assert [clash["key"].split("/")[0] for clash in first.clashes] == ["result"]


def test_a_player_who_goes_home_keeps_their_wins_and_the_reserve_has_the_later_ones():
    desk = play(play(desk_of("Rex"))).do(withdraw("Ana"))
    season = season_of(desk.event)
    assert (season["Ana"], season["Rex"], season["Bo"]) == ((1, 2, 0), (1, 0, 0), (1, 2, 0))
    season = season_of(play(play(desk)).event)
    assert (season["Ana"], season["Rex"], season["Bo"]) == ((1, 2, 0), (1, 1, 1), (1, 3, 1))
    listed = [match["players"] for match in all_matches(desk.event) if "players" in match]
    assert len(listed) == 2 and all(["Ana", "Bo"] in sides for sides in listed)


def test_the_clubs_ratings_and_partnerships_go_by_who_played():
    phone, desk = ClubCopy().found(), play(play(desk_of("Rex")))
    phone.write(record_night(phone.club, desk.event))
    phone.write(record_night(phone.club, play(desk.do(withdraw("Ana"))).event))
    pairs = best_partnerships(matches_that_count(phone.club, phone.log), 9)
    won = {" ".join(sorted(map(phone.roster.name, each["members"]))): each["won"] for each in pairs}
    assert (won["Ana Bo"], won["Bo Rex"]) == (2, 1)


def test_a_swap_leaves_the_past_alone_and_a_rename_follows_it():
    desk = play(desk_of()).do(lambda event: teams.swap_players(event, "Ana", "Hal"))
    season = season_of(desk.do(lambda event: teams.rename_player(event, "Ana", "Anna")).event)
    assert (season["Anna"], season["Hal"], "Ana" in season) == ((1, 1, 0), (1, 0, 0), False)


@pytest.mark.parametrize("so_far, wins", [(None, (1, 1)), ([90, 0], (2, 0))])
def test_a_match_that_has_begun_stays_with_those_who_began_it(so_far, wins):
    desk = play(desk_of("Rex")).pair().do(withdraw("Ana", so_far))
    season = season_of(play(desk).event)
    assert (season["Ana"][1], season["Rex"][1]) == wins


def test_a_third_player_shares_only_the_matches_played_while_in_the_team():
    desk = play(Official().begin(*NAMES[:4], fixed_pairs=True).draw()).add("Rex")
    team = teams.team_of(desk.event, "Rex")
    season = season_of(play(desk).do(withdraw("Rex")).event)
    assert season["Rex"] == (1, 1 - team, 0)
    sides = [players_of(desk.event, match) for match in all_matches(desk.event)]
    assert [len(first + second) for first, second in sides] == [4, 5]


def test_a_bye_stays_with_those_who_sat_out():
    desk = Official().begin(*NAMES[:7], fixed_pairs=True, odd_one_waits=True, byes=True).draw()
    event = play(desk).event
    leaver = event["members"][event["rounds"][0][-1]["teams"][0]][0]
    season = season_of(desk.do(withdraw(leaver)).event)
    assert (season[leaver], season["Gil"]) == ((1, 1, 0), (1, 0, 0))


def test_a_result_taken_back_and_entered_again_stays_with_its_players():
    desk = play(desk_of("Rex")).do(withdraw("Ana"))
    before = season_of(desk.event)
    assert season_of(play(desk.score(0).score(1)).event) == before


def test_results_entered_while_another_official_replaced_a_player_stay_with_who_played():
    first = desk_of("Rex")
    second = Official(1).meet(first).do(withdraw("Ana"))
    season = season_of(play(play(first)).meet(second).event)
    assert (season["Ana"], season["Rex"], first.clashes) == ((1, 2, 0), (1, 0, 0), [])


def without_players(desk):
    """The desk as it would be stored if nobody had written down who played."""
    stored = Official(7)
    stored.log.add([each for each in desk.log.edits() if not each["key"].startswith("players/")])
    return stored


def test_who_played_is_recovered_from_the_history_of_a_stored_desk():
    desk = play(play(play(desk_of("Rex"))).do(withdraw("Ana")))
    assert without_players(desk).event["rounds"] == desk.event["rounds"]


def test_an_imported_past_is_written_down_before_its_team_changes():
    imported = Official()
    imported.log.add(edits_in_file(Log(), {**JANUARY, "rounds_planned": 3}, []))
    desk = without_players(imported)
    before = season_of(desk.event)
    assert season_of(desk.do(lambda e: teams.swap_players(e, "Ana", "Hal")).event) == before


def test_a_file_names_its_players_and_keeps_them_through_a_desk():
    file = event_file("e", ["Ana Bo", "Ana Di"], [[0, 1, 10, 250]], rounds_planned=3)
    file["rounds"][0][0]["players"] = [["ANA", "Zed"], ["Ana", "Dí"]]
    event = event_in(Log(edits_in_file(Log(), file, [])))
    assert event["rounds"][0][0]["players"] == [["Ana", "Zed"], ["Ana (2)", "Di"]]


@pytest.mark.parametrize(
    "name, is_same, members",
    [
        ("Anna", True, {"Anna": "m1", "José": "m2"}),
        ("Ana Ruiz", True, {"Ana Ruiz": "m1", "José": "m2"}),
        ("Ada", False, {"Ada": None, "José": "m2"}),
        ("ANA", None, {"ANA": "m1", "José": "m2"}),
        ("jose", None, {"jose": "m2"}),
        ("Cy", None, {"Cy (2)": None, "José": "m2"}),
    ],
)
def test_a_renamed_regular_is_the_member_so_named_or_else_the_desk_is_asked(name, is_same, members):
    regulars = [{"id": f"m{n}", "name": each} for n, each in enumerate(["Ana", "José", "Cy"], 1)]
    desk = Official().begin(regulars=regulars)
    desk.do(lambda e: teams.add_players(e, [("Ana", "m1"), ("Cy", "m3")], [], below()))
    desk.do(lambda e: people.answer(e, people.from_phone(e, "p", "José", "m2", ""), "coming"))
    assert teams.is_rename_in_doubt(desk.event, "Ana", name) == (is_same is not None)
    event = desk.do(lambda event: teams.rename_player(event, "Ana", name, bool(is_same))).event
    assert {each["name"]: each.get("member") for each in event["people"]} == {"Cy": "m3", **members}


@pytest.mark.parametrize("changes_a_round, is_rated", [(4, True), (60, False)])
def test_the_largest_night_fits_in_one_edit_however_teams_change(changes_a_round, is_rated):
    event, rng, phone = (
        night(256, 12, id="e", note="n" * 1000),
        random.Random(1),
        ClubCopy().found(),
    )
    for _ in range(12):
        order = rng.sample(range(128), 128)
        event["rounds"].append([{"teams": order[n : n + 2]} for n in range(0, 128, 2)])
        finish(event["rounds"][-1], rng)
        for _ in range(changes_a_round):
            teams.swap_players(event, *rng.sample(people.everyone(event), 2))
    for edit in phone.write(record_night(phone.club, event)):
        check_value(check_edit(edit)["key"], edit["value"])
    wins = {row["name"]: row["wins"] for row in phone.club.table(1)}
    assert wins == {name: row[1] for name, row in season_of(event).items()}
    assert (sum(wins.values()), bool(phone.club.nights[0]["matches"])) == (12 * 128, is_rated)


def after_three_rounds():
    """Four teams have all met, and stand in the order 0, 1, 2, 3."""
    return play(play(play(desk_of())))


def test_a_team_that_goes_home_in_third_place_keeps_it_unless_disqualified():
    desk = after_three_rounds().do(go_home(2))
    assert [place for place, _ in ranked(desk.event)] == [1, 2, 3, 4]
    assert placings(play(desk).event) == [0, 1, 2, 3]
    assert placings(desk.do(go_home(2, is_disqualified=True)).event) == [0, 1, 3]


@pytest.mark.parametrize("is_paired", [False, True])
def test_the_next_team_plays_a_final_for_one_that_went_home_and_ranks_above_it(is_paired):
    desk = after_three_rounds()
    event = play((desk.pair() if is_paired else desk).do(go_home(0))).event
    assert (placings(event), champion(event), has_wrong_finalists(event)) == (
        [1, 2, 0, 3],
        1,
        False,
    )


def test_a_team_that_leaves_during_the_final_is_second():
    assert placings(after_three_rounds().pair().do(go_home(0, [90, 0])).event) == [1, 0, 2, 3]


@pytest.mark.parametrize("is_paired", [False, True])
def test_a_team_that_leaves_before_or_during_its_last_match_has_no_place(is_paired):
    desk = play(play(desk_of()))
    (desk.pair() if is_paired else desk).do(go_home(1, [0, 0]))
    for _ in range(3):
        play(desk)
    assert champion(desk.event) == 0 and 1 not in placings(desk.event)


def test_a_late_team_that_goes_home_keeps_its_bye_and_its_place():
    desk = play(desk_of(byes=True, rounds_planned=2)).add("Ivy", "Jo", "Kit", "Lu")
    before = table_of(play(desk).event)
    assert table_of(desk.do(go_home(4)).event) == before
    assert 4 in placings(play(desk).event)


@pytest.mark.parametrize(
    "first, second, is_same",
    [
        ("José Peña", " JOSE  pena", True),
        ("O’Neil", "O'Neil", True),
        ("Mary-Ann Jr.", "mary ann jr", True),
        ("Ana", "Ana (2)", False),
        ("राम", "रीम", False),
        ("🎲", "🁫", False),
    ],
)
def test_when_two_names_are_the_same(first, second, is_same):
    assert (name_key(first) == name_key(second)) == is_same


def test_no_latin_letter_depends_on_how_its_accent_is_stored():
    for letter in map(chr, [*range(0xC0, 0x250), *range(0x1E00, 0x1F00)]):
        apart = unicodedata.normalize("NFD", letter)
        assert not apart[0].isascii() or name_key(f"a{letter}b") == name_key(f"a{apart}b")


def test_the_desk_takes_another_spelling_for_whoever_is_expected_but_not_for_one_who_is_here():
    desk = Official().begin()
    desk.do(lambda e: people.answer(e, people.from_phone(e, "p", "José", "", ""), "coming"))
    assert desk.add("Jose").event["players"] == ["José"]
    assert desk.add("Jose").event["players"] == ["José", "Jose"]


def test_two_people_with_one_name_at_a_clubs_night_stay_two():
    phone = ClubCopy().found(founder="José")
    file = event_file("e", ["Jose Bo", "José Di"], [[0, 1, 250, 0]], rounds_planned=3)
    phone.write(record_night(phone.club, desk_event(file)))
    assert phone.club.nights[0]["teams"][1]["members"][0] == phone.me
    assert [row[:3] for row in figures(phone.club.table(1))] == [
        ("Bo", 1, 1),
        ("Jose", 1, 1),
        ("Di", 1, 0),
        ("José", 1, 0),
    ]
