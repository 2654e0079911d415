"""The other games' masters against club, compiled: python -m tests.bench.masters [NAME]...

It plays as `knock duel` does, about a hundred times as fast, but does not work out endings for two.
"""

import sys
from importlib import import_module

import numpy as np

from engine.bots.allround import board as b
from engine.bots.network import ALPHABET, UNIT, Layer
from server.training.allround import tables as t
from server.training.allround.compiled import fast_play_on
from server.training.allround.games import MASTERS
from server.training.allround.practice import Practice

BATCH, BATCHES = 250, 800


def rows_of(text):
    layer = Layer(text)
    return np.array([layer.plain(row) for row in range(layer.height)]) / UNIT


def measure(name):
    course, shipped = MASTERS[name], import_module("engine.bots.weights." + name)
    practice = Practice(course._replace(houses=course.houses[:1]), BATCH, fast_play_on, seed=1)
    second = rows_of(shipped.SECOND)
    practice.player.weights = [rows_of(shipped.FIRST), second[:-1], second[-1:].T]
    tells = np.array([ALPHABET.index(letter) for letter in "".join(shipped.TELLS.split())])
    won = decided = 0
    for _ in range(BATCHES):
        tables = practice.deal()
        boards, tables[5][:] = tables[0], tells
        boards[1::2] = boards[::2]
        boards[:, t.STYLES : t.STYLES + 4] = np.add.outer(range(BATCH), range(4)) % 2 * t.CLUB
        boards[:, b.POINTS : b.POINTS + 4] = 0
        practice.play(tables, daring=0)
        boards = boards[boards[:, t.WINNER] >= 0]
        won += np.sum(boards[range(len(boards)), t.STYLES + boards[:, t.WINNER]] == t.LEARNER)
        decided += len(boards)
    print(f"{name}: {won / decided:.2%} of {decided} decided hands, ±{98 / decided**0.5:.2f}")


if __name__ == "__main__":
    for each in sys.argv[1:] or MASTERS:
        measure(each)
