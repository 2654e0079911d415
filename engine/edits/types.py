"""The shape of an edit. For type checking only."""

from typing import TypedDict


class Edit(TypedDict):
    """One write to one register of a log."""

    id: str
    clock: int
    """One more than the highest that its author had seen. It is no time of day."""
    by: str
    key: str
    value: object
    """Any JSON; None removes the thing."""
    replaces: list[str]
    """The edits to the same key that its author had seen standing."""


KeyRange = tuple[str, str]
"""The first and the last of some keys."""
