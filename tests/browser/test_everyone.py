"""Languages, pass and play, the lessons, the coach, and play without sight or touch."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from engine.api import replay
from engine.record import write_record
from tests.browser.driving import (
    button,
    play_until,
    rack,
    take_turn,
    tiles_held,
    visit,
    wait_for_my_move,
)
from tests.browser.inside import stored_log
from tests.browser.tour import tour

OVERFLOWING = """() => [...document.querySelectorAll('main *')]
  .filter(e => !e.closest('.unseen, .confetti, .felt, .drawing, .winners') &&
      e.getBoundingClientRect().right > innerWidth + 1)
  .map(e => e.outerHTML.slice(0, 80))"""


def test_every_screen_passes_axe_in_light_and_dark_and_fits_at_double_text_size(server, phone):
    page, faults, seen = phone(server.url, context={"reduced_motion": "reduce"}), [], []
    for name in tour(page, server):
        seen.append(name)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            only_colours = {"runOnly": ["color-contrast"]} if scheme == "dark" else {}
            found = Axe().run(page, options={"resultTypes": ["violations"], **only_colours})
            for violation in found.response["violations"]:
                faults.append((name, scheme, violation["id"], violation["nodes"][0]["html"][:120]))
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        faults += [(name, "200%", element) for element in page.evaluate(OVERFLOWING)[:1]]
        page.evaluate("document.documentElement.style.fontSize = ''")
    assert not faults, "\n".join(map(str, faults))
    assert len(seen) > 30


def test_the_language_follows_the_browser_and_can_be_switched(server, phone):
    page = phone(server.url, context={"locale": "es-PR"}, game="cafe")
    button(page, "Jugar ya").click()
    expect(page.get_by_role("group", name="Tus fichas").get_by_role("button")).to_have_count(7)
    expect(page.locator("html")).to_have_attribute("lang", "es")
    visit(page, "t/AAAAAA")
    expect(page.get_by_text("No hay ninguna mesa con ese código")).to_be_visible()
    visit(page, "tournament")
    event = b'{"teams": ["A", "B"], "rounds": [[{"teams": [0, 1], "score": [[], 3]}]]}'
    file = {"name": "event.json", "mimeType": "application/json", "buffer": event}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_have_text(
        "ronda 1: un marcador debe ser un número entero del 0 al 1000000, no una lista"
    )
    visit(page, "settings")
    page.get_by_label("English").click()
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()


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
