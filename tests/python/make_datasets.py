"""Writes data/datasets: small random samples in the layouts of public datasets.

Their answers come from the Dijkstra search below, which shares no code with bitmaze.
"""

import heapq
import io
import itertools
import json
import math
import zipfile
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).resolve().parents[2] / "data" / "datasets"
STRAIGHT = {"down": (1, 0), "left": (0, -1), "right": (0, 1), "up": (-1, 0)}
DIAGONAL = [(1, -1), (1, 1), (-1, -1), (-1, 1)]
random = np.random.default_rng(1)


def costs_from(source, free, moves="4"):
    costs, heap = {}, [(0, source)]
    while heap:
        cost, (row, col) = heapq.heappop(heap)
        if (row, col) in costs:
            continue
        costs[row, col] = cost
        for down, right in [*STRAIGHT.values(), *(DIAGONAL if moves != "4" else [])]:
            sides = {(row + down, col), (row, col + right)} if moves == "octile" else set()
            if {(row + down, col + right), *sides} <= free:
                step = math.hypot(down, right) if moves == "octile" else 1
                heapq.heappush(heap, (cost + step, (row + down, col + right)))
    return costs


def shortest_path(start, goal, free):
    left, path = costs_from(goal, free), [start]
    while path[-1] != goal:
        row, col = path[-1]
        nearby = [(row + down, col + right) for down, right in STRAIGHT.values()]
        path.append(min(nearby, key=lambda cell: left.get(cell, math.inf)))
    return path


def open_cells(is_open):
    return {(int(row), int(col)) for row, col in np.argwhere(is_open)}


def scattered(side, ends):
    """Which cells are open, and some that are all joined."""
    while True:
        is_open = random.random((side, side)) > 0.25
        is_open[side // 2, side // 2] = True
        joined = sorted(costs_from((side // 2, side // 2), open_cells(is_open)))
        if len(joined) > side * side // 2:
            return is_open, [joined[i] for i in random.choice(len(joined), ends, replace=False)]


def write_zip(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            file = io.BytesIO()
            if isinstance(content, str):
                file.write(content.encode())
            else:
                np.save(file, content)
            archive.writestr(zipfile.ZipInfo(name), file.getvalue(), zipfile.ZIP_DEFLATED)


def maze_hard():
    inputs, labels = [], []
    for _ in range(4):
        is_open, (start, goal) = scattered(30, 2)
        tokens = (1 + is_open).astype(np.uint8)
        tokens[start], tokens[goal] = 3, 4
        inputs.append(tokens.flatten())
        for cell in shortest_path(start, goal, open_cells(is_open))[1:-1]:
            tokens[cell] = 5
        labels.append(tokens.flatten())
    np.save(FOLDER / "all__inputs.npy", inputs)
    np.save(FOLDER / "all__labels.npy", labels)


def maze_dataset():
    count, side = 10, 5
    links = random.random((count, 2, side, side)) > 0.3  # Downwards, and to the right.
    links[:, 0, -1, :] = links[:, 1, :, -1] = False
    solutions, lengths = np.zeros((count, side * side, 2), np.int8), np.zeros(count, np.int32)
    for i in range(count):
        raster = np.ones((2 * side, 2 * side), bool)
        raster[1::2, 1::2], raster[1::2, ::2], raster[::2, 1::2] = False, *links[i]
        free = open_cells(raster)
        start = (side - 1, side - 1)
        goal = max(costs_from(start, free).items(), key=lambda item: item[1])[0]
        path = np.array(shortest_path(start, goal, free))[::2] // 2
        solutions[i, : len(path)], lengths[i] = path, len(path)
    arrays = {
        "maze_connection_lists": links,
        "maze_solution_lengths": lengths,
        "maze_solutions": solutions,
    }
    index = {"__muutils_format__": "MazeDataset:minimal"}
    index |= {name: {"$ref": f"{name}.npy"} for name in arrays}
    members = {f"{name}.npy": array for name, array in arrays.items()}
    write_zip(FOLDER / "lattices.zanj", {"__zanj__.json": json.dumps(index), **members})


def neural_astar():
    side, arrays = 12, []
    for count in (4, 2, 2):
        maps, goals = np.zeros((count, side, side)), np.zeros((count, 1, side, side))
        negated = np.full((count, 1, side, side), -side * side, float)
        for i in range(count):
            maps[i], (goal,) = scattered(side, 1)
            goals[i, 0][goal] = 1
            for cell, cost in costs_from(goal, open_cells(maps[i]), "8").items():
                negated[i, 0][cell] = -cost
        arrays += [maps, goals, np.zeros((count, 8, 1, side, side)), negated]
    write_zip(FOLDER / "planning.npz", {f"arr_{i}.npy": array for i, array in enumerate(arrays)})


def moving_ai():
    side = 40
    is_open, cells = scattered(side, 14)
    rows = ["".join(".@"[not cell] for cell in row) for row in is_open]
    head = ["type octile", f"height {side}", f"width {side}", "map"]
    (FOLDER / "field.map").write_text("\n".join([*head, *rows, ""]))
    lines = ["version 1"]
    for start, goal in itertools.product(cells[:7], cells[7:]):
        cost = costs_from(start, open_cells(is_open), "octile")[goal]
        fields = [int(cost // 4), "field.map", side, side, *start[::-1], *goal[::-1], f"{cost:.8f}"]
        lines.append("\t".join(map(str, fields)))
    (FOLDER / "field.map.scen").write_text("\n".join([*lines, ""]))


def ppnl():
    """Three best tours, three worst ones, and three whose description orders the goals."""
    names = {step: name for name, step in STRAIGHT.items()}
    records = []
    for choose, order in [(min, ""), (max, ""), (min, " Visit p0 before p1.")]:
        for _ in range(3):
            is_open, (start, *goals) = scattered(6, 4)
            world = 1 - is_open
            world[start] = 2
            world[tuple(np.transpose(goals))] = 3
            tours = []
            for stops in itertools.permutations(goals):
                tours.append([])
                for ends in itertools.pairwise([start, *stops]):
                    steps = np.diff(shortest_path(*ends, open_cells(is_open)), axis=0)
                    tours[-1] += [*(names[tuple(step)] for step in steps), "inspect"]
            record = {"world": world.tolist(), "nl_description": f"Visit every goal.{order}"}
            records.append(record | {"agent_as_a_point": " ".join(choose(tours, key=len))})
    (FOLDER / "tours.json").write_text("[" + ",\n ".join(map(json.dumps, records)) + "]\n")


if __name__ == "__main__":
    for write in (maze_hard, maze_dataset, neural_astar, moving_ai, ppnl):
        write()
