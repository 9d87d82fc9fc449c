"""The many ways to give mazes, brought down to paths, texts, tables or arrays."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitmaze import _native
from bitmaze._options import option_values
from bitmaze._tables import Table, import_pyarrow

PathLike = str | os.PathLike[str]
MAZE_SYMBOLS = frozenset("01OXox.# █SEGLsegl")
MAZE_COLUMNS = ("maze", "grid", "maps", "matrix", "question")
NO_CELLS = np.empty((0, 2), dtype=np.int64)


def _no_cells() -> NDArray[np.int64]:
    return NO_CELLS


@dataclass
class Input:
    """What the native module reads. At most one of the four lists has items."""

    paths: list[bytes] = field(default_factory=list)
    texts: list[bytes] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    arrays: list[NDArray[Any]] = field(default_factory=list)
    # Each text is exactly one maze.
    are_items: bool = False
    # A prepared map, in place of all four.
    map: _native.PreparedMap | None = None
    # A shard of the paths, from `_native.find_shards`.
    part: _native.Part | None = None
    # What `keep` comes to in all shards, from `_native.survey_fields`.
    kept: list[tuple[bytes, int]] | None = None
    # Marks for the arrays or the map, maze by maze.
    starts: NDArray[np.int64] = field(default_factory=_no_cells)
    goals: NDArray[np.int64] = field(default_factory=_no_cells)
    levers: NDArray[np.int64] = field(default_factory=_no_cells)
    # Keywords that came with the mazes; those of a call override them.
    options: dict[str, Any] = field(default_factory=dict)


class HoldsInput:
    """The base of the package's own kinds of maze."""

    def _as_input(self) -> Input:
        raise NotImplementedError


def as_cells(cells: Any, name: str) -> NDArray[np.int64]:
    array = np.asarray(cells)
    if array.size == 0:
        return _no_cells()
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.ndim == 0 or array.shape[-1] != 2:
        raise ValueError(f"{name} must hold (row, column) pairs; its shape is {array.shape}")
    return np.ascontiguousarray(array.reshape(-1, 2), dtype=np.int64)


def is_array(value: Any) -> bool:
    return any(hasattr(value, name) for name in ("__array__", "__array_interface__", "__dlpack__"))


def as_array(value: Any) -> NDArray[Any]:
    """A view of an array or a CPU tensor, without a copy."""
    if np.ma.is_masked(value):
        raise ValueError("a maze cannot have masked cells; fill them first")
    if getattr(value, "requires_grad", False):
        value = value.detach()
    if hasattr(value, "__array__") or hasattr(value, "__array_interface__"):
        return np.asarray(value)
    return np.from_dlpack(value)


