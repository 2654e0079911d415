import json

from tests import sockets
from tests.playing import device_head, random_log
from tests.running import knock
from tests.sockets import Client, link, play_to, query, seat_players


def introduced(device, **more):
    device.http("PUT", "device", {"label": "A program", "stint": 0, **more})
    return device


def new_device(server):
    return introduced(sockets.Device(server))


def match(match_id, seed=1, hands=1, cut=None, **more):
    head = device_head(match_id, **more)
    return {"head": head, "log": "\n".join(random_log(head, seed, hands)[:cut])}


def upload(device, *matches, seen=""):
    return device.http("POST", "matches", {"stint": 0, "seen": seen, "matches": matches})


def statuses(reply):
    return [result["status"] for result in reply["results"]]


def everything(device, link_epoch=0):
    cursor, found = "", []
    while True:
        page = device.http("GET", f"matches?stint={link_epoch}&cursor={cursor}")
        cursor, found = page["cursor"], found + page["matches"]
        if not page["more"]:
            return found


def test_uploads_are_idempotent_and_downloads_are_paged(server):
    phone = new_device(server)
    matches = [match(f"m{n}", n) for n in range(40)]
    assert upload(phone, *matches) == upload(phone, *matches)
    assert [entry["id"] for entry in everything(phone)] == [f"m{n}" for n in range(40)][::-1]
    assert everything(new_device(server)) == []
    assert upload(phone, *matches, *matches)["error"] == "too_large"
    assert phone.http("POST", "matches", b" " * 9_000_000)["error"] == "too_large"


def test_a_new_device_gets_the_newest_first_and_misses_nothing_that_changes_meanwhile(server):
    phone, days = new_device(server), [n * 7 % 30 + 1 for n in range(30)]
    upload(phone, *[match(f"m{day}", cut=5, started=f"2026-01-{day:02}T12:00Z") for day in days])
    first = phone.http("GET", "matches?stint=0&cursor=")
    assert [each["id"] for each in first["matches"]] == [f"m{day}" for day in range(30, 5, -1)]
    played_on = [match(f"m{day}", cut=9, started=f"2026-01-{day:02}T12:00Z") for day in (3, 30)]
    upload(phone, *played_on, match("old", cut=2, started=""))
    rest = phone.http("GET", "matches?stint=0&cursor=" + first["cursor"])
    found = [(each["id"], each["position"] > 1) for each in rest["matches"]]
    untouched = [(f"m{day}", False) for day in (5, 4, 2, 1)]
    assert found == [*untouched, ("m3", True), ("m30", True), ("old", False)]
    assert phone.http("GET", "matches?stint=0&cursor=" + rest["cursor"])["matches"] == []
    assert phone.http("GET", f"matches?stint=0&cursor={first['cursor']}x")["error"] == "bad_message"


def test_a_refused_record_says_why_and_holds_nothing_up(server):
    bad = match("bad")
    bad["log"] += "\n0 6-6"
    reply = upload(new_device(server), bad, match("good"))
    assert statuses(reply) == ["refused", "stored"]
    assert (reply["results"][0]["reason"]["error"], reply["results"][0]["reason"]["hand"]) == (
        "hand_over",
        0,
    )
    assert query(server, "SELECT id FROM history") == [("good",)]


def test_a_match_only_moves_forward(server):
    phone = new_device(server)
    assert statuses(upload(phone, match("m", cut=9), match("m", cut=12))) == ["stored", "stored"]
    assert statuses(upload(phone, match("m", cut=9))) == ["differs"]
    assert everything(phone)[0]["position"] == 8  # without the four keeps


