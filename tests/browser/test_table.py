"""The table: its geometry, the ways of laying a tile, and how a hand ends."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from engine.play.view import seat_view
from tests.browser.driving import LANDSCAPE, MOVING, PHONE, button, rack, take_turn
from tests.browser.inside import open_match, run_python, stored_log
from tests.browser.table_positions import (
    ended,
    head_for,
    log_until,
    my_turn_after,
    open_position,
    tiles_down,
)
from tests.playing import TABLES

DEAL = (
    "deal 6-4 6-1 5-5 4-4 3-3 2-0 1-0/6-5 6-3 5-4 5-3 4-3 4-2 0-0"
    "/6-6 6-0 5-2 5-1 4-1 3-2 2-2/6-2 5-0 4-0 3-1 3-0 2-1 1-1"
)
BOXES = (
    "all => all.map(e => { const b = e.getBoundingClientRect(); return "
    "[b.left, b.top, b.right, b.bottom] })"
)
# Notes that the table jumped, however briefly.
WATCH_FOR_JUMPS = """() => {
  const table = document.querySelector('.table');
  new MutationObserver(() => { table.dataset.jumped ||= table.matches('.jumping') || '' })
    .observe(table, {attributeFilter: ['class']});
}"""
# In one task, so that a busy machine cannot slow it down.
FLICK = """(tile) => {
  const {x, y} = tile.getBoundingClientRect();
  tile.setPointerCapture = () => {};
  for (const [type, time, rise] of [['down', 0, 0], ['move', 20, 40], ['up', 50, 110]]) {
    const place = {bubbles: true, isPrimary: true, clientX: x + 9, clientY: y + 9 - rise};
    const event = new PointerEvent('pointer' + type, place);
    Object.defineProperty(event, 'timeStamp', {value: time});
    tile.dispatchEvent(event);
  }
}"""


def boxes(page, selector):
    return page.locator(selector).evaluate_all(BOXES)


def overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 0.5 and min(a[3], b[3]) - max(a[1], b[1]) > 0.5


def turn_to(page, viewport):
    """Waits until the line has been laid for the new shape."""
    before = page.locator(".line").get_attribute("style")
    page.set_viewport_size(viewport)
    expect(page.locator(".line")).not_to_have_attribute("style", before)


def test_the_longest_lines_and_the_largest_hands_fit_either_way_up(server, phone):
    page = phone(server.url)
    positions = [
        (head_for("six-love"), my_turn_after(23), 19),
        (head_for("cuban"), my_turn_after(35), 16),
        (head_for("french"), my_turn_after(22), 16),
        (head_for("cut-throat", {"players": 2}), my_turn_after(1), 30),
    ]
    for head, is_wanted, smallest in positions:
        match = open_position(page, head, is_wanted)
        for viewport in (LANDSCAPE, PHONE):
            turn_to(page, viewport)
            tiles, [felt] = boxes(page, ".line .tile"), boxes(page, ".felt")
            assert len(tiles) == tiles_down(match)
            for a in tiles:
                assert felt[0] <= a[0] and felt[1] <= a[1] and a[2] <= felt[2] and a[3] <= felt[3]
                assert min(a[2] - a[0], a[3] - a[1]) >= smallest
            assert not any(overlap(a, b) for a, b in combinations(tiles, 2))
            own = boxes(page, ".rack button")
            assert len(own) == match.hand.held[0].bit_count()
            for left, top, right, bottom in own:
                assert right - left >= 43.5 and 0 <= left and right <= viewport["width"]
                assert bottom - top >= 44 and felt[3] <= top and bottom <= viewport["height"]


def test_easy_to_see_keeps_huge_ends_in_one_place_and_says_the_moves(server, phone):
    listen = "speechSynthesis.speak = ({text}) => text && (window.said ??= []).push(text)"
    page = phone(server.url, listen, large_tiles=True, spoken_moves=True, pace="relaxed")
    strips = set()
    for game, tiles, smallest in (("six-love", 23, 30), ("cuban", 1, 50), ("french", 22, 24)):
        open_position(page, head_for(game), my_turn_after(tiles))
        ends = boxes(page, ".end b")
        assert all(right - left >= 80 and bottom - top >= 76 for left, top, right, bottom in ends)
        strips.add((*ends[0][:2], *ends[1][2:]))
        assert min(min(a[2] - a[0], a[3] - a[1]) for a in boxes(page, ".line .tile")) >= smallest
    assert len(strips) == 1

    match = my_turn(page)
    numerals = "halves => halves.map(half => getComputedStyle(half, '::before').content)"
    assert button(page, "6-4").locator("i").evaluate_all(numerals) == ['"6"', '"4"']
    assert page.locator(".tip").evaluate_all(numerals) == ['"6"', '"4"']
    drag(page, "6-4", ".end.at-L")
    assert my_play(page, match) == "0 6-4 L"
    page.wait_for_function("() => said.includes('You: 6 4.')")
    assert "Your turn. Ends 6 and 4." in page.evaluate("said")


def test_players_sit_round_the_table_and_their_latest_tiles_are_marked(server, phone):
    page = phone(server.url)
    for game, on_my_right in (("six-love", "Winston"), ("cafe", "Chucho")):
        moves = open_position(page, head_for(game), my_turn_after(9)).hand.moves
        expect(page.locator(".seat.top .name")).to_have_text("Marva")
        expect(page.locator(".seat.right .name")).to_have_text(on_my_right)
        [felt], [left], [right], [top] = [
            boxes(page, each)
            for each in (".felt", ".left .player", ".right .player", ".top .player")
        ]
        assert left[2] <= felt[0] and felt[2] <= right[0] and top[3] <= felt[1]
        marked = page.locator(".line [data-by]").evaluate_all("all => all.map(e => +e.dataset.by)")
        assert marked == [seat for seat, touching, _, _ in moves[-3:] if touching >= 0]
        expect(page.locator(".badge")).to_have_count(len(marked))
        expect(page.locator(".fist")).to_have_count(3 - len(marked))


def my_turn(page):
    """The ends are 6 and 4, and I hold 6-4. Returns the match's id."""
    head = head_for("six-love", start={"openers": [2]})
    page.evaluate("document.querySelector('.table')?.remove()")
    open_match(page, head, [DEAL, "2 6-0", "3 0-4 R"])
    page.evaluate(WATCH_FOR_JUMPS)
    return head["id"]


