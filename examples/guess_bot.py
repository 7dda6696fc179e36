"""Plays as well as can be: casual games of Guess the Number, or a whole tournament.

python3 examples/guess_bot.py localhost:4000 NAME PASSWORD 20
python3 examples/guess_bot.py localhost:4000 NAME PASSWORD --join lab4 --code CODE --answer ID
"""

from __future__ import annotations

import argparse
import json
import socket
import sys
from typing import TypedDict


class Event(TypedDict, total=False):
    """The fields that this bot reads. Which of them an event has depends on its type."""

    type: str
    message: str
    outcome: str
    prompt: str
    unasked: bool
    low: int
    high: int
    number: int
    minimum: int


def best_move(prompt: Event) -> str | None:
    """The answer to a prompt in a game, or None at any other prompt."""
    question = prompt["prompt"]
    if question == "begin":
        return ""
    if question == "guess":
        return str((prompt["low"] + prompt["high"]) // 2)
    if question == "highlow":
        return "h" if prompt["number"] <= 500 else "l"
    if question == "wager":  # The dice favour the house, so the least is best.
        return f"{prompt['minimum'] / 100:.2f}"
    if question == "point":
        return "1"
    return None


parser = argparse.ArgumentParser(description="Plays Gamehall as well as can be.")
parser.add_argument("address", metavar="HOST:PORT")
parser.add_argument("name")
parser.add_argument("password")
parser.add_argument("games", type=int, nargs="?", default=0, help="how many casual games to play")
parser.add_argument("--join", metavar="TOURNAMENT", help="then play this tournament")
parser.add_argument("--code", help="the sign-up code, if the server asks for one")
parser.add_argument("--answer", help="the answer to the sign-up question, if there is one")
options = parser.parse_args()
host, port = options.address.rsplit(":", 1)

played = 0
wins = 0
has_joined = False


def answer(prompt: Event) -> str | None:
    """The line to send, or None to wait for the server."""
    question = prompt["prompt"]
    if question == "name":
        return f"create {options.name} {options.password}"
    if question == "signup_code":
        return str(options.code or sys.exit("the server wants a sign-up code: --code"))
    if question == "signup_answer":
        return str(options.answer or sys.exit("the server asks a question: --answer"))
    if question == "menu" and played < options.games and not has_joined:
        return "1"
    if question in ("menu", "tournament") and not has_joined:
        return f"join {options.join}" if options.join else "quit"
    return best_move(prompt)


with socket.create_connection((host, int(port))) as server:
    server.sendall(b"mode json\n")
    awaits_reply = True
    for line in server.makefile(encoding="utf-8"):
        if not line.startswith("{"):
            continue  # The greeting comes before the switch, so it is not JSON.
        event: Event = json.loads(line)
        kind = event["type"]
        # Once it has joined, a move that crosses a pause or a round's end is not the bot's mistake.
        if kind == "error" and not has_joined:
            sys.exit(event["message"])
        elif kind == "game_over":
            played += 1
            if event["outcome"] == "won":
                wins += 1
        elif kind in ("joined", "round_opened"):
            has_joined = True
        elif kind in ("tournament_finished", "tournament_cancelled", "tournament_left"):
            if has_joined:
                break
        # A question that changes by itself is asked again in the reply that is on its way.
        elif kind == "prompt" and not (event["unasked"] and awaits_reply):
            reply = answer(event)
            awaits_reply = reply is not None
            if reply is not None:
                server.sendall(f"{reply}\n".encode())

print(f"Won {wins} of {played}")
