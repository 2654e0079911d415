from playwright.sync_api import expect

from tests.browser.driving import button, rows, visit
from tests.sockets import Device

NAMES = "Ana Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lu Max Nia Oz Pia Quin Ray Sol Ty Uma Vic".split()
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


def table(page, number):
    return page.get_by_role("form", name=f"Table {number}", exact=True)


def score_hand(pad, way, by, *pips):
    pad.get_by_role("radio", name=way).check()
    pad.get_by_role("radio", name=by, exact=True).check()
    for field, count in zip(pad.get_by_role("spinbutton").all(), pips):
        field.fill(str(count))
    button(pad, "Score it").click()


def test_a_tables_pad_shows_the_clock_and_says_when_its_pairing_has_gone(server, phone):
    desk = Device(server)

    def publish(code, token):
        match = {"teams": [0, 1], "token": token, "clock": 170_000}
        event = {"teams": ["A & B", "C & D"], "rounds": [[match]]}
        return desk.http("PUT", "events", {"code": code, "key": "k", "now": 0, "event": event})

    code = publish(None, "first")["code"]
    pad = phone(f"{server.url}#/pad/{code}/first")
    expect(pad.get_by_text("On the clock: 3 min left")).to_be_visible()
    publish(code, "second")
    expect(pad.get_by_text("The desk has changed this pairing")).to_be_visible()


def test_the_score_pad_on_its_own(server, phone):
    pad = phone(server.url)
    button(pad, "Score pad").click()
    for seat, name in enumerate(["Ana", "Bo", "Cy", "Di"], 1):
        pad.get_by_label(f"Player {seat}").fill(name)
    button(pad, "Start").click()
    scores = pad.locator(".pad-score b")
    button(pad, "End of hand").click()
    score_hand(pad, "Key tile", "Bo")
    expect(scores).to_have_text(["0", "2"])
    expect(pad.get_by_text("Next to open: Bo / Di")).to_be_visible()
    button(pad, "End of hand").click()
    score_hand(pad, "Blocked", "Ana", 0, 9, 8, 8)
    expect(pad.get_by_text("even number, not 25")).to_be_visible()
    button(pad, "Tap tiles").first.click()
    for tile in ("2-1", "1-0", "2-0", "1-0"):
        button(pad, tile).click()
    expect(pad.get_by_label("Pips left: Ana")).to_have_value("5")
    button(pad, "Score it").click()
    expect(scores).to_have_text(["1", "0"])
    pad.reload()
    rows(pad).last.click()
    score_hand(pad, "Went out", "Cy")
    expect(scores).to_have_text(["2", "0"])
    button(pad, "Undo").click()
    expect(scores).to_have_text(["1", "0"])
    visit(pad, "history")
    expect(rows(pad)).to_contain_text("Score pad · Synced")
    rows(pad).click()
    expect(pad.get_by_text("Lowest count: Ana, with 5")).to_be_visible()
