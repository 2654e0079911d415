"""The HTTP API, described in docs/reference/."""
