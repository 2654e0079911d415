"""Choosing a game and its house rules, and how to play it."""

SCREENS = {"help": "help:Help"}
