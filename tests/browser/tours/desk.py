"""The desk and the room."""

import time

from engine.tournament import people, teams
from tests.browser.inside import run_python
from tests.nights import Official

NAMES = "Ana Bo Cy Di Edmundo Flo Guillermina Hal Ivy Jo Kit Lu Max Nia".split()
ABOUT = {
    "title": "Café Lola",
    "prizes": ["A bottle of rum", "Two caps"],
    "date": "2099-02-06",
    "time": "19:30",
    "place": "The back room, 12 Market Street",
    "note": "Bring a set of tiles if you have one.",
}


def planned():
    regulars = [{"id": f"m{n}", "name": name} for n, name in enumerate(NAMES)]
    desk = Official().begin(*NAMES[:5], **ABOUT, capacity=6, regulars=regulars, sign_in_open=True)
    for name in ("Wen", "Xiomara"):
        desk.do(lambda e, n=name: people.answer(e, people.from_phone(e, n, n, "", ""), "coming"))
    return desk


def played(rounds, **how):
    desk, began = (
        Official(len(how) + 1).begin(*NAMES, **ABOUT, **how).draw(),
        int(time.time() - 720) * 1000,
    )
    for _ in range(rounds):
        desk.pair(began).finish()
    return desk.pair(began)


def disputed():
    desk = played(1)
    other = Official(2).meet(desk).score(0, 250, 120)
    desk.score(0, 120, 250).score(1, 255, 10).score(1, 255, 100).meet(other)
    return desk.do(lambda event: teams.remove_team(event, 2, [20, 0], desk.below))


def open_desk(page, desk):
    body = """
        from client.desk.storage import take_in
        return (await take_in(given[0], given[1], "", given[2])).address
    """
    return run_python(page, body, [desk.event, desk.key, desk.log.edits()])


def room_of(walk):
    walk.tap("tab", "a[href*=projector]", "more")
    return "e/" + walk.page.locator("a[href*=projector]").get_attribute("href").split("/")[-2]


def in_a_dialog(walk, do, arg=None):
    yield walk.tap(do, "dialog", arg)
    walk.close()


def tour(walk):
    walk.go("squads/match", ".squad-plan")
    yield walk.tap("plan", "[name=crowd]", "event")
    walk.page.locator(".dock button").click()
    walk.wait_for("dialog")
    yield "confirming"
    walk.close()
    yield walk.go(open_desk(walk.page, planned()), ".regulars")
    yield from in_a_dialog(walk, "person")
    room = room_of(walk)
    yield "more"
    for do in ("details", "officials", "add_official", "room_code", "ask_to_delete"):
        yield from in_a_dialog(walk, do)
    yield walk.go(room, ".name-list")
    walk.page.locator("input[name=name]").fill("Yolanda")
    yield walk.tap("answer", "[data-arg=left]", "coming")

    yield walk.go(open_desk(walk.page, disputed()), ".clash")
    yield walk.tap("settle", ".alerts:not(:has(.clash)) + .rounds")
    for do in ("table_code", "override", "ask_to_print"):
        yield from in_a_dialog(walk, do)
    yield walk.tap("tab", ".team", "players")
    walk.page.locator("button.team:not(.gone)").first.click()
    walk.wait_for("dialog")
    yield "team"
    yield walk.tap("ask_to_remove", "dialog form[data-do=remove]")
    walk.close()
    yield walk.tap("tab", ".standings", "standings")
    room = room_of(walk)
    yield from in_a_dialog(walk, "earlier")
    walk.go(room, ".pairing")
    walk.page.locator("select[name=me]").select_option("Guillermina")
    walk.wait_for(".own-table, .particular")
    yield "own table"
    yield walk.go(room + "/projector", ".projector .pairing")
    walk.go(open_desk(walk.page, played(9, system="round-robin", playoff=4)), ".winners")
    yield "winners"
    yield walk.tap("tab", ".cross-table", "standings")
    yield walk.go("tournament", "button.match")
