import json
import random
import shutil
from datetime import UTC, datetime, timedelta

import pytest

from engine.clubs import changes
from server.clubs.ratings import Ratings
from tests.club_life import FEBRUARY, JANUARY, TWO_NIGHTS, figures, pad_result, play_day
from tests.club_phones import CLUB, ClubPhone, club_of, night_of
from tests.running import knock
from tests.server.push_service import PushService
from tests.sockets import Client, catch_up, eventually, play_to, query, relay_server

pytestmark = pytest.mark.slow

DATE = "2026-03-04"
FOR_MEMBERS = ["ratings", "tables", "daily/" + DATE]


def stored_edits(server):
    return query(server, "SELECT edit FROM log_edits ORDER BY seq")


def assert_shut_out(phone, code):
    before = stored_edits(phone.server)
    edits = phone.write({"club/name": "Mine", "phone/" + phone.author: "bo", "gone/bo": None})
    for offered in ([], edits):
        answer = phone.exchange("club:" + CLUB, offered)
        assert (answer["refusal"], answer["edits"]) == (code, [])
    for page in FOR_MEMBERS:
        assert phone.http("GET", f"clubs/{CLUB}/{page}")["error"] == code
    assert phone.http("GET", f"clubs/{CLUB}/public")["error"] == "not_found"
    table = Client(phone.server, phone.secret).ask("create", name="X", rules="cafe", club=CLUB)
    assert table["error"] == "not_member"
    assert stored_edits(phone.server) == before


def test_a_stranger_and_a_removed_member_can_read_and_change_nothing(server):
    ana, bo = club_of(server, "Ana", "Bo")
    assert all("error" not in bo.http("GET", f"clubs/{CLUB}/{page}") for page in FOR_MEMBERS)
    assert_shut_out(ClubPhone(server), "not_member")
    old_code = ana.club.code
    ana.send(changes.remove(ana.roster, bo.me))
    assert_shut_out(bo, "removed_from_club")
    for method, body in (("GET", None), ("POST", {"name": "Bo again"})):
        assert (
            bo.http(method, "clubs/invite/" + ana.club.code, body)["error"] == "removed_from_club"
        )
        assert (
            ClubPhone(server).http(method, "clubs/invite/" + old_code, body)["error"]
            == "no_such_code"
        )


def test_a_member_writes_only_what_is_their_own(server):
    ana, bo, cy = club_of(server, "Ana", "Bo", "Cy", regulars=["Di"])
    result = pad_result([[ana.me, bo.me], [cy.me, "di"]])
    assert cy.send({"pad/1": {**result, "by": cy.me}}) == bo.sync() == []
    forbidden = {
        "club/name": "Mine",
        "club/public": True,
        "role/" + bo.me: "organiser",
        "gone/" + ana.me: "left",
        "name/di": "Fool",
        "same/" + bo.me: ana.me,
        "phone/" + bo.author: ana.me,
        "pad/1": {**result, "winner": 1, "by": bo.me},
        "pad/2": {**result, "by": cy.me},
        "struck/pad/1": True,
    }
    assert bo.send(forbidden) == ["not_club_organiser"] * len(forbidden)
    assert (
        bo.send({"name/" + bo.me: "Beau", "name/ed": "Ed", "pad/3": {**result, "by": bo.me}}) == []
    )
    assert ana.send({"online/1": result, "online/2": {**result, "seal": "0"}}) == ["relay_only"] * 2
    assert ana.send({"night/x": {"teams": 1}, "struck/pad/1": True}) == ["missing_field"]
    assert (ana.club.name, ana.roster.name(bo.me)) == ("Café Sol", "Beau")


def test_a_regular_claims_their_place_with_an_organisers_approval(server):
    (ana,) = club_of(server, "Ana", regulars=["Bo"])
    bo = ClubPhone(server)
    code = ana.club.code[:4].lower() + "-" + ana.club.code[4:]
    assert bo.http("GET", "clubs/invite/" + code)["regulars"] == [{"id": "bo", "name": "Bo"}]
    bo.join(ana, "Bo", claims="bo").join(ana, "Bo", claims="bo")
    assert (ana.roster.claims(), len(ana.roster.present())) == ([(bo.me, "bo")], 3)
    assert bo.send({"name/bo": "Beau"}) == ["not_club_organiser"]
    assert ana.send(changes.merge(ana.roster, bo.me, "bo")) == bo.send({"name/bo": "Beau"}) == []
    assert (bo.club.front(bo.author, "")["me"], bo.roster.claims()) == ("bo", [])


