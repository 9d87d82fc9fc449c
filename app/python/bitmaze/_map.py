"""A map that is read and prepared once, for many queries."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitmaze import _native
from bitmaze._inputs import Input, arguments, as_cells
from bitmaze._options import option_values
from bitmaze._result import Result


def _as_rows_and_columns(cells: NDArray[np.int64], style: str | None) -> NDArray[np.int64]:
    """From 0, given how `cells=` says that they are written."""
    if style and style.startswith("xy"):
        cells = cells[:, ::-1]
    return np.ascontiguousarray(cells - 1 if style and style.endswith("1") else cells)


class Map:
    """One maze, copied, with the keywords of `solve`. Any number of threads may query it at once.

    What is prepared for one call of `solve` serves all later ones. A bad map raises ValueError.
    """

    def __init__(self, maze: Any, **options: Any) -> None:
        given, values = arguments(maze, options)
        self._options = given.options
        self._map = _native.PreparedMap(given, values)

    @property
    def shape(self) -> tuple[int, int]:
        return self._map.shape

    def solve(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        columns: str | Iterable[str] | None = None,
        **options: Any,
    ) -> Result:
        """One row for each query. Ends are (row, column) pairs; a single one serves every query."""
        ends = as_cells(starts, "starts"), as_cells(goals, "goals")
        if len(ends[0]) != len(ends[1]) and 1 not in map(len, ends):
            raise ValueError(f"there are {len(ends[0])} starts, but {len(ends[1])} goals")
        sources, targets = np.broadcast_arrays(*ends)
        chosen = self._options | options | {"from_": None, "to": None}
        sources, targets = (
            _as_rows_and_columns(cells, chosen.get("cells")) for cells in (sources, targets)
        )
        if columns is not None:
            chosen["columns"] = columns
        given = Input(map=self._map, starts=sources, goals=targets)
        return Result(_native.solve(given, option_values(chosen)))

    def __repr__(self) -> str:
        return "<bitmaze.Map of {}x{}>".format(*self.shape)
