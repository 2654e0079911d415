"""The grandmaster and the coach on a slow phone: python -m tests.bench.grandmaster"""

import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from engine.bots.grandmaster import layout
from engine.bots.grandmaster.kernel_input import question_for
from server.kernel.compiled import accelerate
from tests.bench.startup import (
    blank_page_time,
    longest_task,
    phone,
    play_a_hand_by_touch,
    report,
    site_with_blank_page,
    time_to_ready,
)
from tests.browser.driving import wait_until_installed
from tests.coaching import choices

# The throttle does not slow a worker, so the same script runs on the page, and starts cold.
TIME_THE_KERNEL = """async (questions) => {
  (0, eval)(await (await fetch(knockSite.assets['kernel.js'])).text());
  return questions.map((question) => {
    const began = performance.now();
    knockSearch(question);
    return performance.now() - began;
  });
}"""
GRANDMASTERS = """localStorage['knock.settings'] =
  JSON.stringify({partner: 'grandmaster', opponents: 'grandmaster'})"""


def questions():
    """Of 100 hands' choices, the ten that take most work, then twenty spread over the rest."""
    from server.kernel.native import native_search

    views = [view for game in ("six-love", "cafe") for _, view in choices(game, range(50))]
    asked = [question_for(view, "move") for view in views]
    asked.sort(key=lambda question: -native_search(question)[layout.WORK])
    return asked[:10] + asked[10 :: len(asked) // 20]


def main():
    assert accelerate(), "this needs requirements-training.txt"
    asked = questions()
    with site_with_blank_page() as (url, _), sync_playwright() as playwright:
        blank = blank_page_time(playwright, url)
        with tempfile.TemporaryDirectory() as profile:
            with phone(playwright, profile, throttle=1) as page:
                page.goto(url)
                wait_until_installed(page)
                page.evaluate(GRANDMASTERS)
            with phone(playwright, profile, offline=True) as page:
                time_to_ready(page, url + "#/play/new")
                task = longest_task(page, lambda: play_a_hand_by_touch(page))
                times = page.evaluate(TIME_THE_KERNEL, asked)
        report("grandmaster's slowest move", max(times), blank, 1.5)
        report("its median move", median(times[10:]), blank, 1.5)
        report("longest task against grandmasters", task, blank, 0.125)


if __name__ == "__main__":
    main()
