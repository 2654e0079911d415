"""The list reader in a browser, and its preview."""

import base64
import json

from playwright.sync_api import expect

from engine.lists.roster import choose, read_text
from server.cli.players import read_list
from tests.browser.driving import button
from tests.browser.inside import run_python
from tests.browser.tours.lists import PASTE
from tests.engine.test_lists import EXPECTED, SAMPLES, written_lists

OPEN_FILE = """
    from client.desk.lists.preview import read_list_file
    from client.platform.page import to_json
    async def accept(chosen):
        window.accepted = to_json(chosen)
    await read_list_file(window.chosenFile, [], accept)
"""


def open_file(page, data):
    page.evaluate(
        "b64 => { chosenFile = new File([Uint8Array.from(atob(b64), c => c.charCodeAt())], 'a') }",
        base64.b64encode(data).decode(),
    )
    run_python(page, OPEN_FILE)


def accept(page):
    page.locator("dialog .dock .primary").dispatch_event("click")
    expect(page.get_by_role("dialog")).to_be_hidden()
    return json.loads(page.evaluate("accepted"))


def test_a_phone_reads_every_list_as_the_command_does(server, phone):
    page = phone(server.url)
    texts = [case.values[0] for case in written_lists()]
    texts += [(SAMPLES / n).read_text("utf-8", "replace") for n in EXPECTED if "xlsx" not in n]
    body = """
        from engine.lists.roster import read_text
        return [read_text(text) for text in given]
    """
    assert run_python(page, body, texts) == [read_text(text) for text in texts]
    page.wait_for_function("() => 'chardet' in window")
    page.context.set_offline(True)  # and not installed, as at a desk on a café's Wi-Fi
    files = [
        (SAMPLES / name).read_bytes() for name in EXPECTED if "xlsx" in name or "marks" in name
    ]
    files += ["Nombre\r\nJose\u0301\r\nAna".encode("utf-16"), "Ana\nJosé".encode("cp1252")]
    for data in files:
        open_file(page, data)
        assert accept(page) == choose(read_list(data))
    open_file(page, (SAMPLES / "hidden-sheet.xlsx").read_bytes()[:3000])
    expect(page.get_by_role("alert")).to_contain_text("save it as CSV or XLSX")


def test_the_organiser_chooses_columns_edits_names_and_keeps_pairs(server, phone):
    page = phone(server.url)
    run_python(page, PASTE, ["bo"])
    page.get_by_label("Names").fill("Ana,Bo\nCy,Di")
    button(page, "Read it").click()
    expect(page.get_by_label("Name 1")).to_have_value("Ana Bo")
    page.get_by_text("Columns:").click()
    page.get_by_label("Column 2").select_option("player")
    expect(page.get_by_text("Already signed in")).to_be_visible()
    expect(button(page, "Add 3 players")).to_be_visible()
    page.get_by_role("checkbox", name="Bo").check()
    page.get_by_label("Name 2").fill(" Bo  King ")
    page.get_by_role("checkbox", name="Cy").uncheck()
    assert accept(page) == {
        "players": ["Ana", "Bo King", "Di"],
        "teams": [{"members": [0, 1], "name": ""}],
    }
    open_file(page, (SAMPLES / "only-invited.csv").read_bytes())
    page.get_by_label("Name 2").fill("Beto C")
    page.get_by_role("checkbox", name="Ana Soto").uncheck()
    expect(page.get_by_text("“invited”")).to_have_count(2)
    page.get_by_role("group", name="approval_status").get_by_label("invited (2)").check()
    assert accept(page)["players"] == ["Beto C", "Cora Reid", "Dale Brown", "Eva Lugo"]
