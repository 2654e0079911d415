"""The club player at any table."""

from engine.bots.baselines import Heavy


class Counter(Heavy):
    pass
