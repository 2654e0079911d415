"""An event's optional settings, and the check that each must pass."""

from __future__ import annotations

from engine.edits.edit import stable_id
from engine.errors import RuleError, quoted
from engine.fields import mapping, one_of, required, sequence, string, whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Format, Named, SystemName

MOST_TEAMS = 128
MOST_ROUNDS = 12
MOST_IN_A_ROUND_ROBIN = 32
MOST_PAIRED = 80
"""The rounds of every phase that a desk holds: enough for its largest round robin."""
SYSTEMS: tuple[SystemName, ...] = ("swiss", "round-robin", "knockout")
PLAYOFFS = (0, 2, 4, 8)
SYSTEM_SETTINGS = ["system", "legs", "playoff"]
MOST_REGULARS = 200
MOST_RECENT_PARTNERS = 300
SHORTEST_MATCH, USUAL_MATCH, LONGEST_MATCH = 10, 40, 240

_TEXTS = {"title": 200, "place": 200, "note": 1000, "code": 12}
_NUMBERS = {
    "rounds_planned": (1, MOST_ROUNDS),
    "capacity": (0, 2 * MOST_TEAMS),
    "minutes": (SHORTEST_MATCH, LONGEST_MATCH),
    "overridden": (0, MOST_PAIRED),
    "undone": (0, 10**6),
    "field": (0, MOST_TEAMS),
}
_SWITCHES = "byes fixed_pairs mixes_pairs odd_one_waits sign_in_open in_app deleted".split()
SETTINGS = [*_TEXTS, *_NUMBERS, *_SWITCHES, "date", "time", "club", "regulars", "recent_partners"]
SETTINGS += SYSTEM_SETTINGS


def system_of(night: Format) -> SystemName:
    return night.get("system", "swiss")


def playoff_of(night: Format) -> int:
    """How many teams go on from the table to a knockout."""
    return night.get("playoff", 2 if system_of(night) == "swiss" else 0)


def checked_setting(name: str, value: object) -> object:
    """A setting's value, in the form that an event keeps. Raises RuleError."""
    if name in _TEXTS:
        return string(value, name, _TEXTS[name])
    if name in _NUMBERS:
        return whole(value, name, *_NUMBERS[name])
    if name in _SWITCHES:
        return bool(value)
    if name == "system":
        return one_of(value, name, SYSTEMS)
    if name == "legs":
        return whole(value, name, 1, 2)
    if name == "playoff":
        return one_of(whole(value, name, 0, 8), name, PLAYOFFS)
    if name == "date":
        return _date(string(value, name, 10))
    if name == "time":
        return _time(string(value, name, 5))
    if name == "club":
        return _named(value)
    if name == "regulars":
        return [_named(each) for each in sequence(value, name)[:MOST_REGULARS]]
    pairs = sequence(value, name)[:MOST_RECENT_PARTNERS]
    return [[string(member, name, 64) for member in sequence(pair, name, 2)] for pair in pairs]


def club_tag(club_id: str) -> str:
    """What the room sees of a club's id: enough for a member's phone to know it, and no more."""
    return stable_id(club_id)[:8]


def _named(value: object) -> Named:
    found = mapping(value, "club")
    name = string(required(found, "name"), "name", 200)
    return {"id": string(required(found, "id"), "id", 64), "name": name[:60]}


def _numbers(text: str, between: str, widths: list[int]) -> list[int]:
    parts = text.split(between)
    is_digits = text.isascii() and "".join(parts).isdigit()
    return [int(part) for part in parts] if is_digits and [*map(len, parts)] == widths else []


def _date(text: str) -> str:
    year, month, day = _numbers(text, "-", [4, 2, 2]) or [0, 0, 0]
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    days = (29 if is_leap else 28) if month == 2 else 30 if month in (4, 6, 9, 11) else 31
    if text and not (2000 <= year < 3000 and 1 <= month <= 12 and 1 <= day <= days):
        raise RuleError("bad_date", found=quoted(text))
    return text


def _time(text: str) -> str:
    hour, minute = _numbers(text, ":", [2, 2]) or [24, 0]
    if text and (hour > 23 or minute > 59):
        raise RuleError("bad_time", found=quoted(text))
    return text
