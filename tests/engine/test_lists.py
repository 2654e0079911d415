"""Sign-up lists as people have them. The lists typed here are model-written and model-labelled."""

import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import server.cli.players
from engine.errors import RuleError
from engine.lists.roster import choose, mark_present, read_text
from server.cli.group import knock

SAMPLES = Path(__file__).parents[1] / "fixtures/lists"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
NAMES = ["Ana Pérez", "Bo King", "José Núñez"]


def written_lists():
    """Each is a title, the list, and then what the desk should make of it."""
    for case in (SAMPLES / "written.txt").read_text("utf-8").split("\n=== ")[1:]:
        title, _, rest = case.partition("\n")
        text, _, expected = rest.partition("\n--> ")
        yield pytest.param(text, expected.strip().split("\n--> "), id=title)


def described(roster):
    chosen = choose(roster)
    lines = [", ".join(chosen["players"])]
    doubts = [
        f"{each['name']} ({each['answer'] or each['doubt']})"
        for each in roster["entries"]
        if each["doubt"]
    ]
    teams = [
        f"{team['name']}: " * bool(team["name"])
        + " & ".join(chosen["players"][index] for index in team["members"])
        for team in chosen["teams"]
    ]
    lines += ["unticked " + ", ".join(doubts)] if doubts else []
    return lines + (["pairs " + ", ".join(teams)] if teams else [])


def players(*arguments, data=None):
    return CliRunner().invoke(knock, ["players", *map(str, arguments)], input=data)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_files(name):
    found = json.loads(players(SAMPLES / name, "--json").output)
    either = EXPECTED[name].get("either", [])
    expected = EXPECTED[name]
    if "count" in expected:
        assert (len(found["players"]), found["pairs"]) == (expected["count"], [])
    elif expected.get("may_doubt"):
        assert set(found["players"]) <= set(expected["players"])
        assert found["reasons"] == ["the letters look garbled"] * (4 - len(found["players"]))
    else:
        assert [each for each in found["players"] if each not in either] == expected["players"]
    assert set(either) <= set(found["players"] + found["unticked"])


@pytest.mark.parametrize("text, expected", list(written_lists()))
def test_other_lists_of_each_kind(text, expected):
    assert described(read_text(text)) == expected
    assert described(read_text("\ufeff" + text.replace("\n", " \r\n") + "\r\n\r\n")) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Ana Pérez\nBo King\nJosé Núñez",
        "\ufeff Ana  Pérez \r\n\r\nBo\u00a0King\r\nJosé Núñez\r\n\r\n",
        "Friday at Lola's\n1. Ana Pérez\n2) Bo King\n3 - José Núñez\n4.\n",
        "Domino night\n- Ana Pérez\n• Bo King 876-555-0101\n* José Núñez",
        "Ana Pérez, Bo King, José Núñez",
        "Name\nAna Pérez\nBo King\nJosé Núñez",
        "sep=;\nTorneo 2026;;\n;;\nNº;Nombre;Pueblo\n"
        "1;Ana Pérez;Ponce\n2;Bo King;Cayey\n3;José Núñez;Lares\nTotal;3;",
        'Timestamp,Your name,Notes\n1/2/26,"Ana Pérez","late,\nsorry"\n'
        '1/2/26,Bo King,\n1/2/26,José Núñez,"a ""b"""',
        "1. Ana Pérez & Bo King\n2. José Núñez",
        "Ana Pérez y Bo King y José Núñez",
        "Attendee,Ticket type,Status\nAna Pérez,Day,Paid\nBo King,Day,Paid\nJosé Núñez,Day,Going",
        "Name (required),Email\nAna Pérez,a@example.com\nBo King,\nJosé Núñez,",
        "Name,Partner name\nAna Pérez,Bo King\nJosé Núñez,",
        "Ana Pérez +1 809 555 01 01\nBo King (876) 555-0101\nJosé Núñez",
        "Last name\tFirst name\nPérez\tAna\nKing\tBo\nNúñez\tJosé",
        "Ana Pérez|ana@example.com|555 0101\nBo King||\nJosé Núñez|j@example.com|",
        "Player 1,Player 2\nAna Pérez,Bo King\nJosé Núñez,",
        "1. Ana Pérez 2. Bo King 3. José Núñez",
        "1\tAna Pérez\n2\tBo King\n3\tJosé Núñez",
    ],
)
def test_three_names_however_they_are_written(text):
    assert choose(read_text(text))["players"] == NAMES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_encoding(encoding):
    data = "\r\n".join(["Nombre", *NAMES]).encode(encoding)
    assert json.loads(players("-", "--json", data=data).output)["players"] == NAMES


def test_the_command_gives_reasons_pairs_and_the_lines_left_out():
    text = "Domino night\n1. Los Tigres: Ana & Beto\n2. ~Cora~\n"
    assert json.loads(players("-", "--json", data=text).output) == {
        "players": ["Ana", "Beto"],
        "unticked": ["Cora"],
        "reasons": ["crossed out"],
        "pairs": [["Ana", "Beto"]],
        "team_names": ["Los Tigres"],
        "skipped": ["Domino night"],
        "questions": [],
    }
    assert players("-", data=text).output.splitlines() == [
        *("Players (2)", "  Ana", "  Beto", "Unticked", "  Cora: crossed out"),
        *("Pairs", "  Los Tigres: Ana & Beto", "Lines that name nobody", "  Domino night"),
    ]


def test_the_organiser_overrules_the_columns_and_the_ticks():
    text = "Ana,Bo\nCy,Di"
    assert described(read_text(text)) == ["Ana Bo, Cy Di"]
    assert described(read_text(text, ["player", "ignored"])) == ["Ana, Cy"]
    roster = read_text(text, ["player", "player"])
    mark_present(roster, ["BO"])
    assert described(roster) == ["Ana, Cy, Di", "unticked Bo (present)", "pairs Cy & Di"]
    assert choose(roster, {0: "Ana", 1: "Bo K", 3: "Di"}) == {
        "players": ["Ana", "Bo K", "Di"],
        "teams": [{"members": [0, 1], "name": ""}],
    }


