"""A player for Gamehall. It plays every game legally and badly: improve one function at a time.

    gamehall run --game guess -- python3 bot.py

Print nothing but moves. For debugging, use print(..., file=sys.stderr).
"""

from __future__ import annotations

import sys


def guess(low: int, high: int, tries: int) -> int:
    """The secret is from low to high. Return a guess."""
    return low


def highlow(number: int, calls: int) -> str:
    """The next number is from 1 to 1000. Return "h" for higher, or "l" for lower."""
    return "h"


def deck(card: int, calls: int, left: list[int]) -> str:
    """The next card is one of `left`, which is in rising order. Return "h" or "l"."""
    return "h"


def loaded(low: int, high: int, tries: int, tickets: list[int]) -> int:
    """The secret is from low to high, and n holds tickets[n - 1] tickets. Return a guess."""
    return low


def fragile(low: int, high: int, tries: int, lives: int) -> int:
    """The secret is from low to high. A guess that is too big costs a life. Return a guess."""
    return low


def target(chips: int, goal: int, wagers: int, limit: int) -> int:
    """Reach the goal within the wagers. Return a wager from 1 up to your chips and the limit."""
    return 1


# You need not change anything below.


def answer(game: str, n: list[int]) -> int | str:
    if game == "guess":
        return guess(n[0], n[1], n[2])
    if game == "highlow":
        return highlow(n[0], n[1])
    if game == "deck":
        return deck(n[0], n[1], n[3:])
    if game == "loaded":
        return loaded(n[0], n[1], n[2], n[3:])
    if game == "fragile":
        return fragile(n[0], n[1], n[2], n[3])
    if game == "target":
        return target(n[0], n[1], n[2], n[3])
    sys.exit(f"Unknown game: {game}")


for line in sys.stdin:
    game, *numbers = line.split()
    # Without the flush, the move would wait in a buffer where Gamehall cannot see it.
    print(answer(game, [int(number) for number in numbers]), flush=True)
