import io
import json
import re

import openpyxl
from playwright.sync_api import expect

from tests.browser.driving import button, export, rack, rows, tap, visit, wait_until_installed
from tests.browser.inside import run_python
from tests.browser.test_pad import write
from tests.browser.tours.desk import open_desk
from tests.nights import Official
from tests.running import knock
from tests.sockets import Client, Device

NAMES = "Ana Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lu Max Nia Oz Pia Quin Ray Sol Ty Uma Vic".split()
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


def new_event(page):
    tap(page, "Real tiles", "Plan a night", "Next", "Confirm the night")


def paste(page, text):
    button(page, "Paste a list").click()
    page.get_by_label("Names").fill(text)
    button(page, "Read it").click()


def table(page, number):
    return page.get_by_role("form", name=f"Table {number}", exact=True)


def enter(page, number, *score):
    for side, points in enumerate(score):
        table(page, number).get_by_role("spinbutton").nth(side).fill(str(points))
    table(page, number).get_by_role("button", name=re.compile("Save|Correct")).click()
    expect(table(page, number).get_by_role("button", name="Correct")).to_be_visible()


def finish_round(page, then):
    for number in range(1, page.locator("form.pairing").count() + 1):
        if table(page, number).get_by_role("button", name="Save").count():
            enter(page, number, 250 + number, 20 * number)
    if then:
        button(page, f"Next round: {then}").dblclick()
        expect(page.get_by_label("Round", exact=True).locator(":checked")).to_have_text(then)


def workbook():
    log, data = openpyxl.Workbook(), io.BytesIO()
    log.active.append(["Exported on", "2026-01-01"])
    names = log.create_sheet()
    for row in (
        ["Noche de dominó"],
        [],
        ["#", "Nombre", "Teléfono"],
        [1, "José", 5550101],
        [2, "Zoë", None],
    ):
        names.append(row)
    log.save(data)
    return data.getvalue()


def sign_in(room, name, answer="I'm here"):
    room.get_by_label("Your name").fill(name)
    button(room, answer).click()


def printed(page, *taps):
    """What goes to the printer."""
    page.evaluate(
        "() => { window.printed = false; window.print = () => { window.printed = true } }"
    )
    for name in taps:
        button(page, name).click()
    page.wait_for_function("() => window.printed")
    page.emulate_media(media="print")
    text = page.locator("body").inner_text()
    page.emulate_media(media="screen")
    return text


def import_event(page, file):
    visit(page, "tournament")
    page.get_by_label("Import an event file").set_input_files(
        {"name": "e", "mimeType": "text/plain", "buffer": file}
    )


def open_by_code(page, code):
    visit(page, "join")
    page.get_by_label("Code or link").fill(code)
    button(page, "Join").click()


def at_the_desk(phone, server, official):
    page = phone(server.url)
    visit(page, open_desk(page, official))
    expect(page.get_by_text("Live: the room can follow")).to_be_visible()
    return page


