import pytest

from engine.errors import RuleError
from engine.lists.roster import read_roster, rows_of

NAMES = ["Ana Pérez", "Bo King", "José Núñez"]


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
        "Attendee,Ticket type,Status\nAna Pérez,Day,Paid\nBo King,Day,Paid\nJosé Núñez,Day,Due",
        "Name (required),Email\nAna Pérez,a@example.com\nBo King,\nJosé Núñez,",
        "Name,Partner name\nAna Pérez,Bo King\nJosé Núñez,",
        "Ana Pérez +1 809 555 01 01\nBo King (876) 555-0101\nJosé Núñez",
        "Last name\tFirst name\nPérez\tAna\nKing\tBo\nNúñez\tJosé",
        "Ana Pérez|ana@example.com|555 0101\nBo King||\nJosé Núñez|j@example.com|",
        "Player 1,Player 2\nAna Pérez,Bo King\nJosé Núñez,",
    ],
)
def test_lists_as_people_have_them(text):
    assert read_roster(rows_of(text))["names"] == NAMES


def test_an_ambiguous_list_says_how_it_was_read_and_can_be_read_otherwise():
    rows = rows_of("Players:\nAna, Bo\nCy, Di")
    assert read_roster(rows) == {
        "names": ["Ana Bo", "Cy Di"],
        "skipped": ["Players:"],
        "reading": "joined",
    }
    assert read_roster(rows, "each")["names"] == ["Ana", "Bo", "Cy", "Di"]
    assert read_roster(rows, "first")["names"] == ["Ana", "Cy"]


def test_a_name_that_only_looks_like_a_pair_or_a_number_stays_whole():
    names = ["José Ortega y Gasset", "Bo 2", "Cy"]
    assert read_roster(rows_of("\n".join(names)))["names"] == names


def test_a_huge_list_is_refused():
    with pytest.raises(RuleError, match="at most 100000"):
        rows_of("Ana\n" * 30_000)
