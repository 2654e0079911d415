"""What an event's matches say: who played, who won, and who has met whom."""

from __future__ import annotations

from engine.errors import RuleError
from engine.fields import sequence, whole
from engine.games import rules_for
from engine.tournament.about import system_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from engine.tournament.types import Event, EventMatch, Phase, Results

KNOCKOUT_PHASES: tuple[Phase, ...] = ("knockout", "final")
PHASES: tuple[Phase, ...] = ("swiss", "catch-up", "round-robin", "knockout", "final")
LAST_MOMENT = 10**15
LARGEST_TEAM = 8


def read_score(given: object) -> list[int]:
    return [whole(points, "a score", 0, 10**6) for points in sequence(given, "score", 2)]


def read_heard(given: object) -> list[list[int]]:
    """Checks the results that a table has sent, and keeps the latest."""
    results = [sequence(each, "heard") for each in sequence(given, "heard")[-20:]]
    return [read_score(n[:2]) + [whole(side, "heard", 0, 1) for side in n[2:3]] for n in results]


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
    own = [each for each in all_matches(event) if winner in each["teams"]]
    if system_of(event) == "round-robin":  # where a removed team's later matches are still listed
        own = [each for each in own if each is match or any(each.get("score", []))]
    return own[-1] is match


def winner_in(event: Results, match: EventMatch) -> int | None:
    return None if is_void(event, match) else winner_of(match)


class Tally:
    """Who has met whom, sat out and had a match counted, in the rounds that it has been given."""

    def __init__(self, event: Results) -> None:
        size = len(event["teams"])
        self.active = active_teams(event)
        self.met: list[list[int]] = [[] for _ in range(size)]
        self.counted = [0] * size
        self.sat_out = [0] * size
        self.phases: list[Phase] = []
        self.knockout_rounds: list[list[EventMatch]] = []
        first = event["rounds"][0][:1] if event["rounds"] else []
        gone = first[0].get("left_before", []) if first else []
        drawn = event["draw"] + [team for team in range(size) if team not in event["draw"]]
        self.numbered = [team for team in drawn if team not in gone]
        """The teams in the order of the draw, without those that had left before round 1."""
        self.numbered += [team for team in drawn if team in gone and team in self.active]

    def owed(self) -> list[int]:
        most = max([self.counted[team] for team in self.active] + [0])
        return [team for team in self.active if self.counted[team] < most]

    def add(self, phase: Phase, matches: list[EventMatch]) -> None:
        self.phases.append(phase)
        if phase in KNOCKOUT_PHASES:
            self.knockout_rounds += [matches] if matches else []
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
