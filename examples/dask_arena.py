"""Spreads an arena run over a Dask cluster, and prints the merged report.

    python dask_arena.py --seeds 0..1000000 --results runs -- --game expert --bot builtin:strong

Every worker needs `minewire`, and the bots, on its PATH. No shared disk is needed: each shard's
results come back as a file in --results, and the same command skips the shards that are there.
"""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

from distributed import Client, as_completed


def play_shard(seeds: str, options: list[str]) -> tuple[bytes, str]:
    """Runs on a worker, and returns a results file and the arena's warnings."""
    # The results go down a pipe, so if the worker is killed the arena's next write ends it too.
    command = ["minewire", "arena", *options, "--jobs=1", "--seeds", seeds, "--json"]
    run = subprocess.run([*command, "--results=/dev/stdout"], capture_output=True)
    warnings = run.stderr.decode(errors="replace")
    if run.returncode != 0:
        raise RuntimeError(f"seeds {seeds}: {warnings}")
    *results, _report = run.stdout.splitlines(keepends=True)
    return b"".join(results), warnings


def is_whole(file: Path, seeds: range) -> bool:
    """Whether a file has a game for each of its bots on each seed."""
    lines = file.read_bytes().splitlines() if file.exists() else []
    return bool(lines) and len(lines) == 1 + len(seeds) * len(json.loads(lines[0])["bots"])


def name_of_run(options: list[str], results: Path) -> str:
    """Other options, or an edited bot, get other files, so that no run takes another's results."""
    digest = hashlib.sha256(repr(options).encode())
    for word in " ".join(options).replace("=", " ").split():
        files = []
        if os.path.isfile(word):
            # A program may import any file of its own kind that is beside it or below it.
            named = Path(word)
            files = [named, *named.parent.rglob(f"*{named.suffix}")] if named.suffix else [named]
        elif os.path.isdir(word):
            files = list(Path(word).rglob("*"))
        for file in sorted(files):
            if file.is_file() and not file.resolve().is_relative_to(results.resolve()):
                digest.update(file.read_bytes())
    return digest.hexdigest()[:8]


def play(client: Client, seeds: range, shard: int, options: list[str], folder: Path) -> list[Path]:
    """Plays the shards that `folder` lacks, and returns the files of them all."""
    folder.mkdir(parents=True, exist_ok=True)
    run, files, pending = name_of_run(options, folder), [], {}
    for first in seeds[::shard]:
        part = range(first, min(first + shard, seeds.stop))
        name = f"{part.start}..{part.stop}"
        files.append(folder / f"{run}-{name}.jsonl")
        if not is_whole(files[-1], part):
            pending[client.submit(play_shard, name, options, pure=False, retries=2)] = files[-1]
    for future in as_completed(list(pending)):
        file = pending.pop(future)
        results, warnings = future.result()
        sys.stderr.writelines(f"{file.name}: {line}\n" for line in warnings.splitlines())
        file.with_suffix(".part").write_bytes(results)
        file.with_suffix(".part").replace(file)
    return files


def seed_range(text: str) -> range:
    first, end = text.split("..")
    return range(int(first), int(end))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--scheduler", help="the cluster's address (default: start a local one)")
    parser.add_argument("--seeds", type=seed_range, required=True, metavar="A..B")
    parser.add_argument("--shard", type=int, default=50_000, help="seeds in one task")
    parser.add_argument("--results", type=Path, required=True, metavar="DIR")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("options", nargs="+", help="after --, the options of `minewire arena`")
    given = parser.parse_args()
    if given.shard < 1 or not given.seeds:
        parser.error("--shard and --seeds must each hold at least one seed")
    named = {word.split("=")[0] for word in given.options}
    if "--bots" in named and "--salt" not in named:
        parser.error("--bots needs a --salt here, or each shard would draw its own")
    with Client(given.scheduler) if given.scheduler else Client(dashboard_address=None) as client:
        files = play(client, given.seeds, given.shard, given.options, given.results)
    return subprocess.call(["minewire", "report", *["--json"] * given.json, "--", *map(str, files)])


if __name__ == "__main__":
    raise SystemExit(main())
