"""Two friends, from a link to a table and back to it, with each one's taps counted."""

import re

from playwright.sync_api import expect

from tests.browser.driving import button, tap, visit
from tests.club_phones import CLUB, club_of
from tests.sockets import Client, eventually

COUNTS_TAPS = "taps = 0; addEventListener('pointerdown', () => taps++, true)"


def taps(page):
    """How many since it was last asked."""
    return page.evaluate("() => { const made = taps; taps = 0; return made }")


def test_friends_meet_by_a_link_sit_again_in_two_taps_and_keep_one_name(server, phone):
    ana = phone(server.url, COUNTS_TAPS, game="cafe")
    tap(ana, "People", "Create table")
    ana.get_by_label("Your name").fill("Ana")
    tap(ana, "Create table")
    code = ana.locator(".code").inner_text().replace(" ", "")
    bo = phone(f"{server.url}t/{code}", COUNTS_TAPS)
    expect(bo.get_by_text("Ana invites you to play")).to_be_visible()
    bo.get_by_label("Your name").fill("Bo")
    tap(bo, "Sit down")
    expect(button(bo, "Leave table")).to_be_visible()
    assert (taps(ana), taps(bo)) == (3, 1)

    cy, di = Client(server), Client(server)
    for player, name in ((cy, "Cy"), (di, "Di")):
        player.do("join", code=code)
        player.do("sit", name=name)
    tap(ana, "Start")
    di.until(lambda state: state["view"])
    assert di.act("3 concede")["ok"]
    for page in (ana, bo):
        visit(page, "")
        taps(page)
    tap(ana, "People")
    expect(button(ana, re.compile("^Cy Together 1–0"))).to_be_visible()
    tap(ana, "Same four again")
    expect(ana.locator(".sitter.invited")).to_have_count(3)
    tap(bo, re.compile("^Ana invites you to play.*At the table: Ana"), "Sit down")
    expect(ana.locator(".sitter.invited")).to_have_count(2)
    expect(ana.get_by_text("Waiting for Cy, Di. If you start now")).to_be_visible()
    assert (taps(ana), taps(bo)) == (2, 2)

    (organiser,) = club_of(server, "Flo")
    visit(bo, "join")
    bo.get_by_label("Code or link").fill(organiser.club.code.lower())
    tap(bo, "Join", "Join the club")
    expect(button(bo, "Start a table for the club")).to_be_visible()
    visit(bo, "me")
    face = bo.locator(".my-face .face").inner_html()
    bo.get_by_label("Your name").fill("Boris")
    bo.keyboard.press("Enter")

    def names():
        organiser.sync()
        return sorted(organiser.roster.name(each) for each in organiser.roster.present())

    eventually(lambda: names() == ["Boris", "Flo"])
    assert bo.locator(".my-face .face").inner_html() == face
    visit(bo, "t/" + ana.locator(".code").inner_text())
    expect(ana.locator(".sitter", has_text="Boris")).to_be_visible()
    visit(bo, f"clubs/{CLUB}/members")
    tap(bo, "Invite Flo")
    [card] = eventually(lambda: organiser.http("GET", "tables").get("invitations"))
    assert (card["sender"]["name"], card["there"]) == ("Boris", ["Boris"])
