"""History and devices."""

from tests.browser.inside import store_match
from tests.playing import device_head, random_log
from tests.sockets import Device


def tour(walk):
    page = walk.page
    yield walk.go("history", ".no-matches, button.match")
    walk.store_matches()
    head = device_head("french", "french", practice=True, forked_from="other")
    store_match(page, head, random_log(head, 1, hands=2))
    yield walk.go("match/done", "button.match")
    yield walk.tap("share", '[data-do="send_link"]')
    yield walk.tap("ask_to_delete", "dialog")
    walk.close()
    yield walk.go("history", ".sync-line.done")
    page.locator("select[name=result]").select_option("lost")
    walk.wait_for(".no-matches")
    yield "history filtered"
    walk.go("devices", ".file")
    page.locator("input[name=code]").fill("wrong")
    page.keyboard.press("Enter")
    walk.wait_for("#field-error")
    yield "devices"
    yield walk.tap("show_link_code", ".qr")
    other = Device(walk.server)
    other.http("PUT", "device", {"label": "Windows (web)", "stint": 0})
    other.http("POST", "claim", {"code": page.locator(".code").inner_text()})
    page.locator("dialog").wait_for(state="detached")
    yield "devices linked"
    yield walk.tap("ask_to_remove", "dialog")
    walk.close()
    yield walk.tap("ask_for_name", "dialog input")
    walk.close()
    yield walk.go("played-before", ".file")
    yield walk.go("phrase", "[data-do=show_phrase]")
    yield walk.tap("show_phrase", ".phrase")
