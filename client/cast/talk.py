"""A bot's words after a hand. This device notes what has been said in each recent match."""

from __future__ import annotations

from browser import window

from client.cast.lines import BY_SPEECH, SHARED
from client.cast.portrayal import SAYINGS
from client.platform.dates import DAY, local_day
from client.platform.language import N_, t
from client.platform.page import load_gently, spawn, timestamp, to_json
from client.platform.settings import keep_aside, kept_aside
from client.platform.storage.database import StorageError
from engine.cast import character_of
from engine.cast.talk import remark

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.cast.facts import Details
    from engine.cast.memories import Past
    from engine.play.types import View
    from engine.records.types import Player

_MATCHES_NOTED, _MATCHES_REMEMBERED = 12, 30
_NUMBERS = N_("blank ace two three four five six seven eight nine")
_WHEN = (
    (14, N_("a while back")),
    (7, N_("last week")),
    (2, N_("the other day")),
    (1, N_("yesterday")),
    (0, N_("earlier today")),
)
_TRANSLATED_VOICES = (N_("my friend"), N_("mi friend"), N_("my dear"), N_("darling"))
_past: dict[str, Past] = {}
"""The matches before the one at the table, under its id."""


def _lines_for(topic: str, player: Player) -> list[str]:
    character = character_of(player)
    if topic == "saying":
        return [SAYINGS[character.id]] if character else []
    own = BY_SPEECH[character.speech].get(topic) if character else None
    return [own, *SHARED[topic]] if own else SHARED[topic]


def _worded(line: str, details: Details, player: Player) -> str:
    character, params = character_of(player), dict(details)
    voice = character.voice if character else _TRANSLATED_VOICES[0]
    if "number" in details:
        params["number"] = t(_NUMBERS).split()[int(details["number"])]
    if "days" in details:
        params["when"] = t([words for days, words in _WHEN if int(details["days"]) >= days][0])
    return t(line, dear=t(voice) if voice in _TRANSLATED_VOICES else voice, **params)


async def _recall(match_id: str) -> None:
    await load_gently("client.platform.storage.history_index")
    from client.platform.storage.history_index import newest_on
    from client.platform.storage.matches import ANY, shelf

    try:
        entries = await newest_on(shelf(ANY, ANY, ANY), None, _MATCHES_REMEMBERED)
    except StorageError:  # then they speak only of this match
        return
    today, past = window.Date.parse(local_day(timestamp())), []
    for _, entry in entries:
        day = local_day(entry["head"].get("started", ""))
        if day and entry["id"] != match_id:
            days = max(0, int(today - window.Date.parse(day)) // DAY)
            past.append((entry["head"], entry["summary"], days))
    _past[match_id] = past


def words_after(view: View, players: Sequence[Player], match_id: str) -> tuple[int, str] | None:
    """Who speaks, and what they say. Asked again about the same hand, it gives the same."""
    if match_id not in _past:  # read behind the first result, so that no sheet waits for it
        _past.clear()
        _past[match_id] = []
        spawn(_recall(match_id))
    notes, hand = kept_aside("talk") or [], to_json(view["moves"])
    note = ([each for each in notes if each["match"] == match_id] or [{"said": []}])[0]
    if note.get("hand") != hand:
        others = [each for each in notes if each["match"] != match_id]
        heard = [line for each in others[::-1] for line in each["said"]]
        spoken = remark(view, players, _past[match_id], note["said"], _lines_for, heard)
        if spoken is None:
            return None
        said = [*note["said"], spoken[1]]
        note = {"match": match_id, "hand": hand, "said": said, "spoken": list(spoken)}
        keep_aside("talk", [note, *others][:_MATCHES_NOTED])
    seat, line, details = note["spoken"]
    return seat, _worded(line, details, players[seat])
