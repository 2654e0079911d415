"""Teaching the grandmaster's small network to choose as the master's large ones do."""

import importlib
import math
import textwrap
from collections.abc import Iterator

import numpy as np
from numba import njit

from engine.bots import features as f
from engine.bots.grandmaster import layout
from engine.bots.grandmaster.kernel import sight, table
from engine.bots.network import ALPHABET, MIDDLE, UNIT
from server.kernel.jit import compile_kernel
from server.kernel.source import gather
from server.training import network as net
from server.training import rewards as r
from server.training import selfplay
from server.training.rows import add_row, dot_rows
from server.training.types import Floats, Layers, Wholes

WIDTH = 32
LIMIT = 1.5
"""No weight of the first layer goes beyond this, so that each fits one letter."""
_LEVELS_A_UNIT = 10
_HALVING = 512
"""The gap between two whole-number scores that makes one play half as likely as the other."""
_HEAD, _FEATURES = sight.ROWS, sight.FEATURES
_SOFTENING = 0.6
"""A softer teacher also shows which of the plays that it rejects are the worse ones."""
_STRAYING = 0.12
"""How often a play is random: the network must also judge hands that were played oddly."""
_BATCH = (("six_love", r.SIX_LOVE, 58), ("cafe", r.CAFE, 58), ("cut_throat", r.CUT_THROAT, 12))
HANDS_A_STEP = sum(hands for _, _, hands in _BATCH)

_USED = (table.clear_table, table.note_knock, table.note_play, sight.see_seat, sight.see_play)
_compiled = compile_kernel(gather(*_USED))
_clear_table, _note_knock, _note_play, _see_seat, _see_play = [_compiled[g.__name__] for g in _USED]


def _teacher(name: str) -> Layers:
    weights = importlib.import_module("engine.bots.weights." + name)
    return tuple(
        np.array(
            [
                [(ALPHABET.index(c) - MIDDLE) * ALPHABET.index(line[0]) / UNIT for c in line[1:]]
                for line in text.split()
            ],
            np.float32,
        )
        for text in (weights.NUMBERS, weights.FIRST, weights.SECOND)
    )


@net.fast
def _learn(
    pupil: Floats, gradient: Floats, rows: Wholes, moves: int, wanted: Floats, scratch: Layers
) -> int:
    """Adds the pull of one choice to `gradient`, and returns the pupil's own choice."""
    hidden, delta, outputs, odds = scratch
    best = 0
    for move in range(moves):
        for unit in range(WIDTH):
            hidden[move, unit] = 0
        for feature in range(_FEATURES):
            add_row(hidden, move, pupil, rows[move, feature], net.ONE, WIDTH)
        for unit in range(WIDTH):
            hidden[move, unit] = max(hidden[move, unit], np.float32(0))
        outputs[move, 0] = dot_rows(hidden, move, pupil, _HEAD, WIDTH)
        best = move if outputs[move, 0] > outputs[best, 0] else best
    selfplay.sample(outputs, odds, moves)
    for move in range(moves):
        pull = np.float32(wanted[move] - odds[move])
        add_row(gradient, _HEAD, hidden, move, pull, WIDTH)
        for unit in range(WIDTH):
            delta[0, unit] = pull * pupil[_HEAD, unit] if hidden[move, unit] > 0 else np.float32(0)
        for feature in range(_FEATURES):
            add_row(gradient, rows[move, feature], delta, 0, net.ONE, WIDTH)
    return best


