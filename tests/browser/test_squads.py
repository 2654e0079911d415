"""A league's fixture, played live on two tables and followed from home."""

from playwright.sync_api import expect

from tests.browser.driving import button, tap


def link_on_show(page, server):
    link = f"{server.url}#/s/{page.locator('dialog .code').inner_text().replace('-', '')}"
    page.keyboard.press("Escape")
    return link


def expect_score(page, home, away):
    expect(page.locator(".squad > b")).to_have_text([str(home), str(away)])


def won(page, squad):
    page.locator(".won-by", has_text=squad).click()


def test_a_fixture_is_played_live_with_a_table_offline_and_a_correction(server, phone):
    desk = phone(server.url + "#/squads/league", name="Miss Ivy")
    desk.get_by_label("Name of the league").fill("Parish League")
    desk.get_by_label("Squads, one to a line").fill("Ballers\nOld Harbour")
    desk.get_by_text("More options").click()
    desk.get_by_label("Points to win").fill("3")
    tap(desk, "Make the fixtures", "Confirm the league", "Link to follow")
    league = link_on_show(desk, server)
    desk.locator(".fixture").first.click()
    tap(desk, "Play it live", "Start the match", "Codes for the tables", "Table 2")
    visitor = phone(link_on_show(desk, server))
    won(visitor, "Old Harbour")
    expect_score(desk, 0, 1)

    visitor.context.set_offline(True)
    tap(visitor, "Derby")
    expect(visitor.get_by_text("Worth 2")).to_be_visible()
    won(visitor, "Old Harbour")
    expect_score(visitor, 0, 3)
    desk.get_by_role("button", name="Table 1").click()
    for _ in range(3):
        won(desk, "Ballers")
    tap(desk, "All the tables")
    visitor.context.set_offline(False)
    expect(desk.get_by_role("heading", name="Which came first?")).to_be_visible()
    desk.get_by_role("button", name="Ballers win 3–1").click()
    expect_score(visitor, 3, 1)
    expect(visitor.get_by_text("Does not count")).to_be_visible()

    visitor.goto(league)
    leaders = visitor.locator(".standings th[scope=row]").first
    expect(visitor.get_by_text("Ballers win 3–1")).to_be_visible()
    expect(leaders).to_have_text("Ballers")
    expect(button(visitor, "Correct")).to_have_count(0)
    desk.get_by_role("button", name="Table 1").click()
    tap(desk, "Correct hand 1")
    desk.get_by_role("radio", name="Old Harbour").check()
    tap(desk, "Save")
    expect(leaders).to_have_text("Old Harbour")

    tap(desk, "All the tables")
    desk.get_by_text("More options").click()
    tap(desk, "League")
    desk.locator(".fixture").first.click()
    tap(desk, "Change the result")
    desk.get_by_role("spinbutton", name="Ballers").fill("30")
    tap(desk, "Save")
    expect(desk.get_by_role("alert")).to_contain_text("30–4 is an unlikely score")
    desk.get_by_label("Result", exact=True).select_option("Ballers win by forfeit")
    expect(desk.get_by_role("spinbutton")).to_have_count(0)
    tap(desk, "Save")
    expect(visitor.get_by_text("Ballers win by forfeit")).to_be_visible()
