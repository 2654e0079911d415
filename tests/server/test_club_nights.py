"""A club's desks and pads on a real server: who holds them, and what is derived from them."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from engine.clubs import changes
from engine.clubs.club import Club
from engine.edits.log import Log
from engine.pad.changes import add, correct, hand
from engine.pad.from_record import opening_edits
from engine.pad.sheet import Sheet
from engine.tournament.rounds import undo_round
from tests.club_life import FEBRUARY, JANUARY, TWO_NIGHTS, figures, pad_result
from tests.club_phones import CLUB, ClubPhone, club_of, desks_held, night_of
from tests.desk_phones import DeskPhone
from tests.running import ROOT, knock
from tests.sockets import eventually, query, relay_server

pytestmark = pytest.mark.slow


def champions(phone, desk):
    assert phone.sync() == []
    return sorted(phone.club.finalist_names(phone.club.night(desk.desk_id))[0])


def copy_of(desk, phone):
    return DeskPhone(phone.server, desk_id=desk.desk_id, device=phone).sync()


def appoint(organiser, other, is_organiser=True):
    assert organiser.send(changes.appoint(organiser.roster, other.me, is_organiser)) == []
    other.sync()


def restart(server, backup=None):
    server.kill()
    for path in server.folder.glob("knock.db*"):
        path.unlink()
    if backup:
        shutil.copy(backup, server.database)
    server.start()


def test_the_server_writes_each_night_and_no_device_outranks_it(server):
    (ana,) = club_of(server, "Ana")
    january, _ = [night_of(ana, event).sync() for event in (JANUARY, FEBRUARY)]
    assert champions(ana, january) == ["Ed", "Flo"]
    assert figures(ana.club.table(1)) == TWO_NIGHTS
    key = "night/" + january.desk_id
    stale, written = ana.log.value(key), len(ana.log)
    january.write({"about/sign_in_open": False}).sync()
    january.score(0, 255, 100).sync()
    assert (champions(ana, january), len(ana.log)) == (["Ana", "Bo"], written + 1)
    assert ana.send({key: {**stale, "revision": 10**9}}) == []
    assert champions(ana, january) == ["Ana", "Bo"]


def test_a_rounds_results_are_written_together_and_an_unfinished_round_is_not_lost(server):
    (ana,) = club_of(server, "Ana")
    desk = night_of(ana, rounds_planned=4).add(*[f"P{n}" for n in range(16)]).draw().pair().sync()

    def matches_as_written():
        assert ana.sync() == []
        return len(ana.club.night(desk.desk_id)["matches"])

    for table in range(3):
        desk.score(table, 250, 100).sync()
    assert matches_as_written() == 0
    desk.score(3, 250, 100).sync().pair().score(0, 250, 100).sync()
    assert matches_as_written() == 4
    desk.write({"about/place": "The yard"}).sync().score(1, 250, 100).sync()
    assert matches_as_written() == 5
    server.kill()
    server.start()  # what is done each hour is also done at the start
    eventually(lambda: matches_as_written() == 6)


@pytest.mark.parametrize("how", ["removed", "left", "demoted"])
def test_an_organiser_has_every_desk_until_they_go(server, how):
    ana, bo, cy = club_of(server, "Ana", "Bo", "Cy")
    january = night_of(ana, JANUARY).sync()
    assert desks_held(bo) == set()
    ana.sync()
    appoint(ana, bo)
    february = night_of(bo, FEBRUARY).sync()
    both = {january.desk_id, february.desk_id}
    assert (desks_held(ana), desks_held(bo), desks_held(cy)) == (both, both, set())
    bos = copy_of(january, bo)
    assert ana.sync() == ana.send(changes.close_season(ana.club, "")) == bo.sync() == []
    before = ana.club.table(1)

    if how == "left":
        bo.send(changes.leave(bo.roster, bo.me, False))
    elif how == "removed":
        ana.send(changes.remove(ana.roster, bo.me))
    else:
        appoint(ana, bo, False)
    assert (desks_held(ana), desks_held(bo)) == (both, set())
    for desk in (bos, february):
        desk.score(0, 300, 0).exchange()
        desk.holds = {"live": ["again"], "ended": []}
        desk.exchange()
    assert "error" in bo.http("POST", f"clubs/{CLUB}/nights/{january.desk_id}/desk")
    assert january.sync().event["rounds"][-1][0]["score"] == [100, 255]
    assert copy_of(february, ana).event["rounds"][-1][0]["score"] == [180, 251]
    assert (ana.sync(), ana.club.table(1)) == ([], before)


def test_only_an_organisers_desk_is_a_night(server):
    ana, bo = club_of(server, "Ana", "Bo")
    january, stranger = night_of(ana, JANUARY).sync(), ClubPhone(server)
    for phone in (bo, stranger):
        night_of(phone, FEBRUARY).exchange()
        namesake = night_of(phone, FEBRUARY)
        namesake.desk_id = january.desk_id
        namesake.exchange()
        assert january.event["code"] not in json.dumps(namesake.log.edits())
    assert champions(ana, january) == ["Ed", "Flo"]
    assert (len(ana.club.nights), desks_held(ana)) == (1, {january.desk_id})


def test_a_club_reaches_no_desk_by_listing_the_phone_that_holds_it(server):
    ana, bo, cy = club_of(server, "Ana", "Bo", "Cy")
    january, rival = night_of(ana, JANUARY).sync(), ClubPhone(server, bo.secret).found("Rival")
    rival.write({"name/x": "X", "role/x": "organiser"})
    rival.write({"phone/" + each.author: "x" for each in (ana, cy)})
    assert rival.exchange("club:rival", rival.log.edits())["refused"] == []
    namesake = DeskPhone(server, device=bo).load(FEBRUARY)
    namesake.write({"about/club": {"id": "rival", "name": "Rival"}})
    namesake.desk_id = january.desk_id

    def assert_apart():
        sql = "SELECT DISTINCT log FROM log_holders WHERE name = ?"
        assert len(query(server, sql, "desk:" + namesake.sync().desk_id)) == 2
        assert champions(ana, january) == ["Ed", "Flo"]

    assert_apart()
    assert desks_held(cy) == set()
    january.add_official(cy)
    assert_apart()
    assert ana.http("POST", "clubs/invite/" + rival.club.code, {"name": "Ana"}) == {"club": "rival"}
    assert_apart()


def test_a_deleted_desk_stays_deleted_until_it_is_asked_for(server):
    ana, bo = club_of(server, "Ana", "Bo")
    january, planned = night_of(ana, JANUARY).sync(), night_of(ana).sync()
    assert (ana.sync(), len(ana.club.nights)) == ([], 2)
    january.forget(), planned.forget()
    assert (ana.sync(), len(ana.club.nights)) == ([], 1)
    appoint(ana, bo)
    assert (desks_held(ana), desks_held(bo)) == (set(), {january.desk_id})
    assert "error" not in ana.http("POST", f"clubs/{CLUB}/nights/{january.desk_id}/desk")
    copy_of(january, ana).score(0, 255, 100).sync()
    assert champions(ana, january) == ["Ana", "Bo"]


@pytest.mark.parametrize("loss", ["restored", "desk first", "club first"])
def test_desks_find_their_organisers_after_a_loss(server, loss):
    ana, bo, cy = club_of(server, "Ana", "Bo", "Cy")
    january = night_of(ana, JANUARY).sync()
    appoint(ana, bo)
    bos, backup = january.add_official(bo), server.folder / "backup.db"
    assert knock("backup", "--db", server.database, backup)[0] == 0
    appoint(ana, cy)
    ana.send(changes.remove(ana.roster, bo.me))
    cys = copy_of(january, cy)
    restart(server, backup if loss == "restored" else None)

    for phone in (ana, bo, cy):
        phone.http("PUT", "device", {"label": "phone", "stint": 0})
    for each in (bos, january, ana) if loss == "desk first" else (ana, january):
        each.sync()
    cy.sync(), cys.sync()
    bos.score(0, 255, 100).exchange()
    assert champions(ana, january) == ["Ed", "Flo"]
    assert january.sync().event["rounds"][-1][0]["score"] == [100, 255]
    assert desks_held(bo) == set()
    cys.sync().score(0, 260, 100).sync()
    assert champions(ana, january) == ["Ana", "Bo"]


def test_a_removal_ends_the_invitation_and_a_coming_nights_code_and_place(server):
    ana, bo, cy, di = club_of(server, "Ana", "Bo", "Cy", "Di")
    night = night_of(ana, date="2999-01-01", sign_in_open=True).sync()
    for phone, name in ((bo, "Bo"), (cy, "Cy"), (di, "Di")):
        assert "error" not in phone.http("POST", night.path + "/players", {"name": name})
    old_path, old_code = night.path, ana.club.code
    di.send(changes.leave(di.roster, di.me, False))  # which ends no code
    assert (night.sync().event["players"], night.path) == (["Bo", "Cy"], old_path)
    assert ana.sync() == ana.send(changes.remove(ana.roster, bo.me)) == ana.sync() == []
    assert ClubPhone(server).http("GET", "clubs/invite/" + old_code)["error"] == "no_such_code"
    assert ClubPhone(server).http("GET", "clubs/invite/" + ana.club.code)["club"] == CLUB
    assert bo.http("GET", old_path)["error"] == "no_such_code"
    assert night.sync().event["players"] == ["Cy"]
    assert ana.club.coming("2999")[0]["notice"]["code"] == night.event["code"]
    assert "error" not in ClubPhone(server).http("POST", night.path + "/players", {"name": "Ed"})
    assert night.sync().event["players"] == ["Cy", "Ed"]
    ana.send({"club/code": old_code})
    assert ClubPhone(server).http("GET", "clubs/invite/" + old_code)["error"] == "no_such_code"


def test_a_removal_in_round_one_renews_the_code_once_that_is_undone_and_only_once(server):
    ana, bo = club_of(server, "Ana", "Bo")
    night = night_of(ana).add(*"PQRS").draw().pair().sync()
    old_path, backup = night.path, server.folder / "backup.db"
    assert knock("backup", "--db", server.database, backup)[0] == 0
    assert ana.sync() == ana.send(changes.remove(ana.roster, bo.me)) == []
    assert night.sync().path == old_path
    new_path = night.do(lambda event: undo_round(event, 1)).sync().sync().path
    assert bo.http("GET", old_path)["error"] == "no_such_code"
    restart(server, backup)
    night.sync(), ana.sync()
    assert night.sync().path == new_path
    assert bo.http("GET", old_path)["error"] == "no_such_code"


def test_a_restore_keeps_the_renewed_code_if_the_club_comes_back_first(server):
    ana, bo = club_of(server, "Ana", "Bo")
    night, backup = night_of(ana).sync(), server.folder / "backup.db"
    assert knock("backup", "--db", server.database, backup)[0] == 0
    assert ana.sync() == ana.send(changes.remove(ana.roster, bo.me)) == []
    new_path = night.sync().path
    restart(server, backup)
    ana.sync()
    assert night.sync().path == new_path
    assert "error" not in ana.http("GET", new_path)


def test_a_former_organiser_helps_with_a_new_desk_code(server):
    ana, bo = club_of(server, "Ana", "Bo")
    appoint(ana, bo)
    night = night_of(ana).sync()
    ana.sync()
    appoint(ana, bo, False)
    helper = night.sync().add_official(bo)
    appoint(ana, ClubPhone(server).join(ana, "Cy"))
    helper.add("Pat").sync()
    assert night.sync().event["players"] == ["Pat"]
    appoint(ana, bo), appoint(ana, bo, False)
    assert desks_held(bo) == set()


def test_a_correction_does_not_wait_for_the_end_of_the_next_round(server):
    (ana,) = club_of(server, "Ana")
    desk = night_of(ana).add(*"PQRSTUVW").draw().pair().score(0, 250, 1).score(1, 250, 1).sync()
    desk.pair().score(0, 250, 1).sync()
    desk.score(0, 900, 1, index=0).sync()
    assert ana.sync() == []
    assert max(team["differential"] for team in ana.club.night(desk.desk_id)["teams"]) > 600


def test_a_counted_pad_is_followed_whoever_corrects_it(server):
    ana, bo = club_of(server, "Ana", "Bo", regulars=["Cy", "Di"])
    guest, stranger = ClubPhone(server), ClubPhone(server)

    def write(phone, log, key, points, holds=None):
        sheet = Sheet("p1", log)
        entry = hand(sheet.rules, int(points[1] > 0), points)
        values = correct(sheet.rows[0], entry) if sheet.rows else add(sheet, "a", entry)
        log.write(values, phone.author, lambda: f"{phone.author}{len(log)}")
        phone.http("PUT", "device", {"label": "phone", "stint": 0})
        offer = {"name": "pad:p1", "keys": [key * 20], "edits": log.edits()}
        offer["holds"] = holds or {"live": ["h"]}
        phone.http("POST", "logs", {"logs": [offer], "stint": 0})
        assert ana.sync() == []
        return (ana.log.value("pad/p1") or {}).get("score")

    pad, other = [Log(opening_edits({"rules": "cafe", "options": {}})) for _ in range(2)]
    write(bo, pad, "k", [260, 0])
    assert bo.send({"pad/p1": pad_result([[ana.me, "cy"], [bo.me, "di"]], by=bo.me)}) == []
    assert write(stranger, other, "s", [0, 999]) == [260, 0]
    assert write(guest, pad, "k", [0, 270]) == [0, 270]
    assert write(guest, pad, "k", [0, 100]) is None
    write(bo, pad, "k", [0, 110], {"ended": ["h"]})
    assert write(guest, pad, "k", [280, 0]) == [280, 0]
    ana.send(changes.remove(ana.roster, bo.me))
    assert write(bo, pad, "k", [0, 290], {"live": ["again"]}) == [280, 0]
    assert query(server, "SELECT 1 FROM moves") == []


def test_a_stored_club_opens_whole_and_its_desks_go_to_its_organisers(tmp_path):
    """Bo ran January and was removed. February has no desk, and Cy's pad was corrected since."""
    with closing(sqlite3.connect(tmp_path / "knock.db")) as db:
        db.executescript((ROOT / "tests/club_in_format_3.sql").read_text("utf-8"))
        rows = db.execute(
            "SELECT edit FROM log_edits JOIN logs ON number = log WHERE name = ?", ["club:" + CLUB]
        )
        stored = Club(Log([json.loads(edit) for (edit,) in rows]))
    january, _, coming = [night["notice"] for night in stored.nights]
    with relay_server(tmp_path, "--keep-days", 1e6, forked=True) as server:
        ana, bo, cy = [ClubPhone(server, letter * 32) for letter in "abc"]
        assert (ana.sync(), ana.sync(), bo.sync()) == ([], [], "removed_from_club")
        assert (ana.club.table(1), ana.roster.names) == (stored.table(1), stored.roster.names)
        assert [night["notice"] for night in ana.club.nights][::2] == [january, coming]
        assert (stored.log.value("pad/p1")["winner"], ana.log.value("pad/p1")["winner"]) == (0, 1)
        assert desks_held(ana) == desks_held(cy) == {january["id"], coming["id"]}
        assert desks_held(bo) == set()
        codes = [edit["value"] for edit in stored.log.history("club/code")]
        answers = [ClubPhone(server).http("GET", "clubs/invite/" + code) for code in codes]
        assert [answer.get("club") for answer in answers] == [None, CLUB]
        desk = DeskPhone(server, desk_id=january["id"], device=cy).sync().score(0, 255, 100).sync()
        assert champions(ana, desk) == ["Ana", "Cy"]
