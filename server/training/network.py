"""The network in floating point, forwards and backwards. `engine.bots.network` is its twin.

Each number is embedded alone. A move is scored from the embeddings of the number it covers, the
one it exposes and the other end, the sum of all seven, and features of the table and the move.
All weights are rows of three arrays, by width, so that one optimiser step covers them.
"""

import numpy as np
from numba import njit

from engine.bots.features import MOVE_SIZES, NO_END, NUMBER_SIZES, TABLE_SIZES
from server.training.rows import add_row, dot_rows
from server.training.types import Floats, Layers, Sight

NUMBER_WIDTH, FIRST_WIDTH, SECOND_WIDTH = 32, 64, 32
NUMBER_FEATURES, TABLE_FEATURES, MOVE_FEATURES = map(len, (NUMBER_SIZES, TABLE_SIZES, MOVE_SIZES))
NUMBER_STARTS = np.cumsum((0, *NUMBER_SIZES))
TABLE_STARTS = np.cumsum((0, *TABLE_SIZES))
MOVE_STARTS = TABLE_STARTS[-1] + np.cumsum((0, *MOVE_SIZES))
ROLES = int(MOVE_STARTS[-1])
"""Where the rows for the covered, exposed, other and summed embeddings start."""
BIAS, POLICY, CHANCE = FIRST_WIDTH, FIRST_WIDTH + 1, FIRST_WIDTH + 2

# Without reference counting, which would cost more than the arithmetic; so nothing may allocate.
fast = njit(fastmath=True, error_model="numpy", _nrt=False)


def new_weights(rng: np.random.Generator) -> Layers:
    numbers = rng.normal(0, 0.1, (NUMBER_STARTS[-1], NUMBER_WIDTH))
    first = rng.normal(0, 0.05, (ROLES + 4 * NUMBER_WIDTH, FIRST_WIDTH))
    first[ROLES : ROLES + 3 * NUMBER_WIDTH] *= 3
    second = rng.normal(0, 0.15, (FIRST_WIDTH + 3, SECOND_WIDTH))
    second[BIAS:] *= 0.2
    return tuple(array.astype(np.float32) for array in (numbers, first, second))


ONE = np.float32(1)


@fast
def forward(weights: Layers, sight: Sight, moves: int, units: Layers, outputs: Floats) -> None:
    """Fills `outputs` with each move's logit and chance. `sight` is the decision's features."""
    numbers, first, second = weights
    number_codes, table_codes, move_codes, roles = sight
    embedded, hidden, top = units
    embedded[:] = 0
    for number in range(7):
        for feature in range(NUMBER_FEATURES):
            row = NUMBER_STARTS[feature] + number_codes[number, feature]
            add_row(embedded, number, numbers, row, ONE, NUMBER_WIDTH)
        for unit in range(NUMBER_WIDTH):
            embedded[number, unit] = max(embedded[number, unit], np.float32(0))
            embedded[7, unit] += embedded[number, unit] * np.float32(0.25)
    shared = len(hidden) - 1
    hidden[shared, :] = 0
    for feature in range(TABLE_FEATURES):
        add_row(
            hidden, shared, first, TABLE_STARTS[feature] + table_codes[feature], ONE, FIRST_WIDTH
        )
    for unit in range(NUMBER_WIDTH):
        add_row(
            hidden, shared, first, ROLES + 3 * NUMBER_WIDTH + unit, embedded[7, unit], FIRST_WIDTH
        )
    for move in range(moves):
        for unit in range(FIRST_WIDTH):
            hidden[move, unit] = hidden[shared, unit]
        for feature in range(MOVE_FEATURES):
            add_row(
                hidden,
                move,
                first,
                MOVE_STARTS[feature] + move_codes[move, feature],
                ONE,
                FIRST_WIDTH,
            )
        for role in range(3):
            number = roles[move, role]
            if number != NO_END:
                for unit in range(NUMBER_WIDTH):
                    row = ROLES + role * NUMBER_WIDTH + unit
                    add_row(hidden, move, first, row, embedded[number, unit], FIRST_WIDTH)
        finish(second, hidden, top, move)
        outputs[move, 0] = dot_rows(top, move, second, POLICY, SECOND_WIDTH)
        outputs[move, 1] = dot_rows(top, move, second, CHANCE, SECOND_WIDTH)


@fast
def finish(second: Floats, hidden: Floats, top: Floats, move: int) -> None:
    for unit in range(SECOND_WIDTH):
        top[move, unit] = second[BIAS, unit]
    for unit in range(FIRST_WIDTH):
        hidden[move, unit] = max(hidden[move, unit], np.float32(0))
    for unit in range(FIRST_WIDTH):
        add_row(top, move, second, unit, hidden[move, unit], SECOND_WIDTH)
    for unit in range(SECOND_WIDTH):
        top[move, unit] = max(top[move, unit], np.float32(0))


