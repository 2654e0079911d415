"""Running a night without a screen: on a bare event, or as an official who holds its log."""

import random
import secrets

from engine.codes import new_code
from engine.edits.log import Log
from engine.tournament import rounds, teams
from engine.tournament.clashes import clashes_in
from engine.tournament.event import is_pending
from engine.tournament.files import desk_event
from engine.tournament.imports import KEY_LENGTH
from engine.tournament.replay import Replay, changes_for, event_in
from engine.tournament.results import set_score


def below(seed=0):
    return random.Random(seed).randrange


def arrive(event, *names):
    seeded = random.Random(repr((names, len(event["people"])))).randrange
    return teams.add_players(event, [(name, "") for name in names], [], seeded)


def night(players, rounds_planned=3, seed=0, **more):
    """An event whose teams are drawn."""
    event = desk_event({"teams": [], "rounds_planned": rounds_planned, **more})
    arrive(event, *[f"P{n}" for n in range(players)])
    teams.draw_teams(event, below(seed))
    return event


def pair(event, seed=0, now=0):
    rounds.pair_next_round(
        event, len(event["rounds"]), now, below(f"{seed} {len(event['rounds'])}")
    )
    return event["rounds"][-1]


def finish(matches, rng):
    for match in filter(is_pending, matches):
        set_score(match, rng.sample([250 + rng.randrange(60), rng.randrange(250)], 2))


class Official:
    """One device's copy of a desk. `DeskPhone` is one that syncs."""

    def __init__(self, seed=0):
        self.rng, self.log = random.Random(seed), Log()
        self.below = self.rng.randrange
        self.key = new_code(secrets.randbelow, KEY_LENGTH)

    @property
    def event(self):
        return event_in(self.log)

    @property
    def clashes(self):
        return clashes_in(Replay(self.log))

    def write(self, changes):
        self.log.write(changes, "official", lambda: f"{self.rng.getrandbits(64):x}")
        return self

    def do(self, change):
        return self.write(changes_for(self.log, change))

    def begin(self, *names, **settings):
        self.write({"about/game": {"rules": "cafe", "options": {}}})
        return self.do(lambda event: event.update(settings)).add(*names)

    def add(self, *names):
        players = [(name, "") for name in names]
        return self.do(lambda event: teams.add_players(event, players, [], self.below))

    def draw(self):
        return self.do(lambda event: teams.draw_teams(event, self.below))

    def pair(self, now=0):
        return self.do(lambda e: rounds.pair_next_round(e, len(e["rounds"]), now, self.below))

    def score(self, table, *score, index=-1):
        return self.do(lambda e: set_score(e["rounds"][index][table], list(score) or None))

    def finish(self):
        return self.do(lambda event: finish(event["rounds"][-1], self.rng))

    def meet(self, other):
        self.log.add(other.log.edits())
        other.log.add(self.log.edits())
        return self
