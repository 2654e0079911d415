"""Redraws the organiser's guide's pictures: `python -m tests.browser.night_pictures`."""

import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.driving import launch, new_phone, visit
from tests.browser.tours.desk import ABOUT, NAMES, disputed, open_desk, played
from tests.browser.warm import warm_server
from tests.nights import Official
from tests.running import ROOT


def draw(page):
    for name, official, part in (
        ("players", Official().begin(*NAMES, **ABOUT), "body"),
        ("tables", played(1).score(0, 262, 175), "body"),
        ("winners", played(5), "body"),
        ("clash", disputed(), ".clash"),
    ):
        visit(page, "")
        visit(page, open_desk(page, official))
        page.locator(".desk-status.live").wait_for()
        shown = page if part == "body" else page.locator(part)
        shown.screenshot(path=ROOT / f"docs/organisers/pictures/{name}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, warm_server(folder) as server:
        with sync_playwright() as playwright:
            size = {"width": 340, "height": 560}
            page = new_phone(launch(playwright), viewport=size, reduced_motion="reduce").new_page()
            page.goto(server.url)
            draw(page)
