"""How the state machine edits, shares and reads each kind of log."""

import random

from engine.career import LOG_NAME as CAREER
from engine.clubs import changes as club_changes
from engine.clubs.club import Club
from engine.edits.receipts import is_receipt
from engine.games import rules_for
from engine.pad import changes as pad_changes
from engine.pad.sheet import Sheet
from engine.profile.registers import LOG_NAME as PROFILE
from engine.squads.league import League, result_of
from engine.squads.match import ClubMatch
from engine.squads.roles import founding, parties_of, roles_of
from engine.sync.pads import PAD
from engine.tournament import results, rounds, teams
from engine.tournament.clashes import clashes_in
from engine.tournament.event import latest_matches
from engine.tournament.imports import log_of_key
from engine.tournament.replay import Replay, changes_for
from server.access.accounts import known_account
from server.people import choices
from tests.squads import league_changes, match_changes


def usual(phone, kind, how, needs):
    """Mostly the first log of the kind, so that phones come to edit the same one."""
    names = sorted(name for name in phone.holdings(kind) if phone.log(name).keys(needs))
    return names[how // 6 % len(names)] if names else None


class Pads:
    name = "pad"
    rules = rules_for("cafe", {"target": 1000})

    def edit(self, phone, how):
        name, edits = usual(phone, PAD, how, "game"), []
        if name is None:
            name = PAD + phone.new_id()
            edits = phone.save(name, pad_changes.new_pad(self.rules, "2026-01-02T03:04:05.000Z"))
        sheet = Sheet(name.removeprefix(PAD), phone.log(name))
        points = [0, 0]
        points[how % 2] = 10 + how
        entry = pad_changes.hand(self.rules, how % 2, points)
        if sheet.summary["winner"] is not None and not sheet.rows:
            changes = {}
        elif sheet.rows and (how in (1, 2) or sheet.summary["winner"] is not None):
            changes = pad_changes.correct(sheet.rows[0], entry)
        elif sheet.rows and how == 3:
            changes = pad_changes.strike(sheet.rows[-1].line)
        else:
            changes = pad_changes.add(sheet, phone.new_id(), entry)
        return name, edits + phone.save(name, changes)

    def invite(self, owner, guest, name):
        guest.add(name, [], owner.live_key(name))

    def check(self, phone, name):
        """Every line is on the sheet once, and History shows that very sheet."""
        log, pad_id = phone.log(name), name.removeprefix(PAD)
        if log.value("game") is None:
            return set()
        sheet = Sheet(pad_id, log)
        assert len(sheet.lines) == len(log.keys("line/"))
        assert not [line for line in sheet.lines if line.id.startswith("old")]
        if match := sheet.as_match():
            assert phone.line(pad_id)["log"] == match[1]
        return {"pad clash"} if sheet.has_clash() else set()


class Desks:
    name = "desk"
    game = {"rules": "cafe", "options": rules_for("cafe", {"target": 100}).options}

    def edit(self, phone, how):
        name, below, edits = usual(phone, "desk:", how, ""), chance_of(phone), []
        if name is None:
            event_id, key = log_of_key(phone.new_id())
            name = "desk:" + event_id
            edits = phone.save(name, {"about/game": self.game, "began": 1}, key)

        def change(event):
            pending = [match for match in latest_matches(event) if len(match["teams"]) == 2]
            if not event["members"]:
                names = [(phone.new_id()[:6] + "x", "") for _ in range(8)]
                teams.add_players(event, names, [], below)
                teams.draw_teams(event, below)
                rounds.pair_next_round(event, 0, 1000, below)
            elif how < 5 and pending:
                results.set_score(pending[how % len(pending)], [250, 10 * how])
            elif how == 5:
                teams.add_players(event, [(phone.new_id()[:6] + "x", "")], [], below)
            else:
                event["prizes"].append(phone.new_id())

        return name, edits + phone.save(name, changes_for(phone.log(name), change))

    def invite(self, owner, guest, name):
        guest.add(name, [], owner.live_key(name))

    def check(self, phone, name):
        """Any set of edits replays, and nobody is in two teams."""
        replay = Replay(phone.log(name))
        players = [player for team in replay.event["members"] for player in team]
        assert len(players) == len(set(players))
        return {"desk clash"} if clashes_in(replay) else set()


class Clubs:
    name = "club"

    def edit(self, phone, how):
        name, below = usual(phone, "club:", how, "club/name"), chance_of(phone)
        if name is None:
            name = "club:" + phone.new_id() + phone.new_id() + phone.new_id()[:8]
            return name, phone.save(name, club_changes.found("Yard", "Ana", phone.author, below))
        roster = Club(phone.log(name)).roster
        me = roster.phones.get(phone.author)
        if me is None or how < 4:
            changes = club_changes.add_member(roster, club_changes.new_member_id(below), "Bo")
        elif how > 5 and roster.footing(me) == "organiser":  # long, so that it is dropped
            changes = {"dropped/x": phone.new_id() * 150}
        else:
            changes = {"name/" + me: f"Ana {how}"}
        return name, phone.save(name, changes)

    def invite(self, owner, guest, name):
        code = owner.log(name).value("club/code")
        if code and owner.sync() and guest.sync():
            guest.server.request(guest.secret, "POST", f"clubs/invite/{code}", {"name": guest.name})

    def check(self, phone, name):
        log = phone.log(name)
        seen = {"club with two members"} if len(Club(log).roster.phones) > 1 else set()
        return seen | {"dropped edit" for edit in log.edits() if is_receipt(edit)}


class SharedByRole:
    """A club match or a league. Phones write whatever their roles, so some edits are refused."""

    def edit(self, phone, how):
        name, edits = usual(phone, self.name + ":", how, "terms"), []
        if name is None:
            name, below = f"{self.name}:{phone.new_id()}", chance_of(phone)
            code = "".join("BCDFGHJKMNP"[below(11)] for _ in range(6))
            edits = phone.save(name, {**founding(phone.author, phone.name, code), **self.start()})
        log = phone.log(name)
        return name, edits + phone.save(name, self.changes(log, roles_of(log, phone.author), how))

    def invite(self, owner, guest, name):
        if owner.sync() and guest.sync():
            ask, role = owner.server.request, self.roles["ABC".find(guest.name)]
            reply = ask(owner.secret, "POST", "squads/codes", {"log": name, "roles": [role]})
            for code in reply.get("codes", {}).values():
                if "log" in ask(guest.secret, "POST", "squads/" + code, {"name": guest.name}):
                    guest.add(name, [])

    def check(self, phone, name):
        """The public page says what each phone that is let in works out for itself."""
        log = phone.log(name)
        if phone.holdings()[name]["refusal"] or not log.value("terms"):
            return {f"shut out of a {self.title}"}
        public = phone.server.request("", "GET", "squads/" + log.value("code"))["event"]
        assert self.gist(public) == self.gist(self.view(log)), (phone, name)
        is_shared = len({edit["by"] for edit in log.edits()} - {"server"}) > 1
        return {f"{self.title} that two phones wrote" if is_shared else self.title}


class ClubMatches(SharedByRole):
    name, title, roles = "squads", "club match", ["desk", "table-1", "table-2"]
    start = staticmethod(match_changes)

    def changes(self, log, roles, how):
        match, table = ClubMatch(log), 2 if "table-2" in roles else 1 + how // 7
        if match.hands[table - 1] and how in (1, 2):
            return match.correct(match.hands[table - 1][0], how % 2)
        return match.tap(table, how % 2, 5000)

    def view(self, log):
        return ClubMatch(log).board()

    def gist(self, board):
        return board["score"], board["result"]


class Leagues(SharedByRole):
    name, title, roles = "league", "league", ["desk", "captain-0", "captain-3"]

    def start(self):
        return league_changes(legs=1, target=3)

    def changes(self, log, roles, how):
        league, result = League(log), result_of([3, how % 3])
        party = [*parties_of(roles, "0-3"), "home"][0]
        if party == "desk":
            return league.rule(league.fixture("0-3"), result)
        return league.say(league.fixture("0-3"), party, result)

    def view(self, log):
        return League(log).public()

    def gist(self, view):
        return [(fixture["result"], fixture["is_disputed"]) for fixture in view["fixtures"]]


class Private:
    """A profile or a career, which only linked phones share. Long values come to be dropped."""

    def __init__(self, name):
        self.name = name

    def edit(self, phone, how):
        return self.name, phone.save(self.name, {f"x/{how % 2}": phone.new_id() * 100})

    def invite(self, owner, guest, name):
        pass

    def check(self, phone, name):
        return {name}


class Blocks(Private):
    """The server writes this log, and the phones bring it back."""

    def edit(self, phone, how):
        sql = "SELECT id FROM people WHERE device != ? ORDER BY device LIMIT 1"
        for (person,) in phone.server.query(sql, phone.id) if phone.sync() else ():
            method = "PUT" if how < 6 else "DELETE"
            phone.server.request(phone.secret, method, "people/blocked/" + person, {"name": "X"})
        return self.name, []

    def check(self, phone, name):
        db = phone.server.store.reader
        blocked = choices.chosen(db, known_account(db, phone.id), "")
        assert blocked == dict(phone.log(name).items()), phone
        return {"block"} if blocked else set()


def chance_of(phone):
    return random.Random(phone.new_id()).randrange


KINDS = [Pads(), Desks(), Clubs()]
RARER_KINDS = [
    ClubMatches(),
    Leagues(),
    Private(PROFILE),
    Private(CAREER),
    Blocks(choices.LOG_NAME),
]
