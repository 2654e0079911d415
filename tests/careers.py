"""Career matches, with the heads that the app gives them."""

from datetime import datetime, timedelta

from engine.career.attempts import attempt_of
from engine.career.places import stage_head
from engine.career.record import Career
from engine.cast import CAST
from engine.games import rules_for
from engine.play.noted import noted_action
from engine.records.progress import begin

ANA = {"name": "Ana"}
WON, LOST = noted_action({"winner": 0}), noted_action({"winner": 1})
CONCEDE = "0 concede"


def dated(head, number):
    """As the player's match of that number. They begin four hours apart."""
    started = datetime(2016, 1, 1) + timedelta(hours=4 * number)
    labels = {"format": 1, "id": f"m{number}", "venue": "device"}
    return {**head, **labels, "started": started.isoformat() + ".000Z"}


def stage(number, key="yard/first", game="six-love", partner="paulette"):
    return dated(stage_head(*key.split("/"), rules_for(game), ANA, CAST[partner]), number)


def summary_of(head, log):
    progress = begin(head)
    for action in log:
        progress = progress.advance(action, at_table=False)[0]
    return progress.summary


def attempt(head, log):
    return attempt_of(head, summary_of(head, log))


def career_of(*matches):
    """Each match is a head and a log."""
    return Career().add([found for each in matches if (found := attempt(*each))])
