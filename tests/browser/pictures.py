"""Redraws the PNG icons from icon.svg: python -m tests.browser.pictures"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import launch

ICONS = Path(__file__).parents[2] / "client/static/icons"

if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.goto((ICONS / "icon.svg").as_uri())
            page.screenshot(path=ICONS / f"icon-{size}.png")