def test_a_night_of_26_walk_ins(server, phone):
    desk = phone(server.url)
    new_event(desk)
    paste(desk, "Domino night\n" + "\n".join(f"{n}. {name}" for n, name in enumerate(NAMES, 1)))
    button(desk, re.compile("^Add .*players")).click()
    for data in (workbook(), "Name\r\nIñigo\r\n".encode("cp1252")):
        desk.get_by_label("Open a sheet").set_input_files(
            {"name": "list", "mimeType": "text/csv", "buffer": data}
        )
        button(desk, re.compile("^Add .*player")).click()
    button(desk, "Sign-in QR code").click()
    code = desk.locator(".code").inner_text()
    button(desk, "Close").click()
    room = phone(f"{server.url}e/{code}")
    sign_in(room, "ana")
    button(room, "That's someone else").click()
    expect(room.get_by_text("ana (2), you are signed in")).to_be_visible()
    button(desk, "ana (2)").click()
    button(desk, "Take off the list").click()
    expect(room.get_by_text("You are not on the list now")).to_be_visible()
    sign_in(room, "ana")
    button(room, "That's someone else").click()
    button(desk, "ana (2)").click()
    desk.get_by_role("dialog").get_by_label("Player's name").fill("<b>Wen")
    button(desk, "Rename").click()
    expect(room.get_by_text("<b>Wen, you are signed in")).to_be_visible()
    expect(desk.get_by_text("13 teams; tables and sets of tiles: 6.")).to_be_visible()
    button(desk, "Draw the teams").click()
    desk.locator("button.team").first.click()
    desk.get_by_label("Team name").fill("=Los Duros")
    button(desk, "Rename").click()
    button(desk, "Pair round 1").dblclick()
    expect(room.locator(".own-table")).to_contain_text("<b>Wen")
    projector = room.context.new_page()
    projector.set_viewport_size(LAPTOP["viewport"])
    projector.goto(f"{server.url}#/e/{code}/projector")
    expect(projector.locator(".pairing")).to_have_count(6)
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")

    # Table 1 keeps score on its own phone, and its result is shown with the desk closed.
    table(desk, 1).get_by_role("button", name="QR code").click()
    room.goto(desk.get_by_role("link", name="Score pad").get_attribute("href"))
    first = re.escape(table(desk, 1).locator("label span").first.inner_text())
    address = desk.url
    desk.goto(server.url + "healthz")
    write(room, first, 100)
    expect(projector.locator(".pairing").first.locator(".points")).to_have_text(["100", "0"])
    write(room, first, 160)
    expect(projector.locator(".pairing .won")).to_contain_text("260")
    desk.goto(address)
    expect(table(desk, 1).get_by_role("spinbutton").first).to_have_value("260")
    for field in table(desk, 1).get_by_role("spinbutton").all():
        field.fill("200")
    table(desk, 1).get_by_role("button", name="Correct").click()
    expect(table(desk, 1)).to_contain_text("The result is still 260–0")
    expect(table(desk, 1)).not_to_contain_text("✓")
    enter(desk, 1, 271, 0)

    # With no network, table 2 is slow and is put on the clock.
    wait_until_installed(desk)
    desk.context.set_offline(True)
    desk.clock.install()
    desk.reload()
    expect(desk.get_by_text("Offline: the desk works")).to_be_visible()
    desk.clock.fast_forward("37:00")
    expect(table(desk, 2).locator(".late")).to_be_visible()
    table(desk, 2).get_by_role("button", name="QR code").click()
    expect(desk.get_by_role("dialog")).to_contain_text("There is no QR code while")
    expect(desk.locator("dialog img")).to_have_count(0)
    button(desk, "Close").click()
    for side, points in enumerate(("250", "455")):
        table(desk, 3).get_by_role("spinbutton").nth(side).fill(points)
    table(desk, 3).get_by_role("button", name="Save").click()
    button(desk, "Change it").click()
    for number in (2, 3):
        table(desk, number).get_by_role("button", name="Clock").click()
        button(desk, "Start the clock").click()
    table(desk, 3).get_by_role("button", name="Take off the clock").click()
    expect(table(desk, 3)).not_to_contain_text(re.compile(r"\d left|✓"))
    expect(table(desk, 2)).to_contain_text("5 left")
    desk.clock.fast_forward("06:00")
    expect(table(desk, 2)).to_contain_text("Time! Finish this hand")
    resting = desk.locator(".resting").inner_text()
    finish_round(desk, "Round 2")
    desk.get_by_label("Round", exact=True).select_option("Round 1")
    enter(desk, 3, 100, 255)
    for kind in ("Pairings", "Score sheets"):
        assert resting in printed(desk, "Print this round", kind)
    desk.get_by_label("Round", exact=True).select_option("Round 2")
    cheats = table(desk, 4).locator("label span").first.inner_text()
    button(desk, "Players").click()
    desk.locator("button.team").filter(has=desk.get_by_text(cheats, exact=True)).click()
    button(desk, "Disqualify the team").click()
    button(desk, "Disqualify").click()
    button(desk, "More").click()
    desk.get_by_label("Place 1").fill("A bottle of rum")
    button(desk, "Tables").click()
    expect(table(desk, 4)).to_contain_text(f"Forfeited by {cheats}")
    finish_round(desk, "Round 3")
    desk.context.set_offline(False)
    finish_round(desk, "Catch-up round")
    finish_round(desk, "Final")
    champions = table(desk, 1).locator("label > span:first-child").last.inner_text()
    enter(desk, 1, 123, 256)
    for page in (desk, projector):
        expect(page.locator(".winners li").first).to_contain_text(champions)
        expect(page.locator(".winners li").first).to_contain_text("A bottle of rum")
        expect(page.locator(".final .points")).to_have_text(["123", "256"])
    expect(projector.locator(".standings tr").nth(1)).to_contain_text(champions)
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")

    button(desk, "Standings").click()
    assert re.search(f"(?s)Champions\\s+{re.escape(champions)}.*rum.*256", printed(desk, "Print"))
    sheet = export(desk, "Export CSV").decode()
    assert re.match(r'1,.*"Champions",256,"A bottle of rum"', sheet.splitlines()[1])
    assert '"\'=Los Duros"' in sheet
    button(desk, "Share the winners").click()
    expect(desk.locator("dialog :is(img, canvas)")).to_be_visible()
    button(desk, "Close").click()
    button(desk, "More").click()
    file = export(desk, "Export the event")
    event, found = json.loads(file), json.loads(knock("standings", "-", "--json", stdin=file)[1])
    assert (found["phase"], event["teams"][found["champion"]]) == ("done", champions)
    assert {row["played"] for row in found["standings"] if not row["removed"]} == {3}
    assert (len(event["rounds"]), event["rounds"][0][2]["score"]) == (5, [100, 255])
    button(desk, "Players").click()
    desk.locator("button.team").filter(has=desk.get_by_text(champions, exact=True)).click()
    for name in ("Disqualify the team", "Disqualify"):
        button(desk, name).click()
    expect(projector.locator(".winners")).to_contain_text(f"{champions} won, but were disqualified")


