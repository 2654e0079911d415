"""English for this package's error codes."""

ERRORS: dict[str, str] = {
    "too_many_teams": "an event holds at most {limit} teams",
    "too_many_people": "an event's list holds at most {limit} people",
    "in_round": "round {n}: {fault}",
    "plays_twice": "team {team} appears twice",
    "level_score": "a match cannot end level at {n}: play one more hand",
    "wrong_winner": "the winners must have the higher score, unless the game is Six Love",
    "winner_without_hands": "the winners must have won at least one hand",
    "winner_forfeited": "the team that forfeited cannot be the winner",
    "in_another_team": "one of its players is now in {team}",
    "byes_too_late": "the catch-up round is already paired: undo it first",
    "too_many_for_round_robin": "a desk's round robin holds at most {limit} teams",
    "system_too_late": "that part of the event is already paired: undo its rounds first",
    "not_reseeded": "only the first round of a knockout can be changed",
    "already_played": "that match has already been played",
    "not_for_partners": "a tournament needs a partner game, and {found} is not one",
    "bad_date": "a date is written like 2026-03-04, not {found}",
    "bad_time": "a time is written like 19:30, not {found}",
}
