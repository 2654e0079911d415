"""The public Python interface, described in docs/reference/records.md."""

from engine.bots.position import suggest
from engine.errors import RuleError
from engine.games.start import new_match
from engine.play.match import step
from engine.play.view import seat_view
from engine.records.referee import replay

__all__ = ["RuleError", "new_match", "replay", "seat_view", "step", "suggest"]
