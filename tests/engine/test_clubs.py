import copy
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.bots.base import finish
from engine.clubs import changes
from engine.clubs.club import Club, dated_nights
from engine.clubs.files import read_club, write_club
from engine.clubs.nights import record_night
from engine.clubs.past import (
    add_to_rivals,
    add_to_season,
    no_past,
    no_rivals,
    put_by,
    restart_season,
    still_holds,
)
from engine.clubs.repeats import repeat_of
from engine.clubs.rivalry import best_partnerships, form_of, matches_that_count, six_loves
from engine.clubs.values import check_value
from engine.edits.log import Log
from engine.errors import RuleError
from engine.tournament.files import desk_event
from tests.club_life import FEBRUARY, JANUARY, TWO_NIGHTS, ClubCopy, event_file, figures, pad_result


def record(phone, event, **more):
    values = record_night(phone.club, desk_event({**copy.deepcopy(event), **more}))
    phone.write(values)
    return values


def two_nights(february=FEBRUARY):
    phone = ClubCopy().found()
    record(phone, JANUARY)
    record(phone, february)
    return phone


def renamed(event, old, new):
    return json.loads(json.dumps(event).replace(old, new))


def meet(*phones):
    for phone in phones:
        for other in phones:
            phone.log.add(other.log.edits())


def test_the_season_table_is_the_one_worked_out_on_paper():
    table = two_nights().club.table(1)
    assert figures(table) == TWO_NIGHTS
    assert [row["place"] for row in table] == [1, 2, 2, 4, 5, 6, 7, 8, 9]


def test_two_spellings_merge_and_part_again():
    phone = two_nights(renamed(FEBRUARY, "Flo", "Florence"))
    apart, florence = figures(phone.club.table(1)), phone.id_of("Florence")
    assert len(apart) == 10
    phone.write(changes.merge(phone.roster, florence, phone.id_of("Flo")))
    assert figures(phone.club.table(1)) == TWO_NIGHTS
    assert phone.id_of("florence") == phone.id_of("Flo")
    phone.write(changes.unmerge(florence))
    assert figures(phone.club.table(1)) == apart


def test_a_correction_reaches_the_table_and_is_written_once():
    phone, wrong = ClubCopy().found(), renamed(JANUARY, "250, 150", "150, 250")
    record(phone, wrong, revision=5)
    record(phone, FEBRUARY)
    assert figures(phone.club.table(1)) != TWO_NIGHTS
    record(phone, JANUARY, revision=6)
    assert record(phone, JANUARY, revision=7) == {}
    assert figures(phone.club.table(1)) == TWO_NIGHTS


def test_two_offline_officials_make_one_member_of_each_new_face():
    one = ClubCopy().found()
    other = ClubCopy("bbbb", one.log.edits())
    record(one, JANUARY, revision=9)
    record(other, {**JANUARY, "rounds": JANUARY["rounds"][:1]}, revision=8)
    meet(one, other)
    assert len(one.roster.present()) == 8
    assert one.club.finalist_names(one.club.nights[0])[0] == ["Ed", "Flo"]
    assert one.club.clashes() == []


def test_a_typed_name_stays_its_member_through_a_rename_or_being_taken_off():
    phone = two_nights()
    ed, flo = phone.id_of("Ed"), phone.id_of("Flo")
    phone.write({"name/" + ed: "Eduardo", **changes.leave(phone.roster, flo, True)})
    values = record(phone, JANUARY, revision=3, place="The yard")
    assert list(values) == ["night/jan"]
    assert phone.club.finalist_names(phone.club.nights[0])[0] == ["Eduardo", ""]
    assert "Flo" not in json.dumps(write_club("c1", phone.log))


def test_namesakes_are_told_apart_and_never_guessed_at():
    phone = ClubCopy().found(regulars=["Bo"])
    phone.write({"name/bo2": "bo"})
    assert [phone.roster.name(each) for each in ("bo", "bo2")] == ["Bo", "bo (2)"]
    record(phone, JANUARY)
    assert phone.club.nights[0]["teams"][0]["members"][1] not in ("bo", "bo2")
    record(phone, FEBRUARY, member_ids={"Bo": "bo2"})
    assert phone.club.nights[1]["teams"][1]["members"][0] == "bo2"


