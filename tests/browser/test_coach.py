"""The coach at the table."""

import re

from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    play_until,
    rack,
    take_turn,
    wait_for_my_move,
)


def test_cut_throat_against_masters_with_a_hint(server, phone):
    page = phone(server.url + "#/play", game="cut-throat", opponents="master")
    expect(page.locator(".score b")).to_have_count(4)
    wait_for_my_move(page)
    while not page.locator(".playable").count():
        take_turn(page)
        wait_for_my_move(page)
    button(page, "Coach").click()
    button(page, "What do we know?").click()
    assert page.locator(".odds .tile").count() == sum(
        map(int, page.locator(".backs b").all_inner_texts())
    )
    button(page, "Close").click()
    button(page, "Coach").click()
    button(page, "Hint").click()
    button(page, re.compile("^Play \\d")).click()
    expect(rack(page)).to_have_count(6)
    play_until(page, "Next hand")
