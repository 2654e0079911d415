"""What the master bot notices, as small whole numbers that pick rows of its network.

Training compiles these same functions with Numba, so they use only integers and flat lists.
A `memory` is such a list, holding everything public about the hand so far.
"""

from __future__ import annotations

from engine.play.tiles import CARRYING, DOUBLES, FULL_SET

SUITS = tuple(CARRYING)

# Places in a memory. The first four have one entry for each seat and number, the next four one
# for each seat.
EXPOSED, COVERED, SPARED, LED = 0, 28, 56, 84
BARRED, COUNT, LATEST, KNOCKS = 112, 116, 120, 124
UNPLAYED, LEFT, RIGHT, OPENER = 128, 129, 130, 131
MEMORY_SIZE = 132

# How many values each feature takes.
NUMBER_SIZES = (120, 63, 80, 54, 54, 54, 54, 18, 18, 18, 16)
TABLE_SIZES = (8, 8, 8, 8, 16, 10, 10, 10, 5, 36, 9, 16)
MOVE_SIZES = (24, 24, 24, 12, 14, 8, 11, 6, 14, 12, 20)
NO_END = 7


def forget(memory: list[int]) -> None:
    for place in range(MEMORY_SIZE):
        memory[place] = 0
    for seat in range(4):
        memory[COUNT + seat] = 7
        memory[LATEST + seat] = NO_END
    memory[UNPLAYED] = FULL_SET
    memory[LEFT] = memory[RIGHT] = NO_END
    memory[OPENER] = -1


def remember_pass(memory: list[int], seat: int) -> None:
    memory[BARRED + seat] |= SUITS[memory[LEFT]] | SUITS[memory[RIGHT]]
    memory[LATEST + seat] = NO_END
    memory[KNOCKS + seat] += 1


def remember_play(memory: list[int], seat: int, touching: int, leaving: int) -> None:
    """Adds a play to the memory. The end just played on becomes LEFT, whichever it was."""
    other = other_end(memory, touching)
    if memory[LEFT] == NO_END:
        memory[OPENER] = seat
        memory[EXPOSED + seat * 7 + touching] += 1
    elif touching != leaving:
        memory[COVERED + seat * 7 + touching] += 1
    if touching != leaving:
        memory[EXPOSED + seat * 7 + leaving] += 1
    if other != touching:
        memory[SPARED + seat * 7 + other] += 1
    if touching == leaving or memory[COUNT + seat] == 7:
        memory[LED + seat * 7 + leaving] = 1
    memory[UNPLAYED] ^= tile_bit(touching, leaving)
    memory[COUNT + seat] -= 1
    memory[LATEST + seat] = leaving
    memory[LEFT], memory[RIGHT] = leaving, other


def other_end(memory: list[int], touching: int) -> int:
    if memory[LEFT] == NO_END:
        return touching
    return memory[RIGHT] if memory[LEFT] == touching else memory[LEFT]


def tile_bit(a: int, b: int) -> int:
    return SUITS[a] & (DOUBLES if a == b else SUITS[b])


def pip_total(group: int) -> int:
    total = 0
    for number in range(1, 7):
        suit = group & SUITS[number]
        if suit:
            total += number * (suit.bit_count() + (1 if suit & DOUBLES else 0))
    return total


