"""The grandmaster's search, written once in a subset of Python that three runtimes can run.

CPython runs it as it is, Numba compiles it, and `server.kernel.javascript` translates it for the
browser's worker. The subset has whole numbers, flat lists from `zeros`, constant tuples, `if`,
`while` and `for ... in range`. What is stored or shifted must fit 31 bits, and any other value 53.
Names are shared by all the modules here, as if they were one file.
"""
