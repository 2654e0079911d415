"""Running a night without a screen: on a bare event, or as an official who holds its log."""

import random
import secrets

from engine.codes import new_code
from engine.edits.log import Log
from engine.tournament import rounds, teams
from engine.tournament.clashes import clashes_in
from engine.tournament.event import is_pending
from engine.tournament.files import desk_event
from engine.tournament.imports import KEY_LENGTH, log_of_key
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
    """One device's copy of a desk. With a `device`, it can sync over HTTP as the app does."""

    def __init__(self, seed=0, device=None, key=None):
        self.rng, self.log, self.device = random.Random(seed), Log(), device
        self.below = self.rng.randrange
        self.key = key or new_code(secrets.randbelow, KEY_LENGTH)
        self._holds = {"live": [secrets.token_hex(8)], "ended": []}
        if device is not None:
            device.http("PUT", "device", {"label": "desk"})
        self._cursor, self._on_the_server = "", set()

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

    def sync(self):
        desk_id, log_key = log_of_key(self.key)
        while True:
            unsent = [each for each in self.log.edits() if each["id"] not in self._on_the_server]
            offer = {
                "name": "desk:" + desk_id,
                "keys": [log_key],
                "holds": self._holds,
                "cursor": self._cursor,
                "edits": unsent[:200],
            }
            [answer] = self.device.http("POST", "logs", {"logs": [offer]})["logs"]
            assert "refusal" not in answer and not answer.get("refused"), answer
            self._cursor = answer.get("cursor", "")
            self.log.add(answer.get("edits", []))
            self._on_the_server |= {each["id"] for each in offer["edits"] + answer.get("edits", [])}
            if len(unsent) <= 200 and not answer.get("more"):
                return self

    def forget(self):
        self._holds = {"live": [], "ended": self._holds["live"]}
        return self.sync()
