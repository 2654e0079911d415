"""Clubs, as a café and a family use them."""

import csv
import io
import json
import re

from playwright.sync_api import expect

from engine.clubs.nights import record_night
from engine.tournament.files import desk_event
from tests.browser.club_inside import copy_for, store_log
from tests.browser.driving import button, export, tap, visit, wait_until_installed
from tests.browser.test_pad import line, type_in, write
from tests.club_life import FEBRUARY, JANUARY, TWO_NIGHTS
from tests.club_phones import CLUB, ClubPhone, club_of
from tests.sockets import eventually


class Notebook:
    """The season as someone would keep it on paper, from the names and scores at each table."""

    def __init__(self):
        self.matches = {}

    def enter(self, page, night, stage, table, *score):
        form = page.get_by_role("form", name=f"Table {table}", exact=True)
        labels = form.locator("label > span:first-child")
        expect(labels).to_have_count(2)
        teams = [label.split(" & ") for label in labels.all_inner_texts()]
        for field, points in zip(form.get_by_role("spinbutton").all(), score):
            field.fill(str(points))
        form.get_by_role("button", name=re.compile("Save|Correct")).click()
        expect(form.get_by_role("button", name="Correct")).to_be_visible()
        self.matches[night, stage, table] = list(
            zip(teams, (score[0] - score[1], score[1] - score[0]))
        )

    def table(self, same_as):
        rows = {}
        for (_, stage, _), sides in self.matches.items():
            for names, margin in sides:
                for name in names:
                    row, won = rows.setdefault(same_as.get(name, name), [0] * 5), margin > 0
                    gains = [0, 0, 0, won, 5 if won else 2]
                    if stage == "round":
                        gains = [1, won, margin, 0, 1 + 2 * won]
                    row[:] = map(sum, zip(row, gains))
        return rows


def add_players(page, *names):
    for name in names:
        page.get_by_label("Player's name").fill(name)
        button(page, "Add").click()
        expect(button(page, name)).to_be_visible()


def play_night(page, notebook, night):
    button(page, "Draw the teams").click()
    teams = page.locator("button.team")
    expect(teams).to_have_count(4)
    drawn = {frozenset(text.split(" & ")) for text in teams.all_text_contents()}
    button(page, "Pair round 1").click()
    page.locator("form.pairing").first.wait_for()
    notebook.enter(page, night, "round", 1, 250 + night, 100)
    notebook.enter(page, night, "round", 2, 190, 262)
    button(page, re.compile("^Next round")).click()
    expect(page.locator("form.pairing")).to_have_count(1)
    notebook.enter(page, night, "final", 1, 140, 255)
    return drawn


def season_csv(page):
    rows = list(csv.reader(io.StringIO(export(page, "CSV").decode("utf-8-sig"))))[1:]
    assert [int(row[-1]) for row in rows] == sorted((int(row[-1]) for row in rows), reverse=True)
    return {row[1]: [int(cell) for cell in row[2:]] for row in rows}


