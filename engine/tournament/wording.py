"""English for this package's error codes."""

ERRORS: dict[str, str] = {
    "too_many_teams": "an event holds at most {limit} teams",
    "in_round": "round {n}: {fault}",
    "plays_twice": "team {team} appears twice",
    "level_score": "a match cannot end level at {n}: play one more hand",
    "in_another_team": "one of its players is now in {team}",
    "byes_too_late": "the catch-up round is already paired: undo it first",
    "already_played": "that match has already been played",
}
