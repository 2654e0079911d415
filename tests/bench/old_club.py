"""The databases of one club after 4 nights and after ten years, for `tests.bench.clubs`.

Four nights and a daily deal go through the app's own sync, one result or move at a time. What the
logs then hold is repeated under new ids and dates, with the players shuffled. The repeated nights'
desks have their settings but not their results, which no page measured here reads.
"""

import json
import random
import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from functools import partial

from engine.clubs import changes
from engine.clubs.club import Club
from engine.daily.attempts import LOG_NAME
from engine.edits.edit import stable_id
from engine.games import rules_for
from engine.tournament import rounds, teams
from engine.tournament.event import is_pending
from engine.tournament.imports import log_of_key
from engine.tournament.replay import changes_for, event_in
from engine.tournament.results import set_score
from server.clubs.club_index import club_log
from server.sync import logs
from server.sync.moves import finish_moves
from tests.club_life import play_day
from tests.sync.world import Phone, Server

PLAYERS, ROUNDS, FEW, MANY, A_SEASON = 60, 4, 4, 520, 52
CLUB = "cbench"
LOG = "club:" + CLUB
TODAY = date.today()


def weeks_ago(weeks):
    return str(TODAY - timedelta(weeks=weeks))


def begin_night(host, day, rng):
    """Plans a night, signs everyone in and pairs round 1. Returns its desk, and how to edit it."""
    desk_id, key = log_of_key(host.new_id())
    desk, roster = "desk:" + desk_id, Club(host.log(LOG)).roster
    players = [(roster.name(each), each) for each in roster.present()]

    def do(change):
        host.save(desk, changes_for(host.log(desk), change))
        host.sync()

    game = {"rules": "cafe", "options": rules_for("cafe", {}).options}
    host.save(desk, {"about/game": game, "began": date.fromisoformat(day).toordinal()}, key)
    about = {"title": "Friday", "date": day, "rounds_planned": ROUNDS}
    about["regulars"] = [{"id": member, "name": name} for name, member in players]
    do(lambda event: event.update(about, club={"id": CLUB, "name": "Café Sol"}))
    do(lambda event: teams.add_players(event, players, [], rng.randrange))
    do(lambda event: teams.draw_teams(event, rng.randrange))
    do(lambda event: rounds.pair_next_round(event, 0, 0, rng.randrange))
    return desk, do


def play_night(host, day, rng):
    def score(table, event):
        set_score(event["rounds"][-1][table], rng.sample([260, rng.randrange(250)], 2))

    desk, do = begin_night(host, day, rng)
    for played in range(1, ROUNDS + 2):  # the last is the final
        for table, match in enumerate(event_in(host.log(desk))["rounds"][-1]):
            if is_pending(match):
                do(partial(score, table))
        if played <= ROUNDS:
            do(lambda event: rounds.pair_next_round(event, len(event["rounds"]), 0, rng.randrange))
    return desk


def play_daily(host, day):
    result = play_day(day)
    for hand, actions in enumerate(result["hands"]):
        moves = actions.split(",")
        for length in range(4, 16, 4):
            host.save(LOG_NAME, {f"moves/{day}/{hand}": ",".join(moves[:length])})
        host.save(LOG_NAME, {f"hand/{day}/{hand}": actions})
        host.sync()
    host.save(LOG_NAME, {"day/" + day: result})
    host.sync()


def repeated(edits, swaps):
    """Some edits with words swapped, and with ids of their own."""
    ids = {each for edit in edits for each in [edit["id"], *edit["replaces"]]}
    salt = stable_id(list(swaps.values())[:2])
    swaps = swaps | {each: f"{random.Random(salt + each).getrandbits(64):016x}" for each in ids}
    text = re.sub(r"[\w-]+", lambda word: swaps.get(word[0], word[0]), json.dumps(edits))
    return json.loads(text)


def grow(db, host, desks, rng):
    account = db.execute("SELECT account FROM devices WHERE id = ?", [host.id]).fetchone()[0]
    club, members = club_log(db, CLUB), Club(host.log(LOG)).roster.present()
    nights = [host.log(LOG).history(desk.replace("desk:", "night/")) for desk in desks]
    heads = [
        logs.read_log(db, logs.held_log(db, desk, account), ["about/", "began"]) for desk in desks
    ]
    ids = []
    for week in range(MANY, FEW, -1):
        like, night_id = week % FEW, f"{rng.getrandbits(64):016x}"
        swaps = {desks[like][5:]: night_id, weeks_ago(FEW - like): weeks_ago(week)}
        swaps |= dict(zip(members, rng.sample(members, PLAYERS)))
        log = logs.join_up(db, "desk:" + night_id, [], None, host.id)
        logs.let_in(db, log, account)
        for edit in repeated(heads[like].edits(), swaps):
            logs.insert_edit(db, log, edit)
        for edit in repeated(nights[like], swaps):
            logs.insert_edit(db, club, edit)
        sql = "INSERT INTO club_links (club, key, log, due) VALUES (?, ?, ?, 0)"
        db.execute(sql, [CLUB, "night/" + night_id, log])
        ids.append(night_id)
    for number in range(1, MANY // A_SEASON):
        season = {"name": "", "nights": ids[(number - 1) * A_SEASON : number * A_SEASON]}
        season |= {"champions": members[:1], "scale": Club(host.log(LOG)).scale}
        logs.append(db, club, {f"season/{number}": season})
    daily, first = logs.held_log(db, LOG_NAME, account), weeks_ago(0)
    day = host.log(LOG_NAME).edits()
    for back in range(1, 7 * MANY):
        for edit in repeated(day, {first: str(TODAY - timedelta(back))}):
            logs.insert_edit(db, daily, edit)


def save_as(server, path):
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as copy:
        server.backup().backup(copy)


def build(folder):
    """Writes `few/knock.db` and `many/knock.db`, and returns what a phone must know to use them."""
    server, rng = Server(folder), random.Random(1)
    host = Phone(server, "Ana")
    host.save(LOG, changes.found("Café Sol", "Ana", host.author, rng.randrange))
    host.sync()
    code = Club(host.log(LOG)).code
    for number in range(1, PLAYERS):
        member = Phone(server, f"Player {chr(65 + number % 26)}{'abc'[number // 26]}")
        server.request(member.secret, "POST", "clubs/invite/" + code, {"name": member.name})
    host.sync()
    desks = [play_night(host, weeks_ago(week), rng) for week in range(FEW, 0, -1)]
    play_daily(host, weeks_ago(0))
    tonight = begin_night(host, weeks_ago(0), rng)[0]
    save_as(server, folder / "few/knock.db")
    server.store.write(lambda db: grow(db, host, desks, rng))
    finish_moves(server.store)
    save_as(server, folder / "many/knock.db")
    sizes = server.query(
        "SELECT name, edits, bytes FROM logs WHERE name IN (?, ?, ?)", LOG, LOG_NAME, desks[0]
    )
    known = {"secret": host.secret, "code": code, "tonight": tonight[5:], "sizes": sizes}
    return {**known, "members": Club(host.log(LOG)).roster.present()}
