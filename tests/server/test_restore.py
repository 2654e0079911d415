"""Online matches across a restore from a backup, and across a clock that jumps."""

import shutil
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from engine.records.record import write_record
from engine.records.referee import replay
from tests.server.test_faults import failing
from tests.server.test_slow_tables import HOUR, line_of
from tests.sockets import (
    Client,
    Device,
    advance,
    catch_up,
    eventually,
    link,
    play_to,
    relay_server,
    seat_players,
)
from tests.sync.world import Phone


class Line:
    """Carries the requests of a `Phone` to a real server."""

    def __init__(self, server):
        self._server = server

    def request(self, secret, method, path, body):
        return Device(self._server, secret).http(method, path, body)


def synced_phones(players):
    phones = [Phone(Line(player.server), player.secret) for player in players]
    for phone, player in zip(phones, players):
        phone.secret = player.secret
    return sync(phones)


def sync(phones):
    assert all(phone.sync() for phone in phones)
    return phones


def back_up(server):
    with (
        closing(sqlite3.connect(server.database)) as db,
        closing(sqlite3.connect(server.folder / "backup")) as copy,
    ):
        db.backup(copy)


def restore(server):
    server.kill()
    for file in server.folder.glob("knock.db*"):
        file.unlink()
    shutil.copy(server.folder / "backup", server.database)
    server.start()


def rejoin(players):
    players = [player.reconnected() for player in players]
    catch_up(players, players[-1])
    return players


def moves(players, rng, count):
    for _ in range(count):
        advance(players, rng)


def only_match(phone):
    [entry] = phone.entries().values()
    copy = phone.line(entry["id"])
    assert replay(write_record(copy["head"], copy["log"]))["winner"] == entry["summary"]["winner"]
    return copy["log"], entry["summary"]["winner"]


@pytest.fixture
def server(server_folder):
    with relay_server(server_folder, "--pace", 0.2, "--no-limits", forked=True) as running:
        yield running
        assert "Traceback" not in running.log()


def test_a_slow_match_that_finished_after_the_backup_stays_finished(server, rng):
    players = seat_players([server] * 4, timer=HOUR)
    play_to("between", players, rng)
    moves(players, rng, 3)
    phones = synced_phones(players)
    back_up(server)
    play_to("between", players, rng)
    moves(players, rng, 3)
    assert players[3].act("3 concede")["ok"]
    ending = only_match(sync(phones[2:])[0])
    phones[3].delete(players[0].state["match"])

    restore(server)
    sync(phones[2:3])  # the first two never heard how it ended
    assert [each.view["winner"] for each in rejoin(players)] == [0] * 4
    sync(phones + phones)
    assert [only_match(phone) for phone in phones[:3]] == [ending] * 3
    assert phones[3].entries() == {}


@pytest.mark.parametrize("rules, seats", [("cafe", 4), ("draw", 2)])
def test_a_match_begun_after_the_backup_plays_on_from_the_latest_receipt(server, rng, rules, seats):
    back_up(server)
    players = seat_players([server] * seats, rules, timer=HOUR)
    moves(players, rng, 5)
    phones = synced_phones(players)
    assert only_match(phones[0]) == ([], None)
    play_to("between", players, rng)
    moves(players, rng, 6)
    views, commitment = [each.view for each in players], players[0].state["commitment"]
    sync(phones[1:])

    restore(server)
    sync(phones)
    players = rejoin(players)
    assert [each.view for each in players] == views
    assert players[0].state["commitment"] != commitment
    assert line_of(players[0], players[0].state["code"])["deadline"] > HOUR * 900
    assert players[0].act("0 concede")["ok"]
    assert {only_match(phone)[1] for phone in sync(phones)} == {1}