@njit(fastmath=True, error_model="numpy")
def _watch(
    family: int, hands: int, teacher: Layers, pupil: Floats, gradient: Floats, tally: Floats
) -> None:
    """Plays hands with the teacher in every seat, adding the pupil's pull to `gradient`.

    `tally` counts the choices, and those that the pupil matched.
    """
    single, most = np.float32, layout.MOST_OPTIONS
    roles = np.zeros((most, 3), np.int64)
    seen = (
        np.zeros((7, net.NUMBER_FEATURES), np.int64),
        np.zeros(net.TABLE_FEATURES, np.int64),
        np.zeros((most, net.MOVE_FEATURES), np.int64),
        roles,
    )
    units = (
        np.zeros((8, net.NUMBER_WIDTH), single),
        np.zeros((most + 1, net.FIRST_WIDTH), single),
        np.zeros((most, net.SECOND_WIDTH), single),
    )
    outputs, wanted = np.zeros((most, 2), single), np.zeros(most)
    hidden = np.zeros((most, WIDTH), single)
    scratch = (hidden, hidden.copy(), outputs.copy(), wanted.copy())
    memory, tables = np.zeros(f.MEMORY_SIZE, np.int64), np.zeros(table.TABLE_SIZE, np.int32)
    rows, tiles = np.zeros((most, _FEATURES), np.int32), np.arange(28)
    held, styles, house, score = np.zeros((4, 6), np.int64)

    for _ in range(hands):
        selfplay.draw_table(family, styles, house, score)
        kind = layout.CUT_THROAT if family == r.CUT_THROAT else layout.SIX_LOVE
        if family == r.CAFE:
            kind = layout.CAFE if house[r.PASS_POINTS] else layout.CAFE_FREE_PASSES
        f.forget(memory)
        _clear_table(tables, 0)
        selfplay.deal(tiles, held)
        turn = 0
        while True:
            moves, choice = selfplay.legal(memory, held[turn], roles), 0
            if moves == 0:
                f.remember_pass(memory, turn)
                _note_knock(tables, 0, turn)
                turn = (turn + 1) % 4
                continue
            if moves > 1 and memory[f.COUNT + turn] > 1:
                selfplay.look(memory, turn, held[turn], house, score, seen, moves, 0)
                net.forward(teacher, seen, moves, units, outputs)
                choice = selfplay.sample(outputs, wanted, moves)
                favourite = np.argmax(wanted[:moves])
                for move in range(moves):
                    outputs[move, 0] *= _SOFTENING
                    play = roles[move, 0] * 8 + roles[move, 1]
                    _see_seat(tables, 0, turn, held[turn], kind, rows[move])
                    _see_play(tables, 0, turn, held[turn], play, kind, rows[move])
                selfplay.sample(outputs, wanted, moves)
                tally[0] += 1
                tally[1] += _learn(pupil, gradient, rows, moves, wanted, scratch) == favourite
                if np.random.random() < _STRAYING:
                    choice = np.random.randint(moves)
            touching, leaving = roles[choice, 0], roles[choice, 1]
            held[turn] ^= f.tile_bit(touching, leaving)
            f.remember_play(memory, turn, touching, leaving)
            _note_play(tables, 0, turn, touching * 8 + leaving)
            ends = f.SUITS[leaving] | f.SUITS[roles[choice, 2]]
            if not held[turn] or not memory[f.UNPLAYED] & ends:
                break
            turn = (turn + 1) % 4


def lessons(hands: int) -> Iterator[tuple[Floats, list[float]]]:
    """Trains the pupil, and reports ten times on the way.

    Each report is the weights so far (the last row is the output's), and how often they have lately
    chosen as each teacher does.
    """
    rng = np.random.default_rng(0)
    selfplay.seed(0)
    pupil = rng.normal(0, 0.03, (_HEAD + 1, WIDTH)).astype(np.float32)
    pupil[_HEAD] = rng.choice([-0.6, 0.6], WIDTH)
    gradient, mean, square = np.zeros((3, *pupil.shape), np.float32)
    teachers = [_teacher(name) for name, _, _ in _BATCH]
    tallies, steps = np.zeros((len(_BATCH), 2)), max(hands // HANDS_A_STEP, 10)
    for step in range(1, steps + 1):
        for (_, family, share), teacher, tally in zip(_BATCH, teachers, tallies):
            _watch(family, share, teacher, pupil, gradient, tally)
        net.adam(pupil, gradient, mean, square, 0.0001 + 0.012 * (1 - step / steps), step)
        np.clip(pupil[:_HEAD], -LIMIT, LIMIT, out=pupil[:_HEAD])
        if step * 10 // steps > (step - 1) * 10 // steps:
            yield pupil, list(tallies[:, 1] / tallies[:, 0])
            tallies[:] = 0


def as_source(pupil: Floats) -> str:
    """The weights in whole numbers, as the module that the kernel reads."""
    middle = round(LIMIT * _LEVELS_A_UNIT)
    levels = np.rint(pupil[:_HEAD] * _LEVELS_A_UNIT).astype(int) + middle
    text = "\n".join("".join(ALPHABET[level] for level in row) for row in levels)
    head = np.rint(pupil[_HEAD] * _HALVING / math.log(2) / _LEVELS_A_UNIT).astype(int)
    return (
        '"""Written by `python -m server.training grandmaster`."""\n\n'
        "from engine.bots.network import ALPHABET\n\n"
        f'_ROWS = """\n{text}\n"""\n'
        f'_HEAD = """\n{textwrap.fill(" ".join(map(str, head)), 96)}\n"""\n\n'
        f"MIDDLE = {middle}\n"
        'LEVELS = tuple([ALPHABET.index(letter) for letter in "".join(_ROWS.split())])\n'
        "HEAD = tuple([int(word) for word in _HEAD.split()])\n"
    )
