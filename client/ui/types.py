"""What screens pass to and from markup and forms."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from client.ui.markup import Markup

Content = Markup | str | float | None | Sequence["Content"]
"""Anything that can be drawn. None and False draw nothing."""

FieldValue = Any
"""What a field holds: its text, whether it is ticked, or the file that was chosen."""

Fields = dict[str, FieldValue]
"""A submitted form, by its fields' names."""

Handler = Callable[[Any], Awaitable[object] | None]
"""A screen's `do_` method. It is given a button's `data-arg`, or a form's fields."""


class HomeCard(TypedDict):
    """Something that the home screen offers to go back to."""

    kind: Literal["match", "pad", "event", "club", "table", "turn", "phrase"]
    """`turn` is a table at which it is the player's move."""
    title: str
    detail: str
    go: str
    when: int
    face: NotRequired[Markup]
    """Whom it is from, in place of its kind's icon."""
    due: NotRequired[int]
    """When a turn runs out."""
