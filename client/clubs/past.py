"""Reading a club of any age in the same short time: its latest nights, and totals of the rest."""

from __future__ import annotations

from client.platform.dates import local_day
from client.platform.page import now, pause
from client.platform.storage.digests import digest_of, read_keys
from client.platform.storage.logs import shrink_unsent
from engine.clubs.club import Club, dated_nights
from engine.clubs.past import (
    add_to_rivals,
    add_to_season,
    no_past,
    no_rivals,
    put_by,
    restart_season,
    still_holds,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from client.platform.storage.logs import OpenLog
    from engine.clubs.types import Dated, Past, Rivals

_NIGHTS_AT_ONCE = 4
_A_LONG_WAIT = 30
_busy: set[str] = set()


async def read_nights(log: OpenLog, ids: list[str], take: Callable[[list[Dated]], object]) -> None:
    """Hands over some of a club's nights, a few to a task. Those taken out are left out."""
    kept = [each for each in ids if not log.value("dropped/" + each)]
    for first in range(0, len(kept), _NIGHTS_AT_ONCE):
        some = kept[first : first + _NIGHTS_AT_ONCE]
        found = await read_keys(log.name, ["night/" + each for each in some])
        take(dated_nights(found, some))


async def read_club(log: OpenLog, if_slow: Callable[[], object] | None = None) -> Club:
    """A club with its past. `if_slow` is called if many nights have to be added up first."""
    await _take_turn(log)
    try:
        return await _read(log, if_slow)
    finally:
        _busy.remove(log.name)


async def _take_turn(log: OpenLog) -> None:
    while log.name in _busy:  # the totals that it is making will save making them again
        await pause(30)
    _busy.add(log.name)


async def _read(log: OpenLog, if_slow: Callable[[], object] | None) -> Club:
    club, digest, today = Club(log), await digest_of(log.name, "past"), local_day(now())
    keys = await digest.changed_keys("night/")
    if digest.value and not still_holds(digest.value, club, [key[6:] for key in keys]):
        digest.discard()
        keys = await digest.changed_keys("night/")
    past: Past = digest.value or no_past(club)
    unseasoned = restart_season(past, club)
    if if_slow and len(keys) + len(unseasoned or []) > _A_LONG_WAIT:
        if_slow()
    await shrink_unsent(log.name, keys)
    for key in keys:
        past["unplayed"].pop(key[6:], None)
    club.past = past
    recent: list[Dated] = []

    def take(nights: list[Dated]) -> None:
        recent[:] = put_by(past, club, recent + nights, today)

    def season(nights: list[Dated]) -> None:
        for _, night in nights:
            add_to_season(past, club, night)

    await read_nights(log, unseasoned or [], season)
    before = past["recent"]
    await read_nights(log, sorted({*before, *[key[6:] for key in keys]}), take)
    club.nights = [night for _, night in recent]
    past["recent"] = [night["notice"]["id"] for night in club.nights]
    if not digest.is_current or unseasoned is not None or past["recent"] != before:
        await digest.store(past)
    return club


async def read_rivals(log: OpenLog, club: Club, if_slow: Callable[[], object]) -> Rivals:
    """Everyone's record over a club's past. Only the nights that are new to it are read."""
    await _take_turn(log)
    try:
        return await _read_rivals(log, club, if_slow)
    finally:
        _busy.remove(log.name)


async def _read_rivals(log: OpenLog, club: Club, if_slow: Callable[[], object]) -> Rivals:
    played, digest = club.past["played"] if club.past else {}, await digest_of(log.name, "rivals")
    if digest.value:
        keys = await digest.changed_keys("night/")
        is_within = all([each in played for each in digest.value["played"]])
        if not (is_within and still_holds(digest.value, club, [key[6:] for key in keys])):
            digest.discard()
    rivals: Rivals = digest.value or no_rivals(club)
    new = [each for each in played if each not in rivals["played"]]
    if len(new) > _A_LONG_WAIT:
        if_slow()

    def take(nights: list[Dated]) -> None:
        for dated in nights:
            add_to_rivals(rivals, club, dated)

    await read_nights(log, new, take)
    if new or not digest.is_current:
        await digest.store(rivals)
    return rivals
