import random
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from client.table.snake import Snake


def touch(a, b):
    across, along = sorted(abs(p - q) for p, q in zip(a, b))
    return along == 2 and across < 2


@settings(max_examples=400)
@given(st.integers(0, 10**6), st.sampled_from(range(8, 34, 2)), st.sampled_from([0, 0.2, 0.5, 1]))
def test_tiles_join_up_and_never_overlap(seed, reach, leftward):
    rng, snake = random.Random(seed), Snake(reach)
    is_double = rng.random() < 0.4
    first = snake.lay("open", is_double)
    squares, tips = list(first), {"L": (first, is_double), "R": (first, is_double)}
    for _ in range(27):
        end = "L" if rng.random() < leftward else "R"
        before, after_double = tips[end]
        is_double = not after_double and rng.random() < 0.35
        halves = snake.lay(end, is_double)
        assert any(touch(halves[0], square) for square in before)
        tips[end] = (halves, is_double)
        squares += halves
    for (ax, ay), (bx, by) in combinations([*squares, *snake.open_ends()], 2):
        assert abs(ax - bx) >= 2 or abs(ay - by) >= 2
