"""Putting the table in a position that seeded play reaches."""

from itertools import count

from engine.games import rules_of
from engine.play.view import awaited, phase_of
from tests.browser.driving import visit
from tests.browser.inside import store_match
from tests.playing import device_head, random_steps

_ids = count()


def head_for(rules, options=None, names=(), people=1, **more):
    """The first `people` seats have no bot."""
    head = device_head(f"position{next(_ids)}", rules, options=options or {}, **more)
    head["players"] = head["players"][: rules_of(head).seat_count]
    for player, name in zip(head["players"], names):
        player["name"] = name
    for player in head["players"][:people]:
        player.pop("bot", None)
    return head


def log_until(head, is_wanted):
    """The log up to the first wanted position in a first hand, and the match there."""
    for seed in range(5000):
        log = []
        for action, progress, _ in random_steps(head, seed, hands=1):
            log.append(action)
            if is_wanted(progress.match):
                return log, progress.match
    raise AssertionError("play never gets there")


def tiles_down(match):
    return sum(move[1] >= 0 for move in match.hand.moves)


def my_turn_after(tiles):
    return lambda m: tiles_down(m) >= tiles and phase_of(m) == "play" and awaited(m) == [0]


def ended(end, **facts):
    wanted = {"end": end, **facts}
    return lambda m: m.result and all(m.result.get(key) == wanted[key] for key in wanted)


def open_position(page, head, is_wanted):
    """Returns the match that is showing."""
    log, match = log_until(head, is_wanted)
    store_match(page, head, log)
    page.evaluate("document.querySelector('.table')?.remove()")
    visit(page, "play/" + head["id"])
    page.locator(".sheet" if match.result else ".player").first.wait_for()
    return match
