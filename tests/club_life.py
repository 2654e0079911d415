"""Clubs, nights and daily deals for tests to use."""

import random
import secrets

from engine.clubs import changes
from engine.clubs.club import Club
from engine.daily.bot import daily_action
from engine.daily.deal import HANDS, SEAT, dealt, finished_day
from engine.edits.log import Log
from engine.play.match import step
from engine.play.view import awaited, seat_view


class ClubCopy:
    """One device's copy of a club."""

    def __init__(self, author="aaaa", edits=()):
        self.author, self.log = author, Log(edits)

    @property
    def club(self):
        return Club(self.log)

    @property
    def roster(self):
        return self.club.roster

    @property
    def me(self):
        return self.roster.phones[self.author]

    def write(self, values):
        return self.log.write(values, self.author, lambda: secrets.token_hex(8))

    def found(self, name="Café Sol", founder="Ana", regulars=()):
        self.write(changes.found(name, founder, self.author, secrets.randbelow))
        self.write({"name/" + regular.lower(): regular for regular in regulars})
        return self

    def id_of(self, name):
        (person,) = self.roster.called(name)
        return person


def event_file(event_id, teams, *rounds, **more):
    """Teams are written `Ana Bo`, and a match as its two teams and their scores."""
    members = [team.split() for team in teams]
    return {
        "id": event_id,
        "date": "2026-01-09",
        "teams": [" & ".join(names) for names in members],
        "members": members,
        "rounds_planned": 1,
        "rounds": [[{"teams": m[:2], "score": m[2:]} for m in matches] for matches in rounds],
        **more,
    }


JANUARY = event_file(
    "jan",
    ["Ana Bo", "Cy Di", "Ed Flo", "Gil Hal"],
    [[0, 1, 250, 150], [2, 3, 260, 220]],
    [[0, 2, 100, 255]],
)
FEBRUARY = event_file(
    "feb",
    ["Ana Cy", "Bo Ed", "Di Flo", "Gil Ivy"],
    [[0, 1, 270, 200], [2, 3, 90, 250]],
    [[3, 0, 180, 251]],
    date="2026-02-13",
)
# Worked out on paper: name, nights, wins, differential, titles, points.
TWO_NIGHTS = [
    ("Ana", 2, 2, 170, 1, 13),
    ("Cy", 2, 1, -30, 1, 9),
    ("Ed", 2, 1, -30, 1, 9),
    ("Flo", 2, 1, -120, 1, 9),
    ("Gil", 2, 1, 120, 0, 6),
    ("Bo", 2, 1, 30, 0, 6),
    ("Ivy", 1, 1, 160, 0, 5),
    ("Di", 2, 0, -260, 0, 2),
    ("Hal", 1, 0, -40, 0, 1),
]


def figures(rows):
    keys = ("name", "nights", "wins", "differential", "titles", "points")
    return [tuple(row[key] for key in keys) for row in rows]


def pad_result(sides, winner=0, date="2026-03-01T20:00:00Z", loved=(), **more):
    score = [6 if side == winner else 0 for side in range(len(sides))]
    fields = {"date": date, "rules": "six-love", "sides": sides, "score": score}
    return {**fields, "winner": winner, "loved": list(loved), **more}


def play_daily_hand(date, hand, choose):
    match, actions = dealt(date, hand), []
    while match.result is None:
        view = seat_view(match, awaited(match)[0])
        actions.append(choose(view["legal"]) if view["seat"] == SEAT else daily_action(view))
        match = step(match, actions[-1])[0]
    return ",".join(actions)


def play_day(date, seed=1):
    choose = random.Random(seed).choice
    return finished_day(date, [play_daily_hand(date, hand, choose) for hand in range(HANDS)])
