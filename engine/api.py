"""The public Python interface, described in docs/records.md."""

from engine.errors import RuleError
from engine.match import new_match, step
from engine.position import suggest
from engine.referee import replay
from engine.view import seat_view

__all__ = ["RuleError", "new_match", "replay", "seat_view", "step", "suggest"]
