"""Positions for the tests of the searching bot and the coach."""

import random
from itertools import permutations

from engine.bots import decide
from engine.bots.grandmaster import needs_search
from engine.bots.knowledge import Deals, barred_in
from engine.games.start import new_match
from engine.play.hand import Hand
from engine.play.match import MatchAt, step
from engine.play.view import awaited, seat_view


def hand_played(game, seed, bots=("club",) * 4, options=None, start=None):
    """The match after the deal and after each move, as a review is given it."""
    rng = random.Random(seed)
    match = new_match(game, options, {"openers": [seed % 4]} if start is None else start)
    match = step(match, match.rules.deal(rng.randrange))[0]
    states = [match]
    while match.result is None:
        view = seat_view(match, awaited(match)[0])
        if view["phase"] == "play":
            match = step(match, decide(bots[view["seat"]], view, rng.randrange))[0]
            states.append(match)
        else:
            match = step(match, view["legal"][0])[0]
    return states


def choices(game, seeds, most_tiles=28, **how):
    """Each real choice after the opening, as the match and the view of the seat that has it."""
    for seed in seeds:
        for match in hand_played(game, seed, **how)[1:-1]:
            view = seat_view(match, awaited(match)[0])
            if needs_search(view) and sum(view["counts"]) <= most_tiles:
                yield match, view


def every_deal(view):
    """By brute force."""
    seats = [seat for seat in range(4) if seat != view["seat"] for _ in range(view["counts"][seat])]
    deals, barred = Deals(view), barred_in(view)
    for owners in sorted(set(permutations(seats))):
        held = [deals.mine if seat == view["seat"] else 0 for seat in range(4)]
        for tile, owner in zip(deals.tiles, owners):
            held[owner] |= 1 << tile
        if not any(tiles & ruled_out for tiles, ruled_out in zip(held, barred)):
            yield held


def redealt(match, held):
    hand = match.hand
    dealt = Hand(tuple(held), hand.unplayed, hand.ends, hand.turn, hand.moves)
    return MatchAt(match.rules, match.standing, dealt)
