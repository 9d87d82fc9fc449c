"""Every label against a plain search over (cell, lever pulled)."""

from collections import deque
from pathlib import Path

import numpy as np
import pytest
from oracle import command_columns

import bitmaze

STEPS = [(1, 0), (0, -1), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)]


def plain_labels(walls: np.ndarray, start, goal, lever, moves: str) -> dict[str, np.ndarray]:
    def is_open(row, col):
        return 0 <= row < walls.shape[0] and 0 <= col < walls.shape[1] and not walls[row, col]

    def successors(state):
        pulled, row, col = state
        for bit, (down, across) in enumerate(STEPS[: 4 if moves == "4" else 8]):
            cell = row + down, col + across
            cuts = moves == "8-strict" and not (is_open(cell[0], col) and is_open(row, cell[1]))
            if is_open(*cell) and not cuts:
                yield bit, (int(pulled or cell == lever), *cell)

    def settled(pulled, cell):
        return (int(pulled or lever in (None, cell)), *cell)

    states = [(p, int(r), int(c)) for p in (0, 1) for r, c in np.argwhere(walls == 0)]
    before = {state: [] for state in states}
    for state in states:
        for _, after in successors(state):
            before[after].append(state)
    left = {(1, *goal): 0}
    queue = deque(left)
    while queue:
        state = queue.popleft()
        for earlier in before[state]:
            if earlier not in left:
                left[earlier] = left[state] + 1
                queue.append(earlier)

    def best(state):
        return [
            (bit, s) for bit, s in successors(state) if left.get(s, -9) == left.get(state, -1) - 1
        ]

    remaining, optimal = np.full((2, *walls.shape), -1), np.zeros((2, *walls.shape), int)
    for state in states:
        same = settled(state[0], state[1:])
        remaining[state], optimal[state] = (
            left.get(same, -1),
            sum(1 << bit for bit, _ in best(same)),
        )
    found = {"walls": walls, "remaining": remaining, "optimal_moves": optimal}
    if lever is None:
        found |= {"remaining": remaining[1], "optimal_moves": optimal[1]}
    for name, most in (("path", 1), ("any_path", 8)):
        found[name] = np.zeros(walls.shape, int)
        level = {settled(0, start)} & left.keys()
        while level:
            for state in level:
                found[name][state[1:]] = 1
            level = {after for state in level for _, after in best(state)[:most]}
    return found


@pytest.mark.parametrize("moves", ["4", "8", "8-strict"])
@pytest.mark.parametrize("levers", [0, 1])
@pytest.mark.parametrize("size", [(7, 9), (5, 67)])
def test_a_plain_search_agrees(size: tuple[int, int], levers: int, moves: str) -> None:
    mazes = bitmaze.generate("scatter,braid,prim,rooms", size, 24, ends="random", levers=levers)
    labels = bitmaze.labels(mazes, moves=moves)
    for i, walls in enumerate(mazes.walls):
        lever = tuple(mazes.levers[i, 0].tolist()) if levers else None
        ends = tuple(mazes.starts[i].tolist()), tuple(mazes.goals[i].tolist())
        for name, expected in plain_labels(walls, *ends, lever, moves).items():
            np.testing.assert_array_equal(labels[name][i], expected, f"{name} of maze {i}")


def test_files_are_padded_and_stay_in_step(tmp_path: Path) -> None:
    mazes = tmp_path / "m.txt"
    mazes.write_text("S.\n#E\n\nS?E\n\nS...E\n\nE.S\n")
    options = ["--labels", "remaining,walls", "--pad", "2x3", "--distance-type", "int16"]
    rows = command_columns("solve", mazes, "--labels-dir", tmp_path / "out", *options)
    assert rows["status"] == ["solved", "invalid", "invalid", "solved"]
    remaining = np.load(tmp_path / "out/remaining.npy")
    nothing = [[-1] * 3] * 2
    assert remaining.tolist() == [
        [[2, 1, -1], [-1, 0, -1]],
        nothing,
        nothing,
        [[0, 1, 2], [-1] * 3],
    ]
    assert remaining.dtype == np.int16
    with pytest.warns(bitmaze.MazeWarning):
        walls = bitmaze.labels(mazes, ["walls"], pad=(2, 3))["walls"]
    np.testing.assert_array_equal(walls, np.load(tmp_path / "out/walls.npy"))


def test_distances_to_the_goal_refuse_a_lever() -> None:
    with pytest.warns(bitmaze.MazeWarning, match="--labels remaining"):
        assert bitmaze.distances("S.E.L\n", to_goal=True).max() == -1
