"""Tables at which every seat is a bot's. They yield between slices of work, as `think` does."""

from __future__ import annotations

from engine.bots import think
from engine.play.match import step
from engine.play.view import MOST_RECALLED, awaited, seat_view, shown_hands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.play.match import Match
    from engine.play.types import ShownHand
    from engine.types import Below


def play_hand(
    match: Match,
    bots: list[str],
    deals: Below,
    below: Below,
    earlier: list[ShownHand] | None = None,
) -> Generator[None, None, Match]:
    """Deals until a hand is kept, and plays it out. `deals` shuffles, and `below` is the bots'."""
    while True:
        match = step(match, match.rules.deal(deals))[0]
        while seats := awaited(match):
            view = seat_view(match, seats[0])
            view["earlier"] = earlier or []
            action = yield from think(bots[seats[0]], view, below)
            match = step(match, action, True)[0]
            yield None
        if match.result and match.result["end"] != "redeal":
            return match


def play_match(
    match: Match, bots: list[str], deals: Below, below: Below
) -> Generator[None, None, Match]:
    """Plays to the end. Characters use no chance, so the deals alone decide a match of theirs."""
    earlier: list[ShownHand] = []
    while match.winner is None:
        match = yield from play_hand(match, bots, deals, below, earlier)
        earlier = (earlier + shown_hands([match]))[-MOST_RECALLED:]
    return match
