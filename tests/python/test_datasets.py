"""The layouts of public datasets, on the samples that make_datasets.py wrote."""

from pathlib import Path

import numpy as np

import bitmaze

FOLDER = Path(__file__).resolve().parents[2] / "data" / "datasets"


def verdicts(name: str, answers: Path | None = None) -> list[str]:
    return bitmaze.check(FOLDER / name, answers).verdict.tolist()


def test_maze_hard_labels_are_optimal() -> None:
    assert verdicts("all__inputs.npy") == ["optimal"] * 4
    assert verdicts("all__inputs.npy", FOLDER / "all__labels.npy") == ["optimal"] * 4


def test_maze_hard_lengths_are_those_of_the_painted_paths() -> None:
    painted = (np.load(FOLDER / "all__labels.npy") == 5).sum(axis=1)
    assert bitmaze.solve(FOLDER / "all__inputs.npy").length.tolist() == (painted + 1).tolist()


def test_maze_dataset_solutions_are_optimal() -> None:
    assert verdicts("lattices.zanj") == ["optimal"] * 10


def test_neural_astar_distances_are_the_stored_ones() -> None:
    arrays = np.load(FOLDER / "planning.npz")
    stored = -np.concatenate([arrays[f"arr_{i}"][:, 0] for i in (3, 7, 11)])
    stored[stored == stored[0].size] = -1
    assert np.array_equal(bitmaze.distances(FOLDER / "planning.npz", to_goal=True), stored)


def test_moving_ai_costs_are_optimal() -> None:
    assert verdicts("field.map.scen") == ["optimal"] * 49


def test_ppnl_tours_are_graded() -> None:
    assert verdicts("tours.json") == ["optimal"] * 3 + ["suboptimal"] * 3 + ["invalid"] * 3