def test_what_happened_replaces_what_a_restored_table_played_meanwhile(server, rng):
    players = seat_players([server] * 4, timer=HOUR)
    phones = synced_phones(players)
    back_up(server)
    play_to("between", players, rng)
    view, first = players[0].view, only_match(sync(phones[:1])[0])

    restore(server)
    players = rejoin(players)
    play_to("between", players, rng)
    assert only_match(sync(phones[1:])[0]) != first
    [second] = phones[1].entries().values()
    second = {"head": second["head"], "log": "\n".join(only_match(phones[1])[0])}
    sync(phones)
    players[1].until(lambda state: state["view"]["moves"] == view["moves"])
    assert [only_match(phone) for phone in phones] == [first] * 4
    assert players[1].http("POST", "matches", {"stint": 0, "seen": "", "matches": [second]})
    assert players[0].reconnected().view == view


def test_a_phone_can_neither_forge_an_ending_nor_undo_one_with_a_receipt_it_kept(server, rng):
    players = seat_players([server] * 4, timer=HOUR)
    back_up(server)
    moves(players, rng, 10)
    [withheld] = synced_phones(players[:1])
    play_to("between", players, rng)
    [forger] = synced_phones(players[1:2])
    [entry] = forger.entries().values()
    forger.play(entry["head"], ["0 concede"])

    restore(server)
    sync([forger])
    players = rejoin(players)
    assert players[0].state["position"] == 1
    assert players[0].act("0 concede")["ok"]
    sync([withheld])
    assert players[0].reconnected().view["winner"] == 1


def test_a_receipt_gives_no_seat_back_to_a_device_that_was_removed(server, rng):
    back_up(server)
    players = seat_players([server] * 4, timer=HOUR)
    tablet = Device(server)
    link(players[0], tablet)
    [witness] = synced_phones(players[1:2])
    restore(server)
    lost = link(tablet, players[0])
    assert "error" not in tablet.http("DELETE", f"devices/{lost}")
    sync([witness])
    code = players[0].state["code"]
    for device, seat in ((players[0], None), (tablet, 0)):
        assert Client(server, device.secret).do("join", code=code)["state"]["you"]["seat"] == seat


@pytest.fixture
def settable(server_folder):
    flags = ("--pace", 0.3, "--no-limits")
    with relay_server(server_folder, *flags, guise="settable", forked=True) as running:
        yield running
        assert "Traceback" not in running.log()


def wait_for_a_bot(player):
    while player.until(lambda state: state["view"]["awaited"])["view"]["legal"]:
        assert player.act(player.view["legal"][0])["ok"]


def test_bots_play_on_when_the_clock_is_set_back(settable):
    [live], [slow] = [seat_players([settable], timer=timer) for timer in (0, HOUR)]
    wait_for_a_bot(live)
    wait_for_a_bot(slow)
    slow.socket.close()
    settable.process.send_signal(signal.SIGUSR1)
    live.until(lambda state: state["view"]["legal"])
    eventually(lambda: line_of(slow, slow.state["code"])["your_move"], 10)
    assert line_of(slow, slow.state["code"])["deadline"] <= HOUR * 1000
    assert failing(settable) == []


def test_a_bot_that_does_not_move_fails_the_health_check(tmp_path):
    with relay_server(tmp_path, "--pace", 0, guise="botless", forked=True) as server:
        [player] = seat_players([server])
        wait_for_a_bot(player)
        eventually(lambda: failing(server) == ["tables"])


def test_no_bot_takes_a_turn_that_passed_while_the_server_slept(settable):
    live, slow = [seat_players([settable] * 4, timer=timer) for timer in (60, 1200)]
    for player in slow:
        player.socket.close()
    code = slow[0].state["code"]
    eventually(lambda: all(each.get("away") for each in line_of(slow[0], code)["players"]))
    settable.process.send_signal(signal.SIGUSR2)
    eventually(
        lambda: all(each.get("away") for each in line_of(live[0], live[0].state["code"])["players"])
    )
    time.sleep(1)
    assert 1100_000 < line_of(slow[0], code)["deadline"] < 1200_000
    for players in (live, slow):
        state = players[0].reconnected().state
        assert (state["position"], state["deadline"] > 50_000) == (1, True)
        assert not any(each.get("covered") or each.get("gone") for each in state["players"])