def test_two_nights_partly_offline_with_a_merged_name_and_a_correction(server, phone):
    page, notebook = phone(server.url), Notebook()
    wait_until_installed(page)
    tap(page, "People", "Clubs")
    button(page, "Start a club").click()
    page.get_by_label("Name of the club").fill("Café <Sol>")
    page.get_by_label("Your name").fill("Ana")
    button(page, "Start the club").dblclick()
    tap(page, "Plan the first night", "Next", "Change it", "Back")
    tap(page, "Plan the first night", "Next", "Confirm the night")
    add_players(page, "Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "José")
    page.get_by_label("Rounds").select_option("1")
    tap(page, "Back")
    expect(page.get_by_role("heading", name="Tonight")).to_be_visible()
    visit(page, "real-tiles")
    expect(button(page, re.compile("^Café <Sol>"))).to_have_count(1)
    tap(page, "People", "Café <Sol>", "Open the night")
    first_teams = play_night(page, notebook, 1)
    first_desk = page.url

    page.context.set_offline(True)
    button(page, "Back").click()
    tap(page, "Repeat this night", "Next", "Confirm the night")
    for name in ("Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gil"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    button(page, "Sign in these 7").click()
    add_players(page, "Pepe")
    assert not first_teams & play_night(page, notebook, 2)
    button(page, "Back").click()
    button(page, "9 members").click()
    button(page, re.compile("^Pepe")).click()
    button(page, "Merge with another member").click()
    page.get_by_label("Pepe is the same person as").select_option(label="José")
    button(page, "Merge").click()
    expect(page.get_by_role("heading", name="José")).to_be_visible()
    home = page.url.partition("/member")[0]

    page.goto(first_desk)
    page.get_by_label("Round", exact=True).select_option("0")
    expect(page.locator("form.pairing")).to_have_count(2)
    notebook.enter(page, 1, "round", 2, 109, 262)
    page.context.set_offline(False)
    page.goto(home)
    button(page, "Invite").click()
    code = page.locator(".club-invite b").inner_text()
    eventually(
        lambda: ClubPhone(server).http("GET", "clubs/invite/" + code).get("member_count") == 8
    )

    regular = phone(server.url + "#/join")
    regular.get_by_label("Code or link").fill(code.lower())
    button(regular, "Join").click()
    regular.get_by_label("Your name").fill("jose")
    button(regular, "Join the club").click()
    expect(regular.get_by_text("has yet to agree that you are José")).to_be_visible()
    button(regular, "Season table").click()
    button(page, "Close").click()
    button(page, re.compile("^1 newcomer")).click()
    button(page, "Same person").click()
    expect(regular.locator("tr.mine")).to_contain_text("José")
    assert season_csv(regular) == notebook.table({"Pepe": "José"})

    button(page, re.compile("^José")).click()
    button(page, "Make an organiser").click()
    regular.goto(home + "/nights")
    button(regular, "More").last.click()
    button(regular, "Open the night").click()
    regular.wait_for_url(first_desk)
    expect(regular.get_by_label("Round", exact=True)).to_be_visible()

    regular.goto(home + "/season")
    button(page, "Remove from the club").click()
    button(page.get_by_role("dialog"), "Remove from the club").click()
    removed = regular.get_by_text("An organiser removed you from this club.")
    expect(removed).to_be_visible()
    expect(regular.locator(".club-table")).to_have_count(0)
    regular.goto(first_desk)
    expect(regular.get_by_role("heading", name="Tournament")).to_be_visible()
    expect(regular.locator("form.pairing")).to_have_count(0)
    regular.goto(home)
    expect(removed).to_be_visible()


def test_a_pad_counts_for_a_family_whose_table_members_see(server, phone):
    (ana,) = club_of(server, "Ana", regulars=["Cy", "Di"])
    page = phone(f"{server.url}#/clubs/join/{ana.club.code}", name="Bo", game="cafe")
    button(page, "Join the club").click()
    button(page, "Start a table for the club").click()
    page.get_by_label("Over days").check()
    expect(page.get_by_role("radiogroup", name="Game")).to_be_visible()
    button(page, "Create table").click()
    (table,) = eventually(lambda: ana.http("GET", f"clubs/{CLUB}/tables")["tables"])
    assert (table["slow"], table["players"][0]["name"]) == (True, "Bo")

    visit(page, "")
    tap(page, "Real tiles", "Score pad")
    button(page, "Start").click()
    write(page, "Them", 260)
    button(page, "Keep 260").click()
    pad = page.url
    button(page, "Count for a club").click()
    for seat, name in enumerate(["Bo", "Ana", "Cy", "Cy"], 1):
        page.get_by_label(f"Player {seat}").select_option(label=name)
    button(page, "Count it").click()
    expect(page.get_by_text("Choose a different member for each seat.")).to_be_visible()
    page.get_by_label("Player 4").select_option(label="Di")
    button(page, "Count it").click()
    expect(page.locator(".club-result")).to_contain_text("Ana & Di260")
    expect(page.locator(".club-result")).to_contain_text("Entered by Bo")
    expect(button(page, re.compile(r"^10\d\d Ana 1 match: too early"))).to_be_visible()
    page.goto(pad)
    line(page, 1).click()
    type_in(page, 270)
    tap(page, "Save", "Keep 270")
    eventually(lambda: ana.sync() == [] and ana.log.items("pad/")[0][1]["score"] == [0, 270], 90)
    visit(page, f"clubs/{CLUB}/best")
    ana.send({"struck/" + ana.log.keys("pad/")[0]: True})
    expect(page.locator(".club-result")).to_contain_text("Struck by an organiser")
    expect(page.locator(".club-rating")).to_have_count(0)

    page.goto(f"{server.url}#/clubs/{CLUB}/settings")
    button(page, "Leave the club").click()
    page.get_by_role("switch", name="Take my name off them").check()
    button(page.get_by_role("dialog"), "Leave the club").click()
    eventually(lambda: ana.sync() == [] and len(ana.roster.present()) == 3)
    assert ana.roster.name(ana.roster.former()[0]) == ""
    assert page.evaluate("() => JSON.parse(localStorage['knock.settings']).clubs") == {}


def choose_file(page, label, data):
    file = {"name": "file.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label(label).set_input_files(file)


def test_an_old_event_is_added_and_the_club_moves_by_file_with_no_server(server, phone):
    page = phone(server.url + "#/tournament")
    wait_until_installed(page)
    page.context.route("**/api/**", lambda route: route.abort())
    store_log(page, "club:" + CLUB, copy_for(page).found().log)
    old = {key: value for key, value in JANUARY.items() if key not in ("id", "date")}
    choose_file(page, "Import an event file", json.dumps({**old, "title": "Enero"}).encode())
    page.wait_for_url(re.compile("#/desk/"))
    visit(page, f"clubs/{CLUB}/nights")
    button(page, "Add an earlier event").click()
    button(page, re.compile("^Enero")).click()
    expect(page.get_by_text("Champions: Ed & Flo")).to_be_visible()
    visit(page, f"clubs/{CLUB}/settings")
    text = export(page, "Export the club").decode()

    other = phone(server.url + "#/clubs")
    other.context.route("**/api/**", lambda route: route.abort())
    choose_file(other, "Import a club", text[:-40].encode())
    expect(other.get_by_text("That is not a club exported from Knock")).to_be_visible()
    button(other, "Close").click()
    choose_file(other, "Import a club", json.dumps(json.loads(text), indent=1).encode("utf-16"))
    button(other, "Say who you are").click()
    button(other, "This is me").click()
    button(other, "Season table").click()
    table = season_csv(other)
    assert (table["Ed"], table["Hal"]) == ([1, 1, 40, 1, 8], list(TWO_NIGHTS[-1][1:]))


def test_a_season_is_never_closed_for_other_champions_than_those_named(server, phone):
    page = phone(server.url)
    club = copy_for(page).found("Sol")
    club.write(record_night(club.club, desk_event(JANUARY)))
    store_log(page, "club:" + CLUB, club.log)
    visit(page, f"clubs/{CLUB}/season")
    button(page, "Close the season").click()
    page.get_by_label("Name of the season").fill("Winter")
    club.write(record_night(club.club, desk_event(FEBRUARY)))
    store_log(page, "club:" + CLUB, club.log)
    expect(page.get_by_text("After 2 nights")).to_be_attached()
    asking, leader = page.get_by_role("dialog"), club.club.table(1)[0]["name"]
    expect(asking).not_to_contain_text(f"goes to {leader}.")
    button(asking, "Close the season").click()
    expect(asking).to_contain_text(f"goes to {leader}.")
    button(asking, "Close the season").click()
    expect(page.get_by_role("heading", name="Sol · Winter")).to_be_visible()
