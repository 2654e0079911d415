"""The short match that the set-up screen calls a bus ride."""

from statistics import median

import pytest

from engine.games import rules_of
from tests.playing import TABLES, random_steps, table_name


@pytest.mark.parametrize("table", TABLES, ids=table_name)
def test_a_short_match_takes_a_handful_of_hands(table):
    head = {**table, "options": rules_of(table).shortened()}
    hands = [list(random_steps(head, seed, 99))[-1][1].summary["hands"] for seed in range(15)]
    assert 2 <= median(hands) <= 8
