"""This player's attempts, on the device."""

from __future__ import annotations

from client.me.player import my_player
from client.platform.storage.digests import digest_of
from client.platform.storage.logs import open_log
from engine.bots.names import bot_player
from engine.daily.attempts import LOG_NAME, counted_day, finished_hands
from engine.daily.deal import HANDS, daily_head, finished_day

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from client.platform.storage.logs import OpenLog
    from engine.records.types import Head


async def open_attempts(dates: list[str], months: Sequence[str] = ()) -> OpenLog:
    """Opens the log of attempts, with everything of these dates and the results of these months."""
    prefixes = [f"{kind}/{date}/" for date in dates for kind in ("moves", "hand")]
    prefixes += ["day/" + each for each in [*dates, *months]]
    log = await open_log(LOG_NAME, create=True, prefixes=prefixes)
    assert log is not None
    return log


async def finished_dates() -> list[str]:
    digest = await digest_of(LOG_NAME, "dates")
    dates: list[str] = digest.value or []
    if not digest.is_current:
        keys = await digest.changed_keys("day/")
        dates = list({*dates, *[key[4:] for key in keys]})
        await digest.store(dates)
    return dates


async def finish_if_played(log: OpenLog, date: str) -> None:
    """Records a day's result once its four hands are played, on whichever devices."""
    hands = finished_hands(log, date)
    if len(hands) >= HANDS and not counted_day(log, date):
        await log.save({"day/" + date: finished_day(date, hands[:HANDS])})


def seated_head(date: str, hand: int) -> Head:
    head = daily_head()
    head["id"] = f"daily-{date}-{hand}"
    head["venue"], head["viewpoint"] = "daily", 0
    head["players"] = [my_player(), *[bot_player("club", seat) for seat in (1, 2, 3)]]
    return head
