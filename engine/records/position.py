"""Positions: records whose last deal shows one seat's tiles only."""

from __future__ import annotations

from engine.bots import bot_named, decide
from engine.errors import RuleError
from engine.fields import mapping, required, sequence, string, whole
from engine.play.actions import read_action
from engine.play.match import step
from engine.play.tiles import CARRYING, FULL_SET, group_of, names_in, tiles_in
from engine.play.view import awaited, legal_actions, phase_of, seat_view
from engine.records.referee import Referee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.play.match import Match
    from engine.types import Below, Json


def suggest(position: Json, bot: str, below: Below) -> str:
    """A bot's action in a position, or `keep` or `defer` before the first tile."""
    bot_named(bot)
    seat = whole(required(mapping(position, "a position"), "seat"), "seat", 0, 3)
    match = _with_hidden_seats_filled(position, seat)
    confirming = phase_of(match) == "keep"
    if confirming:
        if decide(bot, seat_view(match, seat), below) == f"{seat} redeal":
            return f"{seat} redeal"
        for other in awaited(match):
            match = step(match, f"{other} keep")[0]
    if phase_of(match) == "choose" and seat in awaited(match):
        if decide(bot, seat_view(match, seat), below) == f"{seat} defer":
            return "defer"
        match = step(match, f"{seat} claim")[0]
    if legal_actions(match, seat):
        return decide(bot, seat_view(match, seat), below)
    if confirming:
        return "keep"
    raise RuleError("nothing_to_do", seat=seat)


def _with_hidden_seats_filled(position: Json, seat: int) -> Match:
    """Invent hidden hands that agree with the play, so the referee can check every action.

    The seat's view is the same whichever such hands are invented.
    """
    hands = sequence(required(position, "hands"), "hands")
    if not hands:
        raise RuleError("nothing_to_do", seat=seat)
    try:
        last = mapping(hands[-1], "a hand")
        own = sequence(required(last, "deal"), "deal", 4)[seat]
        names = string(own, f"the deal of seat {seat}", 200).split()
        if len(names) != 7:
            raise RuleError("deal_size", seat=seat, count=len(names))
        held, agrees = _invent_deal(seat, group_of(names), last.get("actions", []))
    except RuleError as error:
        error.hand = len(hands) - 1
        raise
    filled = {**last, "deal": [" ".join(names_in(group)) for group in held]}
    try:
        return Referee({**position, "hands": [*hands[:-1], filled]}).follow().progress.match
    except RuleError as error:
        if not agrees and error.code == "must_play" and error.params["seat"] != seat:
            error.code = "impossible_position"
        raise


def _invent_deal(seat: int, own: int, actions: Any) -> tuple[list[int], bool]:
    """Four hands, and whether they agree with every pass. The referee reports bad actions."""
    held, barred, unseen = [0] * 4, [0] * 4, FULL_SET ^ own
    held[seat] = own
    ends: list[int] = []
    for text in sequence(actions, "actions")[:120]:
        try:
            action = read_action(string(text, "an action", 40))
        except RuleError:
            break
        if action.verb == "pass":
            for number in ends:
                barred[action.seat] |= CARRYING[number]
        elif action.verb == "play":
            if unseen >> action.tile & 1 and held[action.seat].bit_count() < 7:
                held[action.seat] |= 1 << action.tile
                unseen ^= 1 << action.tile
            if not ends:
                ends = [action.touching, action.leaving]
            elif action.touching in ends:
                ends[ends.index(action.touching)] = action.leaving
            elif action.leaving in ends:
                ends[ends.index(action.leaving)] = action.touching
    # One place for each missing tile; then a bipartite matching of tiles to places.
    places = [other for other in range(4) for _ in range(7 - held[other].bit_count())]
    placed = [-1] * len(places)

    def place(tile: int, tried: list[int]) -> bool:
        for index, other in enumerate(places):
            if index not in tried and not barred[other] >> tile & 1:
                tried.append(index)
                if placed[index] < 0 or place(placed[index], tried):
                    placed[index] = tile
                    return True
        return False

    homeless = [tile for tile in tiles_in(unseen) if not place(tile, [])]
    agrees = not homeless
    for other, tile in zip(places, placed):
        held[other] |= 1 << (tile if tile >= 0 else homeless.pop())
    return held, agrees
