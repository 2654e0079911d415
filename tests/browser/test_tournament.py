import io
import json
import re

import openpyxl
from playwright.sync_api import expect

from tests.browser.driving import button, export, rack, rows, visit, wait_until_installed
from tests.running import knock
from tests.sockets import Client, Device

NAMES = "Ana Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lu Max Nia Oz Pia Quin Ray Sol Ty Uma Vic".split()
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


def new_event(page):
    button(page, "Tournament").click()
    button(page, "New event").click()
    button(page, "Start signing in").click()


def paste(page, text):
    button(page, "Paste a list").click()
    page.get_by_label("Names").fill(text)
    button(page, "Read it").click()


def table(page, number):
    return page.get_by_role("form", name=f"Table {number}", exact=True)


def enter(page, number, *score):
    for field, points in zip(table(page, number).get_by_role("spinbutton").all(), score):
        field.fill(str(points))
    table(page, number).get_by_role("button", name=re.compile("Save|Correct")).click()
    expect(table(page, number).get_by_role("button", name="Correct")).to_be_visible()


def finish_round(page, then):
    for number in range(1, page.locator("form.pairing").count() + 1):
        if table(page, number).get_by_role("button", name="Save").count():
            enter(page, number, 250 + number, 20 * number)
    if then:
        button(page, f"Next round: {then}").dblclick()
        expect(page.get_by_label("Round", exact=True).locator(":checked")).to_have_text(then)


def score_hand(pad, way, by, *pips):
    pad.get_by_role("radio", name=way).check()
    pad.get_by_role("radio", name=by, exact=True).check()
    for field, count in zip(pad.get_by_role("spinbutton").all(), pips):
        field.fill(str(count))
    button(pad, "Score it").click()


def workbook():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Exported on", "2026-01-01"])
    names = book.create_sheet()
    for row in (
        ["Noche de dominó"],
        [],
        ["#", "Nombre", "Teléfono"],
        [1, "José", 5550101],
        [2, "Zoë", None],
    ):
        names.append(row)
    book.save(data)
    return data.getvalue()


