"""The commands that read mazes.

Each takes an array or a stack of them, lists, a text of several lines, a table, or paths.
"""

import io
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitmaze import _native
from bitmaze._answers import take_answers
from bitmaze._inputs import arguments
from bitmaze._result import Result


class MazeWarning(UserWarning):
    """Something went wrong that the result itself does not show."""


def _warn(errors: list[str]) -> None:
    if errors:
        more = f" (and {len(errors) - 1} more)" if len(errors) > 1 else ""
        warnings.warn(errors[0] + more, MazeWarning, stacklevel=3)


def solve(
    mazes: Any,
    *,
    preset: str | None = None,
    columns: str | Iterable[str] | None = None,
    **options: Any,
) -> Result:
    """One row for each maze, in order. A bad maze is a row with the status "invalid"."""
    chosen = {name: v for name, v in (("preset", preset), ("columns", columns)) if v is not None}
    given, values = arguments(mazes, chosen | options)
    return Result(_native.solve(given, values), given.paths)


def paths(mazes: Any, **options: Any) -> Result:
    """One row for each path. A bad maze, or a list that was cut short, gives a `MazeWarning`."""
    given, values = arguments(mazes, options)
    result = Result(_native.paths(given, values), given.paths)
    _warn(result.errors)
    return result


def check(mazes: Any, answers: Any = None, **options: Any) -> Result:
    """One verdict for each maze.

    `answers` is a file's path, a table, a sequence with an answer for each maze, or a stack of
    painted grids. Without it, the answers stored with the mazes are audited.
    """
    content = take_answers(answers, options)
    given, values = arguments(mazes, options)
    result = Result(_native.check(given, values, content), given.paths)
    _warn(result._remarks.splitlines())
    return result


def _from_npy(npy: NDArray[np.uint8]) -> NDArray[Any]:
    """A view of the array in a file's bytes."""
    header = io.BytesIO(npy[:256].tobytes())
    np.lib.format.read_magic(header)
    shape, _, dtype = np.lib.format.read_array_header_1_0(header)
    return npy[header.tell() :].view(dtype).reshape(shape)


def labels(
    mazes: Any, names: str | Iterable[str] = "all", **options: Any
) -> dict[str, NDArray[Any]]:
    """The arrays that `bitmaze solve --labels` would write, by name.

    A bad maze, or one that does not fit, keeps its place in the arrays and gives a `MazeWarning`.
    """
    table, files = _native.arrays(*arguments(mazes, options | {"labels": names}), True)
    _warn(Result(table).errors)
    return {name: _from_npy(npy) for name, npy in files.items()}


def distances(mazes: Any, *, to_goal: bool = False, **options: Any) -> NDArray[np.int32]:
    """The moves from the start to each cell, or from each cell to the goal; -1 where there is none.

    The shape is always (mazes, rows, columns). A bad maze, or one of another size than the first,
    gets -1 everywhere and gives a `MazeWarning`.
    """
    if to_goal:
        options["distances_to_goal"] = True
    table, files = _native.arrays(*arguments(mazes, options), False)
    fields = _from_npy(files["distances"])
    result = Result(table)
    end = "goal" if to_goal else "start"
    walled = [i for i in np.flatnonzero(result.status == "blocked") if fields[i].max() < 0]
    _warn(result.errors + [f"maze {i}: the {end} is on a wall" for i in walled])
    return fields


def profile(mazes: Any, **options: Any) -> Result:
    """The rows of `bitmaze profile`. A bad maze, or a disagreement, gives a `MazeWarning`."""
    result = Result(_native.profile(*arguments(mazes, options)))
    _warn(result.errors)
    return result


def get_include() -> str:
    """The folder that holds bitmaze/plugin.h, for a compiler's -I."""
    return str(Path(_native.__file__).with_name("include"))
