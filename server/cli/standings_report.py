"""What `knock standings` prints."""

import random
import unicodedata
from typing import TypedDict

from engine.tournament.pairing import next_round
from engine.tournament.reading import read_event
from engine.tournament.standings import places, standings
from engine.tournament.types import EventMatch, NextPhase, Row


class PlacedRow(Row):
    place: int | None


class Standings(TypedDict):
    standings: list[PlacedRow]
    phase: NextPhase
    next: list[EventMatch]
    champion: int | None


def report(given: object) -> Standings:
    event = read_event(given)
    # Round 1 is random, but the same file always gives the same answer.
    phase, matches = next_round(
        event, random.Random(repr((event["teams"], event["draw"]))).randrange
    )
    place_of = {team: place for place, team in places(event)} if phase == "done" else {}
    return {
        "standings": [{**row, "place": place_of.get(row["team"])} for row in standings(event)],
        "phase": phase,
        "next": matches,
        "champion": next(iter(place_of), None),
    }


def in_words(names: list[str], found: Standings) -> str:
    names = [unicodedata.normalize("NFC", name) for name in names]
    names = ["".join(c if c.isprintable() else " " for c in name) for name in names]
    width = max(map(len, ["team", *names]))
    lines = [f"    {'team':{width}}  played  wins  differential"]
    for place, row in enumerate(found["standings"], 1):
        notes = ["removed"] if row["removed"] else []
        if row["decided_by"] in ("head_to_head", "points", "draw") and row["played"]:
            notes.append("ahead on " + row["decided_by"].replace("_", " "))
        if row["place"] not in (None, place):
            notes.append(f"place {row['place']}")
        figures = f"{row['played']:6}  {row['wins']:4}  {row['differential']:+12}"
        lines.append(
            f"{place:3} {names[row['team']]:{width}}  {figures}  {', '.join(notes)}".rstrip()
        )
    lines.append(f"next: {found['phase']}")
    for match in found["next"]:
        notes = [
            words
            for key, words in (
                ("stand_in", "the second is a stand-in"),
                ("rematch", "a rematch could not be avoided"),
                ("forfeit", "a forfeit"),
            )
            if key in match
        ]
        playing = " v ".join(names[team] for team in match["teams"])
        if len(match["teams"]) == 1:
            playing += " has a bye" if found["phase"] == "knockout" else " sits out"
        lines.append(f"  {'; '.join([playing, *notes])}")
    if found["champion"] is not None:
        lines.append(f"champion: {names[found['champion']]}")
    return "\n".join(lines)
