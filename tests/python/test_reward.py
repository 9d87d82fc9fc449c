"""bitmaze.reward."""

import random

import numpy as np
import pytest

import bitmaze

RING = "S..\n.#.\n..E"


def test_it_is_the_score_of_check() -> None:
    mazes = bitmaze.generate("scatter,braid", "5-9", 1500, ends="random", levers=1)
    rows = bitmaze.solve(mazes, columns="maze,path")
    pick = random.Random(1)
    paths = [
        path[: pick.randint(0, 30)] + pick.choice(["", "", "U", "LR"]) or "no route"
        for path in rows.path
    ]
    replies = [f"<think>R</think><answer>{path}</answer>" for path in paths]
    expected = bitmaze.check(mazes, paths, columns="score").score
    assert len(set(expected.tolist())) > 20
    for given in (mazes, list(rows.maze), rows.maze, [text.split() for text in rows.maze]):
        scores = bitmaze.reward(given, replies)
        assert scores.dtype == np.float32
        np.testing.assert_allclose(scores, expected, atol=6e-5)


def test_each_item_is_one_maze_in_any_format() -> None:
    walls = np.array([[0, 0, 0], [0, 1, 0], [0, 0, 0]])
    words = (
        "GRID_START START PATH PATH NEWLINE PATH WALL PATH NEWLINE PATH PATH GOAL NEWLINE GRID_END"
    )
    items = [
        RING,
        RING.split(),
        walls,
        {"grid": walls.tolist()},
        "3 3\n" + RING,
        "SFF\nFHF\nFFG",
        words,
        bitmaze.Maze(walls),
    ]
    assert bitmaze.reward(items, ["DDRR"] * len(items)).tolist() == [1] * len(items)
    assert bitmaze.reward([walls, walls[:1]], ["DDRR", "RR"]).tolist() == [1, 1]
    assert bitmaze.reward([], []).tolist() == []
    for bad in ([RING, "S?E\n"], [RING, f"{RING}\n\n{RING}"], [RING]):
        with pytest.raises(ValueError, match=r"maze 1|needs its maze"):
            bitmaze.reward(bad, ["D", "D"])


def test_no_completion_raises() -> None:
    chat = [{"role": "user", "content": "U"}, {"role": "assistant", "content": "Answer: DDRR"}]
    right = [
        chat,
        chat[1],
        [{"content": [{"type": "text", "text": "RRDD"}]}],
        b"DDRR",
        list("DDRR"),
        "\ud800\nDDRR",
    ]
    assert bitmaze.reward([RING] * 6, right).tolist() == [1] * 6
    loop = {}
    loop["content"] = [loop]
    wrong = [
        None,
        "",
        [],
        {},
        4,
        "4",
        object(),
        "\0",
        float("nan"),
        "D" + "9" * 30,
        [{"content": None}],
        loop,
    ]
    assert bitmaze.reward([RING] * len(wrong), wrong).tolist() == [0] * len(wrong)
