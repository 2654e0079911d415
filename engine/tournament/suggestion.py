"""The system that suits a night, from its number of players and the time that it has."""

from __future__ import annotations

from engine.tournament.about import MOST_IN_A_ROUND_ROBIN
from engine.tournament.rounds import GRACE, MINUTE
from engine.tournament.systems import knockout, rounds_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.tournament.types import Schedule

_USUAL_ROUNDS = 3
_MOST_TO_MEET_TWICE = 4
_FEWEST_FOR_A_FINAL, _FEWEST_FOR_SEMI_FINALS = 4, 12


def minutes_needed(schedule: Schedule, players: int, match_minutes: int) -> int:
    """How long a night takes, with a break between each round and the next."""
    rounds = rounds_for(schedule, max(2, players // 2), schedule["rounds_planned"])
    return rounds * (match_minutes + GRACE // MINUTE) - GRACE // MINUTE


def suggest(players: int, minutes: int, match_minutes: int) -> Schedule:
    """The fullest schedule that ends in time, or a single round if none does.

    `suggest(16, 180, 40)` is a Swiss of three rounds and a final.
    """
    options = _fullest_first(max(2, players // 2))
    in_time = [each for each in options if minutes_needed(each, players, match_minutes) <= minutes]
    return in_time[0] if in_time else _swiss(1, 0)


def _swiss(rounds: int, playoff: int) -> Schedule:
    return {"system": "swiss", "rounds_planned": rounds, "playoff": playoff}


def _round_robin(legs: int, playoff: int) -> Schedule:
    usual = _USUAL_ROUNDS
    return {"system": "round-robin", "rounds_planned": usual, "legs": legs, "playoff": playoff}


def _fullest_first(teams: int) -> list[Schedule]:
    """Everyone meeting everyone, then a Swiss, then a knockout, and last a Swiss that is short."""
    options: list[Schedule] = []
    for legs in (2, 1) if teams <= _MOST_TO_MEET_TWICE else (1,):
        for playoff in (2, 0) if teams >= _FEWEST_FOR_A_FINAL else (0,):
            options += [_round_robin(legs, playoff)] if teams <= MOST_IN_A_ROUND_ROBIN else []
    enough = max(_USUAL_ROUNDS, knockout.round_count(teams))  # to leave one team unbeaten
    if teams >= _FEWEST_FOR_SEMI_FINALS:
        options.append(_swiss(enough, 4))
    options += [_swiss(rounds, 2) for rounds in range(enough, _USUAL_ROUNDS - 1, -1)]
    options += [_swiss(_USUAL_ROUNDS, 0), {"system": "knockout", "rounds_planned": _USUAL_ROUNDS}]
    return [*options, _swiss(2, 0)]
