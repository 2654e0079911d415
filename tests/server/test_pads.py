"""A pad's log on the server, beside an older app that knows only whole matches."""

from engine.edits.log import Log
from engine.pad.changes import add, hand
from engine.pad.from_record import adopt, opening_edits
from engine.pad.sheet import Sheet
from tests.sockets import Device

HEAD = {
    "format": 1,
    "id": "old",
    "venue": "pad",
    "rules": "cafe",
    "players": [{"name": name} for name in ("Ana", "Bo", "Cy", "Di")],
    "passes": [],
    "revision": 1,
}
FIRST, SECOND = "scored out 0 0 4,31 - 1:0", "scored out 1 0 20,2 - -"


def exchange(device, edits=()):
    """Sends edits as this release does, and returns the server's whole log."""
    holds = {"live": ["h1"], "ended": []}
    offer = {"name": "pad:old", "keys": [], "holds": holds, "cursor": "", "edits": list(edits)}
    return Log(device.http("POST", "logs", {"logs": [offer]})["logs"][0]["edits"])


def download(device):
    (match,) = device.http("GET", "matches?cursor=&seen=")["matches"]
    return match


def upload(device, head, *hands):
    head = {**head, "revision": head["revision"] + 1}
    device.http(
        "POST", "matches", {"seen": "", "matches": [{"head": head, "log": "\n".join(hands)}]}
    )


def test_an_older_app_reads_the_mirror_and_what_it_writes_joins_the_log(server):
    device = Device(server)
    upload(device, HEAD, FIRST)
    exchange(device, adopt(Log(), HEAD, [FIRST]))
    mirror = download(device)
    assert mirror["log"] == FIRST

    upload(device, {**mirror["head"], "passes": [[0, 3]]}, FIRST, SECOND)
    assert Sheet("old", exchange(device)).summary["score"] == [45, 32]
    mirror = download(device)
    assert (mirror["log"], mirror["head"]["passes"]) == (f"{FIRST}\n{SECOND}", [[0, 3]])

    upload(device, {**HEAD, "revision": 50}, "scored out 0 0 4,33 - 1:0")
    sheet = Sheet("old", exchange(device))
    assert len(sheet.rows) == 3
    assert [each["entry"]["outcome"]["pips"][1] for each in sheet.disputed[0].versions] == [31, 33]


def test_a_tables_result_reaches_the_desk_by_sync_alone(server):
    desk, phone = Device(server), Device(server)
    event = {"teams": ["A", "B"], "rounds": [[{"teams": [0, 1], "token": "first"}]]}
    code = desk.http("PUT", "events", {"code": None, "key": "k", "now": 0, "event": event})["code"]
    path, name = f"{code}/matches/first", f"{code}-first"
    log = Log(opening_edits({"rules": "cafe", "options": {}, "event": path, "table": 1}))
    offer = {"name": "pad:" + name, "keys": ["k" * 20], "holds": {"live": ["h"], "ended": []}}
    heard = []
    phone.http("PUT", "device", {"label": "A table"})
    for line, points in (("a", 60), ("b", 200)):
        sheet = Sheet(name, log)
        written = add(sheet, line, hand(sheet.rules, 0, [points, 0]))
        log.write(written, "me", lambda line=line: line)
        phone.http("POST", "logs", {"logs": [{**offer, "cursor": "", "edits": log.edits()}]})
        heard.append(desk.http("GET", "events/" + path)["reported"])
    assert heard == [None, {"score": [260, 0], "is_final": True}]
