"""Cards for the club matches and leagues on this device."""

from __future__ import annotations

from client.platform.dates import DAY, date_in_words
from client.platform.language import t
from client.platform.net.identity import author
from client.platform.page import now
from client.platform.storage.logs import log_names, open_log
from engine.squads.roles import DESK, LEAGUE, MATCH, PHONE, roles_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.ui.types import HomeCard


def address_of(name: str, roles: list[str]) -> str:
    """Where a log opens for these roles. A table's phone goes straight to its table."""
    if name.startswith(LEAGUE):
        return "league/" + name[len(LEAGUE) :]
    is_at_a_table = len(roles) == 1 and DESK not in roles
    return "club-match/" + name[len(MATCH) :] + ("/" + roles[0][6:] if is_at_a_table else "")


async def all_cards() -> list[HomeCard]:
    """The leagues, and then the matches from the latest. Raises StorageError."""
    leagues: list[HomeCard] = []
    matches: list[HomeCard] = []
    for name in await log_names("league") + await log_names("squads"):
        log = await open_log(name, prefixes=["about", "squad/", "started", PHONE + author()])
        if log is None:
            continue
        about, started = log.value("about"), log.value("started")
        go = address_of(name, roles_of(log, author()))
        card: HomeCard = {"kind": "event", "title": "", "detail": t("League"), "go": go, "when": 0}
        if isinstance(about, dict):
            card["title"] = about["name"]
            leagues.append(card)
        elif isinstance(started, int):
            card["title"] = t(
                "{home} v {away}", home=log.value("squad/0"), away=log.value("squad/1")
            )
            card["detail"], card["when"] = t("Club match") + " · " + date_in_words(started), started
            matches.append(card)
    return leagues + sorted(matches, key=lambda card: -card["when"])


async def current_cards() -> list[HomeCard]:
    """The leagues, and the matches of the last day. Raises StorageError."""
    cards = await all_cards()
    return [card for card in cards if not 0 < card["when"] < now() - DAY]
