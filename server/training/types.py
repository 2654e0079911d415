"""The arrays that training passes about. Numba takes tuples of them, and no classes."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating]
Wholes: TypeAlias = NDArray[np.integer]
Layers: TypeAlias = tuple[Floats, ...]
"""One array for each layer of a network: its weights, their gradients, or its units."""
Sight: TypeAlias = tuple[Wholes, Wholes, Wholes, Wholes]
"""One decision's codes for the numbers, the table and the moves, and each move's three numbers."""
LastPlay: TypeAlias = tuple[int, int, int, bool, bool]

Row: TypeAlias = Any
"""A row of an array, where the engine's own code has a list of whole numbers."""
Tables: TypeAlias = tuple[Wholes, Wholes, Wholes, Wholes, Wholes, Wholes, Wholes]
"""By table: boards, likelihoods, house rules, club's weights and plays. Then tells, and a tally."""
Lessons: TypeAlias = tuple[Wholes, Floats, Floats, Floats]
"""The choices met, each play's measures and its score, and what the critic saw at each choice."""
Scratch: TypeAlias = tuple[Row, Row]
