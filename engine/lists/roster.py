"""Finding the players' names in a list as people really write one."""

from __future__ import annotations

from engine.errors import RuleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json

LONGEST_LIST = 100_000
LONGEST_NAME = 40


_NAME_WORDS = (
    "name names nombre nombres player players jugador jugadora jugadores "
    "participant participants participante participantes attendee attendees guest guests member "
    "members asistente asistentes invitado invitados partner pareja compañero compañera"
).split()
_SURNAME_WORDS = "last surname family apellido apellidos lastname".split()
_HEADER_WORDS = [
    *_NAME_WORDS,
    *_SURNAME_WORDS,
    *"first firstname given full your of the de del la el y and s completo tu su what is".split(),
]
_TITLE_WORDS = (
    "domino dominó dominoes dominos dominós tournament torneo signup sign list lista sheet "
    "hoja night noche inscripción inscritos roster report total exported generated"
).split()
_JOINERS = (" & ", " + ", " / ", " y ", " and ")
_BULLETS = " \t-–—*•·◦▪☐✓✅>#.):º°"


def _words(text: str) -> list[str]:
    return "".join([letter if letter.isalpha() else " " for letter in text.lower()]).split()


def _cells(line: str, separator: str) -> list[str]:
    cells, is_quoted = [""], False
    for index, piece in enumerate(line.split('"')):
        if index and not piece and not is_quoted and index < line.count('"'):
            cells[-1] += '"'
        parts = [piece] if is_quoted else piece.split(separator)
        cells[-1] += parts[0]
        cells += parts[1:]
        is_quoted = not is_quoted
    return cells


def rows_of(text: str) -> list[list[str]]:
    if len(text) > LONGEST_LIST:
        raise RuleError("list_too_long", limit=LONGEST_LIST)
    lines: list[str] = []
    pieces = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").split("\n")
    is_balanced = text.count('"') % 2 == 0
    for line in pieces:
        if is_balanced and lines and lines[-1].count('"') % 2:  # a line break inside a quoted cell
            lines[-1] += " " + line
        elif line.strip() and not line.lower().startswith("sep="):
            lines.append(line)
    separator = max("\t;|,", key=lambda mark: len([1 for line in lines if mark in line]))
    is_table = any([separator in line for line in lines])
    return [_cells(line, separator) if is_table or line[0] == '"' else [line] for line in lines]


def _digits(text: str) -> int:
    return len([1 for letter in text if letter.isdigit()])


def _split_pairs(table: list[list[str]]) -> list[list[str]]:
    """`Ana & Bo` is two players. So is `Ed y Flo`, if most of the list is written that way."""
    joined = [1 for names in table if any([mark in " ".join(names) for mark in _JOINERS])]
    for mark in _JOINERS if 2 * len(joined) > len(table) else _JOINERS[:1]:
        table = [[part for name in names for part in name.split(mark)] for names in table]
    return [[name for name in map(_name_in, names) if name] for names in table]


def _name_in(cell: str) -> str:
    """Without its numbering, or a phone number or address after it."""
    words = [word for word in cell.split() if "@" not in word]
    end = len(words)
    while end and (not _words(words[end - 1]) or _digits(words[end - 1]) > 2):
        end -= 1
    if _digits("".join(words[end:])) > 2:
        words = words[:end]
    text = " ".join(words).lstrip(_BULLETS + "(")
    rest = text.lstrip("0123456789")
    if rest[:1] in _BULLETS:
        text = rest.lstrip(_BULLETS)
    text = "".join([letter for letter in text if letter >= " " and letter != "\u200b"])
    has_letters = any([letter.isalpha() for letter in text])
    return text.strip(" ,;:-–") if has_letters else ""


def _name_columns(row: list[str]) -> list[int]:
    """If the row is a header: its first-name or whole-name columns, then its surname columns."""
    names, surnames = [], []
    for index, cell in enumerate(row):
        words = _words(cell.partition("(")[0])
        if words and all([word in _HEADER_WORDS for word in words]):
            if any([word in _SURNAME_WORDS for word in words]) and not {"y", "and"} & set(words):
                surnames.append(index)
            elif any([word in (*_NAME_WORDS, "first", "firstname") for word in words]):
                names.append(index)
    return names + surnames


def _is_title(row: list[str], following: list[list[str]]) -> bool:
    text = " ".join(row).strip()
    is_unnumbered = len(following) > 1 and not text[:1].isdigit()
    if is_unnumbered and all([" ".join(other).strip()[:1].isdigit() for other in following[:2]]):
        return True
    return text.endswith(":") or any([word in _TITLE_WORDS for word in _words(text)])


def read_roster(rows: list[list[str]], reading: str | None = None) -> Json:
    """The `names`, the lines `skipped`, and the `reading` used where there was a choice of one.

    Several names in a row are read as `joined` into one, the `first` only, or `each` a player.
    """
    rows = [row for row in rows if "".join(row).strip()]
    headers = [index for index, row in enumerate(rows[:10]) if _name_columns(row)]
    start, columns = 0, None
    if headers:
        widest = max(headers, key=lambda index: len([1 for cell in rows[index] if cell.strip()]))
        start, columns = widest + 1, _name_columns(rows[widest])
    while (
        columns is None
        and start < min(len(rows) - 1, 4)
        and _is_title(rows[start], rows[start + 1 :])
    ):
        start += 1
    skipped, table = [" ".join(row).strip() for row in rows[:start]], []
    for row in rows[start:]:
        cells = row if columns is None else [row[index] for index in columns if index < len(row)]
        if columns is not None and len(rows[start - 1]) == 1:
            cells = row
        names = [name for name in [_name_in(cell) for cell in cells] if name]
        if names and _words(names[0])[0] != "total" and row not in rows[:start]:
            table.append(names)
        else:
            skipped.append(" ".join(row).strip())
    unsplit, table = table, _split_pairs(table)
    widest = max([len(names) for names in table] + [0])
    if widest < 2:
        reading = None
    elif reading is None:
        has_surnames = columns is not None and any(
            [w in _SURNAME_WORDS for w in _words(" ".join(rows[start - 1]))]
        )
        is_run_on = len(table) == 1 or widest > 2 or (columns is not None and len(columns) > 1)
        reading = "each" if (is_run_on or table != unsplit) and not has_surnames else "joined"
    if reading == "each":
        table = [[name] for names in table for name in names]
    found = [" ".join(names[:1] if reading == "first" else names)[:LONGEST_NAME] for names in table]
    return {"names": found, "skipped": skipped, "reading": reading}
