"""Statistics."""

from playwright.sync_api import expect

from engine.games import GAMES
from tests.browser.inside import store_match
from tests.playing import device_head, random_log


def tour(walk):
    yield walk.go("statistics", ".nothing-yet")
    walk.go("", "#next-game")
    for number, game in enumerate([*GAMES, *list(GAMES)[:4]]):
        head = device_head(f"m{number}", game, f"2026-{9 + number % 3:02}-{10 + number}T12:00:00Z")
        store_match(walk.page, head, [*random_log(head, number, hands=1)[:2], "1 concede"])
    yield walk.go("statistics", ".plot")
    expect(walk.page.locator(".pairs").first.locator("tr")).to_have_count(len(GAMES))
    assert "oct 2026: " in walk.page.locator(".plot").first.get_attribute("aria-label")
    for height in (600, 1200):
        walk.page.evaluate("height => scrollTo(0, height)", height)
        yield "statistics, further down"
