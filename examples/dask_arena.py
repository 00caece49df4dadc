"""Spreads an arena run over a Dask cluster, and prints the merged report.

    python dask_arena.py --seeds 0..1000000 --results runs -- --game expert --bot builtin:strong

Every worker needs `minewire`, and the bots, on its PATH. No shared disk is needed: each shard's
results come back as a file in --results, and the same command skips the shards that are there.
"""

import argparse
import hashlib
import subprocess
import tempfile
from pathlib import Path

from distributed import Client, as_completed


def play_shard(seeds: str, options: list[str]) -> bytes:
    """Runs on a worker, and returns a results file."""
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.jsonl")
        command = ["minewire", "arena", *options, "--jobs=1", "--seeds", seeds, "--results"]
        run = subprocess.run([*command, results], capture_output=True, text=True)
        if run.returncode != 0:
            raise RuntimeError(f"seeds {seeds}: {run.stderr}")
        return results.read_bytes()


def play(client: Client, seeds: range, shard: int, options: list[str], folder: Path) -> list[Path]:
    """Plays the shards that `folder` lacks, and returns the files of them all."""
    folder.mkdir(parents=True, exist_ok=True)
    # Other options get other files, so that no run takes another's results for its own.
    run = hashlib.sha256(repr(options).encode()).hexdigest()[:8]
    ranges = [f"{first}..{min(first + shard, seeds.stop)}" for first in seeds[::shard]]
    files = {part: folder / f"{run}-{part}.jsonl" for part in ranges}
    pending = {
        client.submit(play_shard, part, options, pure=False, retries=2): file
        for part, file in files.items()
        if not file.exists()
    }
    for future in as_completed(list(pending)):
        file = pending.pop(future)
        file.with_suffix(".part").write_bytes(future.result())
        file.with_suffix(".part").replace(file)
    return list(files.values())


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
    with Client(given.scheduler) if given.scheduler else Client(dashboard_address=None) as client:
        files = play(client, given.seeds, given.shard, given.options, given.results)
    return subprocess.call(["minewire", "report", *["--json"] * given.json, "--", *map(str, files)])


if __name__ == "__main__":
    raise SystemExit(main())
