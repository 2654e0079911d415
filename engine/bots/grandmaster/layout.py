"""The layout of the two flat lists that go in and out of the kernel.

Seats are counted from the asker's, as 0 to 3. A play is `touching * 8 + leaving`. This module is
also in the browser's Python, which writes questions and reads answers.
"""

# A question: the house rules, the position, the budget, the styles, and then the hands.
FAMILY, BLOCK, TIED_BLOCK, KEY, TARGET, LOSERS_ONLY, CAPICU, CHUCHAZO = range(8)
PASS_POINTS, PARTNER_PASS_POINTS, CORRIDO, SALIDA, PREMIO_OUT, PREMIO_BLOCK = range(8, 14)
OUR_SCORE, THEIR_SCORE, MINE, MOST_DEALS, MOST_PLAYOUTS, THOROUGH = range(14, 20)
BETTER, WORSE = 20, 21
"""If these plays differ, the question is for an example of the first doing better."""
STYLES, TRAITS = 8, 9
STYLE_WEIGHTS, STYLE_SIZE = 22, TRAITS + 1
"""Each style's weight for each trait, and then how many plays in 256 it makes at random."""
FIRST_GUESSES = STYLE_WEIGHTS + STYLES * STYLE_SIZE
"""For each seat, the chance in 256 of each style before anything is seen."""
HAND = FIRST_GUESSES + 4 * STYLES
"""This hand. Earlier ones follow, each with the tiles left to seats 1 to 3, and an empty one."""
FIRST_SEAT, FORCED_OPENING, MOVE_COUNT, MOVES = range(4)
MOST_MOVES = 4 * 28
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
HAS_STYLE = OPTIONS + MOST_OPTIONS * OPTION_SIZE
"""For each seat and style, the chance that the seat has it, going by the earlier hands."""
EXAMPLE_DEAL = HAS_STYLE + 4 * STYLES
"""At `high * 10 + low`, one more than the seat that holds an unseen tile in the example."""
EXAMPLE_LINES, LINE_SIZE = EXAMPLE_DEAL + 100, 41
"""For each of the two plays: how many tiles follow, and each as `touching * 10 + leaving`."""
TRAILS = EXAMPLE_LINES + 2 * LINE_SIZE
"""The latest two playouts, in the same form."""
BEST_GAP = TRAILS + 2 * LINE_SIZE
ANSWER_SIZE = BEST_GAP + 1
