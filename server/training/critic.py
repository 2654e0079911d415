"""A critic that sees all four hands. It only steadies training, and is never shipped."""

import numpy as np

from engine.bots.features import COUNT, LEFT, NO_END, RIGHT, SUITS, pip_total
from engine.play.tiles import DOUBLES
from server.training.network import (
    BIAS,
    FIRST_WIDTH,
    ONE,
    POLICY,
    SECOND_WIDTH,
    fast,
    finish,
    unfinish,
)
from server.training.rows import add_row, dot_rows
from server.training.types import Floats, Layers, Wholes

FEATURES = 7 * 2 + 4 * 4 + 4
_ROWS = 3 * 256 + 3 * 5 * 16 + 4 * (8 * 12 + 24 + 8 * 8 + 4) + 625 + 36 + 9 + 16


def new_critic(rng: np.random.Generator) -> Layers:
    second = rng.normal(0, 0.15, (FIRST_WIDTH + 3, SECOND_WIDTH))
    second[BIAS:] *= 0.2
    return rng.normal(0, 0.05, (_ROWS, FIRST_WIDTH)).astype(np.float32), second.astype(np.float32)


@fast
def describe(
    memory: Wholes, held: Wholes, styles: Wholes, me: int, table_codes: Wholes, rows: Wholes
) -> None:
    left, right = memory[LEFT], memory[RIGHT]
    reachable = 0
    for number in range(7):
        ends = (number == left) + (number == right)
        spread = holders = double = 0
        for distance in range(4):
            suit = held[(me + distance) % 4] & SUITS[number]
            spread = spread * 4 + min(suit.bit_count(), 3)
            holders = holders * 2 + (1 if suit else 0)
            if suit & DOUBLES:
                double = distance + 1
            if ends and suit:
                reachable |= suit
        rows[2 * number] = ends * 256 + spread
        rows[2 * number + 1] = 768 + (ends * 5 + double) * 16 + holders
    start, sizes = 768 + 240, 0
    for distance in range(4):
        seat = (me + distance) % 4
        tiles, count = held[seat], memory[COUNT + seat]
        numbers = 0
        for number in range(7):
            numbers += 1 if tiles & SUITS[number] else 0
        playable = 0 if left == NO_END else min((tiles & reachable).bit_count(), 2)
        rows[14 + 4 * distance] = (
            start + count * 12 + playable * 4 + min((tiles & DOUBLES).bit_count(), 3)
        )
        rows[15 + 4 * distance] = start + 96 + min(pip_total(tiles) // 2, 23)
        rows[16 + 4 * distance] = start + 120 + count * 8 + numbers
        rows[17 + 4 * distance] = start + 184 + styles[seat]
        sizes = sizes * 5 + min(count, 5) - 1
        start += 188
    rows[30] = start + sizes
    rows[31] = start + 625 + table_codes[9]
    rows[32] = start + 661 + table_codes[10]
    rows[33] = start + 670 + table_codes[11]


@fast
def appraise(critic: Layers, rows: Wholes, units: Layers, slot: int) -> float:
    _, hidden, top = units
    hidden[slot] = 0
    for feature in range(FEATURES):
        add_row(hidden, slot, critic[0], rows[feature], ONE, FIRST_WIDTH)
    finish(critic[1], hidden, top, slot)
    return dot_rows(top, slot, critic[1], POLICY, SECOND_WIDTH)


@fast
def correct(
    critic: Layers,
    gradients: Layers,
    rows: Wholes,
    units: Layers,
    deltas: Layers,
    slot: int,
    pull: Floats,
) -> None:
    unfinish(critic[1], gradients[1], units, deltas, slot, pull)
    for feature in range(FEATURES):
        add_row(gradients[0], rows[feature], deltas[1], 0, ONE, FIRST_WIDTH)