def test_linking_recovery_and_removal(server):
    phone, tablet, new_phone = new_device(server), new_device(server), new_device(server)
    upload(phone, match("a"))
    upload(tablet, match("b"))
    code = phone.http("POST", "link")["code"]
    assert len(tablet.http("POST", "claim", {"code": code})["devices"]) == 2
    assert new_phone.http("POST", "claim", {"code": code})["error"] == "no_such_code"
    assert sorted(entry["id"] for entry in everything(tablet)) == ["a", "b"]
    phrase = phone.http("POST", "recovery")["phrase"]
    devices = new_phone.http("POST", "claim", {"code": f" {phrase.upper()}\n"})["devices"]
    assert len(everything(new_phone)) == 2
    assert new_device(server).http("DELETE", f"devices/{devices[0]['id']}")["error"] == "not_found"
    new_phone.http("DELETE", f"devices/{devices[0]['id']}")
    siblings = [device["id"] for device in devices[1:]]
    assert everything(introduced(phone, siblings=siblings), 1) == []
    assert phrase.split()[0] not in str(query(server, "SELECT * FROM grants"))


def test_a_linked_device_can_take_over_a_seat(server):
    [safari] = seat_players([server])
    app = Client(server)
    link(safari, app)
    assert app.do("join", code=safari.state["code"])["state"]["view"]["seat"] == 0


def test_a_restored_backup_is_noticed_even_after_it_has_moved_on(server, tmp_path):
    phone, tablet = new_device(server), new_device(server)
    link(phone, tablet)
    early = upload(phone, match("a"))["seen"]
    knock("backup", tmp_path / "backup.db", "--db", server.database)
    late = upload(phone, match("b"), seen=early)["seen"]
    server.kill()
    for file in tmp_path.glob("knock.db*"):
        file.unlink()
    (tmp_path / "backup.db").rename(server.database)
    server.start()
    upload(tablet, match("c"))
    assert phone.http("GET", f"matches?stint=0&cursor={early}&seen={late}") == {"reset": True}
    assert upload(phone, match("d"), seen=late) == {"reset": True}
    assert [
        entry["id"] for entry in tablet.http("GET", f"matches?stint=0&cursor={early}")["matches"]
    ] == ["c"]


def test_a_deleted_match_stays_deleted(server):
    phone = new_device(server)
    upload(phone, match("m", cut=9), {"id": "m", "deleted": True})
    assert upload(phone, match("m"))["results"][0]["theirs"]["deleted"]
    assert query(server, "SELECT deleted, record, summary FROM history") == [(1, None, None)]


def test_sharing_can_be_withdrawn(server):
    phone, friend = new_device(server), new_device(server)
    upload(phone, match("done", hands=99), match("open", cut=9))
    assert phone.http("PUT", "matches/open/share")["error"] == "not_now"
    assert friend.http("PUT", "matches/done/share")["error"] == "not_found"
    token = phone.http("PUT", "matches/done/share")["share"]
    assert friend.http("GET", f"shared/{token}")["id"] == "done"
    phone.http("DELETE", "matches/done/share")
    assert friend.http("GET", f"shared/{token}")["error"] == "not_found"


def test_the_documented_queries_run(server):
    upload(new_device(server), match("done", hands=99))
    manual = (server.cwd / "docs/hosts/database.md").read_text()
    queries = [block.split("```")[0] for block in manual.split("```sql\n")[1:]]
    assert len(queries) == 2
    for sql in queries:
        assert query(server, sql)
    assert json.loads(query(server, "SELECT record FROM history")[0][0])["format"] == 1


def test_an_upload_never_overwrites_an_online_match(server, rng):
    players = seat_players([server], "cafe")
    play_to("between", players, rng)
    [online] = everything(introduced(players[0]))
    head = {**online["head"], "hands": []}
    next_deal = random_log(head, 1, hands=1)[0]
    for log in (next_deal, online["log"] + "\n" + next_deal):
        assert statuses(upload(players[0], {"head": head, "log": log})) == ["differs"]
    kept = {entry["id"]: entry["log"] for entry in everything(players[0])}
    assert kept.pop(online["id"]) == online["log"]
    assert len(kept) == 2  # what was sent is kept beside it


def test_an_answer_stops_short_once_it_is_large(server):
    phone = new_device(server)
    upload(phone, match("m", cut=9, unknown="x" * 500_000))
    assert statuses(upload(phone, *[match("m", cut=7)] * 50)) == ["differs"]
    assert upload(phone, match("n", unknown="x" * 2_100_000))["results"][0]["status"] == "refused"
    assert (
        phone.http("POST", "matches", {"matches": [], "x": [[]] * 99_000})["error"] == "too_large"
    )
