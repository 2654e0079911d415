"""The desk and the room."""

import random
import time

from engine.tournament import desk
from engine.tournament import teams as lineup
from tests.browser.inside import run_python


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


def open_desk(walk, event):
    body = "from client.desk.keeping import add_desk\nreturn await add_desk(given)"
    return walk.go("desk/" + run_python(walk.page, body, event), ".tabs")


def tour(walk):
    yield walk.go("tournament", "input[name=file]")
    yield walk.go("tournament/new", ".choice")
    yield open_desk(walk, night(None))
    walk.tap("paste", "textarea")
    walk.page.locator("textarea").fill("Ana, Pérez\nZoë, Díaz")
    walk.page.locator("dialog .primary").click()
    walk.page.locator("dialog .switch").first.wait_for()
    yield "list"
    yield open_desk(walk, night(1))
    yield walk.tap("tab", ".team", "players")
    yield walk.tap("team", "dialog")
    walk.close()
    yield walk.tap("tab", ".standings", "standings")
    yield walk.tap("tab", "[data-do=room_code]", "more")
    event_code = walk.page.locator("a[href*=projector]").get_attribute("href").split("/")[-2]
    yield walk.go("e/" + event_code, ".pairing")
    yield walk.go(f"e/{event_code}/projector", ".projector .pairing")
    yield open_desk(walk, night(5))
