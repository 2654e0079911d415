"""For the home screen: a club whose night is tonight, or one that has removed this player."""

from __future__ import annotations

from client.platform.language import t
from client.platform.page import load_gently, now
from client.platform.settings import setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard


async def home_cards() -> list[HomeCard]:
    if setting("clubs") is None:  # it has never had one
        return []
    await load_gently("client.clubs.storage")
    from client.clubs.storage import clubs_here, today

    clubs = await clubs_here()
    return [
        {
            "kind": "club",
            "title": front["name"],
            "detail": t("An organiser removed you from this club.")
            if front["footing"] == "removed"
            else t("The club meets tonight"),
            "go": "clubs/" + club_id,
            "when": now(),
        }
        for club_id, front in clubs
        if front["footing"] == "removed" or today() in [each["date"] for each in front["coming"]]
    ]
