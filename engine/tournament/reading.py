"""Checking an event from outside."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import mapping, one_of, required, sequence, string, whole
from engine.tournament.about import MOST_TEAMS, SYSTEM_SETTINGS, checked_setting, system_of
from engine.tournament.event import (
    LARGEST_TEAM,
    PHASES,
    Tally,
    leading_side,
    read_score,
    winning_side,
)
from engine.tournament.ledger import Ledger, award_byes
from engine.tournament.systems.round_robin import add_forfeits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Results
    from engine.types import Json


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
    for key in [key for key in SYSTEM_SETTINGS if key in found]:
        if (value := found.pop(key)) is not None:
            found[key] = checked_setting(key, value)
    for key in ("removed", "disqualified", "draw"):
        found[key] = team_list(found.get(key, []), key, len(teams))
    found["removed"] += [team for team in found["disqualified"] if team not in found["removed"]]
    rounds = sequence(found["rounds"], "rounds")
    whole(len(rounds), "the number of rounds", 0, 3 * MOST_TEAMS)
    found["rounds"] = []
    for number, matches in enumerate(rounds, 1):
        try:
            found["rounds"].append(_read_round(matches, len(teams), found.get("rules", "cafe")))
        except RuleError as error:
            cause = {"error": error.code, "params": error.params}
            raise RuleError("in_round", n=number, fault=str(error), cause=cause) from None
    event: Results = {**found}  # type: ignore[typeddict-item]
    award_byes(event)
    if system_of(event) == "round-robin" and event["removed"]:
        tally = Tally(event)
        for matches, phase in zip(event["rounds"], Ledger(event).phases):
            if phase == "round-robin":
                add_forfeits(event, tally, matches)
            tally.add(phase, matches)
    return event


def team_list(given: object, field: str, team_count: int) -> list[int]:
    teams = sequence(given, field)
    whole(len(teams), field, 0, 8 * MOST_TEAMS)
    return list(dict.fromkeys([whole(team, field, 0, team_count - 1) for team in teams]))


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
