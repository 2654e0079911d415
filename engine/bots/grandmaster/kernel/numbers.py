"""Arithmetic in whole numbers, so that every runtime gets exactly the same answer."""

from __future__ import annotations

STEPS_PER_HALVING = 8
DECAY = tuple([round(4096 / 2 ** (step / STEPS_PER_HALVING)) for step in range(105)])
_GROWTH = tuple([DECAY.index(min(DECAY, key=lambda d: abs(d - n * 128))) for n in range(16, 32)])


def zeros(size: int) -> list[int]:
    """A list of zeros. Each runtime puts its own kind of list in place of this one."""
    return [0] * size


def decayed(steps: int) -> int:
    """4096, halved every eight steps."""
    return DECAY[min(steps, 104)]


def steps_below(amount: int, bits: int) -> int:
    """The inverse of `decayed`: how many steps `amount` is under 2 ** `bits`."""
    while amount >= 32:
        amount >>= 1
        bits -= 1
    amount = max(amount, 1)
    while amount < 16:
        amount <<= 1
        bits += 1
    return (bits - 5) * STEPS_PER_HALVING + _GROWTH[amount - 16]


def square_root(square: int) -> int:
    root = square
    better = (root + 1) // 2
    while better < root:
        root = better
        better = (root + square // root) // 2
    return root


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def golden_stride(total: int) -> int:
    """A step that visits every number under `total` once, evenly spread however early it stops.

    This stands in for random numbers, so the same position always gets the same answer.
    """
    stride = total * 832040 // 1346269
    while True:
        a = total
        b = stride
        while b:
            rest = a % b
            a = b
            b = rest
        if a == 1:
            return stride
        stride += 1
