"""For the home screen: the offer of a recovery phrase, once there is something to lose."""

from __future__ import annotations

from client.platform.dates import DAY
from client.platform.language import t
from client.platform.page import now
from client.platform.settings import keep_aside, kept_aside, setting
from client.platform.storage.history_index import newest_on
from client.platform.storage.matches import ANY, shelf
from client.ui.recovery import is_first_offer, lacks_phrase

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard

_OFFERED_FOR = 2 * DAY
_MOST_LOOKED_AT = 5


async def home_cards() -> list[HomeCard]:
    """The card is there until it is opened or two days have passed, and never comes back."""
    if not await lacks_phrase():
        return []
    if kept_aside("phrase-offer-ends") is None:
        if await _has_something_to_lose() and is_first_offer("history"):
            keep_aside("phrase-offer-ends", now() + _OFFERED_FOR)
    if now() > (kept_aside("phrase-offer-ends") or 0):
        return []
    title, detail = t("Keep your history safe"), t("Make a recovery phrase")
    return [{"kind": "phrase", "title": title, "detail": detail, "go": "phrase", "when": 0}]


async def _has_something_to_lose() -> bool:
    """Whether the player is in a club, or has played a match to its end."""
    newest = await newest_on(shelf(ANY, ANY, ANY), None, _MOST_LOOKED_AT)
    summaries = [entry["summary"] for _, entry in newest]
    ended = [each for each in summaries if each["winner"] is not None and each["conceded"] is None]
    return bool(ended or setting("clubs"))