@fast
def unfinish(
    second: Floats, gradient: Floats, units: Layers, deltas: Layers, move: int, pull: Floats
) -> None:
    """Propagates back through `finish`. `pull` is the wanted change in the two outputs."""
    _, hidden, top = units
    _, d_hidden, d_top = deltas
    add_row(gradient, POLICY, top, move, pull[move, 0], SECOND_WIDTH)
    add_row(gradient, CHANCE, top, move, pull[move, 1], SECOND_WIDTH)
    for unit in range(SECOND_WIDTH):
        change = pull[move, 0] * second[POLICY, unit] + pull[move, 1] * second[CHANCE, unit]
        d_top[0, unit] = change if top[move, unit] > 0 else np.float32(0)
    add_row(gradient, BIAS, d_top, 0, ONE, SECOND_WIDTH)
    for unit in range(FIRST_WIDTH):
        add_row(gradient, unit, d_top, 0, hidden[move, unit], SECOND_WIDTH)
        change = dot_rows(second, unit, d_top, 0, SECOND_WIDTH)
        d_hidden[0, unit] = change if hidden[move, unit] > 0 else np.float32(0)


@fast
def backward(
    weights: Layers,
    gradients: Layers,
    sight: Sight,
    moves: int,
    units: Layers,
    deltas: Layers,
    pull: Floats,
) -> None:
    _, first, second = weights
    g_numbers, g_first, g_second = gradients
    number_codes, table_codes, move_codes, roles = sight
    embedded = units[0]
    d_embedded, d_hidden, _ = deltas
    d_embedded[:] = 0
    d_hidden[1] = 0
    for move in range(moves):
        if abs(pull[move, 0]) + abs(pull[move, 1]) < 1e-4:
            continue
        unfinish(second, g_second, units, deltas, move, pull)
        for unit in range(FIRST_WIDTH):
            d_hidden[1, unit] += d_hidden[0, unit]
        for feature in range(MOVE_FEATURES):
            add_row(
                g_first,
                MOVE_STARTS[feature] + move_codes[move, feature],
                d_hidden,
                0,
                ONE,
                FIRST_WIDTH,
            )
        for role in range(3):
            number = roles[move, role]
            if number != NO_END:
                for unit in range(NUMBER_WIDTH):
                    if embedded[number, unit] > 0:
                        row = ROLES + role * NUMBER_WIDTH + unit
                        add_row(g_first, row, d_hidden, 0, embedded[number, unit], FIRST_WIDTH)
                        d_embedded[number, unit] += dot_rows(first, row, d_hidden, 0, FIRST_WIDTH)
    for feature in range(TABLE_FEATURES):
        add_row(
            g_first, TABLE_STARTS[feature] + table_codes[feature], d_hidden, 1, ONE, FIRST_WIDTH
        )
    for unit in range(NUMBER_WIDTH):
        row = ROLES + 3 * NUMBER_WIDTH + unit
        add_row(g_first, row, d_hidden, 1, embedded[7, unit], FIRST_WIDTH)
        d_embedded[7, unit] = dot_rows(first, row, d_hidden, 1, FIRST_WIDTH) * np.float32(0.25)
    for number in range(7):
        for unit in range(NUMBER_WIDTH):
            change = d_embedded[number, unit] + d_embedded[7, unit]
            d_embedded[number, unit] = change if embedded[number, unit] > 0 else np.float32(0)
        for feature in range(NUMBER_FEATURES):
            row = NUMBER_STARTS[feature] + number_codes[number, feature]
            add_row(g_numbers, row, d_embedded, number, ONE, NUMBER_WIDTH)


@fast
def adam(
    weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float, step: int
) -> None:
    """Takes one step of the Adam optimiser uphill, and clears the gradient."""
    size = np.float32(rate * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step))
    keep = np.float32(1 - rate * 0.01)
    for row in range(len(weights)):
        for unit in range(weights.shape[1]):
            change = gradient[row, unit]
            mean[row, unit] += np.float32(0.1) * (change + np.float32(1e-12) - mean[row, unit])
            square[row, unit] += np.float32(0.001) * (
                change * change + np.float32(1e-4) - square[row, unit]
            )
            moved = keep * weights[row, unit] + size * mean[row, unit] / (
                np.sqrt(square[row, unit]) + np.float32(1e-2)
            )
            weights[row, unit] = min(max(moved, np.float32(-3.7)), np.float32(3.7))
            gradient[row, unit] = 0
