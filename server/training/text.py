"""Weights as the text that `engine.bots.network` reads."""

import numpy as np

from engine.bots.network import ALPHABET, MIDDLE, UNIT
from server.training.types import Floats


def _row_as_text(row: Floats) -> str:
    """A multiplier, then each weight as a multiple of it."""
    multiplier = max(1, int(np.ceil(np.abs(row).max() * UNIT / MIDDLE)))
    levels = np.rint(row * UNIT / multiplier).astype(int) + MIDDLE
    return ALPHABET[multiplier] + "".join(ALPHABET[level] for level in levels)


def layers_as_source(**layers: Floats) -> str:
    source = '"""Written by `python -m server.training`; read by `engine.bots.network`."""\n'
    for label, rows in layers.items():
        source += f'\n{label} = """\n' + "\n".join(map(_row_as_text, rows)) + '\n"""\n'
    return source
