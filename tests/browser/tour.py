"""Walks through every screen and dialog, in any language: controls are found by what they do.

Each module in `tours/` has a `tour(walk)` that yields a screen's name once it is showing.
"""

from importlib import import_module
from pathlib import Path

from tests.browser.driving import visit
from tests.browser.inside import store_match
from tests.playing import case_record, device_head

TOURS = sorted(path.stem for path in Path(__file__).with_name("tours").glob("*.py"))


class Walk:
    def __init__(self, page, server):
        self.page, self.server = page, server

    def through(self, name):
        return import_module("tests.browser.tours." + name).tour(self)

    def go(self, address, sign):
        visit(self.page, address)
        self.wait_for(sign)
        return address.split("/")[0] or "home"

    def tap(self, do, sign, arg=None):
        chosen = f'[data-arg="{arg}"]' if arg else ""
        self.page.locator(f'button[data-do="{do}"]{chosen}').first.click()
        self.wait_for(sign)
        return f"{do} {arg or ''}"

    def wait_for(self, sign):
        self.page.locator(sign).first.wait_for()
        self.page.wait_for_timeout(150)

    def close(self):
        self.page.keyboard.press("Escape")

    def store_matches(self):
        """Two Café matches: `done`, and `live`, which is in mid-hand."""
        record = case_record("cafe/capicu")
        log = ["deal " + "/".join(record["hands"][0]["deal"]), *record["hands"][0]["actions"]]
        store_match(self.page, device_head("done", start=record["start"]), log)
        store_match(self.page, device_head("live", start=record["start"]), log[:15])
