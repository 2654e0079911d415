"""What the app does when it is left alone, and when it is opened again."""

from playwright.sync_api import expect

from tests.browser.driving import button, rack, tiles_held, visit, wait_for_my_move
from tests.browser.idling import SKIPPING_CLOCK, idle, set_hidden
from tests.browser.inside import open_match, run_python, stored_log
from tests.desk_phones import DeskPhone
from tests.playing import device_head

SIX_TO_OPEN = (
    "deal 6-6 6-5 6-4 6-3 6-2 6-1 6-0/5-5 5-4 5-3 4-4 3-3 2-2 0-0/"
    "5-2 5-1 5-0 4-3 4-2 1-1 1-0/4-1 4-0 3-2 3-1 3-0 2-1 2-0"
)
DELETE = """
from client.platform.storage.history_index import delete_match
await delete_match(given)
"""


def test_a_projector_hears_of_a_result_unasked_and_is_silent_while_hidden(server, phone):
    desk = DeskPhone(server).begin(*"ABCDEFGH", fixed_pairs=True).draw().pair().sync()
    page = phone(f"{server.url}#/e/{desk.event['code']}/projector", SKIPPING_CLOCK)
    page.wait_for_selector("html[data-compiled] .pairings")
    while not idle(page, 5)["sockets"]:
        pass
    idle(page, 10)
    assert 0 < len(idle(page, 120)["requests"]) <= 8
    desk.score(0, 251, 9).sync()
    expect(page.locator(".pairings")).to_contain_text("251")

    set_hidden(page, True)
    desk.score(1, 252, 9).sync()
    hidden = idle(page, 300)
    assert (hidden["requests"], hidden["sockets"]) == ([], 0)
    set_hidden(page, False)
    expect(page.locator(".pairings")).to_contain_text("252")


def start_slowly(page, url):
    """Opens the app and taps Play now. Returns the function that lets Python load."""
    held = []
    page.route("**/assets/brython.*", lambda route: held.append(route))
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    page.wait_for_function("() => window.knockSite && document.readyState != 'loading'")
    button(page, "Play now").dispatch_event("click")

    def let_it_load():
        while not held:
            page.wait_for_timeout(50)
        held[0].continue_()
        page.unroute("**/assets/brython.*")

    return let_it_load


def test_the_table_is_seen_before_python_and_an_early_tap_counts(server, phone):
    url = f"http://cafe.test:{server.port}/"  # with no service worker, Python can be held back
    page, log = phone(url), [SIX_TO_OPEN, *[f"{seat} keep" for seat in range(4)]]
    open_match(page, device_head("left"), log)
    held = tiles_held(page)
    page.wait_for_function("() => localStorage['knock.still']?.includes('left')")
    let_it_load = start_slowly(page, url)
    expect(page.locator("#still .rack button")).to_have_count(len(held))
    page.locator("#still [data-arg='6-6']").click()
    let_it_load()
    expect(rack(page)).to_have_count(6)
    assert stored_log(page)[1][len(log)].startswith("0 6-6")
    expect(page.locator("#still")).to_have_count(0)

    # A tap on a position that has passed is not made in the one that has come.
    wait_for_my_move(page)
    visit(page, "help")
    page.evaluate("""() => {
      const still = JSON.parse(localStorage['knock.still']);
      localStorage['knock.still'] = JSON.stringify({...still, place: 'left 5 0'});
    }""")
    played = stored_log(page)[1]
    let_it_load = start_slowly(page, url)
    page.locator("#still").locator(".playable, .answers button").first.click()
    let_it_load()
    page.locator("#screen .player").first.wait_for()
    assert stored_log(page)[1] == played and not page.locator("button.end").count()

    # A deleted match leaves no picture, though the home screen has not been opened since.
    visit(page, "help")
    assert "left" in page.evaluate("localStorage['knock.still']")
    run_python(page, DELETE, "left")
    assert page.evaluate("localStorage['knock.still']") == "null"

    people = [{"name": name} for name in ("Ana", "Bo", "Cy", "Di")]
    open_match(page, device_head("shared", players=people), log)
    button(page, "Show my tiles").click()
    assert tiles_held(page) == held
    start_slowly(page, url)
    expect(page.locator("html.waiting")).to_be_attached()
    assert not page.locator("#still").count()
    assert "6-6" not in page.evaluate("JSON.stringify(localStorage)")
