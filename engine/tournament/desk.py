"""Older names, until their last importers have moved."""

from engine.tournament.files import desk_event
from engine.tournament.results import set_score
from engine.tournament.rounds import pair_next_round

__all__ = ["desk_event", "pair_next_round", "set_score"]