def _is_numeric(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "biufc"


def _names_a_file(item: Any) -> bool:
    """A string that could be a maze's row is one, even if a file has that name."""
    if isinstance(item, str):
        return not MAZE_SYMBOLS.issuperset(item) and os.path.exists(item)
    return isinstance(item, os.PathLike)


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode()
    if is_array(value):
        return as_array(value).tolist()
    raise TypeError(f"a maze cannot hold a value of type {type(value).__name__}")


def as_json(value: Any) -> bytes:
    return json.dumps(value, default=_plain, ensure_ascii=False).encode(errors="backslashreplace")


def _from_json(value: Any) -> Input:
    return Input(texts=[as_json(value)])


def _frame_cell(value: Any) -> Any:
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    return _plain(value) if isinstance(value, bytes) or is_array(value) else str(value)


def _from_pandas(frame: Any) -> Table:
    """Through JSON where Arrow is missing, or has no one type for a column."""
    if any(frame.index.names) and not set(frame.index.names) & set(frame.columns):
        frame = frame.reset_index()
    try:
        return Table(import_pyarrow().Table.from_pandas(frame, preserve_index=False))
    except (ImportError, ValueError, TypeError, NotImplementedError, OverflowError):
        rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
        lines = (json.dumps(row, default=_frame_cell, ensure_ascii=False) + "\n" for row in rows)
        return Table("".join(lines).encode(errors="backslashreplace"))


def as_table(mazes: Any) -> Table | None:
    """A table of records, or a Series of mazes. None for all else, such as a frame of cells."""
    name = str(getattr(mazes, "name", "")).lower()
    if name in MAZE_COLUMNS and hasattr(mazes, "to_frame"):
        mazes = mazes.to_frame()
    if hasattr(mazes, "to_numpy") and hasattr(mazes, "columns"):  # A DataFrame.
        names = list(mazes.columns)
        if not all(isinstance(name, str) for name in names):
            return None
        if len(set(names)) < len(names):
            raise ValueError("two columns of the table have the same name")
        values = (value for name in names for value in mazes[name].head(1000))
        if not any(hasattr(value, "__len__") and len(value) > 1 for value in values):
            return None
        return _from_pandas(mazes) if hasattr(mazes, "iloc") else Table(mazes)
    if hasattr(mazes, "to_numpy") or not hasattr(mazes, "__arrow_c_stream__"):
        return None
    arrow = import_pyarrow()
    reader = arrow.RecordBatchReader.from_stream(mazes)
    if not hasattr(mazes, "__len__"):
        return Table(reader, comes_once=True)
    are_cells = is_array(mazes) and all(map(arrow.types.is_primitive, reader.schema.types))
    return None if are_cells else Table(mazes)


def _joined(inputs: list[Input]) -> Input:
    def kind(given: Input) -> object:
        marks = len(given.starts), len(given.goals), len(given.levers)
        sources = bool(given.paths), bool(given.texts), bool(given.tables)
        return sources, marks, option_values(given.options)

    if any(kind(given) != kind(inputs[0]) for given in inputs):
        raise ValueError("the mazes of one list must be made alike, with the same options")
    return Input(
        paths=[path for given in inputs for path in given.paths],
        texts=[text for given in inputs for text in given.texts],
        tables=[table for given in inputs for table in given.tables],
        arrays=[array for given in inputs for array in given.arrays],
        starts=np.concatenate([given.starts for given in inputs]),
        goals=np.concatenate([given.goals for given in inputs]),
        levers=np.concatenate([given.levers for given in inputs]),
        options=inputs[0].options,
    )


def _from_items(items: list[Any]) -> Input:
    if not items:
        return Input()
    if all(isinstance(item, HoldsInput) for item in items):
        return _joined([item._as_input() for item in items])
    if isinstance(items[0], str | os.PathLike):
        if any(map(_names_a_file, items)):
            return Input(paths=[os.fsencode(item) for item in items])
        if all(isinstance(item, str) for item in items):
            if any("\n" in item.strip("\n") for item in items):
                return Input(texts=[item.encode() for item in items])
            return _from_json([item.rstrip("\r\n") for item in items])
    if all(map(is_array, items)):
        arrays = [as_array(item) for item in items]
        if all(array.ndim >= 2 and _is_numeric(array) for array in arrays):
            return Input(arrays=arrays)
    return _from_json(items)


def as_input(mazes: Any) -> Input:
    if isinstance(mazes, HoldsInput):
        return mazes._as_input()
    if isinstance(mazes, str) and "\n" in mazes:
        return Input(texts=[mazes.encode()])
    if isinstance(mazes, str | os.PathLike):
        return Input(paths=[os.fsencode(mazes)])
    if isinstance(mazes, bytes | bytearray):
        return Input(texts=[bytes(mazes)])
    if isinstance(mazes, memoryview):
        return Input(arrays=[np.asarray(mazes)])
    if table := as_table(mazes):
        return Input() if getattr(mazes, "num_rows", None) == 0 else Input(tables=[table])
    if is_array(mazes):
        array = as_array(mazes)
        return Input(arrays=[array]) if _is_numeric(array) else as_input(array.tolist())
    if isinstance(mazes, Mapping):
        return _from_json(dict(mazes))
    if isinstance(mazes, Iterable):
        return _from_items(list(mazes))
    raise TypeError(f"mazes must be an array, a list, a text or a path, not {type(mazes).__name__}")


def with_options(given: Input, options: Mapping[str, Any]) -> Input:
    """`from_` and `to` become marks where they hold one cell for each maze."""
    given = replace(given, options={**given.options, **options})
    for keyword, marks in (("from_", "starts"), ("to", "goals")):
        if keyword in given.options and np.ndim(given.options[keyword]) >= 2:
            if given.paths or given.texts or given.tables:
                raise ValueError(f"{keyword} can differ from maze to maze only for arrays")
            setattr(given, marks, as_cells(given.options.pop(keyword), keyword))
    return given


def arguments(mazes: Any, options: Mapping[str, Any]) -> tuple[Input, _native.Values]:
    """What every native function that reads mazes takes."""
    given = with_options(as_input(mazes), options)
    return given, option_values(given.options)
