"""Races `bitmaze solve` against a tuned queue that does the same job, and prints a Markdown table.

Each figure is the baseline's time over bitmaze's: whole process, one thread, a text file in and a
CSV file out. The baseline's time is that of the faster of its two queues. The programs take turns,
the figure is the median of the rounds, and a different answer is exit 1.
"""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

BUILD = Path(__file__).resolve().parents[2] / "build" / "release"
NPY_HEADER_BYTES = 128


class Job(NamedTuple):
    options: list[str]
    columns: list[str]  # Those that the baseline prints after the length.


JOBS = {
    "length": Job([], []),
    "path": Job(["--columns", "+path"], ["path"]),
    "count": Job(["--columns", "+shortest_paths"], ["shortest_paths"]),
    "field": Job(["--distances", os.devnull], []),
    "diagonal": Job(["--moves", "8"], []),
    "break": Job(["--break", "2"], []),
    "shape": Job(["--columns", "+reachable,dead_ends,forks"], ["reachable", "dead_ends", "forks"]),
}
JOBS_WITH_LEVERS = ("length", "path")
TREES = ("backtracker", "kruskal", "prim", "wilson")
FAMILIES = ("scatter", "rooms", "open", *TREES, "braid", "snake", "spiral")
SIZES = ("21x45", "75x151", "301x701")

# Each workload is the arguments of `bitmaze generate`.
SETS = {
    "main": [
        "scatter --size 32x32 --solvable",
        "scatter --size 100x100 --ends random --levers 1",
        "scatter --size 512x512 --solvable",
        "scatter --size 512x512 --ends random --density 0.35",
        "scatter --size 2048x2048 --solvable",
        "backtracker --size 31x31",
        "backtracker --size 101x101",
        "backtracker --size 511x511",
        "backtracker --size 2047x2047",
        "braid --size 511x511",
        "snake --size 1023x1023",
    ],
    "families": [f"{family} --size {size} --ends random" for family in FAMILIES for size in SIZES],
    "hard": [
        *(f"scatter --size {size} --ends random --density 0.4" for size in SIZES),
        *(f"{family} --size 9x9001 --ends random" for family in FAMILIES),
    ],
}


def seconds(command: list[str], output: Path) -> float:
    with output.open("wb") as out:
        began = time.perf_counter()
        done = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, text=True)
        took = time.perf_counter() - began
    if done.returncode != 0:
        sys.exit(f"race: {' '.join(command)}: {done.stderr.strip()}")
    return took


class Race:
    def __init__(self, args: argparse.Namespace, folder: Path) -> None:
        self.args = args
        self.folder = folder
        self.mazes = str(folder / "mazes.txt")
        self.solve = [args.bitmaze, "solve", self.mazes, "--threads", "1"]

    def generate(self, workload: str) -> None:
        words = workload.split()
        rows, cols = map(int, words[words.index("--size") + 1].split("x"))
        count = max(1, self.args.megabytes * 10**6 // (rows * (cols + 1)))
        command = [self.args.bitmaze, "generate", *words, "--count", str(count)]
        seconds([*command, "--seed", str(self.args.seed)], Path(self.mazes))

    def speed_up(self, job: str) -> float:
        commands = {
            queue: [self.args.baseline, job, queue, self.mazes] for queue in ("plain", "branchless")
        }
        commands["bitmaze"] = [*self.solve, *JOBS[job].options]
        ratios = []
        for _ in range(self.args.rounds):
            took = {
                name: seconds(command, self.folder / name) for name, command in commands.items()
            }
            ratios.append(min(took["plain"], took["branchless"]) / took["bitmaze"])
        if not self.rows_agree(job) or (job == "field" and not self.fields_agree()):
            sys.exit(f"race: the answers to '{job}' differ")
        return statistics.median(ratios)

    def over_reading(self) -> float:
        """The time for the lengths, over that for merely reading the file."""
        read = [self.args.baseline, "read", "plain", self.mazes]
        out = self.folder / "bitmaze"
        return statistics.median(
            seconds(self.solve, out) / seconds(read, out) for _ in range(self.args.rounds)
        )

    def rows_agree(self, job: str) -> bool:
        columns = ["length", *JOBS[job].columns]
        with (self.folder / "bitmaze").open() as file:
            rows = [",".join(row[column] for column in columns) for row in csv.DictReader(file)]
        return rows == (self.folder / "plain").read_text().split()

    def fields_agree(self) -> bool:
        """The timed runs discard the fields, so that the disk is not what is measured."""
        array, raw, rows = (self.folder / name for name in ("fields.npy", "fields", "rows"))
        array.unlink(missing_ok=True)
        seconds([self.args.bitmaze, "solve", self.mazes, "--distances", str(array)], rows)
        seconds([self.args.baseline, "field", "branchless", self.mazes, str(raw)], rows)
        with array.open("rb") as own, raw.open("rb") as other:
            own.seek(NPY_HEADER_BYTES)
            while (piece := own.read(1 << 20)) == other.read(1 << 20):
                if not piece:
                    return True
        return False


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev race", description=__doc__)
    parser.add_argument("--set", choices=SETS, default="main", help="the workloads")
    parser.add_argument("--only", default="", help="just the workloads that hold this text")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--megabytes", type=int, default=50, help="of text in each workload")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bitmaze", default=str(BUILD / "bitmaze"))
    parser.add_argument("--baseline", default=str(BUILD / "bench" / "race_baseline"))
    args = parser.parse_args()
    csv.field_size_limit(sys.maxsize)

    print("| `bitmaze generate` |", *(f"{job} |" for job in args.jobs), "length over reading |")
    print("|---|" + "--:|" * (len(args.jobs) + 1))
    with tempfile.TemporaryDirectory() as folder:
        race = Race(args, Path(folder))
        for workload in (workload for workload in SETS[args.set] if args.only in workload):
            race.generate(workload)
            jobs = JOBS_WITH_LEVERS if "--levers" in workload else JOBS
            cells = [f"{race.speed_up(job):.1f} |" if job in jobs else "|" for job in args.jobs]
            print(f"| `{workload}` |", *cells, f"{race.over_reading():.1f} |", flush=True)


if __name__ == "__main__":
    main()
