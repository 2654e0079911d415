"""Redraws the icons and the screenshots: python -m tests.browser.pictures"""

import base64
import tempfile
from pathlib import PureWindowsPath
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from server.host.network import network_section
from server.host.page import host_app
from server.host.rescue import rescue_section
from tests.browser.driving import launch, new_phone
from tests.browser.inside import open_match
from tests.browser.warm import warm_server
from tests.playing import case_record, device_head
from tests.running import ROOT

STATIC = ROOT / "client/static"


def screens(browser, url):
    """The home screen, a hand in play, the same on a wide screen, and the hand's end."""
    page, record = new_phone(browser, {"pace": "relaxed"}).new_page(), case_record("six-love/block")
    page.goto(url)
    page.locator("#company .face").first.wait_for()
    page.wait_for_timeout(1000)
    yield page.screenshot()
    hand = record["hands"][0]
    log = ["deal " + "/".join(hand["deal"]), *hand["actions"]]
    my_turn = next(n for n in range(14, len(log)) if log[n][0] == "0" and "pass" not in log[n])
    for length in (my_turn, len(log)):
        start = {**record.get("start", {}), "score": [4, 0]}
        open_match(page, device_head(f"m{length}", "six-love", start=start), log[:length])
        page.wait_for_timeout(2500)
        yield page.screenshot()
        if length == my_turn:
            upright = page.viewport_size
            page.set_viewport_size({"width": 960, "height": 540})
            page.wait_for_timeout(1500)
            yield page.screenshot()
            page.set_viewport_size(upright)


def draw_host_page(browser):
    example = PureWindowsPath("C:/Users/Cafe/AppData/Local/Knock/knock.db")
    address = "http://192.0.2.20:8642/"
    presence = SimpleNamespace(
        address=lambda: address, options=lambda: [address], public_address=str, authority=None
    )
    app = host_app(SimpleNamespace(resolve=lambda: example), presence.address, None)
    app.register_blueprint(network_section(presence, False))
    restoring, store = SimpleNamespace(is_possible=True), SimpleNamespace(read_aside=lambda _: [])
    app.register_blueprint(rescue_section(restoring, store, presence.address, None))
    answer = app.test_client().get("/")
    assert answer.status_code == 200
    page = browser.new_page(viewport={"width": 1000, "height": 720})
    page.set_content(answer.text)
    page.screenshot(path=ROOT / "docs/organisers/pictures/host.png")


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = launch(playwright)
        for size in (192, 512):
            icon = chromium.new_page(viewport={"width": size, "height": size})
            icon.goto((STATIC / "icons/icon.svg").as_uri())
            icon.screenshot(path=STATIC / f"icons/icon-{size}.png")
        draw_host_page(chromium)
        with warm_server(folder) as server:
            home, table, wide, ending = screens(chromium, server.url)
        (STATIC / "screenshots").mkdir(exist_ok=True)
        for name, shot in {"home": home, "table": table, "wide": wide}.items():
            (STATIC / f"screenshots/{name}.png").write_bytes(shot)
        sheet = chromium.new_page(viewport={"width": 1112, "height": 640})
        shots = [base64.b64encode(shot).decode() for shot in (home, table, ending)]
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        sheet.set_content(f'<body style="margin:0;display:flex;gap:16px">{images}')
        sheet.screenshot(path=ROOT / "docs/screenshot.png", omit_background=True)
