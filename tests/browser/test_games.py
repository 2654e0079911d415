"""Choosing a game and its house rules, their help, and the games in Brython."""

from playwright.sync_api import expect

from tests.browser.driving import button, visit
from tests.browser.inside import run_python
from tests.browser.test_runtimes import PROGRAM, in_cpython
from tests.playing import TABLES, position_in, random_record


def chosen(page):
    body = """
        from client.games.chosen import chosen_rules
        return [chosen_rules().id, chosen_rules().options]
    """
    return run_python(page, body)


def cards(page):
    return page.get_by_role("radiogroup", name="Game").locator(".game-words b")


def test_where_you_play_finds_your_game_and_is_remembered(server, phone):
    page = phone(server.url + "/#/setup")
    page.get_by_text("More options").click()
    for place, games in {
        "Just 2 or 3 of us": ["Draw dominoes", "Cut-throat"],
        "Jamaica": ["Six Love", "Cut-throat", "French"],
        "Cuba": ["Cuban", "Café 250"],
    }.items():
        page.get_by_role("radio", name=place, exact=True).check()
        expect(cards(page)).to_have_text(games)
        expect(page.get_by_role("radio", name=games[0])).to_be_checked()
    page.reload()
    page.get_by_text("More options").click()
    expect(cards(page)).to_have_text(["Cuban", "Café 250"])
    expect(page.get_by_text("Where or how do you play?")).to_be_hidden()
    button(page, "Other games").click()
    page.get_by_role("radio", name="Just 2 or 3 of us").check()
    page.get_by_role("radio", name="Cut-throat").check()
    assert chosen(page) == ["cut-throat", {"players": 2, "target": 6, "tie_doubles": False}]


def test_house_rules_say_which_are_in_force_and_ask_before_forgetting(server, phone):
    page = phone(server.url + "/#/setup")
    page.get_by_text("More options").click()
    button(page, "Yard rules").click()
    assert chosen(page)[1].items() >= {"bruk": "restart", "one_all": True}.items()
    button(page, "House rules").click()
    sheet = page.get_by_role("dialog")
    expect(sheet.get_by_text("In force")).to_have_text("In force: Yard rules")

    def set_target(text):
        sheet.get_by_label("Points to win").fill(text)
        sheet.get_by_label("Points to win").press("Tab")

    set_target("600")
    expect(sheet.get_by_role("alert")).to_have_text("Choose a whole number from 1 to 100.")
    button(sheet, "Done").click()
    expect(sheet.get_by_label("Points to win")).to_be_focused()
    set_target("5")
    expect(sheet.get_by_text("In force")).to_have_text("In force: Your own rules")
    sheet.get_by_label("Save these rules as").fill("yard rules")
    button(sheet, "Save").click()
    expect(sheet.get_by_role("alert")).to_have_text("There are already rules of that name.")
    sheet.get_by_label("Save these rules as").fill("<b>Sundays</b>")
    button(sheet, "Done").click()
    button(page, "House rules").press("Enter")
    expect(sheet.get_by_text("In force")).to_have_text("In force: <b>Sundays</b>")
    set_target("4")
    button(sheet, "Update <b>Sundays</b>").click()
    button(page, "Update").press("Enter")
    button(page, "House rules").press("Enter")
    expect(sheet.get_by_text("In force")).to_have_text("In force: <b>Sundays</b>")

    button(sheet, "Forget <b>Sundays</b>").click()
    button(page, "Cancel").press("Enter")
    expect(button(page, "<b>Sundays</b>")).to_have_attribute("aria-pressed", "true")
    button(page, "House rules").press("Enter")
    button(sheet, "Forget <b>Sundays</b>").press("Enter")
    button(page, "Forget").press("Enter")
    expect(button(page, "<b>Sundays</b>")).to_have_count(0)
    assert chosen(page)[1]["target"] == 4

    button(page, "House rules").press("Enter")
    sheet.get_by_label("Save these rules as").fill("Mondays")
    page.keyboard.press("Escape")
    expect(page.get_by_text("Not saved: Mondays")).to_be_visible()

    button(page, "Yard rules").click()
    page.get_by_label("Bus ride").check()
    expect(page.locator(".line-up > p").first).to_have_text("House rules · Bus ride · First to 3")
    expect(page.locator(".game-rules")).to_contain_text("First to 3, with no bruk")
    visit(page, "")
    expect(page.locator("#next-game")).to_contain_text("House rules · Bus ride")


def test_help_states_the_rules_in_force(server, phone):
    options = {"cafe": {"target": 150, "pass_points": 15, "capicu_points": 0, "block": "next"}}
    page = phone(server.url + "/#/help/cafe", options=options)
    expect(page.get_by_text("Each knock gives the other team 15.")).to_be_visible()
    text = page.locator("main").inner_text()
    assert "at 150 or more" in text and "counts against the next player" in text
    assert "Capicú" not in text and "at 250" not in text
    visit(page, "help/cuban")
    expect(page.get_by_text("The other 15 sleep")).to_be_visible()

    # Every house rule changes the help, unless it is one that another has switched off.
    body = """
        from client.games.lessons import lessons_for
        from engine.games import GAMES, rules_for
        unmentioned = []
        for game in ("six-love", "cafe", "cut-throat", "dominican", "draw", "french"):
            usual = lessons_for(rules_for(game))
            for name, value in GAMES[game].defaults.items():
                allowed = GAMES[game].allowed[name]
                for other in [7] if isinstance(allowed, range) else allowed:
                    if other != value and lessons_for(rules_for(game, {name: other})) == usual:
                        unmentioned.append([game, name])
        return unmentioned
    """
    assert run_python(page, body) == [["dominican", "partner_pass"]]


def test_yard_rules_are_offered_at_the_first_bruk_only(server, phone):
    page = phone(server.url + "/#/help")
    show = """
        from browser import document
        from client.games.yard import offer_yard_rules, rules_for_rematch
        from engine.games import rules_for
        rules = rules_for("six-love")
        offer = offer_yard_rules(rules, {"note": given[0], "before": given[1]})
        document["screen"].innerHTML = offer.html if offer else ""
        return [bool(offer), rules_for_rematch(rules).options["bruk"]]
    """
    assert run_python(page, show, [None, [0, 0]]) == [False, "takeover"]
    assert run_python(page, show, ["bruk", [2, 0]]) == [True, "takeover"]
    button(page, "Use Yard rules").click()
    expect(page.get_by_text("Yard rules it is")).to_be_visible()
    assert run_python(page, show, ["bruk", [0, 3]]) == [False, "restart"]
    assert chosen(page)[1]["one_all"]


def test_bots_choose_alike_in_brython_in_every_game(server, phone):
    records = [random_record(head, 2, hands=1) for head in TABLES[5:]]
    positions = [position_in(record, played) for record in records for played in (1, 6, 9)]
    given = {"records": [], "bots": ["easy", "club"], "positions": positions}
    assert run_python(phone(server.url), PROGRAM, given) == in_cpython(PROGRAM, given)
