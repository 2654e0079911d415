"""Playing hands, and gathering the gradients of actor-critic learning from them."""

import numpy as np
from numba import njit
from numba.extending import register_jitable

import server.kernel.jit  # noqa: F401  (teaches Numba `bit_count`)
from engine.bots import features as f
from engine.play.tiles import HALVES
from server.training import critic as judge
from server.training import network as net
from server.training import rewards as r
from server.training.network import fast
from server.training.types import Floats, LastPlay, Layers, Sight, Wholes

for _module in (f, r):
    for _function in vars(_module).values():
        if callable(_function) and getattr(_function, "__module__", "") == _module.__name__:
            register_jitable(_nrt=False, error_model="numpy")(_function)

LEARNER, HEAVY, HABITS, CARELESS = range(4)
_HALVES = np.array(HALVES)
_MOST_MOVES, _MOST_LOOKS = 14, 64
_TRACE = 0.8
"""How much of a later result, against the critic's estimate, is credited to a move."""


@fast
def legal(memory: Wholes, mine: int, roles: Wholes) -> int:
    left, right, count = memory[f.LEFT], memory[f.RIGHT], 0
    for tile in range(28):
        if mine >> tile & 1:
            high, low = _HALVES[tile, 0], _HALVES[tile, 1]
            for way in range(1 if high == low or left == f.NO_END else 2):
                touching, leaving = (low, high) if way else (high, low)
                if left == f.NO_END or touching == left or touching == right:
                    roles[count, 0], roles[count, 1] = touching, leaving
                    roles[count, 2] = f.other_end(memory, touching)
                    count += 1
    return count


@fast
def _scripted(style: int, memory: Wholes, me: int, mine: int, roles: Wholes, moves: int) -> int:
    """The move of a scripted player, so that the network meets styles other than its own."""
    best, best_worth = 0, -1e9
    for move in range(moves):
        touching, leaving, other = roles[move, 0], roles[move, 1], roles[move, 2]
        worth = touching + leaving + np.random.random() * (12 if style == CARELESS else 0.9)
        if style == HABITS:
            kept = mine ^ f.tile_bit(touching, leaving)
            worth += 15 * (touching == leaving) + 4 * np.random.random()
            for number in (leaving, other):
                suit = f.SUITS[number]
                worth += 4 * (kept & suit).bit_count()
                worth += 10 * (memory[f.BARRED + (me + 1) % 4] & suit == suit)
                worth -= 8 * (memory[f.BARRED + (me + 2) % 4] & suit == suit)
        if worth > best_worth:
            best, best_worth = move, worth
    return best


@fast
def draw_table(family: int, styles: Wholes, house: Wholes, score: Wholes) -> None:
    styles[:] = LEARNER
    luck, seat = np.random.random(), np.random.randint(4)
    if luck < 0.3:
        styles[seat] = styles[(seat + 2) % 4] = HEAVY if luck < 0.22 else HABITS
    elif luck < 0.4:
        styles[seat] = HABITS if luck < 0.38 else CARELESS
    house[:] = 0
    score[:] = 0
    if family == r.CAFE:
        luck = np.random.random()
        if luck < 0.75:
            chosen = (250, 10, 0, 50, 50, 0)
        elif luck < 0.83:
            chosen = (200, 0, 0, 25, 0, 25)
        elif luck < 0.91:
            chosen = (100, 0, 1, 0, 0, 0)
        else:
            bonus = 50 * np.random.randint(2)
            chosen = (250, 10 * np.random.randint(2), np.random.randint(2), bonus, bonus, 0)
        for index in range(6):
            house[index] = chosen[index]
        middle = np.random.random() * house[r.TARGET]
        for side in range(2):
            score[side] = min(max(middle + np.random.normal() * 0.2 * house[0], 0), house[0] - 1)


@fast
def look(
    memory: Wholes,
    me: int,
    mine: int,
    house: Wholes,
    score: Wholes,
    sight: Sight,
    moves: int,
    waiting: int,
) -> None:
    number_codes, table_codes, move_codes, roles = sight
    for number in range(7):
        f.describe_number(memory, me, mine, number, number_codes[number])
    style = (house[r.PASS_POINTS] > 0) + 2 * house[r.LOSERS_ONLY] + 4 * (house[r.CAPICU] > 0)
    needs = house[r.TARGET] - score[me % 2], house[r.TARGET] - score[1 - me % 2]
    f.describe_table(
        memory, me, mine, needs[0], needs[1], style + 8 * (house[r.CORRIDO] > 0), table_codes
    )
    for move in range(moves):
        f.describe_move(memory, me, mine, roles[move, 0], roles[move, 1], waiting, move_codes[move])


