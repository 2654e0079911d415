"""Score pads on the server."""
