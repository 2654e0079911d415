"""Matches on one device: by keyboard, passing the phone round, and the lessons."""

import re

import pytest
from playwright.sync_api import expect

from engine.api import replay
from engine.records.record import write_record
from tests.browser.driving import (
    button,
    play_until,
    rack,
    take_turn,
    tiles_held,
    wait_for_my_move,
)
from tests.browser.inside import stored_log


def test_a_whole_match_by_keyboard_with_each_play_announced(server, phone):
    page = phone(server.url + "#/play", game="venezuelan", options={"venezuelan": {"target": 45}})
    heard = set()
    while not button(page, "Play again").count():
        wait_for_my_move(page)
        page.wait_for_timeout(150)
        heard |= set(page.get_by_role("log").locator("p").all_inner_texts())
        for _ in range(400):  # round and round, while the others are still playing
            if page.locator(":focus:is(.playable, .end, .primary)").count():
                break
            page.keyboard.press("Tab")
        else:
            pytest.fail("the keyboard cannot reach the next move")
        if not button(page, "Play again").count():
            page.keyboard.press("Enter")
            page.wait_for_timeout(150)
    entry, log = stored_log(page)
    assert replay(write_record(entry["head"], log))["winner"] is not None
    announced = {
        line.split(": ")[1][:3]
        for line in heard
        if re.fullmatch(r".+: \d-\d\. Ends \d and \d\.", line)
    }
    assert announced >= {action[2:5] for action in log if action[3] == "-"}


def test_pass_and_play_shows_each_hand_only_to_its_owner(server, phone):
    page = phone(server.url + "#/setup", name="Ana", game="dominican")
    page.get_by_role("group", name="People on this phone").get_by_label("3").check()
    page.get_by_label("Your partner's name").fill("Cy")
    page.get_by_label("Player 2").fill("Bo")
    button(page, "Start").click()
    wait_for_my_move(page)
    deal, seen = stored_log(page)[1][0][5:].split("/"), set()
    while not button(page, "Next hand").count():
        if button(page, "Show my tiles").count():
            expect(rack(page)).to_have_count(0)
            seat = ["Ana", "Bo", "Cy"].index(page.locator(".words").inner_text().split()[-1])
            take_turn(page)
            assert set(tiles_held(page)) <= set(deal[seat].split())
            expect(page.locator(".words")).to_contain_text(["Ana", "Bo", "Cy"][seat] + ":")
            seen.add(seat)
        take_turn(page)
        wait_for_my_move(page)
    assert seen == {0, 1, 2}


# Both halves in one task and on one spot, as a phone that does not count taps reports them.
DOUBLE_TAP = """async (button) => {
  const {x, y} = button.getBoundingClientRect(), now = Date.now;
  let clock = now();
  Date.now = () => ++clock;
  const tap = (target) => {
    target.dispatchEvent(new Event('touchend', {bubbles: true}));
    const click = {bubbles: true, detail: 1, clientX: x, clientY: y};
    target.dispatchEvent(new MouseEvent('click', click));
  };
  tap(button);
  tap(document.querySelector('dialog .danger'));
  Date.now = now;
}"""


def test_the_second_half_of_a_double_tap_confirms_nothing(server, phone):
    page = phone(server.url + "#/devices")
    button(page, "Delete all matches").evaluate(DOUBLE_TAP)
    expect(button(page, "Delete")).to_be_visible()
    button(page, "Delete").evaluate(
        "b => b.dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 2}))"
    )
    expect(button(page, "Delete")).to_be_visible()
    button(page, "Delete").tap()
    expect(page.locator("#toast")).to_have_text("All matches deleted")


@pytest.mark.parametrize(
    "game, bonus, block", [("six-love", "Key tile!", "Blocked."), ("cafe", "Capicú!", "Trancado:")]
)
def test_a_lesson_teaches_matching_knocking_the_bonus_and_a_block(
    server, phone, game, bonus, block
):
    page = phone(f"{server.url}#/help/{game}")
    button(page, "Learn by playing a hand").click()
    play_until(page, "Knock")
    expect(page.locator(".prompt")).to_contain_text("so you knock")
    play_until(page, "Next hand")
    expect(page.get_by_role("heading", name=f"{bonus} Your hand!")).to_be_visible()
    take_turn(page)
    take_turn(page)
    expect(page.get_by_text(block)).to_be_visible()
    button(page, "Play a real match").click()
    expect(rack(page)).to_have_count(7)