@fast
def _payoffs(
    family: int,
    memory: Wholes,
    held: Wholes,
    house: Wholes,
    score: Wholes,
    last: LastPlay,
    worth: Floats,
    won: Floats,
) -> None:
    """Fills `worth` and `won` for each seat, at the end of a hand.

    `last` is the seat, its tile's halves, and whether that fitted both ends or was the key.
    """
    seat, touching, leaving, fitted_both, was_key = last
    pips = (f.pip_total(held[0]), f.pip_total(held[1]), f.pip_total(held[2]), f.pip_total(held[3]))
    out = held[seat] == 0
    winner = r.winning_seat(family, pips, seat if out else -1)
    if family == r.CAFE and winner >= 0:
        blank = out and touching + leaving == 0
        score[winner % 2] += r.cafe_points(house, pips, winner, out and fitted_both, blank)
    for me in range(4):
        is_ours = me == winner or (family != r.CUT_THROAT and me % 2 == winner % 2)
        won[me] = (0.25 if family == r.CUT_THROAT else 0.5) if winner < 0 else 1.0 * is_ours
        worth[me] = 2 * won[me] - 1
        if family == r.CAFE:
            worth[me] = (
                6 * r.match_chance(house, score[me % 2], score[1 - me % 2], int(worth[me])) - 3
            )
        elif family == r.SIX_LOVE and out and was_key:
            worth[me] *= r.KEY_WORTH


@njit
def deal(tiles: Wholes, held: Wholes) -> None:
    np.random.shuffle(tiles)
    held[:] = 0
    for index in range(28):
        held[index % 4] |= 1 << tiles[index]


@fast
def seed(value: int) -> None:
    np.random.seed(value)