def test_someone_who_played_in_two_teams_came_to_one_night():
    phone, teams = ClubCopy().found(), ["Ana Bo", "Cy Di", "Ana Ed"]
    rounds = [[[0, 1, 250, 200]], [[2, 1, 250, 240]]]
    record(phone, event_file("e", teams, *rounds, rounds_planned=3, removed=[0]))
    assert figures(phone.club.table(1))[0] == ("Ana", 1, 2, 60, 0, 5)


def test_a_closed_season_keeps_its_champion_and_its_scale():
    phone = two_nights()
    phone.write(changes.close_season(phone.club, "Winter"))
    phone.write({"club/scale": {"night": 10, "win": 0, "second": 0, "title": 0}})
    record(phone, JANUARY, id="mar", date="2026-03-06")
    assert figures(phone.club.table(1)) == TWO_NIGHTS
    assert {row["points"] for row in phone.club.table(2)} == {10}
    phone.write({"dropped/feb": True})
    assert phone.club.table(1)[0]["name"] == "Ed"
    assert phone.club.seasons[0]["champions"] == [phone.me]
    phone.write(changes.reopen_season(phone.club))
    assert [night["notice"]["id"] for night in phone.club.nights_of(1)] == ["jan", "mar"]
    with pytest.raises(RuleError, match="no night"):
        changes.close_season(ClubCopy().found().club, "")


def test_a_planned_night_is_coming_and_counts_for_nobody():
    phone = two_nights()
    record(phone, JANUARY, id="mar", date="2026-03-06", rounds=[])
    front = phone.club.front("aaaa", "2026-03-06")
    assert [notice["id"] for notice in front["coming"]] == ["mar"]
    assert (front["last"]["champions"], front["night_count"]) == (["Ana", "Cy"], 2)
    assert phone.club.front("aaaa", "2026-03-07")["coming"] == []
    assert figures(phone.club.table(1)) == TWO_NIGHTS
    latest = [sorted(map(phone.roster.name, pair)) for pair in phone.club.recent_partners()]
    assert (latest[0], latest[4]) == (["Ana", "Cy"], ["Ana", "Bo"])
    assert [phone.roster.name(each) for each in phone.club.regulars()[-2:]] == ["Hal", "Ivy"]


def test_a_newcomer_whose_claim_waits_is_signed_in_as_that_regular_and_not_beside_them():
    phone = ClubCopy().found(regulars=["Di"])
    phone.write({"name/new": "Di", "phone/dddd": "new", "claim/new": "di"})
    assert phone.club.front("dddd", "")["claimed"] == {"id": "di", "name": "Di"}
    assert phone.club.regulars() == [phone.me, "di"]
    phone.write({"claim/new": None})
    assert phone.club.front("dddd", "")["claimed"] is None
    assert phone.club.regulars() == [phone.me, "di", "new"]


def test_opposite_merges_made_offline_give_one_person():
    one = ClubCopy().found(regulars=["Bo", "Beau"])
    other = ClubCopy("bbbb", one.log.edits())
    one.write(changes.merge(one.roster, "bo", "beau"))
    other.write(changes.merge(other.roster, "beau", "bo"))
    meet(one, other)
    assert one.roster.present() == other.roster.present() == [one.me, "beau"]


def test_a_club_is_never_without_an_organiser():
    phone = ClubCopy().found(regulars=["Bo", "Cy", "Di"])
    phone.write({"phone/cccc": "cy", "phone/dddd": "di"})
    phone.write(changes.leave(phone.roster, phone.me, False))
    assert phone.roster.organisers == ["cy"]
    phone.write(changes.appoint(phone.roster, "di", True))
    assert phone.roster.organisers == ["cy", "di"]


