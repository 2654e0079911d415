"""Club matches and leagues, written as the app writes them."""

from engine.games import rules_for
from engine.squads.league import new_league
from engine.squads.match import new_match

SQUADS = ["Eradication", "Waterhouse", "Ballers", "Old Harbour"]
SEASON = {"name": "Parish League", "legs": 2, "first": "2027-01-29", "every": 7, "time": "19:00"}


def terms(format="race", tables=3, target=150, game="six-love"):
    rules = rules_for(game)
    kinds = {"format": format, "tables": tables, "target": target}
    return {**kinds, "rules": rules.id, "options": rules.options}


def match_changes(**given):
    return new_match(terms(**given), SQUADS[:2], 1000)


def league_changes(squads=SQUADS, legs=2, **given):
    return new_league({**SEASON, "legs": legs}, terms(**given), squads)
