"""Matches on one device: every game, the keyboard, a shared phone, storage, and the lessons."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from playwright.sync_api import expect

from engine.api import replay
from engine.play.view import awaited, legal_actions, seat_view
from engine.records.record import write_record
from tests.browser.driving import (
    MOVING,
    button,
    play_until,
    rack,
    take_turn,
    tap,
    tiles_held,
    visit,
    wait_for_my_move,
)
from tests.browser.inside import run_python, store_match, stored_log
from tests.browser.table_positions import head_for, log_until, my_turn_after, open_position


def must(verb):
    return lambda match: legal_actions(match, 0) == [f"0 {verb}"]


def nearly_over(match):
    return my_turn_after(1)(match) and min(seat_view(match, 0)["counts"]) == 1


def test_the_islands_games_are_played_to_the_end_of_a_hand(server, phone):
    page = phone(server.url)
    for game, options in (("cuban", {}), ("french", {}), ("cut-throat", {"players": 3})):
        head = head_for(game, options)
        open_position(page, head, nearly_over)
        play_until(page, re.compile("Next hand|Play again"))
        score = replay(write_record(head, stored_log(page, head["id"])[1]))["score"]
        expect(page.locator(".standing b, .sum .total td")).to_have_text(list(map(str, score)))


def test_a_drawn_tile_joins_the_rack_and_the_boneyard_counts_down(server, phone):
    page = phone(server.url, pace="relaxed")
    view = seat_view(open_position(page, head_for("draw"), must("draw")), 0)
    assert take_turn(page) == "Draw a tile"
    expect(
        page.get_by_role("img", name=f"{view['stock'] - 1} tiles in the boneyard")
    ).to_be_visible()
    [drawn] = set(tiles_held(page)) - set(view["tiles"])
    expect(page.get_by_role("log")).to_contain_text(f"You drew {drawn}.")


def test_a_match_is_finished_by_keyboard_with_each_play_announced(server, phone):
    page = phone(server.url)
    head = head_for("venezuelan", start={"score": [99, 99]})
    before = len(open_position(page, head, my_turn_after(14)).hand.moves)
    page.evaluate("""() => new MutationObserver((changes) => changes.forEach((change) =>
      change.addedNodes.forEach((line) => (window.heard ??= []).push(line.textContent))
    )).observe(document.getElementById("spoken"), {childList: true})""")
    while not page.locator(".sheet").count():
        page.locator(":focus:is(.playable, .end, .primary), .sheet").first.wait_for()
        focused = page.evaluate_handle("document.activeElement")
        page.keyboard.press("Enter")
        page.wait_for_function(
            "e => document.querySelector('.sheet') || !e.matches(':focus')", arg=focused
        )
    log = stored_log(page, head["id"])[1]
    plays = [action for action in log[1:] if not action.endswith("keep")][before:]
    said = [
        re.fullmatch(r".+: (\d-\d)\. Ends \d and \d\.", line) for line in page.evaluate("heard")
    ]
    assert [line[1] for line in said if line] == [play[2:5] for play in plays if play[3] == "-"]
    expect(page.locator(".sheet h2")).to_be_focused()


def test_set_up_keeps_names_and_seats_guests_in_a_short_match(server, phone):
    page = phone(server.url, name="Ana")
    button(page, "Play now").click()
    wait_for_my_move(page)
    tap(page, "Menu", "New game")
    expect(page.locator(".line-up li")).to_have_count(4)
    expect(page.get_by_role("radio")).to_have_count(0)
    page.get_by_text("More options").click()
    page.get_by_role("group", name="People on this phone").get_by_label("2").check()
    page.get_by_label("Your partner's name").fill(" ana")
    page.get_by_role("group", name="You two are").get_by_label("Opponents").check()
    expect(page.get_by_label("Player 2")).to_have_value("ana")
    page.get_by_label("Bus ride").check()
    page.reload()
    expect(page.locator(".line-up ul").last).to_contain_text("Player 2")
    page.get_by_text("More options").click()
    page.get_by_label("Player 2").fill("ana")
    button(page, "Start").click()
    expect(page.get_by_role("alert")).to_contain_text("Two people have this name")
    page.get_by_label("Player 2").fill("marva")
    start = button(page, "Start").bounding_box()
    button(page, "Start").click()
    expect(page.locator(".score .marks i")).to_have_count(6)
    show = button(page, "Show my tiles").bounding_box()
    assert show["y"] + show["height"] < start["y"]
    head = stored_log(page)[0]["head"]
    names = [player["name"] for player in head["players"]]
    assert names[:2] == ["Ana", "marva"] and "Marva" not in names
    assert (head["options"]["target"], head["options"]["bruk"]) == (3, "off")
    page.go_back()  # to the first screen, and not to the match that was left
    expect(button(page, "Play now")).to_be_visible()


# Whether a second tap on that spot, as the phone is handed on, could show the next hand.
TAP_AGAIN = """async ([x, y]) => {
  while (!document.querySelector('.cover button')) await new Promise((go) => setTimeout(go, 5));
  const shows = document.querySelector('.cover button');
  const box = shows.getBoundingClientRect();
  return {isAsleep: shows.disabled, isUnderTheFinger:
    box.left <= x && x <= box.right && box.top <= y && y <= box.bottom};
}"""


def tap_and_hand_over(page, control):
    box = control.bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    page.evaluate(f"spot => {{ window.handedOver = ({TAP_AGAIN})(spot) }}", spot)
    control.tap()
    assert page.evaluate("window.handedOver") == {"isAsleep": True, "isUnderTheFinger": False}


def test_a_shared_phone_shows_nothing_of_one_hand_to_the_next_person(server, phone):
    page = phone(server.url)

    def can_follow_with_one_tile(match):
        knocked = match.hand.moves and must("pass")(match)
        return knocked and len(match.hand.plays_for(1)) == 1 and len(awaited(match)) == 1

    head = head_for("dominican", names=["Ana", "", "Cy", "Di"], people=4)
    match = open_position(page, head, can_follow_with_one_tile)
    ana, bo = [seat_view(match, seat)["tiles"] for seat in (0, 1)]
    expect(page.locator(".words")).to_have_text("Pass the phone to Ana")
    button(page, "Show my tiles").click()
    assert tiles_held(page) == ana
    button(page, "Hide my tiles").click()
    expect(rack(page)).to_have_count(0)
    button(page, "Show my tiles").click()
    button(page, ana[0]).click(force=True)
    expect(page.locator(".words")).to_contain_text(ana[0] + " does not fit")

    tap_and_hand_over(page, button(page, "Knock"))
    expect(page.locator(".words")).to_have_text("Pass the phone to Player 2")
    expect(page.locator(".right .face")).to_have_text("2")
    on_the_page = re.sub(r' d="[^"]*"', "", page.locator("body").inner_html())  # not drawings
    assert not [tile for tile in ana + bo if tile in on_the_page]
    button(page, "Show my tiles").click()
    assert tiles_held(page) == bo
    expect(page.locator(".words")).to_have_text("Player 2: Your turn")
    tap_and_hand_over(page, page.locator(".playable"))

    button(page, "Show my tiles").click()
    rack(page).first.wait_for()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(rack(page)).to_have_count(0)


def test_a_match_left_on_screen_in_mid_hand_is_uploaded(server, phone):
    page, head = phone(server.url), head_for("six-love")
    open_position(page, head, my_turn_after(1))
    for _ in range(2):  # the first could go with the sync that every start makes
        take_turn(page)
        wait_for_my_move(page)
        for _ in range(40):
            entry, log = stored_log(page, head["id"])
            if entry["sync"] == "synced":
                break
            page.wait_for_timeout(1000)
    with closing(sqlite3.connect(server.database)) as database:
        assert database.execute("SELECT position FROM history").fetchall() == [(len(log),)]


def test_a_failed_read_is_not_taken_for_no_match(server, phone):
    page = phone(server.url)
    head = head_for("cafe")
    match = open_position(page, head, my_turn_after(5))
    visit(page, "settings")
    page.evaluate("""() => {
      window.transaction = IDBDatabase.prototype.transaction;
      IDBDatabase.prototype.transaction = () => { throw new DOMException("", "UnknownError") };
    }""")
    visit(page, "play")
    expect(page.get_by_role("alert")).to_contain_text("could not be read")
    page.evaluate("() => { IDBDatabase.prototype.transaction = window.transaction }")
    button(page, "Try again").click()
    assert tiles_held(page) == seat_view(match, 0)["tiles"]

    body = """
        from client.platform.storage.history_index import delete_match
        await delete_match(given)
    """
    run_python(page, body, head["id"])
    expect(page.get_by_text("This match was deleted")).to_be_visible()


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
  tap(document.querySelector('dialog [data-do=act]'));
  Date.now = now;
}"""


