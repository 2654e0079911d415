"""Cuban against masters, with the coach and no network."""

from playwright.sync_api import expect

from engine.api import seat_view, step
from engine.bots import decide
from engine.play.view import distinct_plays
from tests.browser.driving import button, play_until, wait_until_installed
from tests.browser.inside import stored_log
from tests.browser.table_positions import head_for, log_until, my_turn_after, open_position


def has_a_choice(match):
    return my_turn_after(20)(match) and len(distinct_plays(seat_view(match, 0))) > 1


def test_cuban_has_masters_and_the_coach_offline(server, phone):
    page = phone(server.url)
    wait_until_installed(page)
    page.context.set_offline(True)
    head = head_for("cuban")
    for player in head["players"][1:]:
        player["bot"] = "master"
    match = open_position(page, head, has_a_choice)

    button(page, "Coach").click()
    button(page, "Hint").click()
    expect(page.locator(".rack .advised")).to_have_count(1)
    button(page, "Coach").click()
    button(page, "What do we know?").click()
    expect(page.locator("table.coach-reading .coach-number")).to_have_count(3 * 10)

    play_until(page, "Review")
    played = stored_log(page, head["id"])[1][len(log_until(head, has_a_choice)[0]) :]
    for action in played:
        if not action.startswith("0"):
            assert action == decide("master", seat_view(match, int(action[0])), None)
        match = step(match, action)[0]
    assert match.result
    button(page, "Review").click()
    expect(page.locator(".coach-verdict")).to_be_visible()
