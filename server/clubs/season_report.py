"""What `knock season` prints."""

import json
import unicodedata
from collections import Counter

from engine.clubs.nights import names_that_count, picked_members, summarise
from engine.clubs.season import USUAL_SCALE, season_table
from engine.clubs.types import MemberId, SeasonRow
from engine.errors import RuleError, quoted
from engine.lists.names import name_key
from engine.tournament.files import desk_event
from engine.tournament.people import spelling
from engine.tournament.types import Event

_FIGURES = ("nights", "wins", "differential", "titles", "points")


class SeasonReport:
    """A season of event files. Players go by their member ids where those are given, or by name."""

    def __init__(self) -> None:
        self._events: dict[str, Event] = {}

    def add(self, given: object) -> bool:
        """Adds an event, and says whether it was new. Of two copies, the later is kept."""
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
        events = list(self._events.values())
        # Where one night has both a José and a Jose, the spelling tells them apart every night.
        shared = {
            key
            for event in events
            for key, count in Counter(map(_key, names_that_count(event))).items()
            if count > 1
        }

        def called(name: str) -> str:
            return spelling(_composed(name)) if _key(name) in shared else _key(name)

        ids_called: dict[str, set[MemberId]] = {}
        for event in events:
            for name, member in picked_members(event).items():
                ids_called.setdefault(called(name), set()).add(member)
        names: dict[MemberId, str] = {}
        nights = []
        for event in events:
            picked = picked_members(event)
            players: dict[str, MemberId] = {}
            for name in names_that_count(event):
                others = ids_called.get(called(name), set()) - set(picked.values())
                guess = min(others) if len(others) == 1 else "named " + called(name)
                while guess in players.values():
                    guess += " again"
                players[name] = picked.get(name, guess)
                names.setdefault(players[name], " ".join(_composed(name).split()))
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


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _key(name: str) -> str:
    """A name's key. Composing it first does for every script what `name_key` does for Latin."""
    return name_key(_composed(name))
