"""The geometry of the felt and of the rack."""

import random
from itertools import combinations, product
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.table.layout import Layout
from client.table.rack_layout import TOUCH, arrange
from client.table.snake import Snake
from tests.playing import random_steps

# The felt of a 360 by 640 phone, upright and on its side.
PORTRAIT, LANDSCAPE = (280, 376), (484, 209)


def touch(a, b):
    across, along = sorted(abs(p - q) for p, q in zip(a, b))
    return along == 2 and across < 2


def random_plays(rng, arms, count):
    """Lopsided, and with more doubles than any set has."""
    weights = [rng.choice([0.02, 0.3, 1]) for _ in arms]
    first = len(arms) == 4 or rng.random() < 0.4
    plays, after_double = [("open", first)], dict.fromkeys(arms, first)
    for end in rng.choices(arms, weights, k=count - 1):
        after_double[end] = not after_double[end] and rng.random() < 0.35
        plays.append((end, after_double[end]))
    return plays


def assert_well_laid(shape, plays):
    tips = dict.fromkeys(shape.arms, shape.spots[0][:2])
    for (end, _), spot in zip(plays[1:], shape.spots[1:]):
        assert any(touch(spot[0], square) for square in tips[end])
        tips[end] = spot[:2]
    squares = [square for spot in shape.spots for square in spot[:2]]
    squares += [arm.open_end() for arm in shape.arms.values()]
    for (ax, ay), (bx, by) in combinations(squares, 2):
        assert abs(ax - bx) >= 2 or abs(ay - by) >= 2


def laid_one_by_one(plays, arms, felt, in_rows=False):
    layout, changes = Layout(arms, *felt, in_rows), 0
    for play in plays:
        layout.lay(*play)
        changes += layout.fit(*felt)
    return layout, changes


@settings(max_examples=150, derandomize=True)
@given(st.integers(0, 10**6), st.sampled_from([8, 10, 12, 15, 19, 24, 30]))
def test_a_line_joins_up_and_never_overlaps(seed, reach):
    snake, plays = Snake(reach), random_plays(random.Random(seed), "LR", 40)
    for play in plays:
        snake.lay(*play)
    assert_well_laid(snake, plays)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([PORTRAIT, LANDSCAPE]))
def test_a_cross_joins_up_never_overlaps_and_stays_on_the_felt(seed, felt):
    plays = random_plays(random.Random(seed), "LRUD", 25)
    layout, _ = laid_one_by_one(plays, 4, felt)
    assert_well_laid(layout.shape, plays)
    box = layout.shape.box()
    (left, top), (right, bottom) = layout.on_felt(box[:2]), layout.on_felt(box[2:])
    assert 0 < left < right < felt[0] and 0 < top < bottom < felt[1]


@pytest.mark.parametrize(
    "game, arms, smallest", [("six-love", 2, 19), ("cuban", 2, 16), ("french", 4, 16)]
)
def test_tiles_stay_legible_on_a_phone_and_seldom_move(game, arms, smallest):
    for seed in range(60):
        *_, (_, progress, _) = random_steps({"rules": game}, seed, hands=1)
        plays = [(end, a == b) for _, a, b, end in progress.match.hand.moves if a >= 0]
        layout, changes = laid_one_by_one(plays, arms, PORTRAIT)
        assert 2 * layout.scale >= smallest
        assert changes <= arms + 1
        assert 2 * laid_one_by_one(plays[:3], arms, PORTRAIT)[0].scale >= 33


@pytest.mark.parametrize(
    "game, arms, smallest", [("six-love", 2, 25), ("cuban", 2, 21), ("french", 4, 21)]
)
def test_rows_read_in_order_and_keep_their_numerals_large_on_the_smallest_phone(
    game, arms, smallest
):
    for seed in range(30):
        *_, (_, progress, _) = random_steps({"rules": game}, seed, hands=1)
        plays = [(end, a == b) for _, a, b, end in progress.match.hand.moves if a >= 0]
        layout = laid_one_by_one(plays, arms, (310, 196), True)[0]
        assert 2 * layout.scale >= smallest
        spots = layout.shape.spots
        for (ax, ay), (bx, by) in combinations([half for spot in spots for half in spot[:2]], 2):
            assert abs(ax - bx) >= 2 or abs(ay - by) >= 2
        tips = {"L": spots[0][0], "R": spots[0][1]} if arms == 2 else {}
        for (end, _), spot in zip(plays[1:], spots[1:]):
            assert end not in tips or dist(tips[end], spot[0]) <= 2.5
            tips[end] = spot[1]


@pytest.mark.parametrize("width, height", [(310, 91), (350, 96), (350, 134), (380, 91), (900, 120)])
def test_every_tile_of_any_hand_has_room_for_a_finger(width, height):
    for count, is_large in product(range(7, 22), (False, True)):
        columns, row, half, upright = arrange(count, width, height, is_large)
        assert row >= TOUCH and width / columns >= TOUCH
        assert width / columns >= (half if upright else 2 * half)
        assert row >= (2 * half if upright else half) and half >= 20
