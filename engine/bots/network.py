"""The master bot's network, in whole numbers so that every runtime gives the same answer.

A row of weights is one big integer with a 32-bit lane for each unit. Adding or scaling a whole
row is then a single operation, which is what makes a network affordable in Brython.
"""

from __future__ import annotations

from engine.bots.features import MOVE_SIZES, NO_END, NUMBER_SIZES, TABLE_SIZES

ALPHABET = "".join([chr(code) for code in range(35, 125) if code != 92])
MIDDLE = 44
UNIT = 1024
"""The whole number that stands for 1.0."""

_LANE = (1 << 32) - 1
_SIGN = 1 << 31
_LANES = {ord(letter): hex((1 << 32) + level)[3:] for level, letter in enumerate(ALPHABET)}


class Layer:
    """One layer's weights. Rows are unpacked from their text when first used."""

    def __init__(self, text: str) -> None:
        self._lines = text.strip().split("\n")
        self._rows: list[int | None] = [None] * len(self._lines)
        self.height = len(self._lines)
        self.width = len(self._lines[0]) - 1
        ones = int("00000001" * self.width, 16)
        self._middles, self._signs = ones * MIDDLE, ones * _SIGN

    def row(self, index: int) -> int:
        row = self._rows[index]
        if row is None:
            line = self._lines[index]
            levels = int(line[1:].translate(_LANES), 16) - self._middles
            row = self._rows[index] = levels * ALPHABET.index(line[0])
        return row

    def picked(self, start: int, sizes: tuple[int, ...], codes: list[int]) -> int:
        """The sum of one row for each feature, scaled like `weighted`."""
        total = 0
        for feature in range(len(sizes)):
            total += self.row(start + codes[feature])
            start += sizes[feature]
        return total * UNIT

    def weighted(self, start: int, units: list[int]) -> int:
        total = 0
        for unit in units:
            if unit:
                total += self.row(start) * unit
            start += 1
        return total

    def rectified(self, packed: int) -> list[int]:
        """The lanes, first unit first, with negative ones as 0."""
        packed += self._signs
        units = []
        for _ in range(self.width):
            lane = packed & _LANE
            units.append((lane - _SIGN) // UNIT if lane > _SIGN else 0)
            packed >>= 32
        units.reverse()
        return units

    def plain(self, index: int) -> list[int]:
        line = self._lines[index]
        scale = ALPHABET.index(line[0])
        return [(ALPHABET.index(letter) - MIDDLE) * scale for letter in line[1:]]


class Network:
    def __init__(self, numbers: str, first: str, second: str) -> None:
        self._numbers, self._first, self._second = Layer(numbers), Layer(first), Layer(second)
        self._moves = sum(TABLE_SIZES)
        self._roles = self._moves + sum(MOVE_SIZES)
        self._heads = [self._second.plain(self._first.width + head) for head in (1, 2)]

    def embed(self, number_codes: list[int]) -> list[int]:
        return self._numbers.rectified(self._numbers.picked(0, NUMBER_SIZES, number_codes))

    def table(self, table_codes: list[int], embedded: list[list[int]]) -> int:
        """What all the moves of one decision share."""
        pooled = [sum(units) // 4 for units in zip(*embedded)]
        return self._first.picked(0, TABLE_SIZES, table_codes) + self._role(3, pooled)

    def judge(
        self, table: int, embedded: list[list[int]], roles: list[int], move_codes: list[int]
    ) -> list[int]:
        """A move's worth against the others, and the log-odds of winning the hand, in UNITs."""
        packed = table + self._first.picked(self._moves, MOVE_SIZES, move_codes)
        for role, number in enumerate(roles):
            if number != NO_END:
                packed += self._role(role, embedded[number])
        hidden = self._first.rectified(packed)
        top = self._second.rectified(self._second.weighted(0, [*hidden, UNIT]))
        return [sum([a * b for a, b in zip(top, head)]) // UNIT for head in self._heads]

    def _role(self, role: int, units: list[int]) -> int:
        return self._first.weighted(self._roles + role * self._numbers.width, units)
