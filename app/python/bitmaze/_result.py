"""Tables of results, and their statistics."""

from __future__ import annotations

import json
import os
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from bitmaze import _native
from bitmaze._tables import import_pyarrow

if TYPE_CHECKING:
    import pandas
    import pyarrow

MISSING = np.iinfo(np.int64).min
NEVER_MISSING = frozenset({"index", "number"})


@dataclass(frozen=True)
class Statistics:
    """The totals of a run. Add those of several shards with `+`."""

    _state: bytes

    def __add__(self, other: Statistics) -> Statistics:
        return Statistics(_native.merge_statistics(self._state, other._state))

    def to_dict(self) -> dict[str, Any]:
        """Counts by status, solve times, pass@k and groups, under the keys of `--stats`."""
        totals: dict[str, Any] = json.loads(_native.statistics_json(self._state))
        return totals

    def __repr__(self) -> str:
        return f"Statistics({self.to_dict()})"


def _objects(items: list[Any]) -> NDArray[np.object_]:
    return np.fromiter(items, dtype=object, count=len(items))


def _to_array(name: str, column: _native.Column) -> NDArray[Any]:
    kind, values, text, ends, field = column
    if kind == "integer" and name in NEVER_MISSING and not field:
        return values
    missing = values == MISSING
    if kind in ("integer", "real", "boolean"):
        numbers = (
            values == 1 if kind == "boolean" else values.view(float if kind == "real" else np.int64)
        )
        return np.ma.MaskedArray(numbers, missing)
    words: list[Any] = _native.split_words(text, ends)
    if kind == "count":
        # int() refuses text of more than 4,300 digits.
        words = [int(Decimal(word)) for word in words]
    elif kind == "json":
        words = [json.loads(word) for word in words]
    words.append("" if kind == "text" and not field else None)
    return _objects(words)[np.where(missing, -1, values)]


def _restored(value: Any, kind: Any) -> Any:
    """Undoes what JSON did to the bytes and the maps within a value of this Arrow type."""
    types = import_pyarrow().types
    if value is None:
        return None
    if types.is_struct(kind):
        return {field.name: _restored(value.get(field.name), field.type) for field in kind}
    if types.is_map(kind):
        return [(key, _restored(item, kind.item_type)) for key, item in dict(value).items()]
    if isinstance(value, list):
        return [_restored(item, kind.value_type) for item in value]
    return value.encode("latin-1") if "binary" in str(kind) else value


class Result:
    """One NumPy array for each column: `result.length`, or `result["length"]`.

    Numbers are masked where the CSV would be empty. Text, and counts of any size, are arrays of
    Python objects. `errors` has the line that the command would print for each bad maze.
    """

    def __init__(self, table: _native.Table, read: Iterable[bytes] = ()) -> None:
        self._read = [os.path.abspath(path) for path in read]
        self._size, self._raw, state, errors, self._remarks, self._types = table
        self.errors = errors.splitlines()
        self._arrays: dict[str, NDArray[Any]] = {}
        self.statistics = Statistics(state)

    @property
    def columns(self) -> list[str]:
        return list(self._raw)

    def __len__(self) -> int:
        return self._size

    def __contains__(self, name: object) -> bool:
        return name in self._raw

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._raw:
            raise KeyError(f"no column {name!r}; this result has {', '.join(self._raw)}")
        if name not in self._arrays:
            self._arrays[name] = _to_array(name, self._raw[name])
        return self._arrays[name]

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._raw]

    def __repr__(self) -> str:
        return f"<bitmaze.Result of {self._size} rows: {', '.join(self._raw)}>"

    def to_pandas(self) -> pandas.DataFrame:
        """A DataFrame, in which masked columns are `Int64` or `Float64`."""
        import pandas

        def convert(name: str) -> Any:
            array, kind = self[name], self._raw[name][0]
            if kind in ("text", "count", "json"):
                return pandas.Series(array, dtype="string" if kind == "text" else object)
            if not isinstance(array, np.ma.MaskedArray):
                return array
            nullable = {
                "integer": "IntegerArray",
                "real": "FloatingArray",
                "boolean": "BooleanArray",
            }
            return getattr(pandas.arrays, nullable[kind])(array.data, np.ma.getmaskarray(array))

        return pandas.DataFrame({name: convert(name) for name in self._raw})

    def _arrow_column(self, name: str) -> Any:
        arrow = import_pyarrow()
        kind, values, text, ends, field = self._raw[name]
        missing = values == MISSING
        if kind in ("integer", "real", "boolean"):
            plain = arrow.array(np.asarray(self[name]), mask=missing)
        else:
            words = arrow.array(_native.split_words(text, ends), arrow.large_string())
            plain = words.take(arrow.array(values, mask=missing))
        original = self._types.get(field)
        # A kept field gets its column's type back, or else one that its values suggest.
        try:
            if isinstance(original, arrow.BaseExtensionType):
                original = None
            if original is not None and (kind == "json" or "binary" in str(original)):
                return arrow.array([_restored(item, original) for item in self[name]], original)
            if kind == "json":
                return arrow.array(self[name].tolist())
            return plain if original is None else plain.cast(original)
        except (arrow.ArrowException, OverflowError):
            return plain

    def to_arrow(self) -> pyarrow.Table:
        """An Arrow table, with nulls where the CSV would be empty. Counts of paths are strings."""
        return import_pyarrow().table({name: self._arrow_column(name) for name in self._raw})

    def to_parquet(self, path: str | os.PathLike[str], **options: Any) -> None:
        """Writes the file whole, or not at all. The keywords are those of `write_table`."""
        file = Path(path)
        if file.exists() and any(
            os.path.exists(read) and os.path.samefile(file, read) for read in self._read
        ):
            raise ValueError(f"{file} is the input of these rows; write to another file")
        draft = file.with_name(f".{file.name}.{uuid.uuid4().hex}")
        try:
            import_pyarrow().parquet.write_table(self.to_arrow(), draft, **options)
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """For polars, DuckDB and whatever else reads Arrow."""
        return self.to_arrow().__arrow_c_stream__(requested_schema)
