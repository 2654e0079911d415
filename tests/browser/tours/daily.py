"""The daily deal and a challenge."""

from engine.daily.calendar import day_before
from engine.daily.challenge import challenge_from, write_challenge
from engine.daily.deal import daily_deal, daily_head
from tests.browser.club_inside import copy_for, phone_date, store_log
from tests.browser.driving import NEXT_CONTROL
from tests.club_life import play_day


def tour(walk):
    page = walk.page
    yield walk.go("daily", ".daily-month")
    attempts, today = copy_for(page), phone_date(page)
    day, yesterday = play_day(today), day_before(today)
    attempts.write({f"day/{date}": play_day(date) for date in (yesterday, day_before(yesterday))})
    attempts.write({f"hand/{today}/{hand}": day["hands"][hand] for hand in range(3)})
    attempts.write({f"moves/{today}/3": day["hands"][3].rpartition(",")[0]})
    store_log(page, "daily:mine", attempts.log)
    walk.go("daily/play/" + today, NEXT_CONTROL)
    while not page.locator(".sheet").count():
        page.locator(NEXT_CONTROL + ", .sheet").first.evaluate(
            "c => c.closest('.sheet') || c.click()"
        )
        page.wait_for_timeout(100)
    walk.wait_for(".sheet .daily-marks")
    yield "daily sheet"
    yield walk.tap("finish", ".daily-table")
    yield walk.tap("hand", "dialog")
    yield walk.tap("challenge", ".daily-tiles")
    log = [daily_deal(today, 0), *day["hands"][0].split(",")]
    written = write_challenge(challenge_from(daily_head(), log, 0, 0))
    walk.go(f"daily/challenge/{written}/Mar%C3%ADa%20Auxiliadora", "[data-do=play]")
    yield "challenged"
    yield walk.tap("play", ".rack button")
    walk.go(f"daily/reply/{written}/{written.rpartition('.')[2]}/Bo", ".daily-hero .daily-versus")
    yield "answered"
    walk.go("daily/challenge/" + written[:40], ".problem")
    yield "damaged link"
