#!/usr/bin/env python3
"""Check that a bitmaze command gives the same rows when it is killed and resumed, or sharded.

    tests/kills_and_shards.py --kills 200 -- solve mazes.txt
    tests/kills_and_shards.py --shards 1,2,7,64 -- solve dataset/

Rows are compared without the columns kernel and time_ns, and summaries by their counts.
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

UNSTEADY_COLUMNS = {"kernel", "time_ns"}
UNSTEADY_STATS = ("_ns", "_per_s")


@dataclass
class Outcome:
    rows: list[tuple[str, ...]]
    counts: dict[str, object]
    exit_code: int


class Runner:
    def __init__(self, command: list[str], folder: Path) -> None:
        self.output = folder / "out.csv"
        self.stats = folder / "stats.json"
        self.checkpoint = folder / "out.csv.bitmaze-checkpoint"
        self.command = [*command, "-o", str(self.output), "--stats", str(self.stats)]

    def run(self, *options: str, kill_after: float | None = None) -> Outcome | None:
        """None if the run was killed."""
        try:
            done = subprocess.run(
                [*self.command, *options], stderr=subprocess.PIPE, timeout=kill_after, check=False
            )
        except subprocess.TimeoutExpired:
            return None
        if done.returncode not in (0, 1):
            sys.exit(f"exit {done.returncode}: {done.stderr.decode(errors='replace')[-500:]}")
        with self.output.open(newline="", encoding="utf-8") as file:
            reader = csv.reader(file)
            kept = [i for i, name in enumerate(next(reader)) if name not in UNSTEADY_COLUMNS]
            rows = [tuple(row[i] for i in kept) for row in reader]
        stats = json.loads(self.stats.read_text(encoding="utf-8"))
        counts = {key: value for key, value in stats.items() if not key.endswith(UNSTEADY_STATS)}
        return Outcome(rows, counts, done.returncode)

    def finish(self, *options: str) -> Outcome:
        outcome = self.run(*options)
        assert outcome is not None
        return outcome


def check_kills(runner: Runner, whole: Outcome, seconds: float, kills: int, seed: int) -> None:
    moments = random.Random(seed)
    killed = with_checkpoint = finished = 0
    while killed < kills:
        while True:
            moment = moments.uniform(0, seconds) if killed < kills else None
            if outcome := runner.run("--resume", kill_after=moment):
                break
            killed += 1
            with_checkpoint += runner.checkpoint.exists()
        if outcome.rows != whole.rows:
            sys.exit(f"after kill {killed}, the rows differ from those of an unbroken run")
        if outcome != whole:
            sys.exit(f"after kill {killed}, {outcome.counts} is not {whole.counts}")
        finished += 1
    print(f"{killed} kills, {with_checkpoint} with a checkpoint: all {finished} runs agree")


def check_shards(runner: Runner, whole: Outcome, shards: int) -> None:
    parts = [runner.finish("--shard", f"{shard}/{shards}") for shard in range(shards)]
    if [row for part in parts for row in part.rows] != whole.rows:
        sys.exit(f"{shards} shards do not join to the whole")
    sizes = sorted({int(str(part.counts["mazes"])) for part in parts})
    if sizes[-1] - sizes[0] > 1:
        sys.exit(f"{shards} shards are uneven: {sizes}")
    print(f"{shards} shards join to the {len(whole.rows)} rows")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--bitmaze", default="build/release/bitmaze")
    parser.add_argument("--kills", type=int, default=0, help="how many, at random moments")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shards", default="", help="counts of shards, such as 1,2,7,64")
    parser.add_argument("arguments", nargs="+", help="the command, without -o and --stats")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner([args.bitmaze, *args.arguments], Path(folder))
        whole = runner.finish()
        if args.kills:
            seconds = json.loads(runner.stats.read_text(encoding="utf-8"))["wall_ns"] / 1e9
            check_kills(runner, whole, seconds, args.kills, args.seed)
        for shards in filter(None, args.shards.split(",")):
            check_shards(runner, whole, int(shards))


if __name__ == "__main__":
    main()
