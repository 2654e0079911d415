"""The career, measured.

python -m tests.bench.career places [GAME...]  each place's pairs against those of the one before
python -m tests.bench.career rating            how often the stated range holds the true strength
python -m tests.bench.career long [MATCHES]    opening the map after one more match, in a browser
"""

import random
import sys
import tempfile
from functools import cache
from statistics import fmean, median

from engine.api import new_match
from engine.bots.base import finish
from engine.bots.self_play import play_hand
from engine.career.places import PLACES, STAGES, rivals_at, strength_of
from engine.career.rating import START, START_SPREAD, strengths_in
from engine.career.record import Career
from engine.cast import CAST, TIERS
from engine.cast.ratings import RATINGS
from engine.cast.strength import hand_chance
from engine.games import GAMES, rules_for
from server.cli.duel import duel
from tests.careers import LOST, WON, attempt, dated, stage, summary_of

HANDS = {"shop": 2400, "square": 2400, "island": 1200, "caribbean": 600}
"""Fewer where the bots think for longer."""


def places(*names):
    """`names` may be games, places to which to keep, and a number of hands for each."""
    hands = next((int(name) for name in names if name.isdigit()), 0)
    games = [name for name in names if name in GAMES]
    for game in games or [game for game in GAMES if rules_for(game).has_partners]:
        for place in [name for name in names if name in HANDS] or HANDS:
            share, decided = step_up(game, place, hands or HANDS[place])
            reach = 1.96 * (share * (1 - share) / decided) ** 0.5
            print(f"{game:13}{place:10} {share:.1%} ± {reach:.1%} of {decided} hands", flush=True)