def test_a_question_lists_its_values_and_the_organiser_ticks_them():
    text = (SAMPLES / "only-invited.csv").read_text("utf-8")
    questions = read_text(text)["questions"]
    line = "  approval_status  [x] approved (3)  [ ] invited (2)  [ ] pending_approval (1)"
    assert players("-", data=text).output.splitlines()[-2:] == ["Questions", line]
    approved, invited, _ = questions[0]["answers"]
    approved["is_ticked"], invited["is_ticked"] = False, True
    assert choose(read_text(text, None, questions))["players"] == ["Beto Cruz", "Dale Brown"]


def test_a_few_repeated_values_are_asked_about_unless_they_are_plainly_something_else():
    rows = "Ana Gil,Lead,1,F\nBo King,Lapsed,0,M\nCy Paz,Lead,2,M\nDi Rey,Lead,1,F"
    questions = read_text("Name,Stage,Tickets,Gender\n" + rows)["questions"]
    assert [each["heading"] for each in questions] == ["Stage", "Tickets"]


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_a_workbook_with_a_cover_a_crossed_out_row_and_escaped_letters():
    book = openpyxl.Workbook()
    book.active.append(["Torneo de dominó"])
    sheet = book.create_sheet("Inscritos")
    for row in [[], [None, "Jugador", "¿Viene?"], [None, "Ana & Bo", True], [None, "Cy", False]]:
        sheet.append(row)
    sheet.append([None, "Di O'Neil", True])
    sheet.append([None, "Eva", True])
    sheet["B6"].font = Font(strike=True)
    assert described(server.cli.players.read_list(saved(book))) == [
        "Ana, Bo, Di O'Neil",
        "unticked Cy (false), Eva (crossed_out)",
        "pairs Ana & Bo",
    ]


def test_part_of_a_cell_is_struck_out():
    def struck(text):
        return TextBlock(InlineFont(strike=True), text)

    book = openpyxl.Workbook()
    book.active.append(["¿Viene?", "Jugador"])
    book.active.append(["Sí", CellRichText("Olga Vidal", struck("Luis Peña"))])
    book.active.append([CellRichText(struck("Sí"), " No"), "Raúl Mena"])
    assert described(server.cli.players.read_list(saved(book))) == [
        "Olga Vidal",
        "unticked Luis Peña (crossed_out), Raúl Mena (No)",
    ]


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in parts.items():
            archive.writestr(path, text)
    return data.getvalue()


def with_entity():
    with zipfile.ZipFile(SAMPLES / "cdata.xlsx") as archive:
        parts = {path: archive.read(path) for path in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    return zipped({**parts, sheet: b'<!DOCTYPE worksheet [<!ENTITY a "Ana">]>' + parts[sheet]})


def test_a_workbook_with_prefixes_inline_strings_and_no_cell_addresses():
    cell = '<x:row><x:c t="inlineStr"><x:is><x:t>{}</x:t></x:is></x:c></x:row>'
    rows = "".join(cell.format(name) for name in ["Ana P&#233;rez", "Bo King", "José Núñez"])
    data = zipped(
        {
            "xl/workbook.xml": '<x:workbook xmlns:x="m" xmlns:r="r"><x:sheets>'
            '<x:sheet name="A" r:id="R1"/></x:sheets></x:workbook>',
            "xl/_rels/workbook.xml.rels": '<a><Relationship Target="/xl/sheet.xml" Id="R1"/></a>',
            "xl/sheet.xml": '<?xml version="1.0"?>\n<x:worksheet xmlns:x="m"><!-- <x:row> -->'
            f"<x:sheetData>{rows}</x:sheetData></x:worksheet>",
        }
    )
    assert choose(server.cli.players.read_list(data))["players"] == NAMES


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"Ana\n" * 3000, "at most 2000 lines"),
        (b"A" * 600_000, "at most 500000 characters"),
        (b"A" * 3_000_000, "at most 2 MB"),
        (b"%PDF-1.7\nAna", "save it as CSV or XLSX"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00\x00\x00Ana", "save it as CSV or XLSX"),
        ((SAMPLES / "hidden-sheet.xlsx").read_bytes()[:3000], "save it as CSV or XLSX"),
        (zipped({"xl/workbook.xml": "<workbook><sheets>"}), "save it as CSV or XLSX"),
        (with_entity(), "save it as CSV or XLSX"),
        (zipped({"word/document.xml": "Ana"}), "save it as CSV or XLSX"),
        (zipped({"xl/worksheets/sheet1.xml": " " * 21 * 2**20}), "20 MB once unpacked"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause, tmp_path):
    (tmp_path / "list").write_bytes(data)
    result = players(tmp_path / "list")
    assert result.exit_code == 1 and cause in result.output


PIECES = [*'\n\n\n,;\t"()[]:~*&/@+-?', "1.", " y ", "Ana", "Bo", "Name", "Team", "Waiting list"]
PIECES += ["Last name", "[1/2/26, 6:02] ", "7", " ", "❌", "\u2060", "Partner", "no", "#N/A"]


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30))
def test_any_text_gives_usable_names_or_a_refusal(pieces):
    try:
        chosen = choose(read_text("".join(pieces)))
    except RuleError as error:
        assert error.code == "unreadable_list"
        return
    assert all(0 < len(name) <= 40 and name == name.strip() for name in chosen["players"])
    members = [index for team in chosen["teams"] for index in team["members"]]
    assert len(members) == len(set(members))
