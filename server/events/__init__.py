"""Tournament nights on the server."""
