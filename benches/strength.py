"""Win rates without luck: beside the published records, or paired with another build's player.

Usage: strength.py PROGRAM [OTHER_PROGRAM]
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

# Nothing was tuned on this salt.
SALT = "release-1.1.0"
# The bot, the game and how many of it are played.
RATES = [
    ("strong", "expert", 2_000_000),
    ("strong", "expert first=zero", 400_000),
    ("strong", "intermediate", 400_000),
    ("strong", "intermediate first=zero", 400_000),
    ("strong", "beginner", 1_000_000),
    ("strong", "beginner first=zero", 1_000_000),
    ("strong", "8 8 10", 400_000),
    ("strong", "8 8 10 first=zero", 400_000),
    ("fast", "expert", 400_000),
]
PAIRS = [
    ("expert", 300_000),
    ("expert first=zero", 60_000),
    ("intermediate", 100_000),
    ("beginner", 200_000),
    ("30 16 130", 40_000),
]


def arena(game: str, games: int, *bots: str) -> Any:
    options = [f"--game={game}", f"--seeds=0..{games}", f"--salt={SALT}", "--luck=off", "--json"]
    command = [sys.argv[1], "arena", *options, "--allow=auto", *(f"--bot={bot}" for bot in bots)]
    report = json.loads(subprocess.check_output(command))
    assert not any(bot["forfeits"] for bot in report["bots"]), report
    return report


def rates() -> None:
    for bot, game, games in RATES:
        row = arena(game, games, f"builtin:{bot}")["bots"][0]
        rate, low, high = (100 * share for share in (row["win_rate"], *row["interval"]))
        print(f"| `{bot}` | `{game}` | {games:,} | {rate:.2f}% | {low:.2f} to {high:.2f} |")


def pairs(release: str) -> None:
    old = shlex.join([sys.executable, str(Path(__file__).with_name("other_bot.py")), release])
    for game, games in PAIRS:
        row = arena(game, games, "builtin:strong", f"old={old}")["pairs"][0]
        lead, low, high = (100 * share for share in (row["difference"], *row["interval"]))
        print(f"| `{game}` | {games:,} | {lead:+.3f} | {low:+.3f} to {high:+.3f} |")


if __name__ == "__main__":
    if len(sys.argv) > 2:
        pairs(sys.argv[2])
    else:
        rates()
