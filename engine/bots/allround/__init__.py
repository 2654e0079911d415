"""Club and master play where there is a stock, a cross, or fewer than four seats.

`board`, `odds`, `sight` and `counting` keep to the subset of the grandmaster's kernel, so that the
bots, their training and the coach all run the same functions.
"""