def step_up(game, place, hands):
    """The share of decided hands that a place's stages win against those of the one before."""
    rules = rules_for(game)
    upper, lower = [
        [[each.id for each in rivals_at(at, name, rules, "")] for name in STAGES[at]]
        for at in (place, PLACES[PLACES.index(place) - 1])
    ]
    meetings = [(first, second) for first in upper for second in lower]
    rates = [
        duel(teams, rules, hands // len(meetings), False, f"{game} {place} {number}", 1)
        for number, teams in enumerate(meetings)
    ]
    decided = sum(rate["decided"] for rate in rates)
    return sum(rate["wins"] for rate in rates) / decided, decided


@cache
def _begun(key):
    return attempt(stage(0, key), [])


def _bus_rides(matches, wins_hand, leaves=lambda hands: False):
    """A career after each of its matches, which are to three marks. It moves up when told to."""
    career = Career()
    for number in range(matches):
        place = career.suggestion() or career.place()
        tried = {**_begun(place + ("/first", "/second")[number % 2]), "started": f"{number:05}"}
        hands = tried["hands"] = [0, 0]
        while max(hands) < 3 and not leaves(hands):
            hands[0 if wins_hand(tried, number) else 1] += 1
        tried["ending"] = "left" if max(hands) < 3 else "won" if hands[0] == 3 else "lost"
        yield career.add([tried])


def _note(career, truth):
    """The truth, the rating, whether its range holds the truth, and whether advice is right."""
    low, high = career.rating.range()
    strength = strength_of(career.place(), rules_for("six-love"))
    is_wise = truth > strength if career.suggestion() else None
    return truth, career.rating.mean, low <= truth <= high, is_wise


def modelled_career(seed, matches, gain=0, leaves=None):
    """A player of a random strength, who gains so much a match, and whose hands go by chance.

    `leaves` is given the score, and whether the coming hand will be won.
    """
    rng = random.Random(seed)
    first, luck = rng.gauss(START, START_SPREAD), [rng.random()]

    def wins_hand(tried, number):
        partner, *rivals = strengths_in(tried)
        luck.append(rng.random())
        return luck[-2] < hand_chance([first + gain * number, partner], rivals)

    rides = _bus_rides(matches, wins_hand, lambda hands: leaves and leaves(hands, luck[-1] < 0.5))
    return [_note(career, first + gain * number) for number, career in enumerate(rides)]


def played_career(seed, matches):
    """One of the cast in the player's seat, with real tiles. Its truth is its rating from duels."""
    rng = random.Random(seed)
    bot = rng.choice([each.id for tier in TIERS[:3] for each in tier])

    def wins_hand(tried, _):
        partner, left, right = tried["cast"]
        bots = [
            bot,
            *[name if CAST[name].tier < 4 else "master" for name in (left, partner, right)],
        ]
        tried["levels"] = [level.removeprefix("grand") for level in tried["levels"]]
        while True:
            start = new_match("six-love", None, {"openers": [rng.randrange(4)]})
            winner = finish(play_hand(start, bots, rng.randrange, rng.randrange)).result["winner"]
            if winner is not None:
                return winner == 0

    return [_note(career, RATINGS[bot]) for career in _bus_rides(matches, wins_hand)]


def coverage(careers, after):
    return [fmean(notes[count - 1][2] for notes in careers) for count in after]


QUITTERS = {
    "never leaves": None,
    "leaves when behind": lambda hands, _: hands[1] > hands[0],
    "leaves before losing the last hand": lambda hands, wins: hands[1] == 2 and not wins,
    "leaves any hand that will be lost": lambda _, wins: not wins,
}


def drift_of_quitters(players, matches):
    """How far above the truth each way of leaving matches puts the rating."""
    ends = {
        name: [modelled_career(seed, matches, 0, leaves)[-1] for seed in range(players)]
        for name, leaves in QUITTERS.items()
    }
    return {name: fmean(rated - truth for truth, rated, *_ in ends[name]) for name in ends}


def rating():
    for name, careers, after in (
        ("Steady", [modelled_career(n, 200) for n in range(400)], (1, 10, 50, 200)),
        ("Gaining", [modelled_career(n, 200, 0.5) for n in range(400)], (1, 10, 50, 200)),
        ("Real tiles", [played_career(n, 15) for n in range(60)], (1, 5, 15)),
    ):
        held = [f"{share:.0%} after {n}" for share, n in zip(coverage(careers, after), after)]
        advice = [note[3] for notes in careers for note in notes if note[3] is not None]
        print(f"{name}, {len(careers)} players: in range", ", ".join(held), "matches")
        print(f"  {fmean(advice):.0%} of {len(advice)} suggestions to move up were right")
    for name, drift in drift_of_quitters(200, 60).items():
        print(f"{name}: rated {drift:+.0f} from the truth")


_STORE = """
    from client.platform.storage.database import transact
    from client.platform.storage.matches import put_entry
    async def work(transaction):
        for entry in given:
            put_entry(transaction, entry)
    await transact(work, True)
"""


def long(count=20_000):
    """The earlier matches have no actions, which it never reads. Times are the page's CPU."""
    from playwright.sync_api import sync_playwright

    from tests.bench.history import FEW, VISITS, cpu_of, opened
    from tests.browser.driving import launch, visit
    from tests.browser.inside import run_python, store_match
    from tests.browser.warm import warm_server

    head, usual = stage(0), []
    summaries = [summary_of(head, log) for log in ([WON, LOST, WON, WON], [LOST] * 3)]

    def entry(number):
        labels = {"id": f"m{number}", "sync": "synced", "position": 0}
        return {**labels, "head": dated(head, number), "summary": summaries[number % 2]}

    def look():
        visit(page, "career")
        page.locator(".career-map").wait_for()

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with warm_server(folder) as server:
            browser = launch(playwright, "--disable-gpu")
            for size in (FEW, int(count) + FEW):
                page, later = opened(browser, server.url), []
                for first in range(0, size, 1000):
                    numbers = range(first, min(size, first + 1000))
                    run_python(page, _STORE, [entry(number) for number in numbers])
                once = cpu_of(page, look)
                for number in range(size, size + VISITS):
                    visit(page, "settings")
                    store_match(page, stage(number), [WON] * 3)
                    page.wait_for_timeout(300)
                    later.append(cpu_of(page, look))
                usual.append(median(later))
                print(f"{size} matches: {once:.1f} s once, then {1000 * usual[-1]:.0f} ms")
                page.context.close()
    print(f"{usual[1] / usual[0]:.2f}x (target 2)")


if __name__ == "__main__":
    {"places": places, "rating": rating, "long": long}[sys.argv[1]](*sys.argv[2:])