def describe_number(memory: list[int], me: int, mine: int, number: int, codes: list[int]) -> None:
    suit = SUITS[number]
    unseen = memory[UNPLAYED] ^ mine
    held, hidden = (mine & suit).bit_count(), (unseen & suit).bit_count()
    double = 0 if mine & suit & DOUBLES else 1 if unseen & suit & DOUBLES else 2
    codes[0] = (min(held, 4) * 8 + hidden) * 3 + double
    codes[1] = (number * 3 + min(held, 2)) * 3 + min((hidden + 1) // 2, 2)
    void = recent = 0
    for distance in range(4):
        seat = (me + distance) % 4
        place = seat * 7 + number
        history = min(memory[EXPOSED + place], 2) * 3 + min(memory[COVERED + place], 2)
        codes[3 + distance] = (history * 3 + min(memory[SPARED + place], 2)) * 2 + memory[
            LED + place
        ]
        recent = recent * 2 + (1 if memory[LATEST + seat] == number else 0)
        if distance:
            possible, count = unseen & ~memory[BARRED + seat], memory[COUNT + seat]
            in_suit = (possible & suit).bit_count()
            likely = min(1 + 4 * in_suit * count // possible.bit_count(), 8) if in_suit else 0
            codes[6 + distance] = likely * 2 + (1 if count <= 2 else 0)
            void = void * 2 + (0 if in_suit else 1)
    codes[2] = (void * 5 + min(hidden, 4)) * 2 + min(held, 1)
    codes[10] = recent


def describe_table(
    memory: list[int],
    me: int,
    mine: int,
    we_need: int,
    they_need: int,
    style: int,
    codes: list[int],
) -> None:
    """Writes the features of the whole table into `codes`.

    `we_need` and `they_need` are points short of the target, and `style` the house rules.
    """
    unseen = memory[UNPLAYED] ^ mine
    for distance in range(4):
        seat = (me + distance) % 4
        codes[distance] = memory[COUNT + seat]
        if distance:
            codes[4 + distance] = min(likely_pips(memory, seat, unseen) // 4, 9)
    codes[4] = min(pip_total(mine) // 3, 15)
    codes[8] = 4 if memory[OPENER] < 0 else (memory[OPENER] - me) % 4
    codes[9] = nearness(we_need) * 6 + nearness(they_need)
    codes[10] = max(0, min((they_need - we_need + 135) // 30, 8))
    codes[11] = style


def likely_pips(memory: list[int], seat: int, unseen: int) -> int:
    possible = unseen & ~memory[BARRED + seat]
    return pip_total(possible) * memory[COUNT + seat] // max(possible.bit_count(), 1)


def nearness(need: int) -> int:
    if need <= 50:
        return 0 if need <= 0 else 1 if need <= 25 else 2
    return 3 if need <= 90 else 4 if need <= 150 else 5


def describe_move(
    memory: list[int],
    me: int,
    mine: int,
    touching: int,
    leaving: int,
    waiting: int,
    codes: list[int],
) -> None:
    """Writes the features of a move into `codes`.

    With `touching` of NO_END there is no move: the position is judged as it stands, `waiting` seats
    before my turn comes (4 when it is not known who opens).
    """
    unseen = memory[UNPLAYED] ^ mine
    if touching == NO_END:
        kept, left, right = mine, memory[LEFT], memory[RIGHT]
        codes[7], codes[8] = 1 + waiting, 13
    else:
        kept, left, right = mine ^ tile_bit(touching, leaving), leaving, other_end(memory, touching)
        codes[7], codes[8] = 0, touching + leaving
    fits = FULL_SET if left == NO_END else SUITS[left] | SUITS[right]
    for distance in range(1, 4):
        seat = (me + distance) % 4
        possible, count = unseen & ~memory[BARRED + seat], memory[COUNT + seat]
        everything, useless = possible.bit_count(), (possible & ~fits).bit_count()
        stuck = 4096
        for drawn in range(count):
            stuck = stuck * max(useless - drawn, 0) // max(everything - drawn, 1)
        level = 0 if stuck == 0 else 1 if stuck < 200 else 7 if stuck == 4096 else 2 + stuck // 820
        codes[distance - 1] = level * 3 + min(max(count, 1), 3) - 1
    both = 1 if left != NO_END and kept & SUITS[left] and kept & SUITS[right] else 0
    codes[3] = min((kept & fits).bit_count(), 5) * 2 + both
    codes[4] = min((unseen & fits).bit_count(), 13)
    numbers = lonely = 0
    for number in range(7):
        suit = kept & SUITS[number]
        if suit:
            numbers += 1
            lonely += 0 if suit & ~DOUBLES else 1
    codes[5] = numbers
    codes[6] = 10
    if kept and not (kept | unseen) & fits:
        theirs = likely_pips(memory, (me + 1) % 4, unseen) + likely_pips(
            memory, (me + 3) % 4, unseen
        )
        lead = theirs - pip_total(kept) - likely_pips(memory, (me + 2) % 4, unseen)
        codes[6] = max(0, min((lead + 20) // 4, 9))
    link = 0 if left == NO_END else tile_bit(left, right)
    where = 0 if kept & link else 1 if unseen & link else 2
    codes[9] = where * 4 + (2 if left == right else 0) + (1 if touching == leaving else 0)
    codes[10] = min((kept & DOUBLES).bit_count(), 3) * 5 + min(lonely, 1) * 2 + both
    if kept.bit_count() == 1 and kept & fits:
        codes[10] = 4 if both else 9
