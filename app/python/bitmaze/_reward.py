"""Scores for a training loop."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitmaze import _native
from bitmaze._answers import plain_answer
from bitmaze._commands import solve
from bitmaze._inputs import HoldsInput, Input, as_input, as_json, is_array, with_options
from bitmaze._options import option_values

DEEPEST_CHAT = 8


def _reply(completion: Any) -> str:
    """A chat's last message, a message's content, or a list of moves or cells as JSON."""
    try:
        for _ in range(DEEPEST_CHAT):
            if isinstance(completion, Mapping):
                completion = completion.get("content", completion.get("text"))
            elif is_array(completion) or isinstance(completion, bytes):
                completion = plain_answer(completion)
            elif (
                isinstance(completion, list | tuple)
                and completion
                and isinstance(completion[-1], Mapping)
            ):
                completion = completion[-1]
            else:
                return (
                    completion
                    if isinstance(completion, str)
                    else json.dumps(completion, default=plain_answer)
                )
    except (TypeError, ValueError, RecursionError):
        pass
    return ""


def _maze_text(maze: Any) -> bytes:
    if isinstance(maze, str):
        return maze.encode(errors="backslashreplace")
    if isinstance(maze, bytes):
        return maze
    if isinstance(maze, os.PathLike):
        return Path(maze).read_bytes()
    if isinstance(maze, HoldsInput):
        return "\n\n".join(solve(maze, columns="maze").maze).encode()
    return as_json(maze)


def _as_items(mazes: Any) -> Input:
    """Each text is one maze. A stack, a table or a file holds them all."""
    if getattr(mazes, "ndim", None) == 1:
        mazes = list(mazes)
    if not isinstance(mazes, list | tuple):
        return as_input(mazes)
    if not any(isinstance(maze, str) for maze in mazes[:1]) and (
        all(isinstance(maze, HoldsInput) for maze in mazes)
        or all(
            is_array(maze) and np.ndim(maze) == 2 and np.asarray(maze).dtype.kind in "biuf"
            for maze in mazes
        )
    ):
        return as_input(mazes)
    return Input(texts=[_maze_text(maze) for maze in mazes], are_items=True)


def reward(
    mazes: Any,
    completions: Iterable[Any],
    *,
    extract: str = "auto",
    expect: str = "path",
    **options: Any,
) -> NDArray[np.float32]:
    """The `score` of `check` for each completion, from 0 to 1.

    Item i of `mazes` is one maze, in any format, and item i of `completions` is its answer: a
    string, or a chat whose last message is. No completion raises; a bad maze raises ValueError.
    """
    if isinstance(completions, str | bytes | Mapping):
        raise TypeError("completions must be a list, with one item for each maze")
    replies = [item if type(item) is str else _reply(item) for item in completions]
    given = with_options(_as_items(mazes), {"extract": extract, "expect": expect, **options})
    return _native.reward(given, option_values(given.options), replies)
