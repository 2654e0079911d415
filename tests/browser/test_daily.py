"""The daily deal and challenges, offline and across midnight."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from engine.daily.deal import daily_deal
from tests.browser.club_inside import copy_for, store_log
from tests.browser.driving import (
    button,
    play_until,
    take_turn,
    tiles_held,
    visit,
    wait_for_my_move,
    wait_until_installed,
)
from tests.club_life import play_day
from tests.club_phones import CLUB, club_of
from tests.sockets import eventually

DATE = "2026-03-04"


def test_one_attempt_survives_a_reload_and_midnight_and_reaches_the_board(server, phone):
    (ana,) = club_of(server, "Ana")
    joining = f"{server.url}#/clubs/join/{ana.club.code}"
    page = phone(joining, context={"timezone_id": "America/Jamaica"}, name="Bo")
    button(page, "Join the club").click()
    button(page, "Play the daily deal").wait_for()
    wait_until_installed(page)
    page.context.set_offline(True)
    attempts = copy_for(page)
    attempts.write({f"hand/{DATE}/{n}": hand for n, hand in enumerate(play_day(DATE)["hands"][:3])})
    store_log(page, "daily:mine", attempts.log)
    page.clock.set_system_time(datetime(2026, 3, 5, 4, 30, tzinfo=UTC))
    button(page, "Play the daily deal").click()
    button(page, "Carry on").click()
    assert sorted(tiles_held(page)) == sorted(daily_deal(DATE, 3)[5:].split("/")[0].split())
    expect(button(page, "Coach")).to_have_count(0)
    while page.locator('.rack button[aria-disabled="false"]').count() < 2:
        take_turn(page)
        wait_for_my_move(page)
    take_turn(page)
    held = tiles_held(page)

    page.clock.set_system_time(datetime(2026, 3, 5, 5, 10, tzinfo=UTC))
    visit(page, "daily")
    page.reload()
    expect(button(page, "Play today's deal")).to_be_visible()
    button(page, "Finish yesterday's deal").click()
    assert tiles_held(page) == held
    play_until(page, "See how you did")
    button(page, "See how you did").click()
    won = int(page.get_by_role("heading", name=re.compile("of 4 hands won")).inner_text()[0])
    expect(page.locator(".daily-table .daily-mark")).to_have_count(8, timeout=120_000)
    visit(page, "daily/play/" + DATE)
    expect(page.locator(".daily-table")).to_be_visible()

    page.context.set_offline(False)
    (line,) = eventually(lambda: ana.http("GET", f"clubs/{CLUB}/daily/{DATE}")["board"], 90)
    assert (line["name"], line["won"]) == ("Bo", won)

    button(page, "Hand 4").click()
    button(page, "Review").click()
    page.wait_for_url(re.compile("review"))
    page.go_back()
    button(page, "Hand 4").click()
    button(page, "Challenge a friend").click()
    page.evaluate("() => { navigator.share = async ({url}) => { window.sent = url } }")
    button(page, "Send the challenge").click()
    page.goto(page.wait_for_function("() => window.sent").json_value())
    expect(page.get_by_text("Bo played these tiles.")).to_be_visible()
    button(page, "Play the hand").click()
    assert sorted(tiles_held(page)) == sorted(daily_deal(DATE, 3)[5:].split("/")[0].split())
    play_until(page, "Send your result back")
    expect(page.locator(".daily-versus .daily-line")).to_have_count(2)
    results = page.locator(".daily-versus small").all_inner_texts()
    button(page, "Send your result back").click()
    button(page, "Send your result").click()
    page.goto(page.wait_for_function("() => sent.includes('/reply/') && sent").json_value())
    expect(page.get_by_text("Bo has answered your challenge")).to_be_visible()
    expect(page.locator(".daily-versus small")).to_have_text(results[::-1])
