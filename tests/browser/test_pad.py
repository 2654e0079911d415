"""The score pad, as a family and an event's table use it."""

import re
import time

from playwright.sync_api import expect

from engine.tournament.rounds import undo_round
from tests.browser.driving import button, rows, tap, visit
from tests.browser.test_history import linked_phones
from tests.browser.tours.clubs import sync
from tests.desk_phones import DeskPhone
from tests.sockets import eventually


def total(page, side):
    return page.locator(".totals").get_by_role("button", name=re.compile(f"^{side}"))


def write(page, side, points, *bonuses):
    total(page, side).click()
    type_in(page, points, *bonuses)
    button(page, "Add").click()


def type_in(page, points, *bonuses):
    for name in [*str(points), *(re.compile("^" + bonus) for bonus in bonuses)]:
        button(page.get_by_role("dialog"), name).click()


def shows(page, *totals):
    expect(page.locator(".totals b")).to_have_text([str(each) for each in totals])


def start(phone, url, game, **more):
    page = phone(url, game=game, **more)
    tap(page, "Real tiles", "Score pad")
    button(page, "Start").click()
    page.locator(".totals").wait_for()
    return page


def line(page, number):
    return button(page, re.compile(f"^Hand {number}:")).last


def test_a_family_keeps_a_cafe_match_and_corrects_it(server, phone):
    pad = start(phone, server.url, "cafe")
    write(pad, "Us", 35)
    button(pad, "Pass +10: Them").click()
    write(pad, "Them", 20, "Capicú")
    total(pad, "Us").click()
    pad.get_by_role("dialog").wait_for()
    pad.keyboard.type("129")
    pad.keyboard.press("Backspace")
    pad.keyboard.press("Enter")
    shows(pad, 47, 80)

    line(pad, 1).click()
    type_in(pad, 350)
    button(pad, "Save").click()
    expect(pad.get_by_role("alert")).to_contain_text("350 is more than a hand is worth")
    button(pad, "Keep 350").click()
    expect(pad.get_by_text("Match to Us")).to_be_visible()
    pad.reload()
    expect(pad.get_by_text("The 3 lines below are kept")).to_be_visible()
    line(pad, 1).click()
    type_in(pad, 53)
    button(pad, "Save").click()
    shows(pad, 65, 80)

    line(pad, 1).click()
    pad.get_by_text("Something was missed").click()
    button(pad.get_by_role("dialog"), "Pass +10: Us").click()
    shows(pad, 75, 80)
    button(pad, "Undo").click()
    shows(pad, 65, 80)

    button(pad, "Names").click()
    pad.get_by_label("Us", exact=True).fill("<b>Tigres")
    button(pad, "Save").click()
    visit(pad, "scorepad")
    button(pad, re.compile("<b>Tigres 65 · Them 80")).click()
    button(pad, "To 250").click()
    pad.get_by_label("Play to").fill("70")
    button(pad, "Save").click()
    expect(pad.get_by_text("Match to Them")).to_be_visible()
    button(pad, "Play again").click()
    shows(pad, 0, 0)
    expect(total(pad, "<b>Tigres")).to_be_visible()
    visit(pad, "history")
    expect(rows(pad)).to_have_count(1)
    expect(rows(pad)).to_contain_text("Synced")


def test_six_love_is_one_tap_and_a_counted_hand_is_checked(server, phone):
    pad = start(phone, server.url, "six-love")
    total(pad, "Us").dblclick()
    shows(pad, 1, 0)
    button(pad, "Key tile: Them").click()
    shows(pad, 0, 2)
    button(pad, "Count the pips").click()
    pad.get_by_role("radio", name="Blocked").check()
    pad.get_by_role("radio", name="Player 1").check()
    for field, count in zip(pad.get_by_role("spinbutton").all(), "0988", strict=True):
        field.fill(count)
    button(pad, "Score it").click()
    expect(pad.get_by_text("even number, not 25")).to_be_visible()
    button(pad, "Tap tiles").first.click()
    for tile in ("2-1", "1-0", "2-0", "1-0"):
        button(pad, tile).click()
    expect(pad.get_by_label("Pips left: Player 1")).to_have_value("5")
    button(pad, "Score it").click()
    shows(pad, 1, 0)
    line(pad, 2).click()
    pad.get_by_role("radio", name="Us").check()
    button(pad, "Save").click()
    shows(pad, 4, 0)


def test_french_takes_everyones_points_in_one_hand(server, phone):
    pad = start(phone, server.url, "french")
    total(pad, "Player 2").click()
    for points in (100, 8):
        type_in(pad, points)
        button(pad, "Next player").click()
    type_in(pad, 12)
    button(pad, "Add").click()
    shows(pad, 0, 100, 8, 12)
    expect(pad.get_by_text("Match to Player 1")).to_be_visible()


def test_two_tabs_with_no_signal_keep_the_same_hand_written_twice_and_ask(server, phone):
    pad = start(phone, server.url, "cafe")
    tab = pad.context.new_page()
    tab.goto(pad.url)
    shows(tab, 0, 0)
    pad.context.set_offline(True)
    total(pad, "Us").click()
    type_in(pad, 35)
    write(tab, "Us", 36)
    shows(pad, 36, 0)
    button(pad, "Add").click()
    shows(tab, 71, 0)
    button(tab, re.compile("^Two phones disagree")).click()
    button(tab.locator(".version", has_text="Us 35"), "Keep only this").click()
    shows(pad, 35, 0)
    expect(pad.get_by_text("Two phones disagree")).to_be_hidden()


