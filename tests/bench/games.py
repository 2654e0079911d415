"""What a move costs a phone in each layout and tile set: `python -m tests.bench.games`.

Double-nine groups need 55 bits, and so miss the short cuts that Brython has for small integers.
"""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.driving import launch, new_phone
from tests.browser.inside import run_python
from tests.browser.warm import warm_server

BASELINE, GAMES, HANDS = "dominican", ("cuban", "french", "draw"), 5
ONE_HAND = """
    from browser import window
    from client.platform.chance import below
    from engine.bots import decide
    from engine.play.view import awaited, seat_view
    from engine.records.progress import begin
    progress, times = begin({"rules": given}), []
    progress = progress.advance(progress.match.rules.deal(below))[0]
    while awaited(progress.match):
        began = window.performance.now()
        view = seat_view(progress.match, awaited(progress.match)[0])
        viewed = window.performance.now()
        action = decide("club", view, below)
        decided = window.performance.now()
        progress = progress.advance(action)[0]
        times.append([viewed - began + window.performance.now() - decided, decided - viewed])
    return times
"""


def measure(page):
    moves = {game: [] for game in (BASELINE, *GAMES)}
    for hand in range(1 + HANDS):
        for game, times in moves.items():
            played = run_python(page, ONE_HAND, game)
            times += played if hand else []  # the first hand pays for the imports
    usual = median(rules for rules, _ in moves[BASELINE])
    for game, times in moves.items():
        rules, thinking = median(each[0] for each in times), sorted(each[1] for each in times)
        print(
            f"{game}: a step and a view {rules:.1f} ms = {rules / usual:.2f} of {BASELINE}; "
            f"club's choice {thinking[len(thinking) * 9 // 10]:.1f} ms at the 90th percentile"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, warm_server(Path(folder)) as server:
        with sync_playwright() as playwright:
            context = new_phone(launch(playwright))
            page = context.new_page()
            page.goto(server.url)
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            measure(page)