def test_two_names_given_at_once_are_both_kept_for_an_organiser():
    one = ClubCopy().found()
    other = ClubCopy("bbbb", one.log.edits())
    one.write({"club/name": "Sol"})
    other.write({"club/name": "Luna"})
    meet(one, other)
    assert one.club.clashes() == ["club/name"]
    one.write({"club/name": "Sol"})
    assert (one.club.clashes(), one.club.name) == ([], "Sol")


def test_records_leave_out_what_was_struck_and_follow_merges():
    phone = ClubCopy().found(regulars=["A", "B", "C", "D", "E"])
    phone.write(
        {
            "pad/1": pad_result([["a", "b"], ["c", "d"]], loved=[1]),
            "pad/2": pad_result([["a", "c"], ["b", "e"]], winner=1),
            "pad/3": pad_result([["a", "b"], ["c", "d"]], winner=1),
            "pad/4": pad_result([["a", "d"], ["b", "e"]]),
            "online/5": pad_result([["b"], ["a"], ["c"]], loved=[2]),
            "struck/pad/3": True,
            "same/e": "d",
        }
    )
    matches = matches_that_count(phone.club, phone.log)
    form = form_of("a", matches)
    assert [form[key] for key in ("won", "lost", "loves_given", "loves_taken")] == [1, 2, 1, 0]
    against = {each["member"]: (each["won"], each["lost"]) for each in form["against"]}
    assert against == {"b": (0, 2), "c": (1, 0), "d": (1, 1)}
    assert [pair["members"] for pair in best_partnerships(matches, 5)] == [["a", "b"], ["b", "d"]]
    assert six_loves(matches) == [("b", 2, 0), ("a", 1, 0), ("d", 0, 1), ("c", 0, 2)]


def test_a_club_goes_through_its_file_whole():
    phone = two_nights()
    phone.write({"pad/1": pad_result([["a"], ["b"]]), "from/the-future": [1]})
    club_id, edits = finish(read_club(json.loads(json.dumps(write_club("c1", phone.log)))))
    assert (club_id, edits) == ("c1", phone.log.edits())


@pytest.mark.parametrize(
    "given,code",
    [
        ([], "not_a_club"),
        (JANUARY, "not_a_club"),
        ({"club": "c1", "format": 2, "edits": []}, "newer_format"),
        ({"club": "c1", "edits": [{"id": "x"}]}, "missing_field"),
    ],
)
def test_other_files_are_refused_by_name(given, code):
    with pytest.raises(RuleError) as refused:
        finish(read_club(given))
    assert refused.value.code == code