def test_of_two_who_claim_one_regular_the_second_is_warned_and_the_loser_is_told(server):
    (ana,) = club_of(server, "Ana", regulars=["Bo"])
    bo = ClubPhone(server).join(ana, "Beau", claims="bo")
    other = ClubPhone(server)
    assert other.http("GET", "clubs/invite/" + ana.club.code)["claimed"] == ["bo"]
    other.join(ana, "Bob", claims="bo")
    assert ana.roster.claimants("bo") == [bo.me, other.me]
    assert ana.send(changes.merge(ana.roster, bo.me, "bo")) == bo.sync() == other.sync() == []
    told = [phone.club.front(phone.author, "")["declined"] for phone in (bo, other)]
    assert (told, ana.roster.claims()) == (["", "Bo"], [])
    assert bo.send({"declined/" + other.me: None}) == ["not_club_organiser"]
    assert other.send({"declined/" + other.me: None}) == []
    assert other.roster.declined(other.me) is None


def test_one_who_leaves_can_take_their_name_off_and_come_back(server):
    ana, bo = club_of(server, "Ana", "Bonifacio")
    member = bo.me
    bo.send(changes.leave(bo.roster, member, True))
    assert "Bonifacio" not in json.dumps(stored_edits(server))
    assert bo.http("GET", f"clubs/{CLUB}/ratings")["error"] == "not_member"
    assert ClubPhone(server, bo.secret).join(ana, "Bo").me == member
    assert ana.roster.name(member) == "Bo"


def test_a_member_is_the_same_on_a_linked_or_recovered_device_and_not_on_a_removed_one(server):
    ana, bo = club_of(server, "Ana", "Bo")
    tablet, new_phone = ClubPhone(server), ClubPhone(server)
    tablet.http("POST", "claim", {"code": ana.http("POST", "link")["code"]})
    new_phone.http("POST", "claim", {"code": bo.http("POST", "recovery")["phrase"]})
    assert tablet.sync() == new_phone.sync() == []
    assert (tablet.me, new_phone.me) == (ana.me, bo.me)
    tablet.http("DELETE", "devices/" + ana.device)
    assert ana.http("GET", "clubs/invite/" + ana.club.code)["error"] == "no_such_code"
    assert tablet.sync() == [] and tablet.club.code != ana.club.code
    ana.link_epoch = 1
    assert_shut_out(ana, "not_member")
    assert tablet.send({"club/name": "Still mine"}) == []


def test_the_public_page_has_the_next_night_and_the_table_and_no_more(server):
    (ana,) = club_of(server, "Ana")
    shown = {"title": "March", "date": "2999-01-01", "time": "19:30"}
    for event in (JANUARY, FEBRUARY):
        night_of(ana, event).sync()
    night_of(ana, place="Ana's yard", note="Key under the mat", **shown).sync()
    assert ana.send({"club/public": True}) == []
    page = ClubPhone(server).http("GET", f"clubs/{CLUB}/public")
    assert figures(page["table"]) == TWO_NIGHTS
    assert page["next"] == {**shown, "id": "", "place": "", "note": "", "code": ""}
    assert not any(secret in json.dumps(page) for secret in (ana.club.code, ana.me, ana.author))
    ana.send({"club/public_place": True})
    assert ana.http("GET", f"clubs/{CLUB}/public")["next"] == page["next"] | {"place": "Ana's yard"}
    ana.send(changes.close_season(ana.club, "Winter"))
    closed = ana.http("GET", f"clubs/{CLUB}/public")["closed"]
    assert closed == {"number": 1, "name": "Winter", "champions": [TWO_NIGHTS[0][0]]}
    ana.send({"club/public": False})
    assert ana.http("GET", f"clubs/{CLUB}/public")["error"] == "not_found"


