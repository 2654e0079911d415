"""A club's night in the state machine: a table's pad, corrected results, and a removed organiser.

The first phone hosts it. A fourth, the deputy, is its other organiser and is never linked.
"""

from engine.clubs import changes as club_changes
from engine.clubs.club import Club
from engine.pad import changes as pad_changes
from engine.pad.sheet import Sheet
from engine.sync.pads import PAD
from engine.tournament.event import all_matches, players_of, winner_of
from engine.tournament.registers import match_key
from engine.tournament.replay import Replay, changes_for
from engine.tournament.results import set_score
from server.clubs.club_index import membership
from server.events.table_tokens import pad_log
from server.sync.logs import held_log, read_log
from tests.sync.kinds import Clubs, Desks
from tests.sync.world import Phone


def ids(log):
    return {edit["id"] for edit in log.edits()}


class Night:
    def __init__(self, machine):
        self.machine, self.server, host = machine, machine.server, machine.phones[0]
        self.db, self.deputy = self.server.store.reader, Phone(self.server, "D")
        self.club, self.desk = machine.edit(host, Clubs(), 0), machine.edit(host, Desks(), 0)
        self.club_id, self.id = self.club.removeprefix("club:"), self.desk.removeprefix("desk:")
        machine.edit(host, Desks(), 1)  # the other table's result, since a club waits for the round
        Clubs().invite(host, self.deputy, self.club)
        host.sync()
        roster = Club(host.log(self.club)).roster
        self.member = roster.phones[self.deputy.author]
        self.save(host, self.club, club_changes.appoint(roster, self.member, True))
        self.save(host, self.desk, {"about/club": {"id": self.club_id, "name": "Yard"}})
        assert host.sync() and self.deputy.sync() and self.desk in self.deputy.holdings()
        self.known_on_removal = None
        """The desk's edits on the server when that put the deputy out, until a restore."""
        self.corrections = 0

    def save(self, phone, name, changes):
        edits = phone.save(name, changes)
        if phone is not self.deputy:
            self.machine.note_entered(phone, name, {edit["id"] for edit in edits})

    def log_on_server(self):
        found = self.server.query("SELECT log FROM club_links WHERE key = ?", "night/" + self.id)
        return found[0][0] if found else None

    def held_by(self, phone, name):
        account = self.server.query("SELECT account FROM devices WHERE id = ?", phone.id)
        return held_log(self.db, name, account[0][0])

    def is_deputy_out(self):
        member = membership(self.db, self.club_id, self.deputy.id)
        return member is not None and member.footing != "organiser"

    # Steps.

    def score_at_the_table(self, phone):
        """Scans the code on the first table, and writes a hand that wins the match."""
        log = self.log_on_server()
        event = log and Replay(read_log(self.db, log)).event
        if not event or not event["rounds"] or not phone.sync():
            return
        path = f"events/{event['code']}/matches/{event['rounds'][0][0].get('token')}"
        table = self.server.request(phone.secret, "GET", path)
        if "error" in table:
            return
        phone.add(name := PAD + table["pad"], [], table["key"])
        self.machine.moved_about.add(name)
        if phone.sync() and phone.log(name).value("game"):
            sheet = Sheet(table["pad"], phone.log(name))
            if sheet.summary["winner"] is None:
                hand = pad_changes.hand(sheet.rules, 0, [0, 130])
                self.save(phone, name, pad_changes.add(sheet, phone.new_id(), hand))
                phone.sync()

    def correct(self, phone):
        """Gives the first table's match to the side that is not shown as its winner."""

        def change(event):
            for match in event["rounds"][0][:1] if event["rounds"] else []:
                self.corrections += 1
                score = [self.corrections, 260]
                set_score(match, score[::-1] if winner_of(match) == match["teams"][1] else score)

        if self.desk in phone.holdings():
            self.save(phone, self.desk, changes_for(phone.log(self.desk), change))

    def remove_deputy(self, phone, stays_a_member):
        roster = Club(phone.log(self.club)).roster
        me = roster.phones.get(phone.author)
        if me and roster.footing(me) == "organiser" == roster.footing(self.member):
            demoted = club_changes.appoint(roster, self.member, False)
            gone = club_changes.remove(roster, self.member)
            self.save(phone, self.club, demoted if stays_a_member else gone)
            if phone.sync() and self.is_deputy_out() and (log := self.log_on_server()):
                # After a restore, others may yet bring back edits of theirs that the deputy has.
                held = self.deputy.log(self.desk).edits()
                theirs = {edit["id"] for edit in held if edit["by"] != self.deputy.author}
                self.known_on_removal = ids(read_log(self.db, log)) | theirs

    # Once all have synced.

    def check(self):
        log = self.log_on_server()
        if log is None:  # the database was lost, and no organiser had a copy left
            assert "restore" in self.machine.seen
            return
        if self.is_deputy_out():
            self.check_the_deputy_is_apart(log)
        elif "restore" not in self.machine.seen:
            assert ids(self.deputy.log(self.desk)) == ids(read_log(self.db, log))
        event = Replay(read_log(self.db, self.log_on_server())).event
        for phone in [*self.machine.phones, self.deputy]:
            self.check_the_club(phone, event)
            self.check_the_table(phone, event)

    def check_the_deputy_is_apart(self, log):
        """Nothing passes between the deputy and the night, even what is written now."""
        known = self.known_on_removal or ids(read_log(self.db, log))
        for phone in self.deputy, *self.machine.phones:
            self.correct(phone)
        self.machine.settle()
        assert self.held_by(self.deputy, self.desk) != self.log_on_server()
        assert ids(self.deputy.log(self.desk)) & ids(read_log(self.db, log)) <= known
        self.machine.seen.add("removed organiser")
        if self.desk in self.deputy.holdings():
            self.machine.seen.add("removed organiser who wrote on")

    def check_the_club(self, phone, event):
        """A member's club has the winners and losers that the desk has."""
        if self.club not in phone.holdings() or phone.holdings()[self.club]["refusal"]:
            return
        club, expected = Club(phone.log(self.club)), []
        for match in all_matches(event):
            if winner_of(match) is not None and len(match["teams"]) == 2:
                sides = [sorted(side) for side in players_of(event, match)]
                expected.append(sides if winner_of(match) == match["teams"][0] else sides[::-1])
        night = club.night(self.id)
        names = [sorted(map(club.roster.names.get, team["members"])) for team in night["teams"]]
        assert [[names[won], names[lost]] for won, lost in night["matches"]] == expected, phone
        if self.corrections and len(expected) > 1:
            self.machine.seen.add("corrected result in a club")

    def check_the_table(self, phone, event):
        """History gives a table's match to those to whom the desk gives it."""
        match = event["rounds"][0][0]
        table = pad_log(self.db, event["code"], match.get("token"))
        for pad_id, entry in phone.entries().items() if table else ():
            if self.held_by(phone, PAD + pad_id) == table and winner_of(match) is not None:
                if "restore" in self.machine.seen and self.has_a_lost_ruling(phone, pad_id, event):
                    continue
                assert match["teams"][entry["summary"]["winner"]] == winner_of(match), phone
                if 260 in match["score"]:
                    self.machine.seen.add("corrected result in History")

    def has_a_lost_ruling(self, phone, pad_id, event):
        """Whether a pad heard a ruling that went with the database and every copy of the desk."""
        key = "result/" + match_key(event, 1, event["rounds"][0][0])
        edits = read_log(self.db, self.log_on_server()).history(key)
        known = max([edit["clock"] for edit in edits if edit["by"] != "server"], default=0)
        return phone.log(PAD + pad_id).value("event", {}).get("ruled_at", 0) > known