def damaged(value, rng):
    """With one part, at any depth, replaced or left out."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.15:
        return rng.choice([None, -1, 99, 1.0, True, "", "x y", "ana", [], [7], [[]], {}, {"a": 1}])
    value = copy.copy(value)
    place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.2:
        del value[place]
    else:
        value[place] = damaged(value[place], rng)
    return value


def test_whatever_passes_the_check_can_be_read():
    phone, rng, passed = two_nights(), random.Random(1), 0
    phone.write({"pad/1": pad_result([[phone.me], [phone.id_of("Bo")]], loved=[1])})
    phone.write({**changes.close_season(phone.club, ""), "same/" + phone.id_of("Hal"): phone.me})
    keys = phone.log.keys() + 6 * ["night/jan", "pad/1", "season/1"]
    for key in rng.choices(keys, k=1500):
        value = damaged(phone.log.value(key), rng)
        try:
            check_value(key, value)
        except RuleError:
            continue
        other, passed = ClubCopy("aaaa", phone.log.edits()), passed + 1
        other.write({key: value})
        club = other.club
        matches = matches_that_count(club, other.log)
        json.dumps([club.front("aaaa", ""), club.table(1), form_of(phone.me, matches)])
        json.dumps([six_loves(matches), club.regulars(), club.recent_partners()])
    assert 100 < passed < 1000


@given(st.randoms(use_true_random=False))
def test_copies_agree_in_whatever_order_edits_arrive(rng):
    first = two_nights()
    phones = [first, ClubCopy("bbbb", first.log.edits())]
    for _ in range(10):
        phone = rng.choice(phones)
        one, other = rng.sample(list(phone.roster.names), 2)
        choices = [changes.merge(phone.roster, one, other), changes.unmerge(one)]
        choices += [changes.remove(phone.roster, one), {"name/" + one: rng.choice("XYZ")}]
        phone.write(rng.choice(choices))
    meet(*phones)
    edits = first.log.edits()
    rng.shuffle(edits)
    assert Club(Log(edits)).front("aaaa", "") == phones[1].club.front("aaaa", "")
    assert sum(row["nights"] for row in first.club.table(1)) <= 16


def test_the_latest_nights_and_a_past_show_what_all_the_nights_do():
    rng, names = random.Random(3), [f"P{letter}" for letter in "abcdefghijkl"]
    phone = ClubCopy().found(regulars=names)
    for number in range(14):
        came = rng.sample(names, 8)
        teams = [" ".join(pair) for pair in zip(came[::2], came[1::2])]
        rounds = [[[0, 1, 250, number], [2, 3, 9, 250]], [[0, 3, *rng.sample([250, 70], 2)]]]
        event = event_file(f"n{number}", teams, *rounds, date=f"2026-01-1{number // 2}")
        phone.write(record_night(phone.club, desk_event(event)))
        if number == 4:
            phone.write(changes.close_season(phone.club, ""))
    phone.write(changes.merge(phone.roster, "pa", "pb"))
    club, recent = phone.club, []
    past, dated = no_past(club), dated_nights(phone.log, [f"n{number}" for number in range(14)])
    for night in rng.sample(dated, len(dated)):
        recent = put_by(past, club, [*recent, night], "2026-02-01")
    assert len(recent) == 3
    rivals = no_rivals(club)
    for night in [each for each in dated if each not in recent]:
        add_to_rivals(rivals, club, night)

    def shown(each):
        matches = matches_that_count(each, phone.log)
        pairs = best_partnerships(matches, 99, each.past and each.past["pairs"])
        tables = each.table(each.open_season()), sorted(each.open_nights())
        forms = [form_of(name.lower(), matches, each.past and rivals) for name in names]
        assert sum(form["won"] for form in forms) > 60
        return each.front("aaaa", "2026-02-01"), tables, each.regulars(), pairs, forms

    for change in ({}, changes.reopen_season(club)):
        phone.write(change)
        club, due = phone.club, restart_season(past, phone.club)
        for night_id in due or []:
            add_to_season(past, club, club.night(night_id))
        club.past, club.nights = past, [night for _, night in recent]
        assert (shown(club), bool(due)) == (shown(phone.club), bool(change))
    assert still_holds(past, club, ["n13"]) and not still_holds(past, club, ["n2"])
    phone.write(changes.unmerge("pa"))
    assert not still_holds(past, phone.club, [])


@pytest.mark.parametrize(
    "today, date",
    [
        ("2026-01-02", "2026-01-16"),
        ("2026-01-09", "2026-01-16"),
        ("2026-01-16", "2026-01-16"),
        ("2026-01-31", "2026-02-06"),
        ("2028-02-26", "2028-03-03"),
    ],
)
def test_a_friday_night_is_repeated_on_a_friday_to_come(today, date):
    phone = ClubCopy().found()
    record(phone, JANUARY, time="19:30", prizes=["Rum"])
    again = repeat_of(phone.club.nights[0], today)
    assert (again["date"], again["time"], again["prizes"]) == (date, "19:30", ["Rum"])


def test_a_night_is_unfinished_from_its_first_round_to_its_champion():
    phone = ClubCopy().found()
    for played, count in ((0, 0), (1, 1), (2, 0)):
        record(phone, JANUARY, rounds=JANUARY["rounds"][:played], revision=played)
        assert len(phone.club.unfinished()) == count
