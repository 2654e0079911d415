"""Advice from a seat's view."""
