"""The HTTP API, described in docs/protocol.md."""
