"""Generated mazes, and mazes that draw themselves."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from bitmaze import _native
from bitmaze._inputs import (
    HoldsInput,
    Input,
    PathLike,
    arguments,
    as_array,
    as_cells,
    as_input,
    with_options,
)
from bitmaze._options import option_values


class Picture:
    """A maze with its path. A notebook shows it as an image, and `print` as text."""

    def __init__(self, drawing: _native.Drawing) -> None:
        self._drawing = drawing

    def save(self, path: PathLike) -> None:
        """Writes a .svg, .png or .txt file."""
        file = Path(path)
        file.write_bytes(self._drawing.render(file.suffix.lower()))

    def _repr_png_(self) -> bytes:
        return self._drawing.render(".png")

    def _repr_svg_(self) -> str | None:
        # A notebook would choke on the SVG of a large maze; it then takes the PNG.
        return self._drawing.render(".svg").decode() if self._drawing.cells <= 100_000 else None

    def __str__(self) -> str:
        return self._drawing.render(".txt").decode().removesuffix("\n")

    def __repr__(self) -> str:
        return "<bitmaze.Picture>"


def show(mazes: Any, index: int = 0, **options: Any) -> Picture:
    """Draws one of the mazes, with its path or its `distances`. A bad maze raises ValueError."""
    return Picture(_native.Drawing(*arguments(mazes, options | {"index": index})))


class Maze(HoldsInput):
    """One maze with the keywords that describe it. It draws itself, and every function takes it."""

    def __init__(self, maze: Any, **options: Any) -> None:
        self._input = with_options(as_input(maze), options)

    def _as_input(self) -> Input:
        return self._input

    def _repr_png_(self) -> bytes:
        return show(self)._repr_png_()

    def _repr_svg_(self) -> str | None:
        return show(self)._repr_svg_()

    def __str__(self) -> str:
        return str(show(self))

    def __repr__(self) -> str:
        return "<bitmaze.Maze>"


class Mazes(HoldsInput):
    """A stack of generated mazes with their marks. Every function takes it, and so its slices.

    `walls` has the shape (mazes, rows, columns), with 1 for a wall. `starts` and `goals` hold a
    (row, column) pair for each maze, and `levers` has the shape (mazes, levers, 2).
    """

    def __init__(
        self,
        walls: NDArray[np.uint8],
        starts: NDArray[np.int64],
        goals: NDArray[np.int64],
        levers: NDArray[np.int64],
        options: dict[str, Any],
    ) -> None:
        self.walls, self.starts, self.goals, self.levers = walls, starts, goals, levers
        self._options = options

    def _as_input(self) -> Input:
        """Made for each call, since the arrays may have been replaced."""
        marks = {name: getattr(self, name) for name in ("starts", "goals", "levers")}
        for name, cells in marks.items():
            if np.shape(cells)[:1] != (len(self),) or np.ndim(cells) != 2 + (name == "levers"):
                raise ValueError(f"{name} has the shape {np.shape(cells)}, for {len(self)} mazes")
        starts, goals, levers = (as_cells(cells, name) for name, cells in marks.items())
        walls = [as_array(self.walls)]
        return Input(arrays=walls, starts=starts, goals=goals, levers=levers, options=self._options)

    def __len__(self) -> int:
        return len(self.walls)

    @overload
    def __getitem__(self, index: int) -> Maze: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Mazes: ...
    def __getitem__(self, index: Any) -> Maze | Mazes:
        if isinstance(index, slice | list) or np.ndim(index) > 0:
            marks = self.starts[index], self.goals[index], self.levers[index]
            return Mazes(self.walls[index], *marks, self._options)
        place = range(len(self))[operator.index(index)]
        return Maze(self[place : place + 1])

    def __iter__(self) -> Iterator[Maze]:
        return (self[place] for place in range(len(self)))

    def __repr__(self) -> str:
        return "<bitmaze.Mazes: {} of {}x{}>".format(*self.walls.shape)


def generate(
    family: str, size: int | str | tuple[int, int], count: int = 1, **options: Any
) -> Mazes:
    """The mazes that `bitmaze generate` makes from the same options."""
    values = option_values({"size": size, "count": count, **options})
    # The rules under which a maze was found solvable stay with it.
    rules = {name: options[name] for name in ("moves", "break_") if name in options}
    return Mazes(*_native.generate(family, values), {"wall": 1, **rules})
