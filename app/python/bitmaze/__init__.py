"""Solve grid mazes in bulk.

The keywords of every function are the options of the command of the same name, with `_` for `-`.
`--from` and `--break` are `from_` and `break_`.
"""

from bitmaze._commands import (
    MazeWarning,
    check,
    distances,
    get_include,
    labels,
    paths,
    profile,
    solve,
)
from bitmaze._map import Map
from bitmaze._mazes import Maze, Mazes, Picture, generate, show
from bitmaze._native import __version__
from bitmaze._result import Result, Statistics
from bitmaze._reward import reward

__all__ = [
    "Map",
    "Maze",
    "MazeWarning",
    "Mazes",
    "Picture",
    "Result",
    "Statistics",
    "__version__",
    "check",
    "distances",
    "generate",
    "get_include",
    "labels",
    "paths",
    "profile",
    "reward",
    "show",
    "solve",
]
