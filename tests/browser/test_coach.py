"""The grandmaster in its worker, the coach at the table, the review, and the puzzles."""

import re

from playwright.sync_api import expect

from engine.api import step
from engine.bots import decide
from engine.bots.base import finish
from engine.bots.grandmaster import layout
from engine.bots.grandmaster.kernel.board_search import search_board
from engine.bots.grandmaster.kernel_input import analyse, frame_example, question_for
from engine.coach.review import same_play, turns_of
from engine.games.start import new_match
from engine.play.actions import action_of, read_action
from engine.play.tiles import names_in
from engine.play.view import distinct_plays, seat_view, shown_hands
from engine.puzzles.collection import mined
from engine.puzzles.notation import set_up
from server.kernel.compiled import accelerate
from tests.browser.driving import button, play_until, rack, visit, wait_until_installed
from tests.browser.inside import open_match, run_python, store_match, stored_log
from tests.coaching import choices, hand_played
from tests.playing import device_head

START = {"openers": [0]}
THROWN_IN = (
    "deal 6-6 5-5 4-4 3-3 2-2 1-1 0-0/6-5 6-4 6-3 6-2 6-1 6-0 5-4/"
    "5-3 5-2 5-1 5-0 4-3 4-2 4-1/4-0 3-2 3-1 3-0 2-1 2-0 1-0"
)


def log_of(states):
    deal = "/".join(" ".join(names_in(group)) for group in states[0].hand.held)
    return ["deal " + deal, *map(action_of, states[-1].hand.moves)]


def tap(page, action):
    """Plays a tile, and its end if the table asks for one."""
    play = read_action(action)
    rack(page).and_(page.locator(f'[data-arg="{play.name}"]')).click()
    if page.locator("button.end").count():
        button(page, re.compile("^Left end" if play.end == "L" else "^Right end")).click()


def test_the_browser_chooses_exactly_as_numba_does(server, phone):
    accelerate()
    from server.kernel.native import native_search

    houses = [("six-love", {}), ("cafe", {}), ("cut-throat", {})]
    houses.append(("dominican", {"salida_points": 25, "block": "next", "premios": "any"}))
    views = [view for game, options in houses for _, view in choices(game, [1], options=options)]
    views.append(turns_of(hand_played("six-love", 4), 0)[0]["view"])
    for view in views[::2]:
        view["earlier"] = shown_hands([hand_played("six-love", seed)[-1] for seed in range(3)])
    efforts = ("move", "glance", "odds")
    questions = [question_for(view, efforts[n % 3]) for n, view in enumerate(views)]
    questions.append(finish(frame_example(views[0], *distinct_plays(views[0])[:2])))
    cuban = [question_for(view, "glance") for _, view in list(choices("cuban", [1], 40))[::5]]
    for question in cuban:
        question[layout.MOST_DEALS], question[layout.MOST_PLAYOUTS] = 80, 20
    page = phone(server.url)
    answers = page.evaluate(
        """async (questions) => {
          (0, eval)(await (await fetch(knockSite.assets['kernel.js'])).text());
          return questions.map(knockSearch);
        }""",
        questions + cuban,
    )
    assert answers == [*map(native_search, questions), *map(search_board, cuban)]
    body = """
        from client.coach.grandmaster import choose
        actions = []
        for view in given:
            actions.append(await choose(view, None))
        return actions
    """
    assert run_python(page, body, views[::4]) == [
        decide("grandmaster", v, None) for v in views[::4]
    ]


def test_a_hand_against_grandmasters_offline_with_the_coach(server, phone):
    accelerate()
    page = phone(server.url)
    wait_until_installed(page)
    page.context.set_offline(True)
    head, states = device_head("study", "six-love", start=START), hand_played("six-love", 4)
    for player in head["players"][1:]:
        player["bot"] = "grandmaster"
    view = seat_view(states[0], 0)
    open_match(page, head, log_of(states)[:1])

    button(page, "Coach").click()
    button(page, "Hint").click()
    best = analyse(view, "study")["options"][0]["action"]
    expect(page.locator(".advice")).to_contain_text(f"Play {best[2:]}.")
    expect(page.locator(".rack .advised")).to_have_attribute("data-arg", best[2:])
    advice, tiles = [page.locator(part).bounding_box() for part in (".advice", ".rack")]
    assert advice["y"] + advice["height"] <= tiles["y"]

    button(page, "Coach").click()
    button(page, "What do we know?").click()
    expect(page.locator(".advice")).to_contain_text("Nobody has given anything away yet.")
    tap(page, best)
    expect(page.locator(".coach-clues li").first).to_be_visible()  # with no tap to refresh it

    play_until(page, "Next hand")
    log, match = stored_log(page, "study")[1], states[0]
    for action in log[1:]:
        if not action.startswith("0"):
            assert action == decide("grandmaster", seat_view(match, int(action[0])), None)
        match = step(match, action)[0]
    button(page, "Review").click()
    expect(page.locator(".coach-verdict td:last-child")).to_have_count(3)
    parts = page.locator(".coach-verdict td:last-child").all_inner_texts()
    result = {0: 100, None: 50, 1: 0}[match.result["winner"]]
    assert all(part.endswith("%") for part in parts)
    assert sum(int(part.replace("−", "-")[:-1]) for part in parts) == result - 50
    page.locator(".coach-partners button:not(.forced)").first.click()
    expect(page.locator("dialog")).to_contain_text(re.compile("It wins about|It is close"))


