"""The layout of the two flat lists that go in and out of the kernel.

Seats are counted from the asker's, as 0 to 3. A play is `touching * 8 + leaving`. This module is
also in the browser's Python, which writes questions and reads answers.
"""

# A question: the house rules, the position, the budget, and then the hand's moves so far.
FAMILY, BLOCK, TIED_BLOCK, KEY, TARGET, LOSERS_ONLY, CAPICU, CHUCHAZO = range(8)
PASS_POINTS, PARTNER_PASS_POINTS, CORRIDO, SALIDA, PREMIO_OUT, PREMIO_BLOCK = range(8, 14)
OUR_SCORE, THEIR_SCORE, MINE, FIRST_SEAT, FORCED_OPENING = range(14, 19)
MOST_DEALS, MOST_PLAYOUTS, THOROUGH, MOVE_COUNT, MOVES = range(19, 24)
KNOCK = 63
"""The move of a seat that cannot play."""

SIX_LOVE, CAFE, CAFE_FREE_PASSES, CUT_THROAT, CUBAN = range(5)
"""Cuban has a search of its own, with the lists that `board_layout` describes."""
LOWEST_ALONE, LOWEST_PLAYER, LOWER_TEAM, BLOCKER_OR_NEXT = range(4)
TO_NOBODY, TO_BLOCKER, TO_OPENER = range(3)
NO_KEY, LOOSE_KEY, STRICT_KEY = range(3)

# An answer. Chances are in thousandths.
WORK, OPTION_COUNT = range(2)
HOLDS_TILE = 2
"""For each seat and tile, the chance that the seat holds it."""
HOLDS_NUMBER = HOLDS_TILE + 4 * 28
"""For each seat and number, the chance that the seat holds at least one."""
OPTIONS = HOLDS_NUMBER + 4 * 7
"""The plays, best first, each with these fields."""
PLAY, TRIES, WORTH, WINS, BEHIND, DOUBT = range(6)
NEXT_KNOCKS, PARTNER_KNOCKS, PARTNER_OUTS, PREVIOUS_OUTS, BLOCKS, BONUSES = range(6, 12)
OPTION_SIZE = 12
MOST_OPTIONS = 14
ANSWER_SIZE = OPTIONS + MOST_OPTIONS * OPTION_SIZE
