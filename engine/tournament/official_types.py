"""How the server lists a desk's officials. For type checking only."""

from typing import Literal, TypedDict

OfficialRole = Literal["owner", "organiser", "guest"]


class ListedOfficial(TypedDict):
    id: str
    name: str
    devices: list[str]
    """Their labels."""
    role: OfficialRole
    since: int | None
    let_in_by: str | None
    is_you: bool
    may_remove: bool