def test_the_second_half_of_a_double_tap_confirms_nothing(server, phone):
    page = phone(server.url, context=MOVING)
    open_position(page, head_for("cafe"), my_turn_after(5))
    button(page, "Menu").click()
    button(page, "Concede").evaluate(DOUBLE_TAP)
    expect(button(page, "Cancel")).to_be_visible()
    button(page, "Concede").evaluate(
        "b => b.dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 2}))"
    )
    expect(button(page, "Cancel")).to_be_visible()
    button(page, "Concede").tap()
    expect(page.get_by_text("You conceded.")).to_be_visible()


def test_a_newcomer_is_led_through_the_lessons_to_a_short_match_against_easy_bots(server, phone):
    page = phone(server.url, explained=[])
    button(page, "New to dominoes?").click()
    play_until(page, "Knock")
    expect(page.locator(".prompt")).to_contain_text("so you knock")
    play_until(page, "Next hand")
    expect(page.get_by_role("heading", name="Key tile! Your hand!")).to_be_visible()
    take_turn(page)
    take_turn(page)
    expect(page.get_by_text("Blocked.")).to_be_visible()
    button(page, "Next lesson").click()
    for tile, onward in (("5-5", "Next lesson"), ("5-3", "Next lesson"), ("4-3", "Try again")):
        button(page, tile).click()
        play_until(page, onward)
        button(page, onward).click()
    button(page, "6-5").click()
    button(page, "Play a short match").click()
    expect(rack(page)).to_have_count(7)
    head = stored_log(page)[0]["head"]
    assert [player.get("bot") for player in head["players"]] == [None, "easy", "easy", "easy"]
    assert head["options"]["target"] == 3
    expect(page.locator(".term")).to_have_text("To pose is to play the first tile of a hand.")
    button(page, "Got it").click()
    explained = page.evaluate("JSON.parse(localStorage['knock.settings']).explained")
    assert explained == ["hard", "no", "pose"]


