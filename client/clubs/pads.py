"""Keeping a club's result in step with the score pad that it came from."""

from __future__ import annotations

from client.clubs.storage import log_name
from client.platform.settings import change_setting, reread_setting
from client.platform.storage.logs import open_log
from client.platform.storage.matches import load_match
from engine.clubs.rivalry import recounted

_FOLLOWED = 10


def follow_pad(match_id: str, club_id: str, member: str) -> None:
    """The pad reads this setting too, to say that it is counted."""
    counted = reread_setting("counted") or []
    others = [each for each in counted if each[:2] != [match_id, club_id]]
    change_setting("counted", [*others, [match_id, club_id, member]][-_FOLLOWED:])


async def recount_pads() -> None:
    """Only while the result is still this member's own entry. Deleting a pad changes nothing."""
    for match_id, club_id, member in reread_setting("counted") or []:
        key, found = "pad/" + match_id, await load_match(match_id)
        log = await open_log(log_name(club_id), prefixes=[key])
        if found is None or log is None or log.refusal:
            continue
        entries = [edit["value"] for edit in log.history(key) if edit["value"]]
        if entries and isinstance(entries[-1], dict) and entries[-1].get("by") == member:
            match = recounted(entries[-1], found[0]["head"], found[0]["summary"])  # type: ignore[arg-type]
            if match != log.value(key):
                await log.save({key: match})
