"""Choosing who speaks after a hand, and which line. The words themselves are the client's."""

from __future__ import annotations

from engine.cast import character_of
from engine.cast.facts import facts_of
from engine.cast.memories import memories_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from engine.cast.facts import Details
    from engine.cast.memories import Past
    from engine.play.types import View
    from engine.records.types import Player

_RANKS = (
    "love_ours/love_yours/love_mine match_ours/match_theirs/match_yours/match_mine "
    "your_key my_key double_killed old_love_yours/old_love_mine/old_love_ours your_block "
    "you_fed cut you_pressed i_pressed bruk_taken/bruk_given tie i_fed your_block_lost "
    "my_block my_block_lost last_yours/last_mine/last_ours your_suit cut_partner saying "
    "one_left heavy i_knocked double_left never_stuck you_out i_out"
).split()
"""The most worth saying first. Both sides' news of one thing is level, so rivals get their say."""
TOPICS = [topic for rank in _RANKS for topic in rank.split("/")]
_FRESH_IN_MIND = 25
"""So many of the latest lines of earlier matches are used only if nothing else is true."""


def remark(
    view: View,
    players: Sequence[Player],
    past: Past,
    said: list[str],
    lines_for: Callable[[str, Player], list[str]],
    heard: Sequence[str] = (),
) -> tuple[int, str, Details] | None:
    """A seat, a line that is not among those `said`, and its details. None if nothing is left.

    `heard` has the lines of earlier matches, oldest first. A topic gets its least recent line.
    """
    listener = view["seat"]
    if listener is None:
        return None
    bots = [seat for seat, player in enumerate(players) if player.get("bot") and seat != listener]
    first = len(view["moves"]) % max(1, len(bots))  # so that they take turns
    known = []
    for seat in bots[first:] + bots[:first]:
        facts, character = facts_of(view, seat, listener), character_of(players[seat])
        if facts and character:
            facts.update(memories_of(character.id, past))
        known.append((seat, facts))
    last_heard = {line: number for number, line in enumerate(heard)}
    for tired in ([*said, *heard[-_FRESH_IN_MIND:]], said):
        for rank in _RANKS:
            choices = [
                (seat, line, facts[topic])
                for seat, facts in known
                for topic in rank.split("/")
                if topic in facts
                for line in lines_for(topic, players[seat])
                if line not in tired
            ]
            if choices:
                return min(choices, key=lambda choice: last_heard.get(choice[1], -1))
    return None
