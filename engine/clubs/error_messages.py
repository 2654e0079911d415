"""English for this package's error codes."""

ERRORS = {
    "club_full": "a club has at most {limit} members",
    "empty_season": "no night has been played in this season",
    "not_a_club": "that is not a club exported from Knock",
    "no_members": "the event has no members, and the team {team} does not name its players",
    "not_the_daily": "hand {n} is not a finished hand of that day's deal",
    "other_bot_move": "the daily deal's bot would not have played {move} in hand {n}",
    "bad_challenge": "this challenge link is damaged or cut short",
}
