"""What `knock season` prints."""

import json
import unicodedata

from engine.clubs.nights import picked_members, summarise
from engine.clubs.roster import plain_name
from engine.clubs.season import USUAL_SCALE, season_table
from engine.clubs.types import MemberId, SeasonRow
from engine.errors import RuleError, quoted
from engine.tournament.files import desk_event
from engine.tournament.types import Event

_FIGURES = ("nights", "wins", "differential", "titles", "points")


class SeasonReport:
    """Players are told apart by their club's member ids where the files have them, or by name."""

    def __init__(self) -> None:
        self._events: dict[str, Event] = {}

    def add(self, given: object) -> bool:
        """False for a second copy of an event. The copy with more edits is kept."""
        event = desk_event(given)
        if isinstance(given, dict) and "members" not in given:
            for team in event["teams"]:
                if " & " not in team:
                    raise RuleError("no_members", team=quoted(team))
        key = event.get("id") or json.dumps(given, sort_keys=True)
        earlier = self._events.get(key)
        if earlier is None or earlier["revision"] <= event["revision"]:
            self._events[key] = event
        return earlier is None

    def table(self) -> list[SeasonRow]:
        ids_called: dict[str, set[MemberId]] = {}
        for event in self._events.values():
            for name, member in picked_members(event).items():
                ids_called.setdefault(_spelling(name), set()).add(member)
        names: dict[MemberId, str] = {}
        nights = []
        for event in self._events.values():
            picked = picked_members(event)
            players = {}
            for name in [name for team in event["members"] for name in team]:
                others = ids_called.get(_spelling(name), set()) - set(picked.values())
                guess = min(others) if len(others) == 1 else "named " + _spelling(name)
                players[name] = picked.get(name, guess)
                names.setdefault(players[name], " ".join(name.split()))
            nights.append(summarise(event, players.__getitem__))
        return season_table(nights, USUAL_SCALE, str, names.__getitem__)

    def players(self) -> list[dict[str, object]]:
        return [
            {key: value for key, value in row.items() if key in ("name", *_FIGURES)}
            for row in self.table()
        ]

    def in_words(self) -> str:
        rows = self.table()
        names = ["".join(c if c.isprintable() else " " for c in row["name"]) for row in rows]
        width = max(map(len, ["player", *names]))
        lines = [f"    {'player':{width}}  {'  '.join(_FIGURES)}"]
        for row, name in zip(rows, names):
            lines.append(
                f"{row['place']:3} {name:{width}}  {row['nights']:6}  {row['wins']:4}  "
                f"{row['differential']:+12}  {row['titles']:6}  {row['points']:6}"
            )
        scale = "{night} a night, {win} a win, {second} for second place, {title} for a title"
        return "\n".join([*lines, "points: " + scale.format(**USUAL_SCALE)])


def _spelling(name: str) -> str:
    return plain_name(unicodedata.normalize("NFC", name))
