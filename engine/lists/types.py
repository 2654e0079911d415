"""The shapes of a sign-up list, for type checking only."""

from typing import Any, Literal, Protocol, TypedDict

Doubt = Literal[
    "waiting",
    "maybe",
    "out",
    "crossed_out",
    "not_playing",
    "hidden",
    "no_name",
    "not_a_name",
    "outside",
    "silent",
    "dropped",
    "answer",
    "garbled",
    "joined",
    "cut",
    "twice",
    "present",
]
"""Why a name is not ticked."""

Role = Literal["player", "surname", "team", "status", "ignored"]
"""What a column holds."""


Node = Any
"""An element, as the XML parser has it."""


class Xml(Protocol):
    """A parser. `parse` gives None for bad XML, `find` takes `child/grandchild`, and names have no
    namespace."""

    def parse(self, text: str) -> Node | None: ...
    def find(self, node: Node, path: str) -> list[Node]: ...
    def attributes(self, node: Node) -> dict[str, str]: ...
    def text(self, node: Node) -> str: ...


class Row(TypedDict):
    """A line of a sheet. A workbook may have hidden it or crossed it out."""

    cells: list[str]
    doubt: Doubt | None


class ListEntry(TypedDict):
    """Someone on a list, and the `source` line that named them. `answer` is for that doubt."""

    name: str
    doubt: Doubt | None
    answer: str
    source: str


class Group(TypedDict):
    """Those who signed up together. Most groups are one person, with no team name."""

    entries: list[ListEntry]
    team: str


class Column(TypedDict):
    heading: str
    sample: str
    role: Role


class Answer(TypedDict):
    """A value in a column, how many rows have it, and whether it means that they are coming."""

    value: str
    count: int
    is_ticked: bool


class Question(TypedDict):
    """A column that may say who is coming."""

    column: int
    heading: str
    answers: list[Answer]


class ParsedList(TypedDict):
    """What a reader made of a list. Only a grid has `columns` and `questions`."""

    groups: list[Group]
    skipped: list[str]
    columns: list[Column]
    questions: list[Question]


class Team(TypedDict):
    """A team on a list. `members` are indexes into the list of people that it comes with."""

    members: list[int]
    name: str


class Roster(TypedDict):
    """Everyone found, in order, with the lines that named nobody."""

    entries: list[ListEntry]
    teams: list[Team]
    skipped: list[str]
    columns: list[Column]
    questions: list[Question]


class ChosenList(TypedDict):
    """What the organiser accepted."""

    players: list[str]
    teams: list[Team]
