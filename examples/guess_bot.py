"""Plays Guess the Number by halving, which is best play.

Run it with: python3 examples/guess_bot.py localhost:4000 NAME PASSWORD 20
"""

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
    low: int
    high: int


if len(sys.argv) != 5:
    sys.exit("usage: guess_bot.py HOST:PORT NAME PASSWORD GAMES")
address, name, password, games = sys.argv[1:]
host, port = address.rsplit(":", 1)
played = 0
wins = 0

with socket.create_connection((host, int(port))) as server:

    def send(line: str) -> None:
        server.sendall(f"{line}\n".encode())

    send("mode json")
    for line in server.makefile(encoding="utf-8"):
        if not line.startswith("{"):
            continue  # The greeting comes before the switch, so it is not JSON.
        event: Event = json.loads(line)
        if event["type"] == "error":
            sys.exit(event["message"])
        elif event["type"] == "game_over":
            played += 1
            if event["outcome"] == "won":
                wins += 1
        elif event["type"] != "prompt":
            continue
        elif event["prompt"] == "name":
            send(f"create {name} {password}")
        elif event["prompt"] == "menu":
            send("1" if played < int(games) else "quit")
        elif event["prompt"] == "guess":
            middle = (event["low"] + event["high"]) // 2
            send(str(middle))
        else:
            sys.exit(f"this bot cannot answer {event['prompt']!r}")

print(f"Won {wins} of {played}")
