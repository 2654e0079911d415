"""Checking what arrives for a club's log, from a file or a request, so that readers need not."""

from __future__ import annotations

from engine.clubs.changes import INVITE_LENGTH
from engine.clubs.roster import LONGEST_NAME
from engine.clubs.season import MOST_POINTS, USUAL_SCALE
from engine.codes import tidy_code
from engine.edits.edit import is_plain
from engine.fields import mapping, one_of, required, sequence, string, whole, wrong

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LARGE = 10**9


def check_value(key: str, value: object) -> None:
    """Raises RuleError unless a value suits its key. An unknown key may hold anything."""
    kind, _, rest = key.partition("/")
    check = _CHECKS.get(key if kind == "club" else kind)
    if kind in ("name", "night"):
        _id(rest)
    if check and (value is not None or kind == "name"):
        check(value)
    if kind == "night" and isinstance(value, dict):
        one_of(value["notice"]["id"], "id", (rest,))


def _id(value: object) -> None:
    if not is_plain(string(value, "id", 64)):
        raise wrong("id", "letters, digits and dashes", value)


def _ids(value: object) -> list[str]:
    ids = sequence(value, "members")
    for each in ids:
        _id(each)
    return [str(each) for each in ids]


def _invite(value: object) -> None:
    if tidy_code(value) != value or len(str(value)) != INVITE_LENGTH:
        raise wrong("code", "letters, digits and dashes", value)


def _scale(value: object) -> None:
    for field in USUAL_SCALE:
        whole(required(mapping(value, "scale"), field), field, 0, MOST_POINTS)


def _season(value: object) -> None:
    season = mapping(value, "a season")
    string(required(season, "name"), "name", LONGEST_NAME)
    _ids(required(season, "nights"))
    _ids(required(season, "champions"))
    _scale(required(season, "scale"))


def _night(value: object) -> None:
    night = mapping(value, "a night")
    notice = mapping(required(night, "notice"), "notice")
    for field in ("id", "title", "date", "time", "place", "note", "code"):
        string(required(notice, field), field, 2000)
    _night_format(required(night, "format"))
    whole(required(night, "revision"), "revision", 0, _LARGE)
    teams = sequence(required(night, "teams"), "teams")
    for team in teams:
        _ids(required(mapping(team, "a team"), "members"))
        for field in ("wins", "differential"):
            whole(required(team, field), field, -_LARGE, _LARGE)
    pairs = [
        sequence(pair, "a match", 2) for pair in sequence(required(night, "matches"), "matches")
    ]
    for indexes in [sequence(required(night, "finalists"), "finalists"), *pairs]:
        for index in indexes:
            _index(index, "a team", len(teams))
    _ids(list(mapping(required(night, "typed"), "typed").values()))


def _night_format(value: object) -> None:
    copied = mapping(value, "format")
    string(required(copied, "rules"), "rules", 40)
    mapping(required(copied, "options"), "options")
    for field in ("rounds_planned", "capacity"):
        whole(required(copied, field), field, 0, _LARGE)
    for prize in sequence(required(copied, "prizes"), "prizes"):
        string(prize, "a prize", 200)


def _index(value: object, field: str, count: int) -> None:
    if not isinstance(value, int):  # 1.0 is whole, but is no index
        raise wrong(field, "a whole number", value)
    whole(value, field, 0, count - 1)


def _counted(value: object) -> None:
    match = mapping(value, "a result")
    string(required(match, "date"), "date", 40)
    string(required(match, "rules"), "rules", 40)
    sides = [_ids(side) for side in sequence(required(match, "sides"), "sides")]
    whole(len(sides), "sides", 2, 4)
    for side in sides:
        whole(len(side), "players", 1, 2)
    players = [member for side in sides for member in side]
    sequence(list(set(players)), "players", len(players))
    for points in sequence(required(match, "score"), "score", len(sides)):
        whole(points, "score", -_LARGE, _LARGE)
    for side in [required(match, "winner"), *sequence(required(match, "loved"), "loved")]:
        _index(side, "winner", len(sides))
    string(match.get("by", ""), "by", 64)


_CHECKS: dict[str, Callable[[object], object]] = {
    "club/name": lambda value: string(value, "name", LONGEST_NAME),
    "club/code": _invite,
    "club/public": lambda value: one_of(value, "public", (False, True)),
    "club/public_place": lambda value: one_of(value, "public", (False, True)),
    "club/scale": _scale,
    "name": lambda value: string(value, "name", LONGEST_NAME),
    "role": lambda value: one_of(value, "role", ("organiser",)),
    "gone": lambda value: one_of(value, "gone", ("left", "removed")),
    "same": _id,
    "claim": _id,
    "declined": _id,
    "phone": _id,
    "season": _season,
    "night": _night,
    "online": _counted,
    "pad": _counted,
}
