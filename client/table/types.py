"""What a source sends to the table screen."""

from typing import Literal, NotRequired, Protocol, TypedDict

from engine.types import Json

Place = Literal["bottom", "left", "top", "right"]


class Player(TypedDict, total=False):
    name: str
    bot: str
    """The bot's level."""
    away: bool
    covered: bool
    """A bot is playing for this person."""


class Frame(TypedDict):
    view: Json
    events: list[Json]
    """What led to the view. A `played` event with `slam` shakes the table."""
    players: list[Player]
    tally: NotRequired[list[int]]
    """Matches won by each side in a run of rematches."""
    notice: NotRequired[str | None]
    label: NotRequired[str]
    """What kind of match this is, such as "Practice"."""
    match_id: NotRequired[str | None]
    """The match in History, where it can be reviewed."""
    conceded_by: NotRequired[int | None]
    frozen: NotRequired[bool]
    """No action can be taken."""
    anchor: NotRequired[int]
    """The seat at the bottom, when the view is nobody's."""
    waiting: NotRequired[list[int] | None]
    """The seats that have yet to ask for the next hand or match, once this one has."""
    is_last: NotRequired[bool]
    """Neither a next hand nor a rematch follows."""
    is_lesson: NotRequired[bool]
    is_replay: NotRequired[bool]
    hide_sheet: NotRequired[bool]
    face_up: NotRequired[list[list[str]] | None]
    """Every seat's tiles, in a replay."""
    is_shared: NotRequired[bool]
    """Several people are passing one phone round."""
    pass_to: NotRequired[int | None]
    """Whose hand is covered until they ask for it."""


class Companion(Protocol):
    """Something that follows the play, and takes the taps that the screen has no use for."""

    def frame_shown(self) -> None: ...
