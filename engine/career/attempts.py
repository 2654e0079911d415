"""Reading a match, or what was kept of a deleted one, as an attempt at a stage or a cup tie."""

from __future__ import annotations

from engine.career.places import STAGES, is_cleared
from engine.cast import CAST
from engine.cast.ratings import RATINGS
from engine.games import GAMES, rules_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.career.types import Attempt
    from engine.records.types import Head, Summary

CUP = "cup"
ROUNDS = ("quarter", "semi", "final")
_TEXTS = ("id", "root", "started", "game", "place", "stage", "week", "ending")
_LISTS = (("cast", 3, str), ("levels", 3, str), ("hands", 2, int), ("score", 2, int))


def attempt_of(head: Head, summary: Summary) -> Attempt | None:
    """None for a match that is no part of a career, such as practice."""
    mark, players = head.get("career"), head["players"]
    is_mine = head.get("viewpoint") == 0 and len(players) == 4 and not head.get("practice")
    if not isinstance(mark, dict) or not is_mine:
        return None
    ending = "open" if summary["winner"] is None else "lost" if summary["winner"] else "won"
    bots = [players[2], players[1], players[3]]
    return checked(
        {
            "id": head["id"],
            "root": head.get("forked_from", head["id"]),
            "started": head.get("started"),
            "game": head["rules"],
            "place": mark.get("place"),
            "stage": mark.get("stage"),
            "week": mark.get("week", ""),
            "cast": [bot.get("character") for bot in bots],
            "levels": [bot.get("bot") for bot in bots],
            "hands": summary["hands_won"],
            "score": summary["score"],
            "ending": ending if summary["conceded"] is None else "left",
            "is_cleared": is_cleared(mark.get("stage", ""), summary),
        }
    )


def checked(value: Any) -> Attempt | None:
    """The attempt, or None if it is misshapen or names something that this release lacks."""
    if not isinstance(value, dict) or not isinstance(value.get("is_cleared"), bool):
        return None
    if not all([isinstance(value.get(key), str) for key in _TEXTS]):
        return None
    for key, length, kind in _LISTS:
        found = value.get(key)
        if not isinstance(found, list) or [type(each) for each in found] != [kind] * length:
            return None
    is_tie = value["place"] == CUP and _is_date(value["week"])
    is_known = (
        value["stage"] in (ROUNDS if is_tie else STAGES.get(value["place"], ()))
        and value["game"] in GAMES
        and rules_for(value["game"]).has_partners
        and all([each in CAST for each in value["cast"]])
        and all([each in RATINGS for each in value["levels"]])
    )
    attempt: Any = value
    return attempt if is_known and 0 <= min(value["hands"]) <= max(value["hands"]) < 10**4 else None


def _is_date(text: str) -> bool:
    return text.isascii() and [len(part) for part in text.split("-") if part.isdigit()] == [4, 2, 2]


def order_of(attempt: Attempt) -> str:
    """Its place in History's order. The versions of a match have one start."""
    return attempt["started"] + " " + attempt["id"]
