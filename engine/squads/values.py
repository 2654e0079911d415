"""What each register of a club match or a league may hold.

The server and an import check every edit with this, so the readers trust a value's shape.
"""

from __future__ import annotations

from engine.codes import CODE_LENGTH, tidy_code
from engine.edits.edit import LAST_CLOCK, is_plain
from engine.errors import RuleError, quoted
from engine.fields import mapping, one_of, required, sequence, string, whole, wrong
from engine.games import rules_for
from engine.play.noted import BONUSES, MOST_POINTS
from engine.squads.roles import PARTIES
from engine.tournament.about import checked_setting
from engine.tournament.event import LAST_MOMENT, read_score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MOST_TABLES, MOST_SQUADS, MOST_HANDS = 12, 24, 2000
HIGHEST_TARGET = 600
LONGEST_NAME, LONGEST_PLACE, LONGEST_NOTE = 40, 80, 200


def _field(value: object, name: str) -> object:
    return required(mapping(value, "value"), name)


def _name(value: object) -> None:
    string(value, "name", LONGEST_NAME)


def _plain(value: object) -> None:
    if not is_plain(string(value, "id", 64)):
        raise wrong("id", "some text", value)


def _code(value: object) -> None:
    if tidy_code(value) != value or len(str(value)) != CODE_LENGTH:
        raise wrong("code", "some text", value)


def _date(value: object) -> None:
    if not checked_setting("date", value):
        raise RuleError("bad_date", found=quoted(value))


def _stamps(value: object) -> None:
    whole(len(sequence(value, "seen")), "seen", 0, MOST_TABLES)
    for stamp in sequence(value, "seen"):
        whole(stamp, "seen", 0, LAST_CLOCK)


def _terms(value: object) -> None:
    one_of(_field(value, "format"), "format", ("race", "tables"))
    whole(_field(value, "tables"), "tables", 1, MOST_TABLES)
    whole(_field(value, "target"), "target", 2, HIGHEST_TARGET)
    rules = rules_for(_field(value, "rules"), _field(value, "options"))
    if not rules.has_partners:
        raise RuleError("not_for_partners", found=rules.id)


def _phone(value: object) -> None:
    _name(_field(value, "name"))
    for role in sequence(_field(value, "roles"), "roles"):
        _plain(role)


def _pair(value: object) -> None:
    for name in sequence(value, "pair", 2):
        _name(name)


def _tap(value: object) -> None:
    one_of(_field(value, "won"), "won", (0, 1, None))
    whole(_field(value, "at"), "at", 0, LAST_MOMENT)
    whole(_field(value, "stamp"), "stamp", 1, LAST_CLOCK)
    _stamps(_field(value, "seen"))
    one_of(mapping(value, "value").get("bonus"), "bonus", BONUSES)
    for points in sequence(mapping(value, "value").get("points", [0, 0]), "points", 2):
        whole(points, "points", 0, MOST_POINTS)


def _finish(value: object) -> None:
    _stamps(_field(value, "seen"))
    for key in [_field(value, "last"), *sequence(_field(value, "late"), "late")]:
        string(key, "late", 200)


def _link(value: object) -> None:
    _plain(_field(value, "id"))
    _plain(_field(value, "fixture"))
    one_of(_field(value, "party"), "party", PARTIES)


def _season(value: object) -> None:
    _name(_field(value, "name"))
    whole(_field(value, "legs"), "legs", 1, 2)
    whole(_field(value, "every"), "every", 1, 31)
    _date(_field(value, "first"))
    checked_setting("time", _field(value, "time"))


def _when(value: object) -> None:
    _date(_field(value, "date"))
    checked_setting("time", _field(value, "time"))
    string(_field(value, "place"), "place", LONGEST_PLACE)


def _result(value: object) -> None:
    read_score(_field(value, "score"))
    one_of(_field(value, "winner"), "winner", (0, 1))
    one_of(mapping(value, "result").get("forfeit", True), "forfeit", (True,))
    if set(mapping(value, "result")) - {"score", "winner", "forfeit"}:
        raise wrong("result", "an object", value)


def _said(value: object) -> None:
    _result(_field(value, "result"))
    one_of(_field(value, "objects"), "objects", (False, True))
    string(_field(value, "note"), "note", LONGEST_NOTE)


def _played(value: object) -> None:
    string(_field(value, "code"), "code", CODE_LENGTH)
    if _field(value, "result") is not None:
        _result(_field(value, "result"))


def _ruled(value: object) -> None:
    _result(_field(value, "result"))
    sequence(_field(value, "seen"), "seen")


def _flag(value: object) -> None:
    one_of(value, "value", (True,))


# In a key's pattern, N is a number, F a fixture, P a party, and H a hand's number.
_SHARED: dict[str, Callable[[object], object]] = {
    "phone/*": _phone,
    "code": _code,
    "terms": _terms,
    "squad/N": _name,
}
_REGISTERS: dict[str, dict[str, Callable[[object], object]]] = {
    "squads": {
        **_SHARED,
        "started": lambda value: whole(value, "started", 0, LAST_MOMENT),
        "league": _link,
        "pair/N/N/N": _pair,
        "hand/N/H": _tap,
        "resumed": _flag,
        "finish": _finish,
        "ended": lambda value: one_of(value, "ended", (0, 1)),
    },
    "league": {
        **_SHARED,
        "about": _season,
        "ground/N": lambda value: string(value, "place", LONGEST_PLACE),
        "withdrawn/N": _flag,
        "moved/F": _when,
        "said/F/P": _said,
        "live/F/P": _plain,
        "played/F/P": _played,
        "ruled/F": _ruled,
    },
}


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 5 and str(int(text)) == text


def _fits(part: str, shape: str) -> bool:
    first, _, second = part.partition("-")
    if shape == "N":
        return _is_number(part)
    if shape == "F":
        return _is_number(first) and _is_number(second)
    if shape == "H":
        return _is_number(first) and is_plain(part)
    if shape == "P":
        return part in PARTIES
    return is_plain(part) if shape == "*" else part == shape


def check_value(kind: str, key: str, value: object) -> None:
    """Raises RuleError for an edit that a log of this kind may not hold."""
    parts = key.split("/")
    for pattern, check in _REGISTERS[kind].items():
        shapes = pattern.split("/")
        if len(shapes) == len(parts) and all([_fits(*each) for each in zip(parts, shapes)]):
            if value is not None or key in ("terms", "about"):
                check(value)
            return
    raise wrong("key", "some text", key)
