"""The coach and the puzzles."""

from engine.puzzles.collection import mined
from tests.browser.inside import store_match
from tests.playing import device_head, random_log


def tour(walk):
    yield walk.go("progress", ".coached button")
    walk.store_matches()
    walk.go("play/live", ".player")
    yield walk.tap("coach", ".coach-menu")
    yield walk.tap("hint", ".advised")
    walk.tap("coach", ".coach-menu")
    yield walk.tap("knowledge", "table.coach-reading")
    head = device_head("wild", "six-love", "2026-01-03T00:00:00.000Z")
    store_match(walk.page, head, random_log(head, 2, hands=6))
    yield walk.go("review/wild/2", ".coach-partners")
    yield walk.tap("why", "dialog .coach-position", "0")
    walk.close()
    yield walk.tap("both", '[data-do="other_line"]')
    walk.go("progress", ".coach-bars")
    walk.page.locator("progress").wait_for(state="detached")
    yield "progress with hands"
    yield walk.go("puzzles", ".puzzle-shelf progress")
    yield walk.go("puzzles/counting", ".puzzle-grid") + " of a theme"
    puzzle = mined("partner")[6]
    yield walk.go("puzzle/partner/" + puzzle["id"], ".rack .playable")
    tile = "-".join(sorted(puzzle["answers"][0][::2], reverse=True))
    walk.page.locator(f'.rack .playable:not([data-arg="{tile}"])').first.click()
    walk.wait_for('[data-do="reveal"], button.end')
    if walk.page.locator("button.end").count():
        walk.page.locator("button.end").first.click()
    walk.wait_for(".coach-hint")
    yield walk.tap("reveal", ".advised")
