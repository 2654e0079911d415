"""Invitations on a real server: from a match played, to a card, a notice and a kept seat."""

import json
import time

import pytest

from server.codes import device_of
from tests.server.push_service import PushService
from tests.sockets import Client, Device, eventually, link, relay_server, seat_players


def four_who_played(server):
    players = seat_players([server] * 4)
    assert players[0].act("0 concede")["ok"]
    return players


def cards(device):
    return device.http("GET", "tables").get("invitations", [])


def same_again(player, again=None):
    again = again or player.http("GET", "people")["again"]
    guests = [{**each, "seat": seat} for seat, each in enumerate(again["seats"]) if each]
    order = {"name": "Ana", "rules": again["rules"], "seat": again["seat"], "guests": guests}
    return player.do("create", **order)["state"]["code"]


def test_the_same_four_get_cards_and_their_seats_and_may_decline_or_block(shared):
    ana, bo, cy, di = four_who_played(shared)
    assert [each["together"] for each in bo.http("GET", "people")["people"]].count([1, 0]) == 1
    tablet = Client(shared)
    link(cy, tablet)
    tablet.do("follow", topics=["tables"])
    code = same_again(ana)
    tablet.news("tables")
    [card] = eventually(lambda: cards(tablet))
    assert (card["code"], card["sender"]["name"], card["there"]) == (code, "Ana", ["Ana"])
    assert eventually(lambda: di.http("GET", "people")["again"]["table"]) == code
    tablet.do("join", code=code)
    assert tablet.do("sit", name="Cy") and tablet.until(lambda s: s["you"]["seat"] == 2)
    assert cards(cy) == [] and cards(bo)[0]["there"] == ["Ana", "Cy"]

    bo.http("DELETE", "invitations/" + code)
    di.http("PUT", "people/blocked/" + card["sender"]["person"], card["sender"])
    listed = ana.http("GET", "invitations/" + code)
    assert listed["free"] == 2 and cards(bo) == cards(di) == []
    for guest in listed["people"] * 2:
        after = ana.http("POST", "invitations/" + code, guest)
    states = {each["name"]: each["state"] for each in after["people"]}
    assert states == {"Bo": "invited", "Cy": "seated", "Di": "invited"}
    assert [len(cards(each)) for each in (bo, di)] == [1, 0]
    blocker = Client(shared, di.secret)
    blocker.do("join", code=code)
    assert blocker.ask("sit", name="Di")["error"] == "may_not_sit"

    shown = [bo.http("GET", path) for path in ("people", "tables")]
    shown = json.dumps([shown, after, bo.frames, di.http("GET", "people")], default=str)
    assert card["sender"]["person"] in shown
    assert not any(device_of(each.secret)[:8] in shown for each in (ana, cy, tablet))

    stranger = Client(shared)
    assert stranger.http("POST", "invitations/" + code, guest)["error"] == "not_seated"
    assert stranger.ask("create", name="Eve", rules="cafe", guests=[guest])["error"] == "not_met"
    assert stranger.http("GET", "codes/" + code.lower()) == {"kinds": ["table"]}
    assert stranger.http("GET", "codes/AAAAAA")["error"] == "no_such_code"
    ana.http("DELETE", "tables/" + code)
    assert cards(bo) == []


def test_those_who_ask_for_the_same_four_at_once_or_late_come_to_one_table(shared):
    ana, bo, cy, _ = four_who_played(shared)
    as_bo_saw_it = bo.http("GET", "people")["again"]
    code = same_again(ana)
    assert same_again(bo, as_bo_saw_it) == code and bo.state["you"]["kept_seat"] == 1
    assert [card["code"] for card in cards(cy)] == [code]
    ana.do("start")
    assert cy.http("GET", "people")["again"]["table"] == code
    assert ana.act("0 concede")["ok"]
    assert cy.http("GET", "people")["again"]["table"] is None


@pytest.mark.slow
def test_each_phone_is_told_in_its_own_language_and_on_its_own_clock(tmp_path):
    with PushService(tmp_path) as service:
        flags = ("--pace", 0, "--push-service", service.url)
        with relay_server(tmp_path, *flags, env=dict(service.env), forked=True) as server:
            ana, bo, cy, _ = four_who_played(server)
            phones = [service.subscribe(bo), service.subscribe(cy, "es")]
            for player, phone, zone in zip((bo, cy), phones, ("Asia/Kolkata", "America/Jamaica")):
                message = {"subscription": phone.subscription(), "language": "es" * (player is cy)}
                player.http("PUT", "push", {**message, "zone": zone})
                player.http("PUT", "push", message)  # as the service worker renews it
            code = same_again(ana)
            [notice] = eventually(lambda: phones[0].notices)
            assert (notice["title"], notice["url"]) == ("Ana invites you to play", "#/t/" + code)

            table = {"name": "Ana", "weekday": 6, "time": "16:00", "zone": "UTC"}
            table |= ana.http("GET", "people")["again"]
            start = ana.http("PUT", "standing/0123abcd", table)["standing"][0]["next"] / 1000
            server.kill()
            server.env["AHEAD"] = str(start - time.time())
            server.start()
            titles = [
                eventually(lambda each=each: [n for n in each.notices if n["kind"] == "reminder"])
                for each in phones
            ]
            assert [[each["title"] for each in told] for told in titles] == [
                ["Dominoes at 9:30 pm"],
                ["Dominó: 11:00 a. m."],
            ]
            [card] = [each for each in cards(Device(server, cy.secret)) if "standing" in each]
            state = Client(server, cy.secret).do("join", code=card["code"])["state"]
            assert state["you"]["kept_seat"] == 2