def test_two_people_alone_are_not_given_a_bot_and_are_remembered(server, phone):
    page = phone(server.url + "#/setup")
    page.get_by_text("More options").click()
    page.get_by_label("Just 2 or 3 of us").click()
    expect(page.locator(".dock")).to_contain_text("2 people pass this phone round")
    button(page, "Start").click()
    expect(button(page, "Show my tiles")).to_be_visible()
    visit(page, "setup")
    page.get_by_text("More options").click()
    page.get_by_role("group", name="People on this phone").get_by_label("1").check()
    page.reload()
    expect(page.locator(".dock")).to_contain_text("You and 1 bot")


def test_a_match_set_aside_is_on_the_home_screen_once_the_other_is_over(server, phone):
    page = phone(server.url + "#/settings")
    today = datetime.now(UTC).isoformat()
    aside = head_for("six-love", start={"score": [1, 0]}, started=today)
    store_match(page, aside, log_until(aside, my_turn_after(3))[0])
    over = head_for("cafe", started=today)
    store_match(page, over, [*log_until(over, my_turn_after(3))[0], "0 concede"])
    visit(page, "")
    expect(page.locator("#waiting .errand")).to_have_count(1)
    expect(page.locator("#waiting .errand")).to_contain_text("Us 1 · Them 0")
