"""Choosing a game, its house rules, and its help."""


def tour(walk):
    def pick(name, value, sign):
        walk.page.locator(f'input[name="{name}"][value="{value}"]').check()
        walk.wait_for(sign)
        return f"{name} {value}"

    yield walk.go("setup", ".line-up")
    walk.page.locator(".more-options summary").click()
    yield "more options"
    yield pick("place", "jamaica", '[value="french"]')
    yield walk.tap("preset", ".game-rules .note", "yard")
    yield pick("place", "few", '[name="rule.players"]')
    yield pick("place", "all", '[value="cuban"]')
    pick("game", "dominican", '[data-arg="patio"]')
    yield walk.tap("house_rules", "dialog")
    pick("rule.premios", "any", 'dialog [name="title"]')
    walk.page.locator('dialog [name="title"]').fill("Los domingos en casa")
    walk.page.keyboard.press("Enter")
    walk.wait_for('[data-do="ask_to_forget"]')
    yield "saved rules"
    yield walk.tap("ask_to_forget", '[data-do="forget_rules"]')
    walk.close()
    yield walk.go("help/french", ".picture")
    walk.go("setup", ".line-up")
    walk.page.locator(".more-options summary").click()
    yield pick("length", "short", ".place-line")
