"""The arrays that training passes about. Numba takes tuples of them, and no classes."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating]
Wholes: TypeAlias = NDArray[np.integer]
Layers: TypeAlias = tuple[Floats, ...]
"""One array for each layer of a network: its weights, their gradients, or its units."""
Sight: TypeAlias = tuple[Wholes, Wholes, Wholes, Wholes]
"""One decision's codes for the numbers, the table and the moves, and each move's three numbers."""
LastPlay: TypeAlias = tuple[int, int, int, bool, bool]