def test_a_reopened_match_is_remembered_and_its_review_plays_out_both(server, phone):
    accelerate()
    head, bots = device_head("wild", "cafe", start=START), ("random", "easy", "club", "easy")
    log, ended, match = [THROWN_IN, "0 redeal"], [], new_match("cafe", None, START)
    for seed in range(20, 23):
        states = hand_played("cafe", seed, bots, start={"openers": match.standing.openers})
        log += log_of(states)
        ended.append(match := states[-1])
    page = phone(server.url)
    open_match(page, head, [*log, THROWN_IN])
    body = """
        from client.ui.router import current_screen
        return await current_screen().match.earlier_hands()
    """
    assert run_python(page, body) == shown_hands(ended)

    visit(page, "review/wild/2")
    expect(page.locator(".coach-pager")).to_have_text("Hand 1 of 3")
    button(page, "Play out both").first.click()
    expect(page.locator(".words")).to_contain_text("Your hand!", timeout=20_000)
    button(page, re.compile("^Try ")).click()
    expect(page.locator(".words")).to_contain_text("Hand won by", timeout=20_000)
    visit(page, "match/wild")
    expect(page.locator("button.match > b:first-child").first).to_have_text("New deal")
    expect(page.locator("button.match > b:first-child").last).to_contain_text("3. ")


def test_the_master_stands_in_when_the_worker_cannot_start(server, phone):
    broken = "{ const Real = Worker; window.Worker = function (address) { return new Real("
    broken += "address.includes('kernel') ? 'assets/missing.js' : address) } }"
    page = phone(server.url, script=broken)
    view = next(view for _, view in choices("six-love", [1]))
    body = """
        from client.coach.grandmaster import choose
        return await choose(given, None)
    """
    assert run_python(page, body, view) == decide("master", view, None)
    store_match(
        page, device_head("done", "six-love", start=START), log_of(hand_played("six-love", 4))
    )
    visit(page, "review/done/1")
    expect(page.get_by_role("alert")).to_contain_text("The coach could not start")


def test_puzzles_and_mistakes_are_kept_and_reach_a_linked_phone(server, phone):
    puzzle = mined("blocking")[0]
    plays = distinct_plays(seat_view(set_up(puzzle), 0))
    right = same_play("0 " + puzzle["answers"][0], plays)
    page = phone(server.url + "#/puzzles/blocking")
    button(page, "Next puzzle").click()
    tap(page, next(play for play in plays if play != right))
    expect(page.locator(".advice")).to_contain_text("It wins only about")
    expect(page.locator(".advice")).to_contain_text("knocked on")
    page.reload()  # a miss is not forgotten
    tap(page, right)
    expect(page.locator(".advice")).to_contain_text("Right.")
    expect(page.get_by_text("Your side wins the hand.")).to_be_visible()

    wild = hand_played("six-love", 20, ("random", "club", "club", "club"))
    store_match(page, device_head("wild", "six-love", start=START), log_of(wild))
    visit(page, "progress")
    expect(page.get_by_text("Your commonest mistake")).to_be_visible()

    other = phone(server.url + "#/puzzles/blocking")
    link = "from client.platform.sync.devices import claim_code, link_code\nreturn await "
    code = run_python(page, link + "link_code()")[0]
    run_python(other, link + "claim_code(given)", code)
    expect(button(other, "Puzzle 1 solved")).to_be_visible()
    visit(other, "puzzles/own")
    button(other, "Puzzle 1").click()
    expect(other.get_by_text("You have been here before.")).to_be_visible()