def test_two_officials_work_apart_and_settle_what_clashes(server, phone):
    first = at_the_desk(phone, server, Official().begin(*NAMES[:12]).draw().pair())
    second = phone(server.url + "#/tournament")
    wait_until_installed(first), wait_until_installed(second)
    for page in (first, second):
        page.context.set_offline(True)
    button(first, "More").click()
    file = export(first, "Export the event")
    import_event(second, b"\xef\xbb\xbf" + file)
    enter(second, 1, 250, 90)
    enter(second, 2, 250, 10)
    for place, prize in ((1, "Rum"), (2, "A cap")):
        first.get_by_label(f"Place {place}").fill(prize)
    button(first, "Tables").click()
    enter(first, 2, 10, 250)
    for page in (first, second):
        page.context.set_offline(False)
    clash = first.get_by_role("region", name="To settle: Round 1 · Table 2")
    expect(clash.get_by_role("button")).to_have_count(2)
    expect(table(first, 1).get_by_role("spinbutton").last).to_have_value("90")
    expect(second.locator(".clash")).to_be_visible()
    clash.get_by_role("button").first.click()
    expect(second.locator(".clash")).to_have_count(0)
    button(second, "More").click()
    expect(second.get_by_label("Place 2")).to_have_value("A cap")

    # The desk comes back by an old file and by its code, and is still one event with its results.
    button(second, "Add another official").click()
    desk_code = second.locator(".code").inner_text()
    button(second, "Close").click()
    import_event(first, file)
    expect(table(first, 1).get_by_role("spinbutton").last).to_have_value("90")
    open_by_code(first, desk_code.lower())
    expect(table(first, 1).get_by_role("spinbutton").last).to_have_value("90")
    visit(first, "tournament")
    expect(rows(first)).to_have_count(1)

    # A removed official loses the desk, and comes back only by a new code.
    rows(first).click()
    for name in ("More", "Officials"):
        button(first, name).click()
    expect(first.locator("dialog .versus")).to_have_text([re.compile("You"), re.compile("Let in")])
    for name in (re.compile("^Remove ."), "Remove"):
        button(first, name).click()
    expect(first.locator("dialog .versus")).to_have_count(1)
    expect(second.get_by_text("You were removed from this desk")).to_be_visible()
    open_by_code(second, desk_code)
    expect(second.get_by_text("That code was ended")).to_be_visible()
    for name in ("Close", "Add another official"):
        button(first, name).click()
    open_by_code(second, first.locator(".code").inner_text())
    expect(table(second, 1).get_by_role("spinbutton").last).to_have_value("90")

    for name in ("Close", "Delete", "Delete, and take it down for the room"):
        button(first, name).click()
    expect(first.get_by_text("One phone runs the night")).to_be_visible()
    expect(button(second, "Bring the event back")).to_be_visible()
    assert Device(server).http("GET", "events/" + desk_code[:6])["error"] == "no_such_code"

    # Six love is given with fewer hands, and stays with those who gave it.
    night = {"teams": ["A & B", "C & D"], "rules": "six-love", "rounds": [[{"teams": [0, 1]}]]}
    import_event(first, json.dumps(night).encode())
    first.get_by_label("Who won?").select_option("C & D")
    enter(first, 1, 10, 4)
    expect(table(first, 1)).to_contain_text("C & D gave six love.")
    for name in ("Players", "C & D", "C"):
        button(first, name).click()
    first.get_by_label("Swap with").select_option("A")
    for name in ("Swap", "More"):
        button(first, name).click()
    [[match]] = json.loads(export(first, "Export the event"))["rounds"]
    assert (match["score"], match["winner"]) == ([10, 4], 1)
    assert match["players"] == [["A", "B"], ["C", "D"]]


