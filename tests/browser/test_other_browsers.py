"""The main paths, in the engines of Safari and Firefox."""

import json

import pytest

from tests.browser.driving import NEXT_CONTROL, QUICK
from tests.browser.others import firefox, webkit
from tests.sockets import Device, eventually

SECRET = "a" * 32
TILES = "[...document.querySelectorAll('.rack button')].map((b) => b.ariaLabel.slice(0, 3))"


@pytest.mark.parametrize("browser", [webkit, firefox])
def test_a_hand_an_offline_reload_the_pad_a_sync_and_an_online_hand(cold_server, browser):
    with browser() as phone:
        phone.driver.get(cold_server.url + "licences.txt")
        settings = json.dumps({**QUICK, "name": "Ana", "game": "six-love", "secret": SECRET})
        phone.driver.execute_script("localStorage['knock.settings'] = arguments[0]", settings)
        phone.driver.get(cold_server.url)
        phone.wait("document.querySelector('html[data-offline-ready][data-compiled]')")

        cold_server.kill()
        phone.reload()
        phone.tap("Play now")
        phone.wait("document.querySelector('.rack button')")
        phone.play_a_hand(NEXT_CONTROL)
        phone.tap("Next hand")
        phone.wait("!named('Next hand') && document.querySelector(arguments[0])", NEXT_CONTROL)
        tiles = phone.wait(TILES)
        phone.reload()
        phone.wait("document.querySelector('.rack button')")
        assert phone.wait(TILES) == tiles

        phone.driver.execute_script(
            "localStorage['knock.settings'] = arguments[0]", settings.replace("six-love", "cafe")
        )
        phone.visit("scorepad")
        phone.reload()
        for name in ("Start", "Us", "3", "5", "Add"):
            phone.tap(name)
        phone.wait("/35/.test(named('Us').textContent)")

        cold_server.start()
        phone.visit("devices")
        phone.tap("Sync now")
        elsewhere = Device(cold_server, SECRET)
        eventually(lambda: len(elsewhere.http("GET", "matches?stint=0")["matches"]) == 1)
        feed = {"stint": 0, "feed": ""}
        eventually(lambda: "pad:" in str(elsewhere.http("POST", "logs", feed)["changed"]))

        phone.visit("online/create")
        phone.tap("Create table")
        phone.tap("Start")
        phone.wait("document.querySelector('.rack button')")
        phone.play_a_hand(NEXT_CONTROL)
        phone.see("Deal checked. Your phone helped")
