import pytest

from engine.errors import RuleError
from engine.tournament.roster import read_roster, rows_of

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
        (
            "sep=;\nTorneo 2026;;\n;;\nNº;Nombre;Pueblo\n1;Ana Pérez;Ponce\n2;Bo "
            "King;Cayey\n3;José Núñez;Lares\nTotal;3;"
        ),
        (
            'Timestamp,Your name,Notes\n1/2/26,"Ana '
            'Pérez","late,\nsorry"\n1/2/26,Bo King,\n1/2/26,José Núñez,"a ""b"""'
        ),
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


def test_a_huge_list_is_refused():
    with pytest.raises(RuleError, match="at most 100000"):
        rows_of("Ana\n" * 30_000)