def play_at_a_table(phones, rng):
    players = [Client(phone.server, phone.secret) for phone in phones]
    made = players[0].do("create", name="Ana", rules="cafe", options={"target": 25}, club=CLUB)
    code = made["state"]["code"]
    for seat, player in enumerate(players[1:]):
        player.do("join", code=code)
        player.do("sit", name=f"Guest {seat}")
    assert code in [
        table["code"] for table in phones[0].http("GET", f"clubs/{CLUB}/tables")["tables"]
    ]
    players[0].do("start")
    catch_up(players, players[0])
    play_to("over", players, rng)
    return players[0].state


def test_the_relay_records_members_matches_and_a_restored_server_takes_them_back(hasty, rng):
    phones = ana, bo, cy, di = club_of(hasty, "Ana", "Bo", "Cy", "Di")
    assert knock("backup", "--db", hasty.database, hasty.folder / "backup.db")[0] == 0
    sittings = ([ana, bo, cy], [ana, bo, cy, ClubPhone(hasty)], phones)
    ends = [play_at_a_table(each, rng) for each in sittings]
    assert [state["counted"] for state in ends] == ["outsider", "outsider", "yes"]
    view = ends[-1]["view"]
    bo.sync()
    ((key, result),) = bo.log.items("online/")
    assert result["sides"] == [[ana.me, cy.me], [bo.me, di.me]]
    assert (result["score"], result["winner"]) == (view["score"], view["winner"])
    ratings = bo.http("GET", f"clubs/{CLUB}/ratings")["ratings"]
    assert {each["member"] for each in ratings[:2]} == set(result["sides"][view["winner"]])

    hasty.kill()
    for path in hasty.folder.glob("knock.db*"):
        path.unlink()
    shutil.copy(hasty.folder / "backup.db", hasty.database)
    hasty.start()
    assert bo.send({key: {**result, "winner": 1 - result["winner"]}}) == ["relay_only"]
    assert bo.http("GET", f"clubs/{CLUB}/ratings")["ratings"] == ratings
    ana.send({"struck/" + key: True})
    assert bo.http("GET", f"clubs/{CLUB}/ratings")["ratings"] == []


def test_a_removed_member_is_put_out_of_the_clubs_tables_and_a_guest_is_not(hasty, rng):
    ana, bo = club_of(hasty, "Ana", "Bo")
    bos, codes = [Client(hasty, bo.secret) for _ in range(3)], []
    for stage, client in zip(("lobby", "match", "watching"), bos):
        host = Client(hasty, ana.secret)
        codes.append(host.do("create", name="Ana", rules="cafe", club=CLUB)["state"]["code"])
        client.do("join", code=codes[-1])
        if stage != "watching":
            client.do("sit", name="Bo")
        if stage != "lobby":
            host.do("start")
    ana.send(changes.remove(ana.roster, bo.me))
    for code, client in zip(codes, bos):
        eventually(lambda client=client: client.ask("check", version=0).get("error"))
        assert client.ask("wait", name="Bo")["error"] == "not_joined"
        for is_screen in (False, True):
            assert client.ask("join", code=code, watch=is_screen)["error"] == "removed_from_club"
    assert bo.http("GET", "tables")["tables"] == []
    guest = Client(hasty)
    guest.do("join", code=codes[0])
    guest.do("sit", name="Guest", seat=1)
    ana.send(changes.readmit(ana.roster, bo.me))
    eventually(lambda: bos[0].ask("join", code=codes[0]).get("ok"))


def test_members_are_told_of_a_table_but_not_its_host_or_one_who_was_removed(tmp_path):
    with PushService(tmp_path) as service:
        with relay_server(tmp_path, "--push-service", service.url, env=service.env) as server:
            ana, bo, cy = phones = club_of(server, "Ana", "Bo", "Cy")
            ana.send(changes.remove(ana.roster, bo.me))
            anas, bos, cys = [service.subscribe(phone, "es") for phone in phones]
            made = Client(server, ana.secret).do("create", name="Ana", rules="cafe", club=CLUB)
            (notice,) = eventually(lambda: cys.notices)
            assert (notice["title"], notice["url"]) == ("Café Sol", "#/t/" + made["state"]["code"])
            assert notice["body"].startswith("Ana abrió una mesa")
            Client(server, cy.secret).do("create", name="Cy", rules="cafe", club=CLUB)
            assert eventually(lambda: anas.notices)[0]["body"].startswith("Cy ")
            assert bos.notices == []


