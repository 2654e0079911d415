"""Tournament night: an event is plain JSON, and everything else is derived from it."""
