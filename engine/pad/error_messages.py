"""English for this package's error codes."""

ERRORS: dict[str, str] = {
    "pad_full": "this pad is full; start another",
}
