"""Every screen, for every reader: languages, contrast and large text."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driving import (
    button,
    visit,
)
from tests.browser.tour import TOURS, Walk

OVERFLOWING = """() => [...document.querySelectorAll('main *')]
  .filter(e => !e.closest('.unseen, .confetti, .felt, .drawing, .winners') &&
      e.getBoundingClientRect().right > innerWidth + 1)
  .map(e => e.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_passes_axe_in_both_themes_and_fits_at_double_text_size(server, phone, tour):
    page, faults, seen = phone(server.url, context={"reduced_motion": "reduce"}), [], []
    for name in Walk(page, server).through(tour):
        seen.append(name)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            only_colours = {"runOnly": ["color-contrast"]} if scheme == "dark" else {}
            found = Axe().run(page, options={"resultTypes": ["violations"], **only_colours})
            for violation in found.response["violations"]:
                faults.append((name, scheme, violation["id"], violation["nodes"][0]["html"][:120]))
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        faults += [(name, "200%", element) for element in page.evaluate(OVERFLOWING)[:1]]
        page.evaluate("document.documentElement.style.fontSize = ''")
    assert not faults, "\n".join(map(str, faults))
    assert seen


def test_the_language_follows_the_browser_and_can_be_switched(server, phone):
    page = phone(server.url, context={"locale": "es-PR"}, game="cafe")
    button(page, "Jugar ya").click()
    expect(page.get_by_role("group", name="Tus fichas").get_by_role("button")).to_have_count(7)
    expect(page.locator("html")).to_have_attribute("lang", "es")
    visit(page, "t/AAAAAA")
    expect(page.get_by_text("No hay ninguna mesa con ese código")).to_be_visible()
    visit(page, "tournament")
    event = b'{"teams": ["A", "B"], "rounds": [[{"teams": [0, 1], "score": [[], 3]}]]}'
    file = {"name": "event.json", "mimeType": "application/json", "buffer": event}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_have_text(
        "ronda 1: un marcador debe ser un número entero del 0 al 1000000, no una lista"
    )
    visit(page, "settings")
    page.get_by_label("English").click()
    expect(page.get_by_role("heading", name="Settings")).to_be_visible()
