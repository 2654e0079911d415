"""How the question and the answer of the Cuban search differ from those in `layout`.

Seats and plays are as on a board of `engine.bots.allround`.
"""

from engine.bots.allround.board import BOARD_SIZE
from engine.bots.allround.counting import FACTS
from engine.bots.allround.odds import LIKELY_SIZE
from engine.bots.grandmaster.layout import ANSWER_SIZE, STYLE_WEIGHTS

# A question has the house rules and the budget in their usual places, and then these.
ASKER, PLAY_COUNT, BOARD = range(STYLE_WEIGHTS, STYLE_WEIGHTS + 3)
LIKELY = BOARD + BOARD_SIZE
CLUB_WEIGHTS = LIKELY + LIKELY_SIZE
IS_BEGINNER = CLUB_WEIGHTS + FACTS
"""For each seat."""
RACERS = IS_BEGINNER + 4
"""Each play, followed by the master's liking for it."""

# An answer has the options in their usual places, and then the odds for each seat.
TILE_ODDS = ANSWER_SIZE
NUMBER_ODDS = TILE_ODDS + 400
BOARD_ANSWER_SIZE = NUMBER_ODDS + 40
