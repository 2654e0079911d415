"""Tables at which every seat is a bot's. They yield between slices of work, as `think` does."""

from __future__ import annotations

from engine.bots import think
from engine.play.match import step
from engine.play.view import awaited, seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.match import Match
    from engine.types import Below


def play_hand(
    match: Match, bots: list[str], deals: Below, below: Below
) -> Generator[None, None, Match]:
    """Deals until a hand is kept, and plays it out. `deals` shuffles, and `below` is the bots'."""
    while True:
        match = step(match, match.rules.deal(deals))[0]
        while seats := awaited(match):
            action = yield from think(bots[seats[0]], seat_view(match, seats[0]), below)
            match = step(match, action, True)[0]
            yield None
        if match.result and match.result["end"] != "redeal":
            return match


def play_match(
    match: Match, bots: list[str], deals: Below, below: Below
) -> Generator[None, None, Match]:
    """Plays to the end. Characters use no chance, so the deals alone decide a match of theirs."""
    while match.winner is None:
        match = yield from play_hand(match, bots, deals, below)
    return match
