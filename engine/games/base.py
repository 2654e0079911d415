"""`Rules`, under its earlier name."""

from engine.play.rules import Rules

__all__ = ["Rules"]