def my_play(page, match_id):
    expect(rack(page)).to_have_count(6)
    return stored_log(page, match_id)[1][3]


def drag(page, tile, target):
    """Coming to rest before letting go, so that it is no flick."""
    button(page, tile).evaluate("tile => tile.focus()")
    button(page, tile).hover()
    [(left, top, right, bottom)] = boxes(page, target)
    page.evaluate("() => { window.later = window.setTimeout; window.setTimeout = () => 0 }")
    page.mouse.down()
    page.mouse.move((left + right) / 2, (top + bottom) / 2)
    page.evaluate("() => { window.setTimeout = window.later }")
    page.wait_for_timeout(150)
    page.mouse.up()


def test_a_tile_is_tapped_dragged_held_or_flicked(server, phone):
    page = phone(server.url, context=MOVING, pace="relaxed")
    match = my_turn(page)
    button(page, "5-5").click(force=True)
    expect(page.locator(".prompt")).to_have_text("5-5 does not fit: you need a 6 or a 4")
    button(page, "6-4").tap()
    expect(button(page, re.compile("^Left end"))).to_be_visible()
    button(page, re.compile("^Right end")).tap()
    assert my_play(page, match) == "0 4-6 R"

    match = my_turn(page)
    drag(page, "4-4", ".end.at-L")
    expect(page.locator(".prompt")).to_have_text("4-4 does not fit that end")
    drag(page, "6-4", ".end.at-L")
    assert my_play(page, match) == "0 6-4 L"
    expect(page.locator(".line .tile")).to_have_count(4)
    assert not page.locator(".table").get_attribute("data-jumped")

    match = my_turn(page)
    button(page, "4-4").hover()
    page.mouse.down()
    page.locator("[data-grip=raised]").wait_for()
    page.mouse.up()
    expect(page.locator(".table")).to_have_attribute("data-jumped", "true")
    assert my_play(page, match) == "0 4-4 R"

    match = my_turn(page)
    button(page, "6-4").evaluate(FLICK)
    button(page, re.compile("^Left end")).tap()  # a flick never guesses the end
    expect(page.locator(".table")).to_have_attribute("data-jumped", "true")
    assert my_play(page, match) == "0 6-4 L"


def test_advice_marks_a_play_and_covers_nothing(server, phone):
    page = phone(server.url, pace="relaxed")
    my_turn(page)
    body = """
        from client.ui.router import current_screen
        current_screen().advise("Keep your sixes. " * 9, "0 4-6 R")
    """
    run_python(page, body)
    expect(page.locator(".advised")).to_have_count(2)
    expect(page.locator(".piece.advised")).to_have_attribute("aria-label", "6-4")
    expect(page.locator(".end.advised")).to_have_attribute("aria-label", "Right end: 4")
    for viewport in (LANDSCAPE, PHONE):
        turn_to(page, viewport)
        [advice] = boxes(page, ".advice")
        assert not any(overlap(advice, box) for box in boxes(page, ".piece, .line .tile, .end b"))
    button(page, "4-4").tap()
    expect(page.locator(".advice")).to_be_empty()