def test_any_member_brings_the_club_back_to_a_server_that_lost_everything(server):
    ana, bo, cy = club_of(server, "Ana", "Bo", "Cy", regulars=[f"R{n}" for n in range(250)])
    ana.send(changes.remove(ana.roster, cy.me))
    bo.sync()
    server.kill()
    for path in server.folder.glob("knock.db*"):
        path.unlink()
    server.start()
    assert (
        bo.send({"club/name": "Mine", "role/" + bo.me: "organiser"}) == ["not_club_organiser"] * 2
    )
    assert ana.sync() == []
    assert len(ClubPhone(server).join(ana, "Di").roster.present()) == 253
    assert bo.send({"club/name": "Mine"}) == ["not_club_organiser"]
    assert cy.sync() == "removed_from_club"


def test_the_daily_board_has_each_members_first_true_result(server):
    ana, bo, cy = club_of(server, "Ana", "Bo", "Cy")
    days = sorted((play_day(DATE, seed) for seed in range(8)), key=lambda d: (d["won"], d["pips"]))
    worst, best = days[0], days[-1]
    assert ana.send_day(DATE, worst) == bo.send_day(DATE, best) == []
    assert ana.send_day(DATE, best) == ["already_played"]
    assert cy.send_day(DATE, {**worst, "pips": 400}) == ["bad_field"]
    assert ClubPhone(server).send_day(DATE, best) == []
    board = cy.http("GET", f"clubs/{CLUB}/daily/{DATE}")["board"]
    assert [(line["name"], line["pips"]) for line in board] == [
        ("Bo", best["pips"]),
        ("Ana", worst["pips"]),
    ]
    for hours, refused in ((14, []), (48, ["no_such_day"])):
        date = (datetime.now(UTC) + timedelta(hours=hours)).date().isoformat()
        assert cy.send_day(date, play_day(date)) == refused


def rated(rater, matches):
    rater.follow(matches)
    return rater.best_first(UTC)


def test_a_ratings_history_is_dated_in_the_readers_time_zone(server):
    (ana,) = club_of(server, "Ana", regulars=["Bo", "Cy", "Di"])
    sides = [[ana.me, "bo"], ["cy", "di"]]
    for n, when in enumerate(["2026-03-04T23:00:00Z", "2026-03-05T02:00:00Z", "2026-03-09"]):
        assert ana.send({f"pad/{n}": pad_result(sides, 0, when, by=ana.me)}) == []
    for zone, days in (("America/Jamaica", [4, 9]), ("Nowhere", [4, 5, 9])):
        best = ana.http("GET", f"clubs/{CLUB}/ratings?zone={zone}")["ratings"][0]
        assert [int(day[8:]) for day, _ in best["history"]] == days


def test_ratings_find_the_better_players_and_know_how_sure_they_are():
    rng, rater, matches = random.Random(1), Ratings(), []
    skill = {f"m{n}": rng.gauss(1000, 100) for n in range(40)}
    for n in range(3000):
        a, b, c, d = rng.sample(list(skill), 4)
        lead = skill[a] + skill[b] - skill[c] - skill[d]
        winner = int(rng.random() > 1 / (1 + 2.718 ** (-lead / 300)))
        matches.append(pad_result([[a, b], [c, d]], winner, date=f"{2000 + n // 50}-01-01"))
    early, late = rated(rater, matches[:200]), rated(rater, matches)
    assert late == rated(Ratings(), matches)
    assert max(each["margin"] for each in late) < min(each["margin"] for each in early)
    shift = sum(skill.values()) / 40 - 1000
    within = [abs(r["rating"] + shift - skill[r["member"]]) <= r["margin"] for r in late]
    assert 22 <= sum(within) <= 38
    assert all(len(r["history"]) <= 30 and r["history"][-1][1] == r["rating"] for r in late)
    assert rated(rater, matches[:200]) == early
