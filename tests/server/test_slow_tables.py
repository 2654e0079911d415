"""Slow tables on a real server: the list of tables, deadlines across restarts, and Web Push."""

import json
import re
from urllib.request import urlopen

import click
import pytest

from server.push.contact import checked_contact
from server.push.messages import table_words
from server.push.services import is_trusted
from tests.server.push_service import Phone, PushService
from tests.sockets import Client, Device, eventually, link, query, relay_server, seat_players

HOUR = 3600


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


def pushing_server(folder, service):
    flags = ("--pace", 0, "--away", 0.1, "--push-service", service.url)
    return relay_server(folder, *flags, env=dict(service.env), forked=True)


@pytest.fixture(scope="module")
def pushing(tmp_path_factory, service):
    with pushing_server(tmp_path_factory.mktemp("pushing"), service) as server:
        yield server
        assert "Traceback" not in server.log()


def close_the_app(player):
    player.socket.send("41")
    player.socket.close()
    code, seat = player.state["code"], player.state["you"]["seat"]
    eventually(lambda: line_of(player, code)["players"][seat].get("away"))


def line_of(device, code):
    return next(line for line in device.http("GET", "tables")["tables"] if line["code"] == code)


def opener_and_next(server):
    players = seat_players([server] * 4, timer=HOUR)
    seat = players[0].view["awaited"][0]
    return players[seat], players[(seat + 1) % 4], players


def open_the_hand(opener):
    assert opener.act(opener.view["legal"][0])["ok"]


@pytest.mark.slow
def test_a_deadline_fires_with_nobody_connected_and_across_restarts(tmp_path, service):
    with pushing_server(tmp_path, service) as server:
        opener, _, players = opener_and_next(server)
        phone, code = service.subscribe(opener), opener.state["code"]
        for player in players:
            close_the_app(player)
        assert line_of(opener, code)["your_move"]

        server.kill()
        server.env["AHEAD"] = str(HOUR * 0.8)
        server.flags += ["--keep-days", "0"]
        server.start()
        assert eventually(lambda: phone.notices)[0]["kind"] == "deadline"
        assert 0 < line_of(opener, code)["deadline"] <= HOUR * 200
        assert query(server, "SELECT count(*) FROM actions") == [(1,)]

        server.kill()
        server.env["AHEAD"] = str(HOUR * 1.1)
        server.start()
        eventually(lambda: query(server, "SELECT count(*) FROM actions") == [(2,)])
        line = line_of(opener, code)
        assert (line["your_move"], line["deadline"] > HOUR * 900) == (False, True)
        assert not any(player.get("covered") for player in line["players"])
        assert Client(server, opener.secret).do("join", code=code)["state"]["you"]["ran_out"]


def test_the_list_is_the_same_on_linked_devices_and_a_table_can_be_dismissed(shared):
    opener, second, _ = opener_and_next(shared)
    code, tablet = opener.state["code"], Device(shared)
    link(opener, tablet)
    lobby = Client(shared, opener.secret).do("create", name="Z", rules="draw")["state"]["code"]
    waiting, later = tablet.http("GET", "tables")["tables"]
    assert (waiting["code"], waiting["your_move"], waiting["score"]) == (code, True, [0, 0])
    assert [player["name"] for player in waiting["players"]] == ["Ana", "Bo", "Cy", "Di"]
    assert (later["code"], later["phase"], later["your_move"]) == (lobby, "lobby", False)

    for each in (code, lobby, code, "NOSUCH"):
        assert tablet.http("DELETE", f"tables/{each}") == {"ok": True}
    assert opener.http("GET", "tables") == {"tables": []}
    assert second.until(lambda state: state["position"] == 2)["players"][waiting["seat"]]["left"]
    assert opener.reconnected().state["you"]["seat"] == waiting["seat"]
    assert line_of(tablet, code)


def test_a_turn_is_pushed_to_every_linked_device_in_its_language_and_holds_no_tile(
    pushing, service
):
    opener, second, players = opener_and_next(pushing)
    tablet = Device(pushing)
    link(second, tablet)
    phones = [service.subscribe(second), service.subscribe(tablet, "es")]
    close_the_app(second)
    open_the_hand(opener)
    english, spanish = [eventually(lambda each=each: each.notices)[0] for each in phones]
    a, b, c = [
        each.state["players"][each.view["seat"]]["name"] for each in players if each is not second
    ]
    url = "#/t/" + opener.state["code"]
    assert english == {
        "kind": "your_move",
        "title": "Your move",
        "body": f"At your table with {a}, {b} and {c}.",
        "url": url,
        "tag": url,
        "badge": 1,
    }
    assert spanish["title"] == "Te toca"
    assert not re.search(r"\d-\d", json.dumps(spanish))
    assert (phones[0].claims["aud"], phones[0].claims["sub"]) == (service.url, "https://127.0.0.1")
    seat = second.view["seat"]
    assert opener.do("nudge") == {"ok": True, "nudged": [seat], "pushed": [seat]}
    eventually(lambda: phones[0].notices[-1]["kind"] == "nudge")


