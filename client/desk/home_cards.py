"""The nights that this phone runs or goes to, noted in the settings so that home reads no log."""

from __future__ import annotations

from client.platform.dates import HOUR, local_day
from client.platform.language import t
from client.platform.page import now
from client.platform.settings import change_setting, reread_setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired, TypedDict

    from client.ui.types import HomeCard
    from engine.tournament.types import Event

    class Noted(TypedDict):
        go: str
        title: str
        date: str
        detail: str
        seen: int
        is_playing: bool
        is_over: bool
        person: str
        """In the room: the id of whoever this phone's owner is."""
        code: NotRequired[str]


_MOST = 30


def noted_nights() -> list[Noted]:
    return reread_setting("nights") or []


def forget_night(address: str) -> None:
    change_setting("nights", [each for each in noted_nights() if each["go"] != address])


def move_night(old: str, new: str) -> None:
    """Follows a night to its new code."""
    nights = noted_nights()
    change_setting("nights", [{**n, "go": new} if n["go"] == old else n for n in nights])


def note_night(address: str, event: Event, is_over: bool, person: str = "") -> None:
    night: Noted = {
        "go": address,
        "title": event["title"],
        "date": event.get("date", ""),
        "detail": " · ".join(filter(None, [event.get("time"), event.get("place")])),
        "seen": now() // HOUR * HOUR,
        "is_playing": bool(event["teams"]),
        "is_over": is_over,
        "person": person,
        "code": event.get("code", ""),
    }
    nights = noted_nights()
    if night not in nights:
        change_setting("nights", [night, *[n for n in nights if n["go"] != address]][:_MOST])


def nights_on_now() -> list[Noted]:
    """Today's nights, and one that has run past midnight. A night's desk stands for its room."""
    days = (local_day(now()), local_day(now() - 6 * HOUR))
    nights = [n for n in noted_nights() if (n["date"] or local_day(n["seen"])) in days]
    run_here = ["e/" + n.get("code", "") for n in nights if n["go"].startswith("desk/")]
    return [night for night in nights if night["go"] not in run_here]


async def home_cards() -> list[HomeCard]:
    return [
        {
            "kind": "event",
            "title": night["title"] or t("Tournament"),
            "detail": t("Being played now")
            if night["is_playing"]
            else night["detail"] or t("Today"),
            "go": night["go"],
            "when": night["seen"],
        }
        for night in nights_on_now()
        if not night["is_over"]
    ]
