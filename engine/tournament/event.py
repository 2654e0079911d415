"""Checking an event from outside, and reading what has happened in it."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, one_of, required, sequence, string, whole
from engine.games import rules_for
from engine.tournament.about import MOST_ROUNDS, MOST_TEAMS, checked_setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from engine.tournament.types import Event, EventMatch, NextPhase, Phase, Results
    from engine.types import Json

PHASES: tuple[Phase, ...] = ("swiss", "catch-up", "final")
LAST_MOMENT = 10**15
LARGEST_TEAM = 8


def read_event(given: object) -> Results:
    """Checks an event and fills in its optional keys. Unknown keys are kept."""
    found: Json = {"rounds_planned": 3, "rounds": [], **mapping(given, "an event")}
    version = whole(found.get("format", 1), "format", 1, 10**6)
    if version > 1:
        raise RuleError("newer_format", found=version)
    teams = sequence(required(found, "teams"), "teams")
    if len(teams) > MOST_TEAMS:
        raise RuleError("too_many_teams", limit=MOST_TEAMS)
    found["teams"] = [string(name, "a team's name", 200) for name in teams]
    found["rounds_planned"] = checked_setting("rounds_planned", found["rounds_planned"])
    for key in ("removed", "disqualified", "draw"):
        found[key] = team_list(found.get(key, []), key, len(teams))
    found["removed"] += [team for team in found["disqualified"] if team not in found["removed"]]
    rounds = sequence(found["rounds"], "rounds")
    whole(len(rounds), "the number of rounds", 0, 3 * MOST_ROUNDS)
    found["rounds"] = []
    for number, matches in enumerate(rounds, 1):
        try:
            found["rounds"].append(_read_round(matches, len(teams), found.get("rules", "cafe")))
        except RuleError as error:
            cause = {"error": error.code, "params": error.params}
            raise RuleError("in_round", n=number, fault=str(error), cause=cause) from None
    event: Results = {**found}  # type: ignore[typeddict-item]
    award_byes(event)
    return event


def team_list(given: object, field: str, team_count: int) -> list[int]:
    teams = sequence(given, field)
    whole(len(teams), field, 0, 8 * MOST_TEAMS)
    return list(dict.fromkeys([whole(team, field, 0, team_count - 1) for team in teams]))


def read_score(given: object) -> list[int]:
    return [whole(points, "a score", 0, 10**6) for points in sequence(given, "score", 2)]


def read_heard(given: object) -> list[list[int]]:
    """Checks the results that a table has sent, and keeps the latest."""
    results = [sequence(each, "heard") for each in sequence(given, "heard")[-20:]]
    return [read_score(n[:2]) + [whole(side, "heard", 0, 1) for side in n[2:3]] for n in results]


def _read_round(matches: object, team_count: int, game: str) -> list[Json]:
    read: list[Json] = []
    seen: set[int] = set()
    for given in sequence(matches, "a round"):
        match = dict(mapping(given, "a match"))
        listed = sequence(required(match, "teams"), "teams")
        whole(len(listed), "the number of teams in a match", 1, 2)
        teams = match["teams"] = [whole(team, "a team", 0, team_count - 1) for team in listed]
        for team in teams:
            if team in seen:
                raise RuleError("plays_twice", team=team)
            seen.add(team)
        for key in ("stand_in", "forfeit", "winner"):
            match[key] = one_of(match.get(key), key, (None, *teams))
        sequence(match.get("left_before", []), "left_before")
        if match.get("players") is not None:
            sides = sequence(match["players"], "players", len(teams))
            match["players"] = [_read_side(names) for names in sides]
        one_of(match.get("bye", False), "bye", (False, True))
        one_of(match.get("phase"), "phase", (None, *PHASES))
        if match.get("score") is not None:
            match["score"] = read_score(match["score"])
        match = {key: value for key, value in match.items() if value is not None}
        _check_winner(match, game)
        read.append(match)
    return read


def _read_side(given: object) -> list[str]:
    names = sequence(given, "players")
    whole(len(names), "the number of players in a team", 0, LARGEST_TEAM)
    return [string(name, "a name", 200) for name in names]


def _check_winner(match: Json, game: str) -> None:
    """Checks that a result has one winner, and drops a `winner` that the rest already says."""
    winner = match.pop("winner", None)
    if "forfeit" in match:
        if winner == match["forfeit"]:
            raise RuleError("winner_forfeited")
    elif "score" in match or (winner is not None and not match.get("bye")):
        score = required(match, "score")
        side = None if winner is None else match["teams"].index(winner)
        if winning_side(game, score, side) != leading_side(score):
            match["winner"] = winner


def leading_side(score: list[int]) -> int | None:
    return None if score[0] == score[1] else int(score[1] > score[0])


def winning_side(game: str, score: list[int], named: int | None) -> int:
    """The side that won: the one `named`, or else the leaders. Raises RuleError if it cannot be."""
    leaders = leading_side(score)
    if named is not None and (named == leaders or counts_hands(game)):
        if not score[named]:
            raise RuleError("winner_without_hands")
        return named
    if leaders is None:
        raise RuleError("level_score", n=score[0])
    if named is not None:
        raise RuleError("wrong_winner")
    return leaders


def number_tables(matches: list[EventMatch]) -> None:
    for table, match in enumerate([match for match in matches if len(match["teams"]) == 2], 1):
        match["table"] = table


def award_byes(event: Results) -> None:
    """Gives each team a bye for every Swiss round that it had no table in, if byes are on."""
    if not event.get("byes"):
        return
    ledger = Ledger(event)
    owed = set(ledger.active)  # and a removed team, for the rounds before its last
    for matches, phase in list(zip(event["rounds"], ledger.phases))[::-1]:
        listed = {team for match in matches for team in match["teams"]}
        owed |= listed
        if phase == "swiss":
            for team in sorted(owed - listed):
                matches.append({"teams": [team], "phase": phase})
            for match in [match for match in matches if len(match["teams"]) == 1]:
                match["bye"] = True


def latest_matches(event: Results) -> list[EventMatch]:
    return event["rounds"][-1] if event["rounds"] else []


def all_matches(event: Results) -> list[EventMatch]:
    return [match for matches in event["rounds"] for match in matches]


def active_teams(event: Results) -> list[int]:
    return [team for team in range(len(event["teams"])) if team not in event["removed"]]


def players_of(event: Event, match: EventMatch) -> list[list[str]]:
    """The names of those who played a match, or are to play it, for each of its teams."""
    return match.get("players") or [event["members"][team] for team in match["teams"]]


def counts_hands(game: str) -> bool:
    """Whether hands won stand for points, as in Six Love, which is also always on the clock."""
    return rules_for(game).in_marks


def event_score(game: str, summary: Mapping[str, object]) -> list[int]:
    """A match's summary as an event's two numbers. In Six Love the winners may have fewer."""
    return list(sequence(summary["hands_won" if counts_hands(game) else "score"], "score"))


def is_pending(match: EventMatch) -> bool:
    return len(match["teams"]) == 2 and "score" not in match and "forfeit" not in match


def winner_of(match: EventMatch) -> int | None:
    """The team that won, by the match alone. `winner_in` also knows when both were removed."""
    teams = match["teams"]
    if len(teams) == 1 or is_pending(match):
        return teams[0] if match.get("bye") else None
    if "forfeit" in match:
        return teams[1 - teams.index(match["forfeit"])]
    return match.get("winner", teams[0 if match["score"][0] > match["score"][1] else 1])


def is_void(event: Results, match: EventMatch) -> bool:
    """Whether both teams were removed at the table. Winners who played on keep their win."""
    if "forfeit" not in match or match.get("stands") or match.get("conceded"):
        return False
    if not all([team in event["removed"] for team in match["teams"]]):
        return False
    winner = winner_of(match)
    return [each for each in all_matches(event) if winner in each["teams"]][-1] is match


def winner_in(event: Results, match: EventMatch) -> int | None:
    return None if is_void(event, match) else winner_of(match)


def is_over(event: Results) -> bool:
    is_done = bool(event["rounds"]) and Ledger(event).next_phase() == "done"
    return is_done and not any([is_pending(match) for match in event["rounds"][-1]])


class Ledger:
    """Who has met whom, sat out and had a match counted; and each round's phase."""

    def __init__(self, event: Results) -> None:
        size = len(event["teams"])
        self.active = active_teams(event)
        self.met: list[list[int]] = [[] for _ in range(size)]
        self.counted = [0] * size
        self.sat_out = [0] * size
        self.phases: list[Phase] = []
        self._planned = event["rounds_planned"]
        for matches in event["rounds"]:
            self._add(matches)

    def next_phase(self) -> NextPhase:
        if "final" in self.phases or len(self.active) < 2:
            return "done"
        return self._due()

    def _due(self) -> Phase:
        if self.phases.count("swiss") < self._planned:
            return "swiss"
        return "catch-up" if self.owed() else "final"

    def owed(self) -> list[int]:
        most = max([self.counted[team] for team in self.active] + [0])
        return [team for team in self.active if self.counted[team] < most]

    def _add(self, matches: list[EventMatch]) -> None:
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
