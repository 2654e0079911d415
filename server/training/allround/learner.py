"""A small network that learns in NumPy, by Adam in the axes along which its gradients vary."""

from itertools import pairwise

import numpy as np

from server.training.types import Floats

_LARGEST = 3.7
"""The largest weight that can be written as text."""
_STEPS_PER_TURN = 25


class _Weights:
    def __init__(self, values: Floats) -> None:
        self.values = values.astype(np.float32)
        self._mean, self._square = np.zeros((2, *values.shape), np.float32)
        self._spreads = [np.zeros((size, size), np.float32) for size in values.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in values.shape]
        self._steps = 0

    def in_use(self) -> Floats:
        """The weights, with zeros for the inputs that have never been anything else."""
        return self.values * (self._spreads[0].diagonal() > 0)[:, None]

    def climb(self, gradient: Floats, rate: float) -> None:
        for spread, turned in zip(self._spreads, (gradient, gradient.T)):
            spread += 0.01 * (turned @ turned.T - spread)
        if self._steps % _STEPS_PER_TURN == 0:
            old, self._axes = self._axes, [np.linalg.eigh(spread)[1] for spread in self._spreads]
            left, right = [(new.T @ was) ** 2 for new, was in zip(self._axes, old)]
            self._square = left @ self._square @ right.T
        self._steps += 1
        left, right = self._axes
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.01 * ((left.T @ gradient @ right) ** 2 - self._square)
        size = np.sqrt(self._square / (1 - 0.99**self._steps)) + 1e-3
        self.values *= 1 - 0.01 * rate
        self.values += rate * (left @ (left.T @ self._mean @ right / size) @ right.T)
        np.clip(self.values, -_LARGEST, _LARGEST, out=self.values)


class Learner:
    """Rectified layers of those sizes, and one output. An input of `unit` stands for 1."""

    def __init__(self, sizes: list[int], unit: int, most: int, rng: np.random.Generator) -> None:
        shapes = list(pairwise([*sizes, 1]))
        self._layers = [
            _Weights(rng.normal(0, (0.1 if width == 1 else 1) / inputs**0.5, (inputs, width)))
            for inputs, width in shapes
        ]
        self._scales = [1 / unit] + [1.0] * len(sizes[1:])
        self._units = [np.zeros((most, size), np.float32) for size in sizes]
        self.inputs = self._units[0]

    @property
    def weights(self) -> list[Floats]:
        return [layer.in_use() for layer in self._layers]

    @weights.setter
    def weights(self, layers: list[Floats]) -> None:
        self._layers = [_Weights(values) for values in layers]

    def forward(self, start: int, stop: int) -> Floats:
        """The outputs for those rows of `inputs`."""
        *hidden, head = [each.values * scale for each, scale in zip(self._layers, self._scales)]
        for weights, (below, above) in zip(hidden, pairwise(self._units)):
            units = np.matmul(below[start:stop], weights, out=above[start:stop])
            np.maximum(units, 0, out=units)
        return self._units[-1][start:stop] @ head[:, 0]

    def learn(self, pull: Floats, rate: float) -> None:
        """Moves the outputs of the first rows, which must have gone forward, by about `pull`."""
        change = pull.astype(np.float32)[:, None]
        for depth in reversed(range(len(self._layers))):
            layer, below = self._layers[depth], self._units[depth][: len(pull)]
            gradient = below.T @ change * self._scales[depth]
            if depth:
                change = np.dot(change, layer.values.T)
                change *= below > 0
            layer.climb(gradient, rate)
