"""Redraws the PNG icons and the README's screenshot: python -m tests.browser.pictures"""

import base64
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.driving import launch, new_phone
from tests.browser.inside import open_match
from tests.playing import case_record, device_head
from tests.running import ROOT, Server

ICONS = ROOT / "client/static/icons"


def screens(browser, url):
    page, record = new_phone(browser).new_page(), case_record("cafe/capicu")
    page.goto(url)
    page.locator("#next-game:not(:empty)").wait_for()
    yield page.screenshot()
    log = ["deal " + "/".join(record["hands"][0]["deal"]), *record["hands"][0]["actions"]]
    for length in (19, len(log)):
        open_match(page, device_head(f"m{length}", start=record["start"]), log[:length])
        page.wait_for_timeout(2000)
        yield page.screenshot()


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = launch(playwright)
        for size in (192, 512):
            icon = chromium.new_page(viewport={"width": size, "height": size})
            icon.goto((ICONS / "icon.svg").as_uri())
            icon.screenshot(path=ICONS / f"icon-{size}.png")
        with Server(folder) as server:
            shots = [base64.b64encode(shot).decode() for shot in screens(chromium, server.url)]
        sheet = chromium.new_page(viewport={"width": 1112, "height": 640})
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        sheet.set_content(f'<body style="margin:0;display:flex;gap:16px">{images}')
        sheet.screenshot(path=ROOT / "docs/screenshot.png", omit_background=True)