def test_a_follower_takes_over_and_hands_written_apart_all_arrive(server, phone):
    pad = start(phone, server.url, "cafe")
    write(pad, "Us", 35)
    button(pad, "Follow this pad").click()
    link = button(pad, "Send the link").get_attribute("data-arg")
    pad.keyboard.press("Escape")
    follower = phone(link)
    shows(follower, 35, 0)
    expect(total(follower, "Us")).to_be_disabled()
    write(pad, "Them", 7)
    shows(follower, 35, 7)

    pad.context.set_offline(True)
    button(follower, "Take over the scoring").click()
    write(follower, "Us", 1)
    write(pad, "Them", 2)
    pad.context.set_offline(False)
    shows(pad, 36, 9)
    expect(pad.get_by_text("Another phone is keeping the score")).to_be_visible()
    button(follower, re.compile("^Two phones disagree")).click()
    button(follower, re.compile("keep them all")).click()
    expect(pad.get_by_text("Two phones disagree")).to_be_hidden()
    write(follower, "Us", 300)
    button(follower, "Keep 300").click()
    button(follower, "Play again").click()
    button(pad, "The next match").click()
    write(follower, "Them", 4)
    shows(pad, 0, 4)

    visit(follower, link.partition("#/")[2].replace("pad/", "pad/x"))
    expect(follower.get_by_role("alert")).to_contain_text("not on the server")


def test_an_open_pad_hears_that_it_was_deleted_and_that_its_phone_was_removed(server, phone):
    ours, removed = linked_phones(server, phone)
    visit(ours, "scorepad")
    button(ours, "Start").click()
    total(ours, "Us").click()
    shows(ours, 1, 0)
    visit(removed, "history")
    sync(ours)
    sync(removed)
    rows(removed).click()
    button(removed, "Delete").click()
    removed.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(ours.get_by_role("alert")).to_contain_text("This pad has been deleted")
    total(ours, "Us").click()
    shows(ours, 2, 0)
    expect(ours.get_by_role("alert")).to_have_count(0)

    button(ours, "Follow this pad").click()
    button(ours, "Send the link").wait_for()
    address = ours.url.partition("#/")[2]
    sync(removed)
    visit(removed, address)
    button(removed, "Follow this pad").wait_for()
    visit(ours, "devices")
    button(ours, "Remove").click()
    ours.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(removed.get_by_role("alert")).to_contain_text("This phone was removed")
    button(removed, "Follow this pad").click()
    expect(removed.get_by_role("dialog")).to_contain_text("This phone was removed")
    expect(button(removed, "Send the link")).to_have_count(0)


def test_a_device_that_cannot_save_still_keeps_the_score(server, phone):
    broken = "IDBFactory.prototype.open = () => { throw new DOMException('off', 'SecurityError') }"
    pad = start(phone, server.url, "cafe", script=broken)
    write(pad, "Us", 35)
    shows(pad, 35, 0)
    expect(pad.get_by_text("This device cannot save.")).to_be_visible()


def one_table(server, game):
    """A desk whose only table has Ana's team on its first side, and that table's address."""
    event = {"teams": ["Ana & Bo", "Cy & Di"], "rules": game, "rounds": [[{"teams": [0, 1]}]]}
    desk = DeskPhone(server).load(event).sync()
    return desk, f"{server.url}#/pad/{desk.event['code']}/{match_at(desk)['token']}"


def match_at(desk):
    return desk.sync().event["rounds"][0][0]


def amend(desk, **details):
    desk.sync().do(lambda event: event["rounds"][0][0].update(details)).sync()


def test_phones_at_a_table_share_a_sheet_and_hear_from_the_desk(server, phone):
    desk, link = one_table(server, "six-love")
    pad = phone(link)
    shows(pad, 0, 0)
    amend(desk, clock=round(time.time() * 1000) + 179_000)
    expect(pad.get_by_text("On the clock: 3 min left")).to_be_visible()
    for side, totals in [("Ana", (1, 0)), ("Ana", (2, 0)), ("Cy", (2, 1))]:
        total(pad, side).click()
        shows(pad, *totals)
    second = phone(link)
    shows(second, 2, 1)

    amend(desk, clock=1)
    button(second, re.compile("^Time is up")).click()
    button(second, "Send").click()
    expect(pad.get_by_text("Match to Ana & Bo")).to_be_visible()
    expect(second.get_by_text("The desk has the result.")).to_be_visible()
    assert match_at(desk)["score"] == [2, 1]
    visit(second, "history")
    expect(rows(second)).to_contain_text("Finished")

    desk.score(0).sync()
    expect(pad.get_by_text("The desk has taken this result back")).to_be_visible()
    button(pad, "Send it again").click()
    eventually(lambda: match_at(desk).get("score") == [2, 1])

    desk.score(0, 2, 3).sync()
    expect(pad.get_by_text("another result: Ana & Bo 2 · Cy & Di 3")).to_be_visible()
    expect(pad.get_by_text("Match to Cy & Di")).to_be_visible()
    sync(second)
    expect(rows(second)).to_contain_text(re.compile("2.*3"))


def test_a_scan_is_no_match_and_a_table_is_told_of_a_forfeit_or_a_new_pairing(server, phone):
    desk, link = one_table(server, "cafe")
    pad = phone(link)
    shows(pad, 0, 0)
    amend(desk, forfeit=0, score=[0, 0])
    expect(pad.get_by_text("a forfeit by Ana & Bo")).to_be_visible()
    expect(total(pad, "Ana")).to_be_disabled()
    desk.score(0).sync()
    expect(total(pad, "Ana")).to_be_enabled()
    desk.do(lambda event: undo_round(event, 1)).sync()
    expect(pad.get_by_text("The desk has changed this pairing")).to_be_visible()
    visit(pad, "history")
    expect(pad.get_by_text(re.compile("No matches"))).to_be_visible()
