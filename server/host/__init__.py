"""Knock on a café's own laptop: the host's page, and the program that is double-clicked."""
