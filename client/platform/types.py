"""Names for what the browser hands us, which mypy cannot see into."""

from typing import Any

Element = Any
"""A node of the page."""

BrowserObject = Any
"""Any other JavaScript object, such as an event, a file or a socket."""
