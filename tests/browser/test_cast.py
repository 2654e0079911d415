from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from engine.api import seat_view
from engine.play.noted import noted_action
from tests.browser.inside import run_python, store_match, stored_log
from tests.browser.table_positions import ended, open_position
from tests.playing import random_steps

TALK = """
    from client.cast.talk import words_after
    return [words_after(view, given["players"], given["id"])[1] for view in given["views"]]
"""


def test_chosen_rivals_remember_a_six_love_and_repeat_nothing_after_a_reload(server, phone):
    page = phone(server.url + "#/setup", name="Ana")
    page.get_by_text("More options").first.click()
    for chosen in ("Miss Ivy", "Junior"):  # Paulette is the usual partner, and then an opponent
        page.locator(".character", has_text="Paulette").click()
        page.locator("dialog .character", has_text=chosen).click()
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".seat.top .name")).to_have_text("Miss Ivy")
    page.wait_for_function("() => document.querySelector('.rack button')")
    head = stored_log(page)[0]["head"]
    assert [each.get("character") for each in head["players"]] == [None, "junior", "ivy", "errol"]

    started = (datetime.now(UTC) - timedelta(days=9)).isoformat()
    store_match(page, {**head, "id": "old", "started": started}, [noted_action({"winner": 0})] * 6)
    head = {**head, "id": "long", "options": {"target": 99}}
    open_position(page, head, ended("blocked"))
    first = page.locator(".remark p").inner_text()
    page.reload()
    assert page.locator(".remark p").inner_text() == first
    page.wait_for_function("() => __BRYTHON__.imported['client.platform.storage.history_index']")
    stored_log(page)  # which is read after the earlier matches
    matches = [progress.match for _, progress, _ in random_steps(head, 0, hands=8)]
    views = [seat_view(match, 0) for match in matches if match.result]
    said = run_python(page, TALK, {**head, "views": views[1:]})
    assert len(set(said)) == 7 and not any(line in first for line in said)
    assert "I have not forgotten the six love you gave me last week." in said
