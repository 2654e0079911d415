"""The lessons' hands. The learner has seat 0."""

from __future__ import annotations

from engine.games.start import new_match
from engine.play.match import step
from engine.play.view import awaited, legal_actions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.play.match import Match
    from engine.play.types import Options

# In the order taught: each one's deal, and what was played before the learner sat down.
HANDS = {
    "first": (
        "deal 6-6 6-2 5-5 4-2 4-0 3-1 2-1/6-4 6-3 4-3 3-3 2-2 1-0 0-0"
        "/6-1 5-4 5-3 5-2 5-1 4-4 3-0/6-5 6-0 5-0 4-1 3-2 2-0 1-1",
        "",
    ),
    "block": (
        "deal 6-6 5-5 5-2 5-0 4-2 3-0 1-1/6-1 5-3 4-3 4-1 3-3 2-0 0-0"
        "/6-5 6-4 6-2 3-2 3-1 2-2 2-1/6-3 6-0 5-4 5-1 4-4 4-0 1-0",
        "0 6-6,1 6-1,2 1-3,3 6-3,0 3-0,1 0-2,2 2-1,3 1-0,0 0-5,1 3-5"
        ",2 5-6,3 5-4,0 4-2,1 pass,2 6-4,3 4-4,0 2-5,1 4-1,2 pass,3 1-5",
    ),
    "choosing": (
        "deal 6-5 5-5 5-4 5-3 5-0 4-4 3-2/6-2 6-1 5-1 4-3 4-2 2-2 2-1"
        "/6-3 6-0 5-2 3-1 3-0 1-1 0-0/6-6 6-4 4-1 4-0 3-3 2-0 1-0",
        "3 6-6,0 6-5 L,1 6-1 R,2 1-3 R,3 3-3 R,0 5-3 L,1 3-4 L,2 3-0 R,3 4-0 L,0 0-5 R"
        ",1 5-1 R,2 0-6 L,3 1-4 R,0 4-4 R,1 6-2 L,2 2-5 L,3 4-6 R",
    ),
    "knocks": (
        "deal 6-1 6-0 5-3 4-0 3-2 2-2 2-0/6-3 6-2 5-4 5-0 4-3 4-2 1-1"
        "/6-4 5-5 5-2 4-4 3-0 1-0 0-0/6-6 6-5 5-1 4-1 3-3 3-1 2-1",
        "3 6-6,0 6-0 L,1 0-5 L,2 6-4 R,3 4-1 R,0 1-6 R,1 5-4 L,2 4-4 L,3 6-5 R,0 4-0 L"
        ",1 pass,2 5-5 R,3 5-1 R,0 0-2 L,1 2-4 L,2 1-0 R,3 pass,0 pass,1 4-3 L,2 0-0 R"
        ",3 3-3 L",
    ),
    "partner": (
        "deal 6-6 6-5 6-3 5-5 5-4 4-3 2-2/6-4 6-2 5-3 5-2 5-1 5-0 3-0"
        "/6-1 6-0 4-4 4-2 4-0 3-3 1-0/4-1 3-2 3-1 2-1 2-0 1-1 0-0",
        "0 6-6,1 6-2 L,2 6-1 R,3 1-1 R,0 2-2 L,1 2-5 L,2 1-0 R,3 0-0 R,0 5-5 L,1 5-3 L"
        ",2 3-3 L,3 3-1 L,0 pass,1 1-5 L,2 0-4 R,3 4-1 R,0 5-4 L,1 4-6 L,2 6-0 L,3 1-2 R"
        ",0 pass,1 0-5 L,2 2-4 R,3 pass",
    ),
}
# The first hand is played right through, and leaves the learner no choice.
_FIRST_HAND = (
    "0 6-6,1 6-3,2 3-5,3 6-5,0 5-5,1 pass,2 5-2,3 2-0,0 0-4,1 4-6,2 5-4,3 6-0"
    ",0 4-2,1 0-0,2 0-3,3 2-3,0 3-1,1 1-0,2 pass,3 0-5,0 pass,1 3-4,2 5-1,3 4-1"
    ",0 1-2,1 2-2,2 1-6,3 pass,0 2-6"
).split(",")


def position_for(game: str, lesson: str) -> Match:
    deal, played = HANDS[lesson]
    options: Options = {"redeal_doubles": 0} if game == "cafe" else {}
    match = step(new_match(game, options), deal)[0]
    for action in played.split(",") if played else []:
        match = step(match, action)[0]
    return match


def reply_in(match: Match, lesson: str) -> str:
    """The next action of the other three, or nothing if it is not their turn."""
    seats = awaited(match)
    if match.hand is None or not seats or seats == [0]:
        return ""
    if lesson == "first":
        return _FIRST_HAND[len(match.hand.moves)]
    return legal_actions(match, seats[0])[0]
