"""Which row of a sheet is its heading, and what each column holds."""

from __future__ import annotations

from engine.lists.lines import without_marker
from engine.lists.names import bare_name, digits_in, is_like_a_name, split_note, split_people
from engine.lists.questions import FALSE, attendance
from engine.lists.words import (
    BLANKS,
    CANCELLED,
    MAYBE,
    PLAYERS,
    STATUS_NOTES,
    WAITING,
    YES,
    folded,
    has,
    phrases,
    words,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.lists.types import Role

_SAMPLED = 30
_STATES = "confirmed playing going coming in van juegan confirmados signed_up teams equipos"
_NAMES = (PLAYERS - phrases(_STATES)) | phrases("first given llamas llama")
_PEOPLE = phrases(
    "member miembro socio guest invitado captain capitan who quien person persona customer cliente"
)
_PARTNERS = phrases("partner partners teammate teammates pareja companero companera playing_with")
_SURNAMES = phrases("last surname surnames family lastname apellido apellidos")
_MIDDLE_NAMES = phrases("middle segundo_nombre")
_WHOLE_NAMES = phrases("first full nombre nombres completo name_and")
_STAND_INS = phrases(
    "buyer purchaser billing comprador order pedido nickname nick apodo alias display preferred"
)
_OTHER_THINGS = phrases(
    "email mail correo phone telefono tel mobile cell celular movil whatsapp id user username "
    "usuario event evento type tipo level nivel skill company empresa emergency emergencia age "
    "edad timestamp marca fecha date hora time town city ciudad pueblo address direccion notes "
    "notas comments comentarios ticket_name item product producto paid pagado pago total club "
    "gender sexo size talla price precio"
)
_ANSWERS = YES | BLANKS | MAYBE | WAITING | CANCELLED | STATUS_NOTES
_ANSWERS |= phrases(
    "attending going checked_in registered approved completed beginner intermediate advanced "
    "expert principiante intermedio avanzado experto player jugador general male female"
)


def _heading_words(heading: str) -> list[str]:
    """The words of a heading. `FirstName` and `Player1` are two words each."""
    spaced = ""
    for letter in split_note(heading)[0] or heading:
        starts_word = letter.isupper() or letter.isdigit()
        spaced += " " + letter if starts_word and spaced[-1:].islower() else letter
    return words(spaced)


def _kind(heading: str) -> str:
    """What a heading claims. `person` is a weak claim, which the contents must bear out."""
    said = _heading_words(heading)
    is_name = has(said, _NAMES)
    if has(said, _OTHER_THINGS) and not (len(said) > 4 and has(said, {"your name", "tu nombre"})):
        return "other"
    if has(said, {"team", "equipo"}):
        is_about_people = has(said, (_NAMES | _PEOPLE | _PARTNERS) - {"name", "nombre", "llama"})
        return "name" if is_about_people else "team"
    if has(said, _SURNAMES) and not has(said, _WHOLE_NAMES):
        return "surname"
    if has(said, _MIDDLE_NAMES):
        return "surname"
    if is_name:
        return "name"
    if has(said, _PARTNERS | _PEOPLE | _STAND_INS):
        return "person"
    return "status" if attendance(heading, ["yes"], True) else ""


def is_about_other_things(heading: str) -> bool:
    """Whether a heading says that its column holds something other than who is coming."""
    return _kind(heading) not in ("", "status")


def _whose(heading: str) -> str:
    """A key for the person that a column is about, shared by all of that person's columns."""
    said = _heading_words(heading)
    if has(said, _PARTNERS | {"con quien", "guest name", "acompanante"}):
        return "partner" + "".join([word for word in said if word.isdigit()])
    # "Segundo apellido" and "Apellido 2" count the parts of a name, not the players.
    if len(said) == 2 and has(said, _SURNAMES | _MIDDLE_NAMES) and not has(said, {"last"}):
        return ""
    if has(said, {"2", "second", "segundo", "two", "dos", "b"}):
        return "2"
    return "3" if has(said, {"3", "third", "tercer"}) else ""


def _is_data(cell: str) -> bool:
    return "@" in cell or digits_in(cell) > 3 or cell.isdigit()


def find_heading(rows: list[list[str]]) -> int:
    """The index of the row of headings, or -1. Titles may stand above it."""
    best, most = -1, 0
    for index, row in enumerate(rows[:15]):
        cells = [cell for cell in row if cell]
        if any([_is_data(cell) and len(cell.split()) < 3 for cell in cells]):
            continue
        kinds = [_kind(cell) for cell in cells]
        known = len([1 for kind in kinds if kind])
        is_short_name = any([k == "name" and len(c.split()) < 4 for k, c in zip(kinds, cells)])
        if (len(cells) > 1 or is_short_name) and known > most and 3 * known >= min(len(cells), 3):
            is_unlike_the_rest = index == 0 or known > 1 or "name" in kinds
            if is_unlike_the_rest and (best < 0 or len([c for c in rows[best] if c]) < len(cells)):
                best, most = index, known
    # In a language that is not known, a heading is a word above figures or yeses and noes.
    if best < 0 and len(rows) > 2 and all(rows[0]) and not any([_is_plain(c) for c in rows[0]]):
        below = [[_is_plain(cell) for cell in row] for row in rows[1:_SAMPLED]]
        return 0 if len(rows[0]) > 1 and any([all(column) for column in zip(*below)]) else -1
    return best


def _is_plain(cell: str) -> bool:
    return _is_data(cell) or folded(cell) in YES or folded(cell) in FALSE


def _likeness(values: list[str]) -> float:
    """How far a column's cells are names, and different ones, from 0 to 1."""
    values = [value for value in values if value and value[0] != "#"][:_SAMPLED]
    given = [value for value in values if folded(value) not in BLANKS]
    names = {
        folded(value)
        for value in given
        if folded(value) not in _ANSWERS
        and is_like_a_name(split_note(split_people(without_marker(value)[1] or "-", True)[0])[0])
    }
    return len(names) / len(given) if given else 0


def _words_each(values: list[str]) -> float:
    lengths = [len(bare_name(value).split()) for value in values[:_SAMPLED] if value]
    return sum(lengths) / max(len(lengths), 1)


def judge_columns(headings: list[str], columns: list[list[str]]) -> list[Role]:
    kinds = [_kind(heading) for heading in headings]
    roles: list[Role] = ["ignored"] * len(columns)
    people: dict[str, list[int]] = {}
    for index, kind in enumerate(kinds):
        least = {"name": 0.2, "surname": 0.01, "person": 0.6}.get(kind)
        if least is not None and _likeness(columns[index]) >= least:
            people.setdefault("@" + _whose(headings[index]), []).append(index)
        elif kind == "team" and any(columns[index]):
            roles[index] = "team"
    for whose, indexes in people.items():
        surnames = [index for index in indexes if kinds[index] == "surname"]
        names = [index for index in indexes if index not in surnames]
        names.sort(key=lambda index: -_claim(headings[index], kinds[index], columns[index]))
        firsts = [i for i in names if has(_heading_words(headings[i]), {"first", "given"})]
        chosen = (firsts if surnames and firsts else names or surnames)[0]
        is_stand_in = has(_heading_words(headings[chosen]), _STAND_INS)
        for index in surnames:
            if has(_heading_words(headings[index]), _STAND_INS) == is_stand_in:
                roles[index] = "surname"
        for index in [chosen, *[each for each in names if headings[each] == headings[chosen]]]:
            roles[index] = "player"
        # Beside two players, "Nombre de la pareja" is the pair's name and not a third player's.
        if whose == "@partner" and "@2" in people and "pareja" in words(headings[chosen]):
            roles[chosen] = "team"
    sureness = [
        attendance(headings[i], columns[i], is_about_other_things(headings[i]))
        * (role == "ignored")
        for i, role in enumerate(roles)
    ]
    for index in [i for i, sure in enumerate(sureness) if sure == max(1, *sureness)]:
        roles[index] = "status"
    if "@" not in people:
        _judge_by_contents(kinds, columns, roles, any(headings))
    players = [index for index, role in enumerate(roles) if role == "player"]
    for index in players[1:]:
        if _is_asked_again(headings, columns, players[0], index):
            roles[index] = "ignored"
    return roles


def _is_asked_again(headings: list[str], columns: list[list[str]], first: int, other: int) -> bool:
    """Whether two columns name the same people, as when a form asks for a name that it has."""
    is_copy = headings[other].rstrip("0123456789") == headings[first] != headings[other]
    rows = [(words(a), words(b)) for a, b in zip(columns[first], columns[other][:_SAMPLED])]
    same = [a[0] == b[0] or (is_copy and has(a, set(b))) for a, b in rows if a and b]
    return 2 * sum(same) > len(same) or (is_copy and not same)


def spare_names(headings: list[str], roles: list[Role], player: int) -> list[int]:
    """The unused columns that also hold a player's name."""
    return [
        index
        for index, heading in enumerate(headings)
        if roles[index] == "ignored"
        and _kind(heading) == "name"
        and _whose(headings[player]) in (_whose(heading), _whose(heading.rstrip("0123456789")))
        and not has(_heading_words(heading), _STAND_INS)
    ]


def _claim(heading: str, kind: str, values: list[str]) -> float:
    """A column's claim to be the one that names a person. The fullest and plainest wins."""
    filled = len([1 for value in values if value]) / len(values)
    plainness = (kind == "name") - 2 * has(_heading_words(heading), _STAND_INS)
    return plainness + filled + _likeness(values) + min(_words_each(values), 2) / 4


def _judge_by_contents(
    kinds: list[str], columns: list[list[str]], roles: list[Role], has_headings: bool
) -> None:
    open_to_it = [i for i, kind in enumerate(kinds) if roles[i] == "ignored" and kind != "other"]
    named = [index for index in open_to_it if _likeness(columns[index]) >= 0.5]
    if not named:
        if "team" in roles and "player" not in roles:
            roles[roles.index("team")] = "player"
        return
    whole = [index for index in named if _words_each(columns[index]) > 1.5]
    if has_headings:
        roles[(whole or named)[0]] = "player"
    elif named[0] in whole:
        if len(whole) == 3:
            roles[whole.pop(0)] = "team"
        for index in whole[:2]:
            roles[index] = "player"
    else:
        roles[named[0]] = "player"
        if named[1:2] == [named[0] + 1]:
            roles[named[1]] = "surname"


def _place_in_name(heading: str) -> int:
    said = _heading_words(heading)
    return 0 if has(said, _MIDDLE_NAMES) else 1 + has(said, {"segundo", "second", "materno", "2"})


def players_with_surnames(headings: list[str], roles: list[Role]) -> list[list[int]]:
    """For each player on a row, the columns that spell their name."""
    players = [[index] for index, role in enumerate(roles) if role == "player"]
    players.sort(key=lambda columns: _whose(headings[columns[0]]))
    surnames = [index for index, role in enumerate(roles) if role == "surname" and players]
    for index in sorted(surnames, key=lambda index: _place_in_name(headings[index])):
        whose = _whose(headings[index])
        own = [each for each in players if _whose(headings[each[0]]) == whose] or players
        ([each for each in own if each[0] < index][-1:] or own)[0].append(index)
    return players