def test_a_host_who_is_away_is_told_that_the_table_is_full(pushing, service):
    [ana] = seat_players([pushing], "draw", start=False)
    phone, bo = service.subscribe(ana), Client(pushing)
    close_the_app(ana)
    bo.do("join", code=ana.state["code"])
    bo.do("sit", name="Bo")
    assert eventually(lambda: phone.notices)[0]["body"] == "Start your match with Bo."


def test_a_push_service_that_hangs_holds_up_no_move(pushing, service):
    opener, second, _ = opener_and_next(pushing)
    phone, asked = service.subscribe(second), len(service.paths)
    close_the_app(second)
    service.is_answering.clear()
    open_the_hand(opener)
    eventually(lambda: len(service.paths) > asked)
    opener.do("react", reaction="wow")
    assert phone.notices == []
    service.is_answering.set()
    eventually(lambda: phone.notices)


@pytest.mark.parametrize(
    "status, retry_after, outcome",
    [
        (410, "", "dead"),
        (503, "soon", "sent"),
        (307, "", "refused"),
        (406, "3", "sent"),
        (429, "Fri, 01 Jan 2100 00:00:00 GMT", "expired"),
        (429, str(HOUR + 1), "expired"),
    ],
)
@pytest.mark.slow
def test_a_dead_subscription_is_dropped_and_a_busy_service_is_tried_again(
    pushing, service, status, retry_after, outcome
):
    def count():
        found = re.search(
            f'outcome="{outcome}"}} (\\d+)', urlopen(pushing.url + "metrics").read().decode()
        )
        return int(found[1]) if found else 0

    opener, second, _ = opener_and_next(pushing)
    phone, before = service.subscribe(second), count()
    phone.statuses, phone.retry_after = [status], retry_after
    close_the_app(second)
    open_the_hand(opener)
    eventually(lambda: count() > before)
    sql = "SELECT 1 FROM push_subscriptions WHERE endpoint = ?"
    eventually(lambda: bool(query(pushing, sql, phone.endpoint)) == (outcome != "dead"))
    assert len(phone.notices) == (outcome == "sent")
    assert phone.tries[-1].time - phone.tries[0].time >= (3 if retry_after == "3" else 0)
    assert all(HOUR - 60 < each.life < HOUR for each in phone.tries)
    assert len({each.token for each in phone.tries}) == 1
    assert "/elsewhere" not in service.paths


def test_a_contact_must_be_one_that_apple_takes():
    for good in ("mailto:ana+knock@example.com", "https://knock.example.com:8443/about"):
        assert checked_contact(good) == good
    for bad in (
        *("ana@example.com", "mailto: ana@example.com", "mailto:<ana@example.com>", "mailto:"),
        *("mailto:ana@localhost", "https://localhost:8000", "https://127.0.0.1"),
        *("http://example.com", "https://knock-ab12.local"),
    ):
        with pytest.raises(click.ClickException, match="Apple would refuse"):
            checked_contact(bad)


def test_subscribing_is_checked_and_can_be_undone(pushing, service):
    device = Device(pushing)
    good = Phone(service.url + "/x", "").subscription()

    def error(**changes):
        return device.http("PUT", "push", {"subscription": {**good, **changes}}).get("error")

    assert error(endpoint=service.url.replace("https", "http") + "/x") == "bad_push_service"
    assert error(keys={**good["keys"], "auth": "short"}) == "bad_field"
    assert error() is None
    device.http("DELETE", "push")
    assert not query(
        pushing, "SELECT 1 FROM push_subscriptions WHERE endpoint = ?", good["endpoint"]
    )


@pytest.mark.parametrize(
    "endpoint, verdict",
    [
        ("https://fcm.googleapis.com/fcm/send/a:B-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA", True),
        ("https://web.push.apple.com/QGuQ", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%3d", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.knock.test/a", False),
        ("https://fcm.googleapis.com@knock.test/a", False),
        ("https://knock.test\\.push.apple.com/a", False),
        ("https://knock.test/.push.apple.com/a", False),
        ("https://xpush.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
    ],
)
def test_only_the_known_services_are_trusted(endpoint, verdict):
    """Nothing is sent: this is the check on the text alone."""
    assert is_trusted(endpoint, None) == verdict


def test_names_are_listed_as_each_language_does_and_stay_text():
    words = table_words("your_move", ["{names}", "Inés"])
    assert words["es"][1] == "En tu mesa con {names} e Inés."
    assert words["en"][1] == "At your table with {names} and Inés."
