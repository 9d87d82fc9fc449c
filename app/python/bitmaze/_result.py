"""Tables of results, and their statistics."""

from __future__ import annotations

import json
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from bitmaze import _native

if TYPE_CHECKING:
    import pandas

MISSING = np.iinfo(np.int64).min
NEVER_MISSING = frozenset({"index", "number"})


@dataclass(frozen=True)
class Statistics:
    """The totals of a run. Add those of several shards with `+`."""

    _state: bytes

    def __add__(self, other: Statistics) -> Statistics:
        return Statistics(_native.merge_statistics(self._state, other._state))

    def to_dict(self) -> dict[str, Any]:
        """Counts by status and solve times, under the keys of `--stats`."""
        totals: dict[str, Any] = json.loads(_native.statistics_json(self._state))
        return totals

    def __repr__(self) -> str:
        return f"Statistics({self.to_dict()})"


def _objects(items: list[Any]) -> NDArray[np.object_]:
    array = np.empty(len(items), dtype=object)
    array[:] = items
    return array


def _to_array(name: str, column: _native.Column) -> NDArray[Any]:
    kind, values, text, ends = column
    if kind == "integer":
        return values if name in NEVER_MISSING else np.ma.MaskedArray(values, values == MISSING)
    if kind == "real":
        return np.ma.MaskedArray(values.view(np.float64), values == MISSING)
    words = _native.split_words(text, ends)
    if kind == "count":
        # int() refuses text of more than 4,300 digits.
        return _objects([int(Decimal(word)) if word else None for word in words])[values]
    return _objects(words)[values]


class Result:
    """One NumPy array for each column: `result.length`, or `result["length"]`.

    Numbers are masked where the CSV would be empty. Text, and counts of any size, are arrays of
    Python objects. `errors` has the line that the command would print for each bad maze.
    """

    def __init__(self, table: _native.Table) -> None:
        self._size, self._raw, state, errors, self._remarks = table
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
            if kind in ("text", "count"):
                return pandas.Series(array, dtype="string" if kind == "text" else object)
            if not isinstance(array, np.ma.MaskedArray):
                return array
            nullable = pandas.arrays.FloatingArray if kind == "real" else pandas.arrays.IntegerArray
            return nullable(array.data, np.ma.getmaskarray(array))

        return pandas.DataFrame({name: convert(name) for name in self._raw})
