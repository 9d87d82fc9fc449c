"""Answers that do not come from the package: a plain queue, and the command."""

import csv
import io
import subprocess
from collections import deque
from pathlib import Path

import numpy as np


def random_walls(count: int, rows: int, cols: int, seed: int = 1) -> np.ndarray:
    walls = (np.random.default_rng(seed).random((count, rows, cols)) < 0.3).astype(np.uint8)
    walls[:, 0, 0] = walls[:, -1, -1] = 0
    return walls


def queue_distances(walls: np.ndarray, start: tuple[int, int] = (0, 0)) -> np.ndarray:
    found = np.full(walls.shape, -1)
    found[start] = 0
    queue = deque([start])
    while queue:
        row, col = queue.popleft()
        for cell in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            inside = 0 <= cell[0] < walls.shape[0] and 0 <= cell[1] < walls.shape[1]
            if inside and not walls[cell] and found[cell] < 0:
                found[cell] = found[row, col] + 1
                queue.append(cell)
    return found


def queue_lengths(stack: np.ndarray) -> list[int]:
    return [int(queue_distances(walls)[-1, -1]) for walls in stack]


def command(*arguments: str | Path) -> str:
    done = subprocess.run(["bitmaze", *arguments], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def command_columns(*arguments: str | Path) -> dict[str, list[str]]:
    rows = csv.reader(io.StringIO(command(*arguments, "--raw-text")))
    return {name: values for name, *values in zip(*rows, strict=True)}
