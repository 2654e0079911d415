"""Coloured pips stay apart for the three kinds of colour blindness, and stand out on a tile."""

import math
import re
from itertools import combinations

import pytest

from tests.running import ROOT

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHT = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
PIPS = re.findall(r"pips .p\d { color: #(\w{6});", (ROOT / "client/ui/tiles.css").read_text())


def times(matrix, vector):
    return [max(0, sum(a * b for a, b in zip(row, vector))) for row in matrix]


def linear(colour):
    return [((value / 255 + 0.055) / 1.055) ** 2.4 for value in bytes.fromhex(colour)]


def lab(colour, sight):
    x, y, z = (
        n ** (1 / 3) if n > 0.008856 else 7.787 * n + 16 / 116
        for n in times(TO_XYZ, times(sight, linear(colour)))
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("sight", SIGHT)
def test_every_two_colours_are_far_apart(sight):
    assert len(PIPS) == 9
    for a, b in combinations(PIPS, 2):
        assert math.dist(lab(a, SIGHT[sight]), lab(b, SIGHT[sight])) > 20, (a, b)


def test_every_colour_has_three_to_one_contrast_with_the_tile():
    def luminance(colour):
        return times(TO_XYZ, linear(colour))[1] + 0.05

    assert min(luminance("f3ead3") / luminance(colour) for colour in PIPS) >= 3
