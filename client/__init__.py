"""The app, run in the browser by Brython. Every module here is private."""

__all__: list[str] = []
