"""A phone that keeps a club and its daily deals in step with a real server, over HTTP."""

from engine.edits.log import Log
from server.access.accounts import author_of
from server.codes import device_of
from tests.club_life import ClubCopy
from tests.desk_phones import DeskPhone
from tests.sockets import Device

CLUB = "c1234"


class ClubPhone(ClubCopy, Device):
    def __init__(self, server, secret=None):
        Device.__init__(self, server, secret)
        self.device = device_of(self.secret)
        ClubCopy.__init__(self, author_of(self.device))
        self.link_epoch = 0

    def exchange(self, name, edits):
        """Sends the edits, and returns the server's answer with every page of its log."""
        self.http("PUT", "device", {"label": "phone", "stint": self.link_epoch})
        cursor, found, refused = "", [], []
        while True:
            holds = {"live": [f"{self.author}{self.link_epoch}"], "ended": []}
            offer = {"name": name, "holds": holds, "edits": edits[:200], "cursor": cursor}
            answer = self.http("POST", "logs", {"logs": [offer], "stint": self.link_epoch})["logs"][
                0
            ]
            edits, cursor = edits[200:], answer.get("cursor", "")
            found += answer.get("edits", [])
            refused += answer.get("refused", [])
            if "refusal" in answer or not (edits or answer.get("more")):
                return {**answer, "edits": found, "refused": refused}

    def sync(self):
        """The code that the club was refused with, or the codes of the refused edits."""
        answer = self.exchange("club:" + CLUB, self.log.edits())
        refused = dict(answer["refused"])
        self.log = Log([e for e in self.log.edits() if e["id"] not in refused] + answer["edits"])
        return answer.get("refusal", list(refused.values()))

    def send(self, values):
        self.write(values)
        return self.sync()

    def join(self, host, name, **more):
        reply = self.http("POST", "clubs/invite/" + host.club.code, {"name": name, **more})
        assert reply == {"club": CLUB}
        assert self.sync() == host.sync() == []
        return self

    def send_day(self, date, day):
        edits = ClubCopy(self.author).write({"day/" + date: day})
        return [code for _, code in self.exchange("daily:mine", edits)["refused"]]


def club_of(server, *names, regulars=()):
    """The first of them is its organiser."""
    organiser = ClubPhone(server).found(founder=names[0], regulars=regulars)
    assert organiser.sync() == []
    phones = [organiser, *[ClubPhone(server).join(organiser, name) for name in names[1:]]]
    for phone in phones:
        phone.sync()
    return phones


def desks_held(phone):
    """The ids of the desks that the server has told a phone of, and not taken away."""
    ask = {"feed": "", "stint": phone.link_epoch}
    names = [name for name in phone.http("POST", "logs", ask)["changed"] if name[:5] == "desk:"]
    offers = [{"name": name, "holds": {}} for name in names]
    answers = phone.http("POST", "logs", {**ask, "logs": offers})["logs"]
    return {each["name"][5:] for each in answers if each["holds"]["live"]}


def night_of(organiser, event=None, **settings):
    """A desk that the organiser has given to the club, and has yet to sync."""
    desk = DeskPhone(organiser.server, device=organiser)
    desk = desk.load(event) if event else desk.begin()
    settings["club"] = {"id": CLUB, "name": "Café Sol"}
    return desk.write({"about/" + name: value for name, value in settings.items()})
