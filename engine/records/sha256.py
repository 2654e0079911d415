"""SHA-256 of ASCII text. A page served over plain HTTP has no `crypto.subtle`."""

from __future__ import annotations

_WORD = 0xFFFFFFFF
_PRIMES = [n for n in range(2, 312) if all([n % d for d in (2, 3, 5, 7, 11, 13, 17) if d < n])]
# The standard's constants: the first 32 fractional bits of the primes' square and cube roots.
_START = [int(prime**0.5 % 1 * 2**32) for prime in _PRIMES[:8]]
_ROUNDS = [int(prime ** (1 / 3) % 1 * 2**32) for prime in _PRIMES]


def sha256(text: str) -> str:
    data = [ord(letter) for letter in text] + [0x80]
    data += [0] * ((56 - len(data)) % 64) + [len(text) * 8 >> n & 255 for n in range(56, -8, -8)]
    state = _START
    for block in range(0, len(data), 64):
        words = [
            ((data[at] * 256 + data[at + 1]) * 256 + data[at + 2]) * 256 + data[at + 3]
            for at in range(block, block + 64, 4)
        ]
        # A word written twice over, as x * 0x100000001, is rotated by a plain shift.
        for at in range(16, 64):
            x, y = words[at - 15] * 0x100000001, words[at - 2] * 0x100000001
            mixed = (x >> 7 ^ x >> 18 ^ x >> 35) + (y >> 17 ^ y >> 19 ^ y >> 42)
            words.append(mixed + words[at - 16] + words[at - 7] & _WORD)
        a, b, c, d, e, f, g, h = state
        for constant, word in zip(_ROUNDS, words):
            x, y = e * 0x100000001, a * 0x100000001
            first = h + (x >> 6 ^ x >> 11 ^ x >> 25) + (g ^ e & (f ^ g)) + constant + word
            second = (y >> 2 ^ y >> 13 ^ y >> 22) + (a & b | c & (a | b))
            a, b, c, d, e, f, g, h = first + second & _WORD, a, b, c, d + first & _WORD, e, f, g
        state = [old + new & _WORD for old, new in zip(state, (a, b, c, d, e, f, g, h))]
    return "".join([hex(word + (1 << 32))[3:] for word in state])
