"""What a source sends to the table screen, and the shapes that its parts share."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from engine.play.types import Event, View
from engine.records.types import Player

Place = Literal["bottom", "left", "top", "right"]
Point = tuple[float, float]
Box = tuple[float, float, float, float]
Spot = tuple[Point, Point, Point]
"""The centres of a tile's touching and leaving halves, and a point on a free edge of it."""
Plays = dict[str, str]
"""A tile's action at each end that it fits. An opening tile's end is ''."""


class Frame(TypedDict):
    view: View
    events: Sequence[Event]
    """What led to the view. A `played` event that also has `slam` shakes the table."""
    players: Sequence[Player]
    """Online, a player may also be `away`, or `covered` by a bot."""
    tally: NotRequired[list[int]]
    """Matches won by each side in a run of rematches."""
    notice: NotRequired[str | None]
    label: NotRequired[str]
    """What kind of match this is, such as "Practice"."""
    match_id: NotRequired[str | None]
    """The match in History, where it can be reviewed."""
    talk_id: NotRequired[str]
    """The match, in which the bots say no line twice. Without it they say nothing."""
    hand: NotRequired[int]
    """Which of that match's hands this is, from 1."""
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
