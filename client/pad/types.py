"""The shapes that the pad's screens exchange, for type checking only."""

from collections.abc import Awaitable, Callable

from engine.pad.types import Changes

Change = Callable[[Changes], Awaitable[None]]
"""Makes changes to the open pad, which Undo can take back."""
