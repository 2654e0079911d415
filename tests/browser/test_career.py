import json
import re

from playwright.sync_api import expect

from engine.bots.base import finish
from engine.career.attempts import attempt_of
from engine.career.cup import Cup
from engine.career.record import Career
from tests.browser.driving import (
    button,
    take_turn,
    tap,
    visit,
    wait_for_my_move,
    wait_until_installed,
)
from tests.browser.inside import run_python, store_match, store_matches, stored_log
from tests.careers import ANA, CONCEDE, LOST, WON, dated, stage, summary_of

READ = """
    from client.career.storage import read_career
    from client.platform.storage.history_index import delete_match
    if given:
        await delete_match(given)
    career = await read_career()
    return [career.matches, career.history(), career.rivals]
"""
LOADED = "Object.keys(__BRYTHON__.imported).join()"
WEEK = "2026-03-02"


def test_a_stage_has_no_coach_and_the_career_is_what_its_matches_add_up_to(server, phone):
    page = phone(server.url, name="Ana", game="dominican", partner="nena")
    wait_until_installed(page)
    page.context.set_offline(True)
    assert run_python(page, "return True") and "career" not in page.evaluate(LOADED)
    tap(page, "Career")
    page.reload()
    tap(page, "Play the next stage")
    take_turn(page)
    page.reload()
    wait_for_my_move(page)
    expect(page.locator(".table")).to_have_attribute("data-ground", "yard")
    expect(button(page, "Menu")).to_be_visible()
    assert not button(page, "Coach").count()
    entry = stored_log(page)[0]
    assert (entry["head"]["rules"], entry["head"]["players"][2]["name"]) == ("dominican", "Nena")
    tap(page, "Menu", "Concede")
    expect(page.get_by_text("It cannot raise your rating.")).to_be_visible()
    tap(page, "Concede", "Play again")
    page.wait_for_url(lambda url: entry["id"] not in url)
    wait_for_my_move(page)
    tap(page, "Menu", "Career")
    expect(button(page, "Carry on")).to_be_visible()
    tap(page, "Your rating")
    expect(button(page, "The yard")).to_have_attribute("data-go", re.compile("^stage/"))

    def check(matches, deleting=None):
        career = Career().add([attempt_of(*each) for each in matches])
        wanted = [career.matches, career.history(), career.rivals]
        assert run_python(page, READ, deleting) == json.loads(json.dumps(wanted))

    logs = ([WON] * 3, [LOST] * 3, [WON, CONCEDE])
    stored = [(stage(number), logs[number % 3]) for number in range(105)]
    old = [(head, summary_of(head, log)) for head, log in stored]
    entries = [stored_log(page, match_id)[0] for match_id in (entry["id"], None)]
    played = [(each["head"], each["summary"]) for each in entries]
    store_matches(page, stored[1:])
    check([*old[1:], *played])
    check([*old[1:], *played])  # from a checkpoint
    store_matches(page, stored[:1])  # which a late arrival outdates
    check([*old, *played])
    check([*old, *played], deleting="m1")

    cup = Cup(WEEK, {"game": "six-love", "partner": "errol", "ties": {}}, {})
    store_match(page, dated(cup.head(ANA, cup.rivals()), 200), [WON] * 3)
    visit(page, "cup/" + WEEK)
    expect(button(page, "Play your match")).to_be_visible(timeout=90_000)
    others = [tie["match"] for tie in cup.bracket[0] if 0 not in tie["teams"]]
    shown = page.locator(".tie:not(.mine):has(.through) li > b").all_inner_texts()
    assert shown == [str(marks) for match in others for marks in finish(cup.play(match))]

    semi = {"place": "cup", "stage": "semi", "week": WEEK}
    lost_in_another_tab = dated({**cup.head(ANA, cup.rivals()), "career": semi}, 201)
    store_match(page, lost_in_another_tab, [LOST] * 3)
    tap(page, "Play your match")
    expect(page.get_by_text("The other tables are playing…")).to_be_visible()

    page.get_by_text("A new draw").click()
    tap(page, "Play your match")
    wait_for_my_move(page)
    week = stored_log(page)[0]["head"]["career"]["week"]
    tap(page, "Menu", "Weekly cup")
    page.wait_for_url("**/cup/" + week)  # and not to `cup`, which by now may be another week's
