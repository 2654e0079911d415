"""Fitting the styles of play that the grandmaster tells apart, each to the bots that have it."""

import random
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.bots import decide
from engine.bots.grandmaster import needs_search
from engine.bots.grandmaster.kernel import network, table
from engine.bots.grandmaster.kernel.beliefs import replay
from engine.bots.grandmaster.kernel.numbers import STEPS_PER_HALVING
from engine.bots.grandmaster.kernel.styles import note_traits
from engine.bots.grandmaster.kernel_input import kernel_play, question_for
from engine.bots.grandmaster.layout import FAMILY, HAND, MINE, MOST_OPTIONS, MOVE_COUNT, TRAITS
from engine.cast import TIERS
from engine.coach.review import same_play
from engine.games.start import new_match
from engine.play.match import step
from engine.play.types import View
from engine.play.view import awaited, distinct_plays, seat_view
from server.kernel.compiled import accelerate

Floats: TypeAlias = NDArray[np.float64]

MODELS = {
    "grandmaster": ["grandmaster"],
    "master": ["master"],
    "club": ["club"],
    "habitual": [each.id for each in TIERS[1] + TIERS[2]],
    "searching": ["search"],
    "beginner": ["easy"],
    "wayward": [each.id for each in TIERS[0]],
}
"""The bots to which each style is fitted. There is also `random`, which needs no fitting."""
_UNITS_PER_NAT = STEPS_PER_HALVING * 2**network.SCORE_SHIFT / np.log(2)
_LEAST_SLACK = 4 / 256


def _choices(bots: list[str], hands: int) -> Iterator[tuple[View, str]]:
    rng = random.Random(bots[0])
    for hand in range(hands):
        match = new_match(("six-love", "cafe")[hand % 2], None, {"openers": [0]})
        match = step(match, match.rules.deal(rng.randrange))[0]
        seated = rng.choices(bots, k=4)
        while seats := awaited(match):
            view = seat_view(match, seats[0])
            action = view["legal"][0]
            if needs_search(view):
                action = decide(seated[seats[0]], view, rng.randrange)
                yield view, same_play(action, distinct_plays(view))
            match = step(match, action)[0]


def _traits(view: View, action: str, weights: list[int]) -> Floats:
    """Each play's traits, less those of the play that was made. Unused rows are NaN."""
    question, pad = question_for(view, "odds"), [0] * network.PAD_SIZE
    now = question[HAND + MOVE_COUNT] * table.TABLE_SIZE
    tables = [0] * (now + table.TABLE_SIZE)
    replay(question, HAND, tables)
    count = network.score_plays(weights, tables, now, 0, question[MINE], question[FAMILY], pad)
    note_traits(tables, now, 0, question[MINE], question[FAMILY], pad, count)
    traits = np.reshape(pad[network.NOTICED :][: MOST_OPTIONS * TRAITS], (-1, TRAITS)).astype(float)
    traits[count:] = np.nan
    return traits - traits[pad[network.PLAYS :].index(kernel_play(view, action))]


def _fit(choices: Floats) -> list[int]:
    """The likeliest weights and slack, by Newton's steps inside expectation-maximisation."""
    is_play, traits = ~np.isnan(choices[:, :, 0]), np.nan_to_num(choices)
    weights, slack, ridge = np.zeros(TRAITS), 0.1, 0.3 * np.eye(TRAITS)
    for _ in range(60):
        likings = np.where(is_play, np.exp(np.minimum(traits @ weights, 50)), 0)
        total = likings.sum(1)
        meant = (1 - slack) / total
        meant /= meant + slack / is_play.sum(1)
        slack = max(_LEAST_SLACK, 1 - meant.mean())
        shares = likings / total[:, None]
        mean = np.einsum("cp,cpt->ct", shares, traits)
        spread = (traits - mean[:, None]) * np.sqrt(shares * meant[:, None])[:, :, None]
        flat = spread.reshape(-1, TRAITS)
        weights -= np.linalg.solve(flat.T @ flat + ridge, meant @ mean + ridge @ weights) / 2
    return [*[round(weight * _UNITS_PER_NAT) for weight in weights], round(256 * slack)]


def styles_source(hands: int) -> str:
    accelerate()
    weights = [0] * network.NETWORK_SIZE
    network.load_network(weights)
    fitted = {
        name: _fit(np.array([_traits(*choice, weights) for choice in _choices(bots, hands)]))
        for name, bots in MODELS.items()
    }
    fitted["random"] = [0] * TRAITS + [256]
    rows = "".join(f'    "{name}": {row},\n' for name, row in fitted.items())
    title = (
        '"""Each style\'s weights, and its slack. Written by `python -m server.training styles`."""'
    )
    return f"{title}\n\nFITTED = {{\n{rows}}}\n"