def test_a_planned_night_for_a_clubs_regulars_played_in_the_app(server, phone):
    desk = phone(server.url, game="six-love")
    tap(desk, "Real tiles", "Plan a night", "House rules")
    desk.get_by_label("Points to win").fill("100")
    desk.get_by_label("Points to win").blur()
    button(desk, "Done").click()
    desk.get_by_label("Date").fill("2099-02-06")
    desk.get_by_label("Starts at").fill("19:30")
    desk.get_by_text("More options").click()
    desk.get_by_label("Where").fill("Lola's")
    desk.get_by_label("Most players").fill("4")
    desk.get_by_label("Players", exact=True).fill("4")
    desk.get_by_label("Players", exact=True).blur()
    expect(desk.get_by_text("Suggested: Round robin, two legs")).to_be_visible()
    tap(desk, "Next", "Confirm the night")
    button(desk, "Share the link").wait_for()
    own = desk.evaluate("JSON.parse(localStorage['knock.settings'])")
    assert (own["game"], own.get("options", {}), own.get("place")) == ("six-love", {}, None)
    calendar = export(desk, "Add to calendar")
    assert b"DTSTART:20990206T193000" in calendar
    code = re.search("/e/(\\w+)", printed(desk, "Print a poster"))[1]

    regulars = [{"id": f"m{n}", "name": name} for n, name in enumerate(["Bo", "Cy", "Ángel", "Di"])]
    body = """
        from client.desk.nights import set_club
        await set_club(given[0], {"id": "c", "name": "Lola's"}, None, given[1], [["m0", "m1"]])
    """
    run_python(desk, body, [desk.url.split("/")[-1], regulars])
    ana = phone(f"{server.url}e/{code}")
    sign_in(ana, "Ana", "I'm coming")
    expect(ana.get_by_text("Ana, you have a place")).to_be_visible()
    first, later = [
        re.search(rb"UID:(.+)\r\nSEQUENCE:(\d+)", each)
        for each in (calendar, export(ana, "Add to calendar"))
    ]
    assert first[1] == later[1] and int(first[2]) < int(later[2])
    button(desk, "Ana is here").click()
    for name in ("Bo", "Cy"):
        desk.get_by_role("checkbox", name=name, exact=True).check()
    button(desk, "Sign in these 2").click()
    desk.get_by_label("Player's name").fill("ang")
    button(desk, "Sign in Ángel").click()
    button(desk, "Draw the teams").click()
    expect(desk.get_by_text("The draw kept recent partners apart.")).to_be_visible()
    button(desk, "Pair round 1").click()
    button(desk, "More").click()
    desk.get_by_label("Play the matches in the app").check()

    button(ana, "Sit down").click()
    ana.wait_for_url("**/t/*")
    [match] = (event := Device(server).http("GET", "events/" + code)["event"])["rounds"][0]
    assert (event["options"]["target"], event["system"], event["legs"]) == (100, "round-robin", 2)
    desk.get_by_label("Play the matches in the app").uncheck()  # its open tables are still heard
    for seat in range(4):
        name = event["members"][match["teams"][seat % 2]][seat // 2]
        if name != "Ana":
            other = Client(server)
            other.do("join", code=match["online"])
            assert other.ask("sit", name="x", seat=seat)["error"] == "ask_the_desk"
            request = desk.locator(".asking", has_text=f"{name}'s seat")
            request.get_by_role("button", name="Let them sit").click()
    expect(rack(ana)).to_have_count(7)
    for name in ("Menu", "Concede", "Concede", "Back to the event"):
        button(ana, name).click()
    expect(ana.locator(".own-table")).to_contain_text(re.compile("Conceded by .*Ana"))


def test_a_desk_runs_on_a_device_that_cannot_save(server, phone):
    desk = phone(server.url, script="IDBFactory.prototype.open = () => { throw Error('off') }")
    new_event(desk)
    desk.get_by_label("Player's name").fill("Ana")
    button(desk, "Add").click()
    expect(button(desk, "Ana")).to_be_visible()
    expect(desk.get_by_text("This device cannot save. Export the event")).to_be_visible()
    visit(desk, "tournament")
    rows(desk).click()
    button(desk, "More").click()
    assert json.loads(export(desk, "Export the event"))["players"] == ["Ana"]
