"""The score pad."""


def tour(walk):
    yield walk.go("scorepad", ".teams")
    walk.page.locator("input[value=cafe]").check()
    walk.page.locator(".dock button").click()
    walk.tap("passed", ".pad-score")
    yield "pad"
    walk.tap("end_hand", "dialog")
    yield walk.tap("count", ".tile-picker")
