"""Checking an event from outside, and reading what has happened in it."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, one_of, required, sequence, string, whole
from engine.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.types import Json

MOST_TEAMS = 128
MOST_ROUNDS = 12
PHASES = ("swiss", "catch-up", "final")


def read_event(given: object) -> Json:
    """The event with its optional keys filled in. Unknown keys are kept."""
    event = {"rounds_planned": 3, "removed": [], "rounds": [], **mapping(given, "an event")}
    found = whole(event.get("format", 1), "format", 1, 10**6)
    if found > 1:
        raise RuleError("newer_format", found=found)
    teams = sequence(required(event, "teams"), "teams")
    if len(teams) > MOST_TEAMS:
        raise RuleError("too_many_teams", limit=MOST_TEAMS)
    for name in teams:
        string(name, "a team's name", 200)
    event["rounds_planned"] = whole(event["rounds_planned"], "rounds_planned", 1, MOST_ROUNDS)
    for key in ("removed", "draw"):
        event[key] = [
            whole(team, key, 0, len(teams) - 1) for team in sequence(event.get(key, []), key)
        ]
    rounds = sequence(event["rounds"], "rounds")
    whole(len(rounds), "the number of rounds", 0, 3 * MOST_ROUNDS)
    event["rounds"] = []
    for number, matches in enumerate(rounds, 1):
        try:
            event["rounds"].append(_read_round(matches, len(teams)))
        except RuleError as error:
            cause = {"error": error.code, "params": error.params}
            raise RuleError("in_round", n=number, fault=str(error), cause=cause) from None
    return event


def _read_round(matches: object, team_count: int) -> list[Json]:
    read: list[Json] = []
    seen: list[int] = []
    for given in sequence(matches, "a round"):
        match = dict(mapping(given, "a match"))
        listed = sequence(required(match, "teams"), "teams")
        whole(len(listed), "the number of teams in a match", 1, 2)
        teams = match["teams"] = [whole(team, "a team", 0, team_count - 1) for team in listed]
        for team in teams:
            if team in seen:
                raise RuleError("plays_twice", team=team)
            seen.append(team)
        for key in ("stand_in", "forfeit"):
            match[key] = one_of(match.get(key), key, (None, *teams))
        sequence(match.get("left_before", []), "left_before")
        one_of(match.get("bye", False), "bye", (False, True))
        one_of(match.get("phase"), "phase", (None, *PHASES))
        if match.get("score") is not None:
            match["score"] = [
                whole(n, "a score", 0, 10**6) for n in sequence(match["score"], "score", 2)
            ]
            if match["score"][0] == match["score"][1] and match["forfeit"] is None:
                raise RuleError("level_score", n=match["score"][0])
        read.append({key: value for key, value in match.items() if value is not None})
    return read


def latest_matches(event: Json) -> list[Json]:
    return event["rounds"][-1] if event["rounds"] else []


def active_teams(event: Json) -> list[int]:
    return [team for team in range(len(event["teams"])) if team not in event["removed"]]


def counts_hands(game: str) -> bool:
    """Six Love can run for hours, so it is always on the clock and hands won stand for points."""
    return GAMES[game].block_by == "player"


def event_score(game: str, summary: Json) -> list[int]:
    """A match's summary as an event's two numbers. A six love or a concession always leads."""
    score, winner = list(summary["hands_won" if counts_hands(game) else "score"]), summary["winner"]
    if winner is not None:
        score[winner] = max(score[winner], score[1 - winner] + 1)
    return score


def is_pending(match: Json) -> bool:
    return len(match["teams"]) == 2 and "score" not in match and "forfeit" not in match


def winner_of(match: Json) -> int | None:
    teams = match["teams"]
    if len(teams) == 1 or is_pending(match):
        return teams[0] if match.get("bye") else None
    if "forfeit" in match:
        return teams[1 - teams.index(match["forfeit"])]
    return teams[0 if match["score"][0] > match["score"][1] else 1]


class Ledger:
    """Who has met whom, sat out and had a match counted; and each round's phase."""

    def __init__(self, event: Json) -> None:
        size = len(event["teams"])
        self.active = active_teams(event)
        self.met: list[list[int]] = [[] for _ in range(size)]
        self.counted = [0] * size
        self.sat_out = [0] * size
        self.phases: list[str] = []
        self._planned = event["rounds_planned"]
        for matches in event["rounds"]:
            self._add(matches)

    def next_phase(self) -> str:
        if "final" in self.phases or len(self.active) < 2:
            return "done"
        return self._due()

    def _due(self) -> str:
        if self.phases.count("swiss") < self._planned:
            return "swiss"
        return "catch-up" if self.owed() else "final"

    def owed(self) -> list[int]:
        most = max([self.counted[team] for team in self.active] + [0])
        return [team for team in self.active if self.counted[team] < most]

    def _add(self, matches: list[Json]) -> None:
        phase = (matches[0].get("phase") if matches else None) or self._due()
        if phase == "final" and (len(matches) != 1 or "stand_in" in matches[0]):
            phase = "catch-up"
        self.phases.append(phase)
        if phase == "final":
            return
        if phase == "swiss":  # a latecomer has sat out the rounds before it came
            self.sat_out = [rounds + 1 for rounds in self.sat_out]
        for match in matches:
            teams = match["teams"]
            if len(teams) == 1:
                self.counted[teams[0]] += 1 if match.get("bye") else 0
                continue
            for index in (0, 1):
                team = teams[index]
                self.met[team].append(teams[1 - index])
                self.counted[team] += 0 if match.get("stand_in") == team else 1
                self.sat_out[team] -= 1 if phase == "swiss" else 0
