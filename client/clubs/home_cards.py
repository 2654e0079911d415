"""A club whose night is tonight, for the home screen."""

from __future__ import annotations

from client.platform.dates import local_day
from client.platform.language import t
from client.platform.page import now
from client.platform.settings import setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard


async def home_cards() -> list[HomeCard]:
    clubs = setting("clubs") or {}
    return [
        {
            "kind": "club",
            "title": clubs[club_id]["club"],
            "detail": t("The club meets tonight"),
            "go": "clubs/" + club_id,
            "when": now(),
        }
        for club_id in clubs
        if local_day(now()) in clubs[club_id].get("nights", [])
    ]
