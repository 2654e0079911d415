"""Statistics."""

from tests.browser.inside import store_match
from tests.playing import device_head, random_log


def tour(walk):
    yield walk.go("statistics", ".nothing-yet")
    walk.go("", "#next-game")
    for number, game in enumerate(["cafe", "six-love", "dominican", "cafe"] * 2):
        head = device_head(f"m{number}", game, f"2026-03-{10 + number * 2 // 3}T12:00:00Z")
        store_match(walk.page, head, random_log(head, number, hands=8))
    yield walk.go("statistics", ".plot")
    for height in (600, 1200):
        walk.page.evaluate("height => scrollTo(0, height)", height)
        yield "statistics, further down"
