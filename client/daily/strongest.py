"""What the strongest bot makes of the player's seat."""

from __future__ import annotations

from client.coach.grandmaster import choose
from client.platform.chance import below
from client.platform.page import pause
from engine.daily.bot import daily_action
from engine.daily.deal import SEAT, dealt
from engine.daily.hand_score import hand_score
from engine.play.match import step
from engine.play.view import awaited, seat_view

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.daily.types import HandScore


async def strongest_score(date: str, hand: int) -> HandScore:
    """The strongest bot's score from the player's seat, with the same three at the table."""
    match = dealt(date, hand)
    while match.result is None:
        await pause()
        view = seat_view(match, awaited(match)[0])
        if view["seat"] == SEAT and len(view["legal"]) > 1:
            action = await choose(view, below, False)
        else:
            action = daily_action(view)
        match = step(match, action)[0]
    return hand_score(match, SEAT)
