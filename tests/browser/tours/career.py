"""The career's map, a place, the rating, the cup and the shelf."""

from tests.browser.inside import store_match, store_matches
from tests.careers import LOST, WON, stage
from tests.playing import random_log

KEYS = ["yard/first", "yard/second", "yard/title", "shop/second", "shop/first"]
LOGS = [[WON] * 3, [LOST] * 3, [WON] * 6, [LOST, WON, LOST, LOST], [LOST] + [WON] * 3]


def tour(walk):
    store_matches(walk.page, zip([stage(number, key) for number, key in enumerate(KEYS)], LOGS))
    yield walk.go("career", ".career-map")
    yield walk.go("place/shop", ".stages")
    yield walk.go("rating", ".rating-plot")
    yield walk.go("cup", ".tie")
    yield walk.go("trophies", ".rivalries")
    head = stage(len(KEYS), "shop/block")
    store_match(walk.page, head, random_log(head, 0, hands=99))
    yield walk.go("play/" + head["id"], ".stage-news")
