"""English for this package's error codes."""

ERRORS: dict[str, str] = {
    "edit_too_large": "that change is too large to keep",
}
