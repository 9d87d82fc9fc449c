"""Times bitmaze and other libraries on the same mazes, on one thread, and compares their answers.

CPU time runs from a stack of 0/1 bytes in memory to an array of answers, so it includes whatever
form a library must first put the mazes in. The entrants take turns, and the median round counts.
"""

import argparse
import ctypes
import statistics
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from peers import PYTHON_PEERS, Solver, Walls

import bitmaze

NATIVE = Path(__file__).resolve().parents[2] / "build/release/bench/libcompare_native.so"
SETS = ("perfect-31", "random-32", "perfect-255", "random-256")


def make_mazes(name: str, cells: int, seed: int) -> Walls:
    kind, side = name.split("-")[0], int(name.split("-")[1])
    count = max(1, cells // side**2)
    if kind == "perfect":
        framed = bitmaze.generate("backtracker", (side + 2, side + 2), count, seed=seed).walls
        return np.ascontiguousarray(framed[:, 1:-1, 1:-1])
    walls = (np.random.default_rng(seed).random((count, side, side)) < 0.25).astype(np.uint8)
    walls[:, 0, 0] = walls[:, -1, -1] = 0
    return walls


def native(name: str) -> Solver:
    function = getattr(ctypes.CDLL(str(NATIVE)), name)
    function.restype = None

    def solve(walls: Walls) -> NDArray[np.int64]:
        lengths = np.empty(len(walls), dtype=np.int64)
        function(walls.ctypes, *walls.shape, lengths.ctypes)
        return lengths

    return solve


OWN: dict[str, Solver] = {
    "length": lambda walls: bitmaze.solve(walls, threads=1, columns="length").length,
    "field": lambda walls: bitmaze.distances(walls, threads=1),
    "reachable": lambda walls: bitmaze.solve(walls, threads=1, columns="reachable").reachable,
}


def microseconds_each(walls: Walls, entrants: dict[str, Solver], rounds: int) -> dict[str, float]:
    expected = entrants["bitmaze, Python"](walls)
    times: dict[str, list[float]] = {name: [] for name in entrants}
    for _ in range(rounds):
        for name, solve in entrants.items():
            solve(walls[: len(walls) // 20 + 1])  # Brings its code back into the caches.
            started = time.process_time()
            answers = solve(walls)
            times[name].append((time.process_time() - started) * 1e6 / len(walls))
            if not np.array_equal(answers, expected):
                first = np.argwhere(answers != expected)[0][0]
                sys.exit(f"{name} and bitmaze disagree on maze {first}")
    return {name: statistics.median(each) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev compare", description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS, help="perfect-SIDE (odd) or random-SIDE")
    parser.add_argument("--jobs", nargs="+", choices=OWN, default=list(OWN))
    parser.add_argument("--cells", type=int, default=4_000_000, help="in each set")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    sets = [make_mazes(name, arguments.cells, arguments.seed) for name in arguments.sets]
    for job in arguments.jobs:
        entrants = {"bitmaze, Python": OWN[job]}
        if job == "length":
            entrants["bitmaze, C++"] = native("BitmazeLibrary")
            entrants["Boost.Graph (C++)"] = native("BoostGraph")
        entrants.update(PYTHON_PEERS[job])
        results = [microseconds_each(walls, entrants, arguments.rounds) for walls in sets]
        print(f"\n| {job}, µs a maze | {' | '.join(arguments.sets)} |")
        print(f"|---{'|--:' * len(results)}|")
        for name in entrants:
            print(f"| {name} | {' | '.join(f'{times[name]:,.2f}' for times in results)} |")
        best = [min(each[name] for name in PYTHON_PEERS[job]) for each in results]
        leads = [took / each["bitmaze, Python"] for took, each in zip(best, results, strict=True)]
        print(f"| Lead over the best Python library | {' | '.join(f'{x:.1f}×' for x in leads)} |")


if __name__ == "__main__":
    main()
