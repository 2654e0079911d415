"""English for this package's error codes."""

ERRORS: dict[str, str] = {
    "list_too_long": "a list may be at most {limit} characters long",
}
