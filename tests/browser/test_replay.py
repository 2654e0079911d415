"""Playing a hand back, and playing on from it."""

from playwright.sync_api import expect

from engine.play.actions import action_of
from engine.play.view import seat_view
from tests.browser.driving import button, tiles_held, visit
from tests.browser.inside import store_match, stored_log
from tests.browser.table_positions import ended, head_for, log_until, my_turn_after, open_position


def test_a_replay_numbers_the_moves_and_practice_leaves_the_real_match_alone(server, phone):
    page = phone(server.url, pace="relaxed")
    old = head_for("draw", start={"score": [40, 12]})
    log, match = log_until(old, lambda m: ended("out")(m) and len(m.hand.moves) > 20)
    store_match(page, old, log)
    real = open_position(page, head_for("six-love"), my_turn_after(5))
    moves = match.hand.moves
    place = next(n for n in range(12, len(moves)) if moves[n][0] == 0)

    visit(page, f"replay/{old['id']}/1/{place - 1}")
    button(page, "Step on").click()
    expect(page.locator(".words")).to_contain_text(f"Move {place} of {len(moves)}")
    numbers = [str(n + 1) for n in range(place) if moves[n][1] >= 0]
    expect(page.locator(".badge")).to_have_text(numbers)
    held = tiles_held(page)

    button(page, "Play on from here").click()
    page.wait_for_url("**/#/play/*")
    expect(page.locator(".mark")).to_contain_text("Practice")
    assert tiles_held(page) == held
    entry, practice = stored_log(page, page.url.split("/")[-1])
    assert practice == [log[0], *map(action_of, moves[:place])]
    assert entry["head"]["practice"] and entry["summary"]["score"] == [40, 12]

    page.go_back()
    expect(page.locator(".words")).to_contain_text(f"Move {place} of")
    visit(page, "play")
    expect(page.locator(".mark")).to_have_text("Six Love")
    assert tiles_held(page) == seat_view(real, 0)["tiles"]
