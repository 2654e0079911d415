"""A bot's few kind words between hands. They are chosen from the result alone, never from tiles."""

from __future__ import annotations

from client.platform.language import N_, t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from client.table.seat_names import Seating
    from engine.play.types import View

# In the voice of a youngster, a regular and an elder.
_LINES = {
    "thanks": (
        N_("Wow! Teach me that one."),
        N_("That's my partner!"),
        N_("Sweetly played, my dear."),
    ),
    "ours": (
        N_("We did it, partner!"),
        N_("Nice and easy. Keep it going."),
        N_("We read each other well."),
    ),
    "mine": (
        N_("Did I really win that?"),
        N_("The tiles were kind to me."),
        N_("Patience pays. Yours will come."),
    ),
    "yours": (
        N_("You're good at this!"),
        N_("Respect. Good hand."),
        N_("I have seen few play it better."),
    ),
    "chin up": (
        N_("Next one's ours, I can feel it."),
        N_("Shake them up, we go again."),
        N_("The night is young."),
    ),
    "tie": (N_("So close!"), N_("All that for a tie!"), N_("Nobody's hand. So it goes.")),
    "bruk": (N_("All those marks, gone!"), N_("Wipe the board!"), N_("No love today.")),
    "match won": (
        N_("That was fun! Again?"),
        N_("You can sit at my table any day."),
        N_("A match to tell the grandchildren."),
    ),
    "match lost": (
        N_("Good game! One more?"),
        N_("Good game. Same time tomorrow?"),
        N_("Thank you for the game, my dear."),
    ),
}
_VOICES = {"easy": 0, "club": 1}


def banter(view: View, seating: Seating) -> tuple[int, str] | None:
    """Who speaks, and what they say."""
    bots = [seat for seat in seating.seats if seating.players[seat].get("bot")]
    result = view["result"]
    if not bots or seating.me is None or result is None or result["end"] == "redeal":
        return None
    if view["conceded"] is not None:
        return None
    turn = len(view["moves"])  # as good as chance, and the same after a reload
    seat = bots[turn % len(bots)]
    winner, side = result["winner"], seating.rules.sides[seat]
    if view["winner"] is not None:
        mood = "match won" if view["winner"] == seating.my_side else "match lost"
    elif result.get("note") in ("bruk", "restart"):
        mood = "bruk"
    elif winner is None:
        mood = "tie"
    elif winner == seating.my_side:
        mood = "yours" if side != winner else "thanks" if result["by"] == seating.me else "ours"
    elif side == seating.my_side:
        mood = "chin up"
    else:
        seat, mood = seating.seats_of(winner)[0] if side != winner else seat, "mine"
    level = seating.players[seat].get("bot")
    if not level:
        return None
    # Now and then a bot borrows another's line, so that a long match does not repeat itself.
    voice = _VOICES.get(level, 2) if turn % 2 else 1 if level != "club" else turn // 2 % 3
    return seat, t(_LINES[mood][voice])