@njit(fastmath=True, error_model="numpy")
def play_hands(
    family: int,
    hands: int,
    weights: Layers,
    gradients: Layers,
    critic: Layers,
    critic_gradients: Layers,
    boldness: float,
    results: Floats,
) -> None:
    """Plays hands by self-play, and adds what they teach to the gradients.

    `boldness` rewards keeping choices open. `results` counts, by the opponents' style, decided
    hands and those that two learners won.
    """
    single = np.float32
    numbers = np.zeros((_MOST_LOOKS, 7, net.NUMBER_FEATURES), np.int64)
    tables = np.zeros((_MOST_LOOKS, net.TABLE_FEATURES), np.int64)
    codes = np.zeros((_MOST_LOOKS, _MOST_MOVES, net.MOVE_FEATURES), np.int64)
    roles = np.zeros((_MOST_LOOKS, _MOST_MOVES, 3), np.int64)
    embedded = np.zeros((_MOST_LOOKS, 8, net.NUMBER_WIDTH), single)
    hidden = np.zeros((_MOST_LOOKS, _MOST_MOVES + 1, net.FIRST_WIDTH), single)
    top = np.zeros((_MOST_LOOKS, _MOST_MOVES, net.SECOND_WIDTH), single)
    outputs = np.zeros((_MOST_LOOKS, _MOST_MOVES, 2), single)
    odds = np.zeros((_MOST_LOOKS, _MOST_MOVES))
    critic_rows = np.zeros((_MOST_LOOKS, judge.FEATURES), np.int64)
    critic_units = (
        embedded[0],
        np.zeros((_MOST_LOOKS, net.FIRST_WIDTH), single),
        np.zeros((_MOST_LOOKS, net.SECOND_WIDTH), single),
    )
    deltas = (embedded[0].copy(), hidden[0].copy(), top[0].copy())
    pull, critic_pull = np.zeros((_MOST_MOVES, 2), single), np.zeros((_MOST_LOOKS, 2), single)
    looker, options, taken = np.zeros((3, _MOST_LOOKS), np.int64)
    values, worth, won, returns = np.zeros(_MOST_LOOKS), np.zeros(4), np.zeros(4), np.zeros(4)
    memory, tiles = np.zeros(f.MEMORY_SIZE, np.int64), np.arange(28)
    held, styles, house, score = (
        np.zeros(4, np.int64),
        np.zeros(4, np.int64),
        np.zeros(6, np.int64),
        np.zeros(2, np.int64),
    )

    for _ in range(hands):
        draw_table(family, styles, house, score)
        f.forget(memory)
        deal(tiles, held)
        six_opens = np.random.random() < 0.15
        turn = np.argmax(held & 1) if six_opens else np.random.randint(4)
        looks, latest = 0, -1
        while True:
            mine, opening = held[turn], memory[f.LEFT] == f.NO_END
            # Now and then a seat judges the position as it stands, to learn its chances.
            if np.random.random() < (0.3 if opening else 0.05) and looks < 30:
                me = np.random.randint(4)
                waiting = 4 if opening and six_opens else (me - turn) % 4
                roles[looks, 0, 0], roles[looks, 0, 1] = f.NO_END, memory[f.LEFT]
                roles[looks, 0, 2] = memory[f.RIGHT]
                sight = (numbers[looks], tables[looks], codes[looks], roles[looks])
                look(memory, me, held[me], house, score, sight, 1, waiting)
                net.forward(
                    weights, sight, 1, (embedded[looks], hidden[looks], top[looks]), outputs[looks]
                )
                looker[looks], options[looks], taken[looks] = me, 1, 0
                looks += styles.sum() == 0
            moves = legal(memory, 1 if opening and six_opens else mine, roles[looks])
            if moves == 0:
                f.remember_pass(memory, turn)
                corrido = house[r.CORRIDO] if (turn + 1) % 4 == latest else 0
                score[1 - turn % 2] += house[r.PASS_POINTS] + corrido
                turn = (turn + 1) % 4
                continue
            slot, choice = looks, 0
            if moves > 1 and styles[turn] != LEARNER:
                choice = _scripted(styles[turn], memory, turn, mine, roles[slot], moves)
            elif moves > 1:
                sight = (numbers[slot], tables[slot], codes[slot], roles[slot])
                look(memory, turn, mine, house, score, sight, moves, 0)
                net.forward(
                    weights, sight, moves, (embedded[slot], hidden[slot], top[slot]), outputs[slot]
                )
                choice = sample(outputs[slot], odds[slot], moves)
                judge.describe(memory, held, styles, turn, tables[slot], critic_rows[slot])
                values[slot] = judge.appraise(critic, critic_rows[slot], critic_units, slot)
                looker[slot], options[slot], taken[slot] = turn, moves, choice
                looks += 1
            touching, leaving, other = (
                roles[slot, choice, 0],
                roles[slot, choice, 1],
                roles[slot, choice, 2],
            )
            bit = f.tile_bit(touching, leaving)
            fitted_both = leaving == other and touching != leaving
            was_key = (
                fitted_both and memory[f.UNPLAYED] & (f.SUITS[touching] | f.SUITS[other]) == bit
            )
            held[turn] ^= bit
            f.remember_play(memory, turn, touching, leaving)
            if not held[turn] or not memory[f.UNPLAYED] & (f.SUITS[leaving] | f.SUITS[other]):
                break
            latest, turn = turn, (turn + 1) % 4

        _payoffs(
            family,
            memory,
            held,
            house,
            score,
            (turn, touching, leaving, fitted_both, was_key),
            worth,
            won,
        )
        for side in range(2):
            if styles[side] + styles[side + 2] == 0 and won[side] != 0.5:
                results[styles[1 - side], 0] += 1
                results[styles[1 - side], 1] += won[side]
        returns[:] = worth
        for slot in range(looks - 1, -1, -1):
            me, moves, choice = looker[slot], options[slot], taken[slot]
            pull[:] = 0
            if moves > 1:
                advantage = returns[me] - values[slot]
                critic_pull[slot, 0] = advantage
                judge.correct(
                    critic,
                    critic_gradients,
                    critic_rows[slot],
                    critic_units,
                    deltas,
                    slot,
                    critic_pull,
                )
                _policy_pull(odds[slot], moves, choice, advantage, boldness, pull)
                returns[me] = values[slot] + _TRACE * advantage
                if family != r.CUT_THROAT:
                    for other in range(4):
                        returns[other] = returns[me] if other % 2 == me % 2 else -returns[me]
            if styles.sum() == 0:
                pull[choice, 1] = 0.25 * (won[me] - 1 / (1 + np.exp(-outputs[slot, choice, 1])))
            sight = (numbers[slot], tables[slot], codes[slot], roles[slot])
            net.backward(
                weights,
                gradients,
                sight,
                moves,
                (embedded[slot], hidden[slot], top[slot]),
                deltas,
                pull,
            )


@fast
def sample(outputs: Floats, odds: Floats, moves: int) -> int:
    highest, total = outputs[0, 0], 0.0
    for move in range(moves):
        highest = max(highest, outputs[move, 0])
    for move in range(moves):
        odds[move] = np.exp(max(outputs[move, 0] - highest, -30))
        total += odds[move]
    luck, choice = np.random.random(), -1
    for move in range(moves):
        odds[move] /= total
        luck -= odds[move]
        if luck < 0 and choice < 0:
            choice = move
    return max(choice, 0)


@fast
def _policy_pull(
    odds: Floats, moves: int, choice: int, advantage: float, boldness: float, pull: Floats
) -> None:
    entropy = 0.0
    for move in range(moves):
        entropy -= odds[move] * np.log(odds[move])
    for move in range(moves):
        spread = -odds[move] * (np.log(odds[move]) + entropy)
        pull[move, 0] = advantage * ((move == choice) - odds[move]) + boldness * spread
