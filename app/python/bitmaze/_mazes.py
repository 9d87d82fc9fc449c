"""Generated mazes, and mazes that draw themselves."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from bitmaze import _native
from bitmaze._answers import take_answers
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

# The options of `generate` that stay with its mazes: for every function, and for `save` alone.
RULES = ("preset", "moves", "break_", "unit")
SYMBOLS = ("preset", "wall", "open", "start", "goal", "lever", "header")
SPELLING = (*SYMBOLS, "ends", "size_line", "as_list", "with_answers", "kernel", "threads", "split")


class Picture:
    """A maze with its path. A notebook shows it as an image, and `print` as text."""

    def __init__(self, drawing: _native.Drawing, moves: bool = False) -> None:
        self._drawing, self._moves = drawing, moves

    def save(self, path: PathLike) -> None:
        """Writes a .svg, .png or .txt file."""
        file = Path(path)
        file.write_bytes(self._drawing.render(file.suffix.lower()))

    def _repr_png_(self) -> bytes | None:
        return None if self._moves else self._drawing.render(".png")

    def _repr_svg_(self) -> str | None:
        # A notebook would choke on the SVG of a large maze; it then takes the PNG.
        return self._drawing.render(".svg").decode() if self._drawing.cells <= 100_000 else None

    def __str__(self) -> str:
        return self._drawing.render(".txt").decode().removesuffix("\n")

    def __repr__(self) -> str:
        return "<bitmaze.Picture>"


def show(mazes: Any, index: int | range = 0, *, answers: Any = None, **options: Any) -> Picture:
    """Draws one of the mazes, or a sheet of a range of them. A bad maze raises ValueError.

    It shows the shortest path, the `distances`, or the `answers` as `check` takes them.
    """
    if isinstance(index, range) and (index.step != 1 or not index):
        raise ValueError("index must be a number, or a range of them with no gaps")
    options["index"] = f"{index[0]}-{index[-1]}" if isinstance(index, range) else index
    content = take_answers(answers, options)
    return Picture(
        _native.Drawing(*arguments(mazes, options), content), bool(options.get("animate"))
    )


class Maze(HoldsInput):
    """One maze with the keywords that describe it. It draws itself, and every function takes it."""

    def __init__(self, maze: Any, **options: Any) -> None:
        self._input = with_options(as_input(maze), options)

    def _as_input(self) -> Input:
        return self._input

    def _repr_png_(self) -> bytes | None:
        return show(self)._repr_png_()

    def _repr_svg_(self) -> str | None:
        return show(self)._repr_svg_()

    def __str__(self) -> str:
        return str(show(self))

    def __repr__(self) -> str:
        return "<bitmaze.Maze>"


def _picked(options: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: options[name] for name in names if options.get(name) is not None}


def _with_split_as_text(options: dict[str, Any]) -> dict[str, Any]:
    shares = options.get("split")
    if not isinstance(shares, Mapping):
        return options
    return options | {"split": ",".join(f"{name}={share}" for name, share in shares.items())}


class Mazes(HoldsInput):
    """A stack of generated mazes with their marks. Every function takes it, and so its slices.

    `walls` has the shape (mazes, rows, columns), with 1 for a wall. `starts` and `goals` hold a
    (row, column) pair for each maze, and `levers` has the shape (mazes, levers, 2).

    Where the sizes differ, `sizes` has each maze's rows and columns, and `walls` is padded with
    walls at the bottom and on the right. `split` has the name of each maze's split. Otherwise these
    two are None.
    """

    def __init__(
        self,
        walls: NDArray[np.uint8],
        starts: NDArray[np.int64],
        goals: NDArray[np.int64],
        levers: NDArray[np.int64],
        options: dict[str, Any],
        sizes: NDArray[np.int64] | None = None,
        split: NDArray[np.str_] | None = None,
    ) -> None:
        self.walls, self.starts, self.goals, self.levers = walls, starts, goals, levers
        self.sizes, self.split = sizes, split
        self._options = options

    def _as_input(self) -> Input:
        """Made for each call, since the arrays may have been replaced."""
        marks = {name: getattr(self, name) for name in ("starts", "goals", "levers")}
        for name, cells in marks.items():
            if np.shape(cells)[:1] != (len(self),) or np.ndim(cells) != 2 + (name == "levers"):
                raise ValueError(f"{name} has the shape {np.shape(cells)}, for {len(self)} mazes")
        starts, goals, levers = (as_cells(cells, name) for name, cells in marks.items())
        stack = as_array(self.walls)
        walls = [stack]
        if self.sizes is not None:
            pairs = zip(stack, self.sizes.tolist(), strict=True)
            walls = [maze[np.newaxis, :rows, :cols] for maze, (rows, cols) in pairs]
        options = {"wall": 1, **_picked(self._options, RULES)}
        return Input(arrays=walls, starts=starts, goals=goals, levers=levers, options=options)

    def save(self, path: PathLike, *, answers_to: PathLike | None = None, **options: Any) -> None:
        """Writes the files that `bitmaze generate -o path` would, in place of any that are there.

        The keywords override those of `generate`. Without {split} in the path, there is no split.
        """
        given = self._as_input()
        sizes = np.array([np.shape(self.walls)[1:]])
        if self.sizes is not None and len(self) > 0:
            sizes = self.sizes
        (rows, cols), (most_rows, most_cols) = sizes.min(axis=0), sizes.max(axis=0)
        kept = _picked(self._options, RULES + SPELLING)
        if "{split}" not in os.fspath(path):
            kept.pop("split", None)
        facts = {
            "size": f"{rows}-{most_rows}x{cols}-{most_cols}",
            "count": len(self),
            "levers": np.shape(self.levers)[1],
            "output": path,
            "answers_to": answers_to,
        }
        if unknown := sorted(options.keys() - {*RULES, *SPELLING}):
            raise TypeError(f"unexpected keyword argument '{unknown[0]}'")
        _native.save(given, option_values(kept | _with_split_as_text(options) | facts))

    def __len__(self) -> int:
        return len(self.walls)

    @overload
    def __getitem__(self, index: int) -> Maze: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Mazes: ...
    def __getitem__(self, index: Any) -> Maze | Mazes:
        if isinstance(index, slice | list) or np.ndim(index) > 0:
            marks = self.starts[index], self.goals[index], self.levers[index]
            sizes = None if self.sizes is None else self.sizes[index]
            split = None if self.split is None else self.split[index]
            return Mazes(self.walls[index], *marks, self._options, sizes, split)
        place = range(len(self))[operator.index(index)]
        return Maze(self[place : place + 1])

    def __iter__(self) -> Iterator[Maze]:
        return (self[place] for place in range(len(self)))

    def __repr__(self) -> str:
        size = "{}x{}".format(*self.walls.shape[1:])
        return f"<bitmaze.Mazes: {len(self)} of {'' if self.sizes is None else 'up to '}{size}>"


def generate(
    family: str | Iterable[str],
    size: int | str | tuple[int, int],
    count: int = 1,
    *,
    exclude: Any = None,
    **options: Any,
) -> Mazes:
    """The mazes that `bitmaze generate` makes from the same options.

    `exclude` is mazes in any form that `solve` takes, and `split` may be a dict of shares.
    """
    options = _with_split_as_text(options)
    excluded = Input() if exclude is None else as_input(exclude)
    # Arrays have numbers of their own, whatever symbols the new mazes get.
    symbols = _picked(options, SYMBOLS) if not excluded.arrays else {}
    walls, starts, goals, levers, sizes, places = _native.generate(
        family if isinstance(family, str) else ",".join(family),
        option_values({"size": size, "count": count, **options}),
        excluded,
        option_values(symbols | excluded.options),
    )
    split = None
    if options.get("split") is not None:
        names = [part.partition("=")[0].strip() for part in options["split"].split(",")]
        split = np.array(names)[places]
    is_padded = (sizes != walls.shape[1:]).any()
    kept = _picked(options, RULES + SPELLING)
    return Mazes(walls, starts, goals, levers, kept, sizes if is_padded else None, split)
