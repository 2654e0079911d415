"""English for this package's error codes."""

ERRORS: dict[str, str] = {}
