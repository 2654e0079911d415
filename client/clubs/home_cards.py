"""For the home screen: a club whose night is tonight, or one that has news for this player."""

from __future__ import annotations

from client.desk.home_cards import nights_on_now
from client.platform.language import t
from client.platform.page import load_gently, now
from client.platform.settings import setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard
    from engine.clubs.types import Front


async def home_cards() -> list[HomeCard]:
    if setting("clubs") is None:  # it has never had one
        return []
    await load_gently("client.clubs.storage")
    from client.clubs.storage import clubs_here, today

    cards: list[HomeCard] = []
    for club_id, front in await clubs_here():
        card: HomeCard = {
            "kind": "club",
            "title": front["name"],
            "detail": _news(front),
            "go": "clubs/" + club_id,
            "when": now(),
        }
        if card["detail"]:
            cards.append(card)
        if _has_night_with_no_card(front, today()):
            cards.append({**card, "kind": "event", "detail": t("The club meets tonight")})
    return cards


def _news(front: Front) -> str:
    if front["footing"] == "removed":
        return t("An organiser removed you from this club.")
    declined = front["footing"] == "member" and front.get("declined")
    return t("An organiser says you are not {regular}.", regular=declined) if declined else ""


def _has_night_with_no_card(front: Front, today: str) -> bool:
    """One night makes one card, and that is its desk's or its room's if this phone has either."""
    shown = {night["go"] for night in nights_on_now()}
    tonight = [notice for notice in front["coming"] if notice["date"] == today]
    return any([not shown & {"desk/" + each["id"], "e/" + each["code"]} for each in tonight])
