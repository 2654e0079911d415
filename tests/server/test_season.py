import json

import pytest
from click.testing import CliRunner

from server.cli.group import knock
from tests.club_life import FEBRUARY, JANUARY, TWO_NIGHTS, figures
from tests.running import knock as knock_process


def save(folder, *events):
    paths = [folder / f"night{n}.json" for n in range(len(events))]
    for path, event in zip(paths, events):
        path.write_text(json.dumps(event, indent=1), encoding="utf-8-sig", newline="\r\n")
    return [str(path) for path in paths]


def season(folder, *events, flags=("--json",)):
    return CliRunner().invoke(knock, ["season", *save(folder, *events), *flags])


def players(done):
    return figures(json.loads(done.stdout)["players"])


def test_the_table_of_two_nights(tmp_path):
    status, out, error = knock_process("season", *save(tmp_path, JANUARY, FEBRUARY), "--json")
    assert (status, figures(json.loads(out)["players"]), error) == (0, TWO_NIGHTS, "")
    lines = season(tmp_path, JANUARY, FEBRUARY, flags=()).stdout.splitlines()
    assert lines[1].split() == ["1", "Ana", "2", "2", "+170", "1", "13"]


def test_case_spaces_and_the_way_an_accent_is_stored_make_no_new_player(tmp_path):
    january = json.loads(json.dumps(JANUARY).replace("Ana", "Inés"))
    february = json.loads(json.dumps(FEBRUARY).replace("Ana", " INE\u0301S"))
    assert players(season(tmp_path, january, february))[0] == ("Inés", *TWO_NIGHTS[0][1:])


@pytest.mark.parametrize(
    "first, second", [("José Peña", "Jose Peña"), ("O'Neil", "O’Neil"), ("Андрей", "Андреи\u0306")]
)
def test_spellings_that_the_list_reader_calls_one_are_one_player(tmp_path, first, second):
    january = json.loads(json.dumps(JANUARY).replace("Ana", first))
    february = json.loads(json.dumps(FEBRUARY).replace("Ana", second))
    assert players(season(tmp_path, january, february))[0] == (first, *TWO_NIGHTS[0][1:])


@pytest.mark.parametrize("other", ["Jose", "Jose\u0301", "José "])
def test_two_people_with_one_name_on_one_night_stay_two(tmp_path, other):
    january = json.loads(json.dumps(JANUARY).replace("Ana", "José").replace("Hal", other))
    february = json.loads(json.dumps(FEBRUARY).replace("Ana", "José"))
    assert [row[1:] for row in players(season(tmp_path, january, february))] == [
        row[1:] for row in TWO_NIGHTS
    ]


def test_a_season_follows_each_matchs_winner_and_players(tmp_path):
    match = {"teams": [0, 1], "score": [10, 4], "winner": 1, "players": [["A", "B"], ["C", "Z"]]}
    event = {"teams": ["A & B", "C & D"], "rules": "six-love", "rounds": [[match]]}
    assert players(season(tmp_path, event)) == [
        ("C", 1, 1, -6, 0, 3),
        ("Z", 1, 1, -6, 0, 3),
        ("A", 1, 0, 6, 0, 1),
        ("B", 1, 0, 6, 0, 1),
        ("D", 1, 0, 0, 0, 1),
    ]


def test_member_ids_tell_namesakes_apart(tmp_path):
    nights = [{**JANUARY, "member_ids": {"Ana": "m1"}}, {**FEBRUARY, "member_ids": {"Ana": "m2"}}]
    assert [row[1] for row in players(season(tmp_path, *nights)) if row[0] == "Ana"] == [1, 1]


def test_of_two_exports_of_a_night_the_later_counts(tmp_path):
    early = {**JANUARY, "rounds": JANUARY["rounds"][:1], "revision": 3}
    done = season(tmp_path, {**JANUARY, "revision": 4}, FEBRUARY, early)
    assert players(done) == TWO_NIGHTS
    assert "night2.json: this event was given twice" in done.stderr


def test_a_bad_file_is_named(tmp_path):
    for event, cause in [
        ({"teams": ["Tigres", "Leones"]}, "'Tigres' does not name its players"),
        ({**JANUARY, "members": []}, "members"),
        ([], "holds no event"),
    ]:
        done = season(tmp_path, JANUARY, event)
        assert (done.exit_code, done.stdout) == (1, "")
        assert "night1.json" in done.stderr
        assert cause in done.stderr
