"""The socket's news of changes: who is told, of what, and how soon."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.browser.warm import warm_server
from tests.club_life import play_day
from tests.club_phones import CLUB, club_of
from tests.desk_phones import DeskPhone
from tests.sockets import Client, Device, Redis, eventually, link, relay_server

DATE = "2026-03-04"
OWN = ["account", "logs", "tables", "club_tables", "boards"]


@pytest.fixture(scope="module")
def cafe(tmp_path_factory):
    with warm_server(tmp_path_factory.mktemp("cafe"), forked=True) as server:
        yield server
        assert "Traceback" not in server.log()


def following(server, *topics, device=None):
    time.sleep(0.15)  # for the news of what came before
    client = Client(server, device and device.secret)
    client.do("follow", topics=list(topics))
    return client


def assert_untold(client):
    """A change to its own account is the first thing that it hears of."""
    client.http("POST", "recovery")
    assert client.news(until="account") == {"account"}


def paired(server, **settings):
    return DeskPhone(server).begin(*"ABCD", fixed_pairs=True, **settings).draw().pair().sync()


def test_a_result_is_news_to_its_event_and_its_desks_devices_alone(cafe):
    desk, other, tablet = paired(cafe), paired(cafe), Device(cafe)
    link(desk.device, tablet)
    room = following(cafe, "room/" + desk.event["code"].lower())
    official = following(cafe, *OWN, device=tablet)
    stranger = following(cafe, *OWN, "room/" + other.event["code"])
    Device(cafe).http("PUT", desk.table_path(0), {"score": [250, 9], "is_final": True})
    assert room.news(until="room") == {"room"}
    assert room.http("GET", desk.path)["event"]["rounds"][0][0]["score"] == [250, 9]
    assert official.news(until="logs") == {"logs"}
    assert_untold(stranger)


def test_a_write_that_is_undone_is_no_news(cafe):
    """Or a phone whose log is refused would sync again, and be refused again, for ever."""
    ana, _ = club_of(cafe, "Ana", "Bo")
    outsider = Device(cafe)
    outsider.http("PUT", "device", {"label": "phone", "stint": 0})
    listener = following(cafe, "account", "lobbies", device=outsider)
    offer = {"name": "club:" + CLUB, "holds": {"live": ["a1"]}, "edits": ana.log.edits()[:1]}
    assert outsider.http("POST", "logs", {"logs": [offer], "stint": 0})["logs"][0]["refusal"]
    Client(cafe).do("quick", name="Cy", rules="cafe")
    assert listener.news(until="lobbies") == {"lobbies"}


def test_a_clubs_tables_and_boards_are_news_to_its_members(server):
    ana, bo = club_of(server, "Ana", "Bo")
    host, member = following(server, *OWN, device=ana), following(server, *OWN, device=bo)
    stranger = following(server, *OWN)
    player = Client(server, ana.secret)
    player.do("create", name="Ana", rules="cafe", club=CLUB)
    assert host.news(until="tables") == {"tables", "club_tables"}
    assert member.news(until="club_tables") == {"club_tables"}
    assert ana.send_day(DATE, play_day(DATE)) == []
    assert member.news(until="boards") <= {"boards", "club_tables"}
    assert_untold(stranger)


def test_a_desk_hears_of_a_request_for_a_seat(cafe):
    desk = paired(cafe, in_app=True).sync()
    phone = Client(cafe)
    phone.do("join", code=desk.event["rounds"][0][0]["online"])
    official = following(cafe, "desk/" + desk.event["code"])
    phone.ask("sit", name="A", seat=0)
    assert official.news(until="desk") == {"desk"}
    assert len(desk.http("GET", desk.path + "/seats")["requests"]) == 1


def test_a_crowd_is_told_in_turn_and_the_projector_before_it(cafe):
    desk = paired(cafe)
    crowd = [Client(cafe) for _ in range(24)]
    for phone in crowd:
        phone.do("follow", topics=["room/" + desk.event["code"]])
    projector = following(cafe, "projector/" + desk.event["code"])

    def moment_told(client):
        client.news(until="projector" if client is projector else "room")
        return time.monotonic()

    with ThreadPoolExecutor(25) as pool:
        moments, began = pool.map(moment_told, [projector, *crowd]), time.monotonic()
        desk.score(0, 250, 9).sync()
        first, *others = moments
    assert first < max(others) and max(others) - began > len(crowd) / 40


def test_what_cannot_be_followed_is_refused_and_changes_nothing(cafe):
    client = following(cafe, "account")
    for topics, error in ((["weather"], "bad_field"), (["logs"] * 11, "too_large")):
        assert client.ask("follow", topics=topics)["error"] == error
    assert_untold(client)


@pytest.mark.slow
def test_news_crosses_from_one_process_to_another(tmp_path, tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as redis:
        one, two = [relay_server(tmp_path, "--redis", redis.url, forked=True) for _ in range(2)]
        with one, two:
            desk = paired(one)
            eventually(lambda: Device(two).http("GET", desk.path).get("event"))
            projector = following(two, "projector/" + desk.event["code"])
            desk.score(0, 250, 9).sync()
            assert projector.news(until="projector") == {"projector"}
            assert projector.http("GET", desk.path)["event"]["rounds"][0][0]["score"] == [250, 9]
