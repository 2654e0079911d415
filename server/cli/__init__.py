"""The `knock` command."""

from server.cli.entry import main

__all__ = ["main"]
