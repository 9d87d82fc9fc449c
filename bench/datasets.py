"""Times labels, filtered generation, Parquet and rewards, each against a plainer way to do the job.

The two take turns, on one thread unless the row says otherwise. Each figure is the median ratio
of their times.
"""

import argparse
import functools
import json
import re
import statistics
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import pyarrow
import pyarrow.parquet

import bitmaze

PROGRAM = Path(__file__).resolve().parents[1] / "build" / "release" / "bitmaze"
MOVES = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
Work = Callable[[], object]


def command(folder: Path, words: str) -> Work:
    line = [str(PROGRAM), *words.split(), "--quiet", "--threads", "1"]
    return lambda: subprocess.run(line, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def report(name: str, work: Work, other: Work, rounds: int) -> None:
    def seconds(job: Work) -> float:
        began = time.perf_counter()
        job()
        return time.perf_counter() - began

    ratio = statistics.median(seconds(work) / seconds(other) for _ in range(rounds))
    print(f"| {name} | {ratio:.2f} |", flush=True)


def time_labels(folder: Path, rounds: int) -> None:
    for mazes in (
        "scatter --size 32 --count 30000",
        "backtracker --size 31 --count 30000",
        "braid --size 255 --count 500",
        "braid --size 31 --ends random --levers 1 --count 30000",
    ):
        command(folder, f"generate {mazes} -o mazes.txt")()
        labels = command(folder, "solve mazes.txt --labels all --labels-dir labels")
        distances = command(folder, "solve mazes.txt --distances distances.npy")
        report(f"All labels over `--distances`, on `{mazes}`", labels, distances, rounds)


def time_filters(folder: Path, rounds: int) -> None:
    plain = "generate braid --density 0.5 --size 15 --ends random --count 200000"
    filters = "--min-length 10 --max-length 59 --balance 10 --unique walls"
    filtered = command(folder, f"{plain} {filters} --split train=0.9,test=0.1 -o {{split}}.txt")
    name = "Balanced, unique and split over plain generation"
    report(name, filtered, command(folder, f"{plain} -o plain.txt"), rounds)


def time_parquet(folder: Path, rounds: int) -> None:
    texts = bitmaze.solve(bitmaze.generate("scatter", 15, 1_000_000), columns="maze")["maze"]
    table = pyarrow.table({"id": range(len(texts)), "maze": texts})
    pyarrow.parquet.write_table(table, folder / "set.parquet")
    with (folder / "set.jsonl").open("w") as file:
        file.writelines(json.dumps({"id": n, "maze": text}) + "\n" for n, text in enumerate(texts))
    pyarrow.parquet.write_table(table, folder / "plain.parquet", compression="none")
    for threads in (1, 2):
        solve = functools.partial(bitmaze.solve, columns="length", threads=threads)
        lines = functools.partial(solve, folder / "set.jsonl")
        for name, kind in (("set", "Snappy"), ("plain", "uncompressed")):
            parquet = functools.partial(solve, folder / f"{name}.parquet")
            report(
                f"Parquet, {kind}, over JSON Lines, with `threads={threads}`",
                parquet,
                lines,
                rounds,
            )


def plain_reward(maze: str, reply: str) -> float:
    """A queue that stops at the goal, and a walk. It gives no credit for coming near."""
    rows = maze.split()
    height, width = len(rows), len(rows[0])
    start, goal = (divmod(maze.index(mark), width + 1) for mark in "SE")
    distance, queue = {start: 0}, deque([start])
    while queue and goal not in distance:
        row, col = here = queue.popleft()
        for cell in ((row + 1, col), (row, col - 1), (row, col + 1), (row - 1, col)):
            inside = 0 <= cell[0] < height and 0 <= cell[1] < width
            if inside and cell not in distance and rows[cell[0]][cell[1]] != "#":
                distance[cell] = distance[here] + 1
                queue.append(cell)
    answer = re.findall(r"<answer>(.*?)</answer>", reply.rpartition("</think>")[2])[-1]
    row, col = start
    for move in answer:
        row, col = row + MOVES[move][0], col + MOVES[move][1]
        if not (0 <= row < height and 0 <= col < width) or rows[row][col] == "#":
            return 0
    return 0.5 + 0.5 * distance[goal] / len(answer) if (row, col) == goal else 0


def time_rewards(rounds: int) -> None:
    thought = "From (3, 4) the way down is a wall, so we try right; then what follows? " * 28
    for family in ("scatter", "backtracker"):
        rows = bitmaze.solve(
            bitmaze.generate(family, 15, 20_000, solvable=True), columns="maze,path"
        )
        mazes = list(rows["maze"])
        # Every other reply stops short.
        paths = [path[: len(path) - n % 2 * 3] for n, path in enumerate(rows["path"])]
        replies = [f"<think>{thought}</think>\n<answer>{path}</answer>" for path in paths]

        def in_python(mazes: list[str] = mazes, replies: list[str] = replies) -> list[float]:
            return list(map(plain_reward, mazes, replies))

        ours = functools.partial(bitmaze.reward, mazes, replies, threads=1)
        report(
            f"Plain Python over `reward`, 15×15 `{family}`, 2 KB replies", in_python, ours, rounds
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    print("| Time of | Ratio |\n|---|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for measure in (time_labels, time_filters, time_parquet):
            measure(Path(folder), rounds)
    time_rewards(rounds)


if __name__ == "__main__":
    main()
