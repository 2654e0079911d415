"""A club, as its organiser and as a newcomer."""

import json

from engine.clubs import changes
from engine.clubs.nights import record_night
from engine.tournament.files import desk_event
from tests.browser.club_inside import copy_for, phone_date, store_log
from tests.browser.inside import run_python, store_match
from tests.club_life import FEBRUARY, JANUARY, ClubCopy, pad_result, play_day
from tests.club_phones import CLUB, ClubPhone
from tests.playing import device_head

HOME = "clubs/" + CLUB


def busy_club(page):
    club = copy_for(page).found("Dominó del Café Sol")
    for event in (JANUARY, FEBRUARY):
        event = json.loads(json.dumps(event).replace("Gil", "María Guillermina"))
        more = {"title": "Friday dominoes", "time": "19:30", "place": "The back room"}
        club.write(record_night(club.club, desk_event({**event, **more})))
    ana, bo, cy, di = map(club.id_of, ("Ana", "Bo", "Cy", "Di"))
    for n in range(12):
        won, date = int(n % 3 == 0), f"2026-03-{n + 10}T20:00:00Z"
        result = pad_result([[ana, bo], [cy, di]], won, date, [1 - won][: n % 2], by=ana)
        club.write({f"pad/{n}": result})
    club.write({"struck/pad/10": True, "club/public": True, "name/annie": "Annie"})
    club.write(changes.merge(club.roster, "annie", ana))
    other = ClubCopy("bbbb", club.log.edits())
    club.write({"name/" + di: "Diana"})
    club.log.add(other.write({"name/" + di: "Didi"}))
    return club


def sync(page):
    body = """
        from client.platform.sync.schedule import sync_now
        return await sync_now()
    """
    assert run_python(page, body)


def in_a_dialog(walk, do):
    yield walk.tap(do, "dialog")
    walk.close()


def tour(walk):
    page = walk.page
    yield walk.go("clubs", ".club-hero")
    yield walk.tap("begin", "dialog")
    page.locator("dialog [name=club]").fill("Los primos")
    page.locator("dialog [name=name]").fill("Ana")
    page.locator("dialog button.primary").click()
    walk.wait_for(".club-ways")
    yield "new club"

    club = busy_club(page)
    store_log(page, "club:" + CLUB, club.log)
    sync(page)
    newcomer, today = ClubPhone(walk.server), phone_date(page)
    newcomer.http(
        "POST", "clubs/invite/" + club.club.code, {"name": "Beau", "claims": club.id_of("Bo")}
    )
    newcomer.send_day(today, play_day(today))
    sync(page)
    yield walk.go("clubs", "[data-go='" + HOME + "']")
    yield walk.go(HOME, ".club-table + button, .club-row")
    walk.wait_for(".needs-relay .club-table")
    yield from in_a_dialog(walk, "invite")
    yield walk.go(HOME + "/season", ".club-season .club-table")
    yield from in_a_dialog(walk, "ask_scale")
    yield walk.tap("ask_close", "dialog")
    page.locator("dialog button.primary").click()
    walk.wait_for(".club-hero")
    yield "closed season"
    yield walk.go(HOME + "/screen/1", ".club-columns")
    yield walk.go(HOME + "/nights", ".club-champions")
    yield from in_a_dialog(walk, "night_menu")
    yield from in_a_dialog(walk, "choose_event")
    yield walk.go(HOME + "/members", "[data-do=approve]")
    yield walk.go(HOME + "/best", ".club-rating")
    yield walk.go(f"{HOME}/member/{club.me}", ".club-chart")
    walk.go(f"{HOME}/member/{club.id_of('Cy')}", "[data-do=ask_remove]")
    for do in ("ask_name", "ask_merge", "ask_remove"):
        yield from in_a_dialog(walk, do)
    yield walk.go(HOME + "/settings", "[data-do=settle]")
    yield from in_a_dialog(walk, "ask_leave")
    yield walk.go("clubs/public/" + CLUB, ".club-table")

    store_match(page, device_head("sheet", venue="pad"), ["1 concede"])
    yield walk.go("clubs/count/sheet", "[name=seat0]")
    host = ClubPhone(walk.server).found("La familia", "Abuela", ["Beto"])
    host.exchange("club:family", host.log.edits())
    yield walk.go("clubs/join/" + host.club.code, "[name=claims]")
