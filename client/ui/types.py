"""What screens pass to and from markup and forms."""

from collections.abc import Sequence
from typing import Any

from client.ui.markup import Markup

Content = Markup | str | float | None | Sequence["Content"]
"""Anything that can be drawn. None and False draw nothing."""

FieldValue = Any
"""What a field holds: its text, whether it is ticked, or the file that was chosen."""

Fields = dict[str, FieldValue]
"""A submitted form, by its fields' names."""
