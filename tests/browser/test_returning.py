"""Nobody comes back as a stranger: after a wipe, on a new phone, or after a dead laptop."""

import re

from playwright.sync_api import expect

from server.store.backup import back_up
from tests.browser.driving import button, export, rows, tap, visit
from tests.browser.inside import store_match
from tests.browser.test_history import store_finished
from tests.club_phones import club_of, night_of
from tests.hosting import hosting
from tests.playing import device_head, random_log
from tests.server.test_returning import show
from tests.sockets import Device

COUNTS_PERSISTS = (
    "asked = 0; if (navigator.storage) navigator.storage.persist = async () => ++asked"
)
NIGHT = {"go": "e/CDFHJK", "title": "Friday", "date": "2099-01-02", "detail": "", "seen": 1}
MINE = {
    "game": "cuban",
    "saved_rules": [{"title": "Domingo", "game": "cafe", "options": {"target": 100}}],
    "nights": [{**NIGHT, "is_playing": False, "is_over": False, "person": ""}],
    "coloured_pips": True,
}
SETTINGS = "JSON.parse(localStorage['knock.settings'])"


def start_club(page, name=None):
    visit(page, "clubs")
    button(page, "Start a club").click()
    page.get_by_label("Name of the club").fill("Café <Sol>")
    if name:
        page.get_by_label("Your name").fill(name)
    button(page, "Start the club").click()
    expect(button(page, "Plan the first night")).to_be_visible()


def wiped(page, url):
    """A new tab, after all that scripts have stored is gone, as Safari does it."""
    context, tab = page.context, page.context.new_page()
    page.close()
    everything = "local_storage,indexeddb,service_workers,cache_storage"
    context.new_cdp_session(tab).send(
        "Storage.clearDataForOrigin", {"origin": url.rstrip("/"), "storageTypes": everything}
    )
    tab.goto(url + "#/clubs")
    return tab


def test_a_wiped_browser_comes_back_by_itself_and_a_new_phone_by_its_card(server, phone):
    page = phone(server.url + "#/history", COUNTS_PERSISTS, **MINE)
    expect(button(page, "Played before?")).to_be_visible()
    expect(page.locator(".sync-line")).to_have_count(0)
    start_club(page, "Ana")
    assert page.evaluate("asked") == 1
    page.get_by_role("complementary", name="Recovery phrase").get_by_label("Not now").click()
    start_club(page)
    expect(page.locator(".phrase-offer")).to_have_count(0)

    store_finished(page, 1)
    visit(page, "face")
    page.get_by_label("Darkest brown").check()
    page.get_by_label("Flag").select_option("JM")
    visit(page, "")
    page.get_by_text("Keep your history safe").click()
    button(page, "Make a recovery phrase").click()
    phrase = page.locator(".phrase").inner_text()
    card = export(page, "Save the card").decode()
    assert phrase in card and server.url in card
    visit(page, "devices")
    page.get_by_label("Rename Linux (web)").click()
    page.get_by_label("Name of the device").fill("Old <phone>")
    button(page, "Save").click()
    expect(page.locator(".device")).to_contain_text("Old <phone>")
    secret = SETTINGS + ".secret"
    before, my_face = page.evaluate(secret), page.evaluate(SETTINGS + ".face")
    assert page.evaluate("document.cookie") == ""

    page = wiped(page, server.url)
    page.get_by_text("Café <Sol>").first.click()
    expect(button(page, "Plan the first night")).to_be_visible()
    assert page.evaluate(secret) != before
    unfinished = device_head("open", "six-love", "2027-01-02T03:04:05.000Z")
    store_match(page, unfinished, random_log(unfinished, 1, hands=2)[:-9])
    visit(page, "history")
    expect(rows(page)).to_contain_text(["Synced", "Synced"])

    new = phone(server.url)
    button(new, "Played before?").click()
    new.get_by_label("Recovery phrase").fill(phrase)
    button(new, "Recover").click()
    expect(rows(new)).to_have_count(2)
    new.wait_for_function(f"() => Object.keys({SETTINGS}.clubs).length")
    mine = {**MINE, "name": "Ana", "face": my_face, "flag": "JM"}
    assert {name: new.evaluate(SETTINGS).get(name) for name in mine} == mine
    visit(new, "me")
    expect(button(new, "Your history is safe")).to_contain_text("1 linked device · Recovery phrase")
    tap(new, "Play")
    expect(new.get_by_text("Carry on: Six Love")).to_be_visible()
    visit(new, "devices")
    expect(new.locator(".device")).to_contain_text(["Old <phone>Last seen", "This device"])
    button(new, "Remove").click()
    new.get_by_role("dialog", name="Remove Old <phone>?").get_by_text("Remove", exact=True).click()
    expect(new.get_by_text("Old <phone> was removed.")).to_be_visible()

    # Another browser imports this one's cookies, and so takes its place.
    button(new, "Not now").click()
    before, importer = new.evaluate(secret), Device(server)
    cookies = new.context.cookies(server.url + "api/device/cookie")
    show(importer, "; ".join(f"{each['name']}={each['value']}" for each in cookies))
    button(new, "Sync now").click()
    visit(new, "played-before")
    new.wait_for_function(f"before => {secret} != before", arg=before)
    new.get_by_label("Recovery phrase").fill(importer.http("POST", "recovery")["phrase"])
    button(new, "Recover").click()
    expect(rows(new)).to_have_count(2)
    visit(new, "devices")
    expect(new.locator(".device")).to_contain_text(["Last seen", "This device"])
    expect(new.locator(".device")).to_have_count(2)


def test_a_backup_is_restored_on_another_laptop_and_its_club_taken_over(server, phone, tmp_path):
    [ana] = club_of(server, "Ana")
    night_of(ana, title="Friday").sync()
    laptop, backup = tmp_path / "laptop", tmp_path / "backup.db"
    laptop.mkdir()
    back_up(server.database, backup)
    with hosting(laptop) as (_, opened):
        host = phone(opened()[0])
        host.on("dialog", lambda question: question.accept())
        host.get_by_label("Backup file").set_input_files(backup)
        button(host, "Restore").click()
        expect(host.get_by_text("The backup is restored.")).to_be_visible()
        button(host, "Take over").first.click()
        with host.expect_popup() as popup:
            host.get_by_text("Use this computer").click()
        app = popup.value
        app.get_by_label("Who are you?").select_option("Ana")
        button(app, "Take over").click()
        expect(app.locator(".phrase-offer")).to_be_visible()
        expect(app.get_by_role("heading", name="Café Sol").first).to_be_visible()
        visit(app, "tournament")
        app.get_by_text("Friday").click()
        expect(app).to_have_url(re.compile("#/desk/"))


def test_a_game_that_was_only_the_locales_follows_to_a_phone_with_another(server, phone):
    old = phone(server.url, context={"locale": "es-DO"}, language="en")
    head = device_head("played", "dominican", "2026-10-10T12:00:00.000Z")
    store_match(old, head, [*random_log(head, 1, hands=1)[:2], "1 concede"])
    visit(old, "history")
    expect(rows(old)).to_have_count(1)
    visit(old, "")
    old.wait_for_function(f"() => {SETTINGS}.logged?.home_game")
    code = Device(server, old.evaluate(SETTINGS + ".secret")).http("POST", "recovery")["phrase"]
    new = phone(server.url + "#/played-before")
    new.get_by_label("Recovery phrase").fill(code)
    button(new, "Recover").click()
    expect(rows(new)).to_have_count(1)
    visit(new, "")
    expect(new.get_by_text("Dominican 200, against bots")).to_be_visible()