def test_the_talk_before_the_first_tile(server, phone):
    page = phone(server.url, pace="relaxed")
    open_match(page, head_for("six-love", start={"openers": [0, 2]}), [DEAL])
    expect(page.locator(".words")).to_have_text("Marva would like to pose")
    button(page, "I'll pose").click()
    expect(page.locator(".prompt")).to_have_text("You pose, with any tile")
    doubles = DEAL.replace("2-0", "x").replace("0-0", "2-0").replace("x", "0-0")
    open_match(page, head_for("cafe"), [doubles])
    expect(button(page, "Keep hand")).to_be_visible()
    button(page, "New deal").click()
    expect(page.get_by_text("You showed your doubles")).to_be_visible()


def about_to_go_out(match):
    held = seat_view(match, 0)
    return len(held["tiles"]) == 1 and len(held["legal"]) == 1 and "-" in held["legal"][0]


def test_a_bruk_wipes_the_marks_and_offers_yard_rules_once(server, phone):
    page = phone(server.url, context=MOVING)
    for marks, offers in ((4, 1), (2, 0)):
        open_position(page, head_for("six-love", start={"score": [0, marks]}), about_to_go_out)
        expect(page.locator(".score .marks .on")).to_have_count(marks)
        take_turn(page)
        expect(page.get_by_role("heading", name="Bruk! Your hand!")).to_be_visible()
        expect(page.locator(".sheet .wiped")).to_have_count(marks)
        expect(page.locator(".sheet .on")).to_have_count(1)
        expect(page.locator(".remark")).to_be_visible()
        expect(button(page, "Use Yard rules")).to_have_count(offers)


def test_six_love_is_a_win_with_a_picture_and_the_count_behind_it(server, phone):
    page = phone(server.url, context=MOVING)
    open_position(page, head_for("six-love", start={"score": [5, 0]}), about_to_go_out)
    take_turn(page)
    expect(page.get_by_role("heading", name="Six love!")).to_be_visible()
    expect(page.locator(".confetti i")).to_have_count(24)
    expect(page.locator(".held")).to_have_count(0)
    button(page, "The count").click()
    expect(page.locator(".held tr")).to_have_count(4)
    button(page, "Share the result").click()
    expect(page.get_by_role("img", name=re.compile("Ana & Marva: 6"))).to_be_visible()
    with page.expect_download() as download:
        button(page, "Share the picture").click()
    picture = download.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 20_000


def test_the_count_shows_its_total_on_the_smallest_phone(server, phone):
    small = {"viewport": {"width": 320, "height": 568}}
    page = phone(server.url, context=small, language="es", large_tiles=True, show_count=True)
    for game, end in (("cafe", ended("out", bonus="capicu")), ("cuban", ended("blocked"))):
        open_position(page, head_for(game), end)
        expect(page.locator(".sum .total")).to_be_in_viewport(ratio=0.99)


def test_the_count_of_every_game_adds_up_as_it_is_shown(server, phone):
    views = [
        seat_view(log_until(head_for(**table), ended(end))[1], 0)
        for table in TABLES
        for end in ("out", "blocked")
    ]
    body = """
        from browser import document
        from client.table.count import score_sum
        from client.table.seat_names import Seating
        from client.table.story import how_it_ended
        from engine.games import rules_of
        told = []
        for view in given:
            players = [{"name": name} for name in "ABCD"[: len(view["counts"])]]
            seating, holder = Seating(rules_of(view), players, 0), document.createElement("div")
            holder.innerHTML = score_sum(view["result"], seating).html
            rows = [[cell.text for cell in row.select("td")] for row in holder.select("tr")[1:]]
            told.append([how_it_ended(view, seating), rows])
        return told
    """
    for view, (story, rows) in zip(views, run_python(phone(server.url), body, views), strict=True):
        *terms, total = [[int(cell.replace("−", "-") or 0) for cell in row] for row in rows]
        assert [sum(column) for column in zip(*terms)] == total == view["score"]
        assert ("went out" in story) == (view["result"]["end"] == "out")


@pytest.mark.parametrize("people, told", [(1, "You conceded."), (4, "Ana conceded.")])
def test_a_concession_is_put_to_the_one_who_made_it(server, phone, people, told):
    page = phone(server.url)
    open_position(page, head_for("cafe", people=people), my_turn_after(5))
    if people > 1:
        button(page, "Show my tiles").click()
        rack(page).first.wait_for()
    button(page, "Menu").click()
    button(page, "Concede").click()
    expect(page.get_by_text("the match will wait for you")).to_be_visible()
    page.locator("dialog [data-do=act]").press("Enter")
    expect(page.locator(".sheet").get_by_text(told)).to_be_visible()
