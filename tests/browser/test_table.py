"""The table's geometry, and the ways of laying a tile."""

import re
from itertools import combinations, count

import pytest
from playwright.sync_api import expect

from tests.browser.driving import LANDSCAPE, PHONE, button, rack
from tests.browser.inside import open_match, stored_log
from tests.playing import device_head, random_steps

DEAL = (
    "deal 6-4 6-1 5-5 4-4 3-3 2-0 1-0/6-5 6-3 5-4 5-3 4-3 4-2 0-0"
    "/6-6 6-0 5-2 5-1 4-1 3-2 2-2/6-2 5-0 4-0 3-1 3-0 2-1 1-1"
)
BOXES = (
    "all => all.map(e => { const b = e.getBoundingClientRect(); return "
    "[b.left, b.top, b.right, b.bottom] })"
)


def long_lines():
    """The longest line there can be, and the most lopsided long ones, from seeded play."""
    wanted = [
        lambda left, right: left + right == 24,
        lambda left, _: left > 19,
        lambda _, r: r > 19,
    ]
    for is_wanted in wanted:
        for seed in count():
            log = [action for action, _, _ in random_steps({"rules": "six-love"}, seed, hands=1)]
            if is_wanted(*[sum(action.endswith(end) for action in log) for end in "LR"]):
                yield log
                break


@pytest.mark.parametrize("viewport", [PHONE, LANDSCAPE], ids=["portrait", "landscape"])
def test_long_lines_never_overlap_or_leave_the_felt(server, phone, viewport):
    page = phone(server.url, context={"viewport": viewport})
    for index, log in enumerate(long_lines()):
        open_match(page, device_head(f"long{index}", "six-love"), log)
        button(page, "See the table").click()
        expect(page.locator(".line .tile")).to_have_count(sum("pass" not in a for a in log) - 1)
        tiles = page.locator(".line .tile").evaluate_all(BOXES)
        [(left, top, right, bottom)] = page.locator(".felt").evaluate_all(BOXES)
        assert 0 <= left < right <= viewport["width"] and 0 <= top < bottom <= viewport["height"]
        for a in tiles:
            assert left <= a[0] and top <= a[1] and a[2] <= right and a[3] <= bottom
            assert min(a[2] - a[0], a[3] - a[1]) >= 15
        for a, b in combinations(tiles, 2):
            assert (
                min(a[2], b[2]) - max(a[0], b[0]) < 0.5 or min(a[3], b[3]) - max(a[1], b[1]) < 0.5
            )


@pytest.fixture
def my_turn(server, phone):
    """The ends are 4 and 6, and I hold 6-4."""
    page = phone(server.url, pace="relaxed")
    head = device_head("ends", "six-love", start={"openers": [2]})
    open_match(page, head, [DEAL, "2 6-0", "3 0-4 R"])
    return page


def test_tiles_are_big_enough_and_a_wrong_tap_says_why(my_turn):
    for viewport in (PHONE, LANDSCAPE):
        my_turn.set_viewport_size(viewport)
        for left, top, right, bottom in rack(my_turn).evaluate_all(BOXES):
            assert right - left >= 44 and 0 <= left and right <= viewport["width"]
            assert bottom - top >= 44 and bottom <= viewport["height"]
    expect(button(my_turn, "5-5")).to_have_attribute("aria-disabled", "true")
    button(my_turn, "5-5").click(force=True)
    expect(
        my_turn.locator(".prompt").get_by_text("5-5 does not fit: you need a 6 or a 4")
    ).to_be_visible()


def test_a_tile_that_fits_both_ends_asks_which(my_turn):
    button(my_turn, "6-4").tap()
    expect(button(my_turn, re.compile("^Left end"))).to_be_visible()
    button(my_turn, re.compile("^Right end")).tap()
    expect(rack(my_turn)).to_have_count(6)
    assert stored_log(my_turn)[1][3] == "0 4-6 R"


def drag(page, tile, target):
    """Coming to rest before letting go, so that it is no flick."""
    button(page, tile).hover()
    page.mouse.down()
    page.locator(target).hover(force=True)
    page.wait_for_timeout(150)
    page.mouse.up()


def test_a_tile_can_be_dragged_to_an_end(my_turn):
    drag(my_turn, "4-4", ".end.at-L")
    expect(my_turn.locator(".prompt")).to_have_text("4-4 does not fit that end")
    drag(my_turn, "6-4", ".end.at-L")
    expect(rack(my_turn)).to_have_count(6)
    assert stored_log(my_turn)[1][3] == "0 6-4 L"


def test_a_bot_partner_advises_and_the_person_decides(server, phone):
    page = phone(server.url, pace="relaxed")
    open_match(page, device_head("open", "six-love", start={"openers": [0, 2]}), [DEAL])
    expect(page.get_by_text("Marva would like to pose")).to_be_visible()
    button(page, "I'll pose").click()
    expect(page.locator(".prompt")).to_have_text("You pose, with any tile")


def test_a_hand_of_doubles_may_be_thrown_in(server, phone):
    page = phone(server.url)
    open_match(
        page,
        device_head("redeal"),
        [DEAL.replace("2-0", "x").replace("0-0", "2-0").replace("x", "0-0")],
    )
    expect(button(page, "Keep hand")).to_be_visible()
    button(page, "New deal").click()
    expect(page.get_by_text("You showed your doubles")).to_be_visible()