def test_a_night_of_26_walk_ins(server, phone):
    desk = phone(server.url)
    desk.clock.install()
    new_event(desk)
    paste(
        desk,
        "Domino night\n" + "\n".join(f"{n}. {name}" for n, name in enumerate([*NAMES, "ana"], 1)),
    )
    expect(desk.get_by_label("ana is here twice")).not_to_be_checked()
    button(desk, "Add these players").click()
    for data in (workbook(), "Name\r\nIñigo\r\n".encode("cp1252")):
        desk.get_by_label("Open a sheet").set_input_files(
            {"name": "list", "mimeType": "text/csv", "buffer": data}
        )
        button(desk, "Add these players").click()
    button(desk, "Sign-in QR code").click()
    code = desk.locator(".code").inner_text()
    button(desk, "Close").click()
    room = phone(f"{server.url}e/{code}")
    room.get_by_label("Your name").fill("ana")
    button(room, "Sign in").click()
    button(room, "That's someone else").click()
    room.get_by_label("Your name").fill("<b>Wen")
    button(room, "Sign in").click()
    expect(desk.get_by_role("heading", name="26 players")).to_be_visible()
    expect(button(desk, "Remove Iñigo")).to_be_visible()
    expect(button(desk, "Remove José")).to_be_visible()
    expect(desk.get_by_text("13 teams; tables and sets of tiles: 6.")).to_be_visible()
    button(desk, "Draw the teams").click()
    desk.locator("button.team").first.click()
    desk.get_by_label("Team name").fill("=Los Duros")
    button(desk, "Rename").click()
    expect(button(room, "Sign in")).to_have_count(0)
    button(desk, "Pair round 1").dblclick()
    expect(room.get_by_role("heading", name="Your table")).to_be_visible()
    projector = room.context.new_page()
    projector.set_viewport_size(LAPTOP["viewport"])
    projector.goto(f"{server.url}#/e/{code}/projector")
    expect(projector.locator(".pairing")).to_have_count(6)
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")

    # Table 1 keeps score on its own phone.
    table(desk, 1).get_by_role("button", name="QR code").click()
    pad = phone(desk.get_by_role("link", name="Score pad").get_attribute("href"))
    button(desk, "Close").click()
    passer = button(pad, re.compile("passed$")).nth(1)
    first = button(pad, re.compile("passed$")).first.inner_text().removesuffix(" passed")
    passer.click()
    expect(projector.locator(".pairing").first.locator(".points")).to_have_text(["10", "0"])
    button(pad, re.compile("^Time is up")).click()
    button(pad, "Send").click()
    expect(table(desk, 1).get_by_role("spinbutton").first).to_have_value("10")
    pad.reload()
    button(pad, "Undo").click()
    expect(table(desk, 1).get_by_role("button", name="Save")).to_be_visible()
    for hand in (1, 2):
        button(pad, "End of hand").click()
        score_hand(pad, "Capicú", first, 30, 50)
        expect(rows(pad)).to_have_count(hand)
    expect(pad.get_by_text("The desk has the result")).to_be_visible()
    expect(table(desk, 1).get_by_role("spinbutton").first).to_have_value("270")
    rows(pad).first.click()
    score_hand(pad, "Capicú", first, 31, 50)
    expect(desk.get_by_text("The table sent 270–0, 271–0")).to_be_visible()
    expect(button(desk, "Round 1, table 1: a result to settle")).to_be_visible()
    enter(desk, 1, 271, 0)
    expect(desk.get_by_text("The table sent")).to_have_count(0)

    # Table 2 is slow, and is put on the clock.
    desk.clock.fast_forward("37:00")
    expect(table(desk, 2).locator(".late")).to_be_visible()
    table(desk, 2).get_by_role("button", name="Clock").click()
    expect(table(desk, 2)).to_contain_text("5 left")
    desk.clock.fast_forward("06:00")
    expect(table(desk, 2)).to_contain_text("Time! Finish this hand")
    enter(desk, 2, 180, 140)

    wait_until_installed(desk)
    desk.context.set_offline(True)
    finish_round(desk, "Round 2")
    desk.reload()
    expect(desk.get_by_text("Offline: the desk works")).to_be_visible()
    desk.get_by_label("Round", exact=True).select_option("Round 1")
    enter(desk, 3, 100, 255)
    desk.get_by_label("Round", exact=True).select_option("Round 2")
    cheats = table(desk, 4).locator("label span").first.inner_text()
    button(desk, "Players").click()
    desk.locator("button.team", has_text=cheats).click()
    button(desk, "Withdraw or disqualify the team").click()
    button(desk, "Remove").click()
    button(desk, "More").click()
    desk.get_by_label("Place 1").fill("A bottle of rum")
    button(desk, "Tables").click()
    expect(table(desk, 4)).to_contain_text(f"Forfeited by {cheats}")
    finish_round(desk, "Round 3")
    desk.context.set_offline(False)
    finish_round(desk, "Catch-up round")
    finish_round(desk, "Final")
    champions = table(desk, 1).locator("label span").first.inner_text()
    finish_round(desk, None)
    for page in (desk, projector):
        expect(page.locator(".winners li").first).to_contain_text(champions)
        expect(page.locator(".winners li").first).to_contain_text("A bottle of rum")

    button(desk, "More").click()
    file = export(desk, "Export the event")
    event, found = json.loads(file), json.loads(knock("standings", "-", "--json", stdin=file)[1])
    assert (found["phase"], event["teams"][found["champion"]], len(event["rounds"])) == (
        "done",
        champions,
        5,
    )
    assert {row["played"] for row in found["standings"] if not row["removed"]} == {3}
    assert event["rounds"][0][2]["score"] == [100, 255]
    assert '"\'=Los Duros"' in export(desk, "Export CSV").decode()
    desk.evaluate("window.print = () => { window.printed = true }")
    button(desk, "Score sheets").click()
    desk.wait_for_function("() => window.printed")
    desk.emulate_media(media="print")
    expect(desk.locator(".score-sheet")).to_be_visible()
    desk.emulate_media(media="screen")

    # Only the organiser changes the event; the file moves the desk.
    stranger, bare = Device(server), code.replace("-", "")
    assert (
        stranger.http("PUT", "events", {"code": bare, "key": "guess", "now": 0, "event": event})[
            "error"
        ]
        == "not_organiser"
    )
    assert "token" not in json.dumps(stranger.http("GET", f"events/{bare}"))
    visit(pad, "tournament")
    pad.get_by_label("Import an event file").set_input_files(
        {"name": "e", "mimeType": "text/plain", "buffer": b"\xef\xbb\xbf" + file}
    )
    expect(pad.locator(".winners li").first).to_contain_text(champions)
    expect(desk.get_by_text("The desk has moved")).to_be_visible()
    button(pad, "More").click()
    pad.get_by_label("Place 2").fill("A cap")
    pad.go_back()  # in mid-edit
    expect(projector.locator(".winners")).to_contain_text("A cap")
    button(desk, "Bring the desk back here").click()
    expect(desk.get_by_label("Place 2")).to_have_value("A cap")


def test_an_event_played_in_the_app_and_a_desk_moved_by_code(server, phone):
    desk = phone(server.url)
    new_event(desk)
    paste(desk, "Ana, Bo, Cy, Di")
    button(desk, "Add these players").click()
    desk.get_by_label("Fix the pairs").check()
    button(desk, "Draw the teams").click()
    button(desk, "Pair round 1").click()
    button(desk, "More").click()
    desk.get_by_label("Play the matches in the app").check()
    button(desk, "Move the desk to another device").click()
    desk_code = desk.locator(".code").inner_text()

    ana = phone(f"{server.url}e/{desk_code[:6]}")
    ana.get_by_label("Find my table").select_option("Ana")
    button(ana, "Sit down").click()
    ana.get_by_text("You, Host").wait_for()
    others = [Client(server) for _ in range(3)]
    for other in others:
        other.do("join", code=ana.url.split("/")[-1])
        other.do("sit", name="ignored")
    expect(rack(ana)).to_have_count(7)
    expect(ana.locator(".seat.top")).to_contain_text("Bo")
    button(ana, "Menu").click()
    button(ana, "Concede").click()
    button(ana, "Concede").click()
    button(ana, "Back to the event").click()
    expect(ana.get_by_role("heading", name="Your table")).to_be_visible()
    visit(ana, "tournament")
    ana.get_by_label("Event code or desk code").fill(desk_code.lower())
    button(ana, "Open").click()
    expect(ana.get_by_label("Cy & Di")).to_have_value("1")
