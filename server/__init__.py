"""Pages, HTTP API, relay, store and command line.

Every module here is private. The public surface is the `knock` command and the documented routes.
"""

__all__: list[str] = []
