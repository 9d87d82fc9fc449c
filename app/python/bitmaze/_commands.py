"""The commands that read mazes.

Each takes an array or a stack of them, lists, a text of several lines, or paths.
"""

import io
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitmaze import _native
from bitmaze._inputs import arguments, as_array, is_array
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
    return Result(_native.solve(*arguments(mazes, chosen | options)))


def paths(mazes: Any, **options: Any) -> Result:
    """One row for each path. A bad maze, or a list that was cut short, gives a `MazeWarning`."""
    result = Result(_native.paths(*arguments(mazes, options)))
    _warn(result.errors)
    return result


def _plain_answer(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if is_array(value):
        return as_array(value).tolist()
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' missing values.
        return None
    raise TypeError(f"an answer cannot hold a value of type {type(value).__name__}")


def _answer_line(answer: Any) -> str:
    """As a record, so that no answer is taken for a heading or a key."""
    if isinstance(answer, str):  # A lone surrogate would leave the whole string undecoded.
        answer = answer.encode(errors="replace").decode()
    record = dict(answer) if isinstance(answer, Mapping) else {"answer": answer}
    return json.dumps(record, default=_plain_answer)


def _answer_file(answers: Any) -> bytes:
    if is_array(answers) and np.ndim(answers) >= 2:
        file = io.BytesIO()
        np.save(file, as_array(answers), allow_pickle=False)
        return file.getvalue()
    if isinstance(answers, Mapping):
        raise TypeError("answers must be a path, a sequence or an array, not a mapping")
    items = answers.tolist() if hasattr(answers, "tolist") else answers
    return "".join(_answer_line(answer) + "\n" for answer in items).encode()


def check(mazes: Any, answers: Any = None, **options: Any) -> Result:
    """One verdict for each maze.

    `answers` is a file's path, a sequence with a length or a path for each maze, or a stack of
    painted grids. Without it, the answers stored with the mazes are audited.
    """
    content = None
    if isinstance(answers, str | os.PathLike):
        options["answers"] = answers
    elif answers is not None:
        content = _answer_file(answers)
    result = Result(_native.check(*arguments(mazes, options), content))
    _warn(result._remarks.splitlines())
    return result


def distances(mazes: Any, *, to_goal: bool = False, **options: Any) -> NDArray[np.int32]:
    """The moves from the start to each cell, or from each cell to the goal; -1 where there is none.

    The shape is always (mazes, rows, columns). A bad maze, or one of another size than the first,
    gets -1 everywhere and gives a `MazeWarning`.
    """
    if to_goal:
        options["distances_to_goal"] = True
    table, npy = _native.distances(*arguments(mazes, options))
    header = io.BytesIO(npy[:256].tobytes())
    np.lib.format.read_magic(header)
    shape, _, _ = np.lib.format.read_array_header_1_0(header)
    fields = npy[header.tell() :].view(np.int32).reshape(shape)
    result = Result(table)
    end = "goal" if to_goal else "start"
    walled = [i for i in np.flatnonzero(result.status == "blocked") if fields[i].max() < 0]
    _warn(result.errors + [f"maze {i}: the {end} is on a wall" for i in walled])
    return fields
