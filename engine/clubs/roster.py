"""Who is in a club, read from its log."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.clubs.types import Footing, MemberId
    from engine.edits.log import Log

ROSTER_KEYS = ("name/", "role/", "gone/", "same/", "claim/", "declined/", "phone/")
MOST_MEMBERS = 500
LONGEST_NAME = 60


def _texts(log: Log, prefix: str) -> dict[str, str]:
    return {key[len(prefix) :]: text for key, text in log.items(prefix) if isinstance(text, str)}


class Roster:
    """A club's members, their devices and their roles.

    A member is one id in the log. A person is a member with all who were merged into it. A name
    that was taken off is empty.
    """

    def __init__(self, log: Log) -> None:
        self.names = _texts(log, "name/")
        self.phones = {
            author: member
            for author, member in _texts(log, "phone/").items()
            if member in self.names
        }
        self.merged_into = {
            member: into
            for member, into in _texts(log, "same/").items()
            if member in self.names and into in self.names
        }
        self._gone = _texts(log, "gone/")
        self._person = {member: self._follow(member) for member in self.names}
        self._members: dict[MemberId, list[MemberId]] = {}
        for member in self.names:
            self._members.setdefault(self._person[member], []).append(member)
        self._with_phone = {self._person[member] for member in self.phones.values()}
        self.organisers = self._find_organisers(_texts(log, "role/"))
        self._claims = _texts(log, "claim/")
        self._declined = _texts(log, "declined/")
        self._shown = self._tell_namesakes_apart()
        self._by_name: dict[str, list[MemberId]] = {}

    def _follow(self, member: MemberId) -> MemberId:
        path = [member]
        while path[-1] in self.merged_into:
            into = self.merged_into[path[-1]]
            if into in path:  # two organisers merged the same pair, each the other way round
                return min(path[path.index(into) :])
            path.append(into)
        return path[-1]

    def _find_organisers(self, roles: dict[str, str]) -> list[MemberId]:
        """Those appointed. With none left, the longest-standing member with a phone steps in."""
        appointed = {self.person(member) for member in roles if member not in self._gone}
        able = [person for person in self.present() if person in self._with_phone]
        return [person for person in able if person in appointed] or able[:1]

    def _tell_namesakes_apart(self) -> dict[MemberId, str]:
        shown: dict[MemberId, str] = {}
        counts: dict[str, int] = {}
        for person in self._members:
            name = self.names[person]
            count = counts[name.lower()] = counts.get(name.lower(), 0) + 1
            shown[person] = f"{name} ({count})" if name and count > 1 else name
        return shown

    def person(self, member: MemberId) -> MemberId:
        return self._person.get(member, member)

    def members_of(self, member: MemberId) -> list[MemberId]:
        return self._members.get(self.person(member), [])

    def name(self, member: MemberId) -> str:
        return self._shown.get(self.person(member), "")

    def has_phone(self, member: MemberId) -> bool:
        return self.person(member) in self._with_phone

    def present(self) -> list[MemberId]:
        """The people in the club now, in the order that they came."""
        return [person for person in self._members if person not in self._gone]

    def former(self) -> list[MemberId]:
        return [person for person in self._members if person in self._gone]

    def footing(self, member: MemberId) -> Footing:
        gone = self._gone.get(member) or self._gone.get(self.person(member))
        if gone:
            return "left" if gone == "left" else "removed"
        return "organiser" if self.person(member) in self.organisers else "member"

    def called(self, name: str) -> list[MemberId]:
        """The people who go by a name, under any of their spellings; present ones if any do."""
        from engine.lists.names import name_key  # most pages do without its word lists

        if not self._by_name:
            for member, own in self.names.items():
                self._by_name.setdefault(name_key(own), []).append(self.person(member))
        found = list(dict.fromkeys(self._by_name.get(name_key(name), []))) if name.strip() else []
        return [person for person in found if person not in self._gone] or found

    def plays_as(self, member: MemberId) -> MemberId:
        """The person whom a member signs in as: the regular that they claim to be, if any."""
        return dict(self.claims()).get(member) or self.person(member)

    def claims(self) -> list[tuple[MemberId, MemberId]]:
        """Newcomers who wait to be approved as a regular, each with that regular."""
        return [
            (member, self.person(regular))
            for member, regular in self._claims.items()
            if member in self.names
            and regular in self.names
            and self.person(member) != self.person(regular)
            and member not in self._gone
            and self.person(regular) not in self._gone
        ]

    def claimants(self, regular: MemberId) -> list[MemberId]:
        """Everyone who says that they are this regular."""
        return [member for member, each in self.claims() if each == self.person(regular)]

    def declined(self, member: MemberId) -> MemberId | None:
        """The regular that an organiser said a member is not, until the member has seen that."""
        regular = self._declined.get(member)
        is_moot = member in self._claims or self.person(regular or member) == self.person(member)
        return None if is_moot else regular
