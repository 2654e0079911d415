"""A walk through every screen and dialog, in any language: controls are found by what they do."""

import random
import time

from engine.tournament import desk
from engine.tournament import teams as lineup
from tests.browser.driving import visit
from tests.browser.inside import run_python, store_match
from tests.playing import case_record, device_head
from tests.sockets import Client


def night(rounds_played):
    rng, event = (
        random.Random(1),
        desk.desk_event({"teams": [], "title": "Café Lola", "prizes": ["Ron"]}),
    )
    for name in "Ana Bo Cy Di Edmundo Flo Guillermina Hal Ivy Jo Kit Lu Max Nia".split():
        lineup.sign_in(event, name, rng.randrange)
    if rounds_played is not None:
        lineup.draw_teams(event, rng.randrange)
        for number in range(rounds_played + 1):
            desk.pair_next_round(event, number, int(time.time() - 720) * 1000, rng.randrange)
            for match in event["rounds"][-1] if number < rounds_played else ():
                if "token" in match:
                    desk.set_score(match, [255, rng.randrange(250)])
    return event


def tour(page, server):
    """Yields each screen's name once it is showing."""

    def go(address, sign):
        visit(page, address)
        page.locator(sign).first.wait_for()
        page.wait_for_timeout(150)
        return address.split("/")[0] or "home"

    def tap(do, sign, arg=None):
        page.locator(
            f'button[data-do="{do}"]' + (f'[data-arg="{arg}"]' if arg else "")
        ).first.click()
        page.locator(sign).first.wait_for()
        page.wait_for_timeout(150)
        return f"{do} {arg or ''}"

    def close():
        page.keyboard.press("Escape")

    def open_desk(event):
        body = "from client.desk.keeping import add_desk\nreturn await add_desk(given)"
        return go("desk/" + run_python(page, body, event), ".tabs")

    record = case_record("cafe/capicu")
    log = ["deal " + "/".join(record["hands"][0]["deal"]), *record["hands"][0]["actions"]]
    store_match(page, device_head("done", start=record["start"]), log)
    store_match(page, device_head("live", start=record["start"]), log[:15])
    yield go("", "#next-game:not(:empty)")
    yield go("setup", ".choice")
    yield tap("house_rules", "dialog")
    yield go("settings", ".switch")
    yield go("help/cafe", ".picture")
    yield go("learn/cafe", ".playable")
    yield go("play/live", ".player")
    yield tap("menu", "dialog")
    yield tap("help", "dialog .picture")
    close()
    tap("menu", "dialog")
    yield tap("settings", "dialog .switch")
    close()
    tap("menu", "dialog")
    yield tap("concede", "dialog .row")
    close()
    tap("coach", "dialog")
    yield tap("hint", "dialog .tile")
    close()
    tap("coach", "dialog")
    yield tap("knowledge", ".odds")
    yield go("play/done", ".sheet")
    yield go("history", "button.match")
    yield go("match/done", "button.match")
    yield go("replay/done/1", "input[name=move]")
    yield tap("review", "dialog .note")
    yield go("statistics", ".chart")
    yield go("devices", ".file")
    yield tap("show_link_code", ".qr")
    yield go("online", "input[name=code]")
    yield go("online/create", ".switch")
    host = Client(server)
    table = {"rules": "cafe", "options": {"redeal_doubles": 0}, "timer": 90}
    code = host.do("create", name="Guillermina", **table)["state"]["code"]
    yield go("t/" + code, "input[name=name]")
    page.locator("input[name=name]").fill("Ana")
    page.locator("form[data-do=sit] button").click()
    host.until(lambda state: state["players"][1])
    host.do("leave")
    page.locator("[data-do=start]").wait_for()
    yield "lobby"
    yield tap("start", ".rack button")
    yield tap("open_chat", "dialog")
    yield go(f"t/{code}/tv", ".big-screen .player")
    yield go("scorepad", ".teams")
    page.locator("input[value=cafe]").check()
    page.locator(".dock button").click()
    tap("passed", ".pad-score")
    yield "pad"
    tap("end_hand", "dialog")
    yield tap("count", ".tile-picker")
    yield go("tournament", "input[name=file]")
    yield go("tournament/new", ".choice")
    yield open_desk(night(None))
    tap("paste", "textarea")
    page.locator("textarea").fill("Ana, Pérez\nZoë, Díaz")
    page.locator("dialog .primary").click()
    page.locator("dialog .switch").first.wait_for()
    yield "list"
    yield open_desk(night(1))
    yield tap("tab", ".team", "players")
    yield tap("team", "dialog")
    close()
    yield tap("tab", ".standings", "standings")
    yield tap("tab", "[data-do=room_code]", "more")
    event_code = page.locator("a[href*=projector]").get_attribute("href").split("/")[-2]
    yield go("e/" + event_code, ".pairing")
    yield go(f"e/{event_code}/projector", ".projector .pairing")
    yield open_desk(night(5))
