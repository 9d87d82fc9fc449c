"""What the functions take and give."""

import pickle
import warnings
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest
from oracle import command, command_columns, queue_distances, queue_lengths, random_walls

import bitmaze

STACK = random_walls(40, 9, 70)
LENGTHS = queue_lengths(STACK)
ROWS = ["S.#", "..E"]
MIXED = 'S..\n.#.\n..E\n\nS#E\n\nS.?\n..E\n\n=a, "title"\nS.L\n..E\n'


class Tensor:
    """Offers its memory only as other array libraries do."""

    def __dlpack__(self, **options: Any) -> Any:
        return STACK.__dlpack__(**options)

    def __dlpack_device__(self) -> Any:
        return STACK.__dlpack_device__()


def as_text(result: bitmaze.Result) -> dict[str, list[str]]:
    def field(value: Any) -> str:
        if isinstance(value, float):
            return "-1" if value < 0 else f"{value:.8f}"
        return "" if value is None else str(value)

    return {name: [field(value) for value in result[name].tolist()] for name in result.columns}


@pytest.mark.parametrize(
    "mazes",
    [
        *(STACK.astype(kind) for kind in ("u1", "?", ">i2", "i8", "f2", "f4", ">f8")),
        np.asfortranarray(STACK),
        np.ascontiguousarray(STACK[::-1, ::-1, ::-1])[::-1, ::-1, ::-1],
        np.repeat(STACK, 3, axis=2)[:, :, 1::3],
        STACK[:, np.newaxis],
        Tensor(),
        memoryview(STACK),
        list(STACK),
        [STACK[:7], STACK[:0], STACK[7], STACK[8:]],
        STACK.tolist(),
        [["".join(map(str, row)) for row in maze] for maze in STACK],
        ["\n".join("".join(".#"[cell] for cell in row) for row in maze) for maze in STACK],
    ],
    ids=lambda mazes: type(mazes).__name__,
)
def test_every_form_of_a_stack_gives_the_queues_lengths(mazes: Any) -> None:
    assert min(LENGTHS) == -1 < max(LENGTHS)
    assert bitmaze.solve(mazes).length.tolist() == LENGTHS


@pytest.mark.parametrize(
    "maze",
    [
        ROWS,
        "\n".join(ROWS),
        b"S.#\r\n..E",
        np.array(ROWS),
        np.array([list(row) for row in ROWS]),
        [[0, 0, 1], [0, 0, 0]],
        [np.array([0, 0, 1]), np.array([0, 0, 0])],
        {"maze": ROWS},
        bitmaze.Maze([[1, 1, 0], [1, 1, 1]], wall=0),
    ],
    ids=lambda maze: type(maze).__name__,
)
def test_every_form_of_one_maze(maze: Any) -> None:
    assert bitmaze.solve(maze, columns="path").path.tolist() == ["DRR"]


def test_many_batches_keep_their_order_on_any_number_of_threads() -> None:
    for threads in (1, 3):
        result = bitmaze.solve(np.tile(STACK, (60, 1, 1)), threads=threads, columns="+hash")
        assert result.length.tolist() == LENGTHS * 60
        assert result.index.tolist() == list(range(2400))
        assert result.hash.tolist() == result.hash[:40].tolist() * 60


@pytest.mark.parametrize("moves", ["4", "8", "octile"])
def test_columns_are_those_of_the_command(tmp_path: Path, moves: str) -> None:
    file = tmp_path / "mazes.txt"
    file.write_text(MIXED)
    columns = (
        "source,index,query,rows,cols,status,length,id,start_row,goal_col,path,shortest_paths,"
        "reachable,dead_ends,forks,hash,symmetric_hash,error"
    )
    expected = command_columns("solve", file, "--moves", moves, "--columns", columns)
    assert as_text(bitmaze.solve(file, moves=moves, columns=columns.split(","))) == expected


def test_a_bad_maze_is_masked_and_spares_the_others() -> None:
    stack = STACK[:3].copy()
    stack[1, 2, 3] = 7
    result = bitmaze.solve(stack, columns="+error")
    assert result.length.dtype == np.int64
    assert result.length.tolist() == [LENGTHS[0], None, LENGTHS[2]]
    assert result.status[1] == "invalid"
    assert "row 2, column 3" in result.error[1]
    assert result.error[1] in result.errors[0]
    frame = pickle.loads(pickle.dumps(result)).to_pandas()
    assert frame["length"].dtype == "Int64"
    assert frame["length"].isna().tolist() == [False, True, False]
    assert (result.statistics + result.statistics).to_dict()["invalid"] == 2


def test_no_mazes_give_no_rows() -> None:
    for nothing in ([], STACK[:0]):
        assert bitmaze.solve(nothing).to_pandas().shape == (0, 8)
        assert len(bitmaze.distances(nothing)) == 0


def test_counts_have_any_size() -> None:
    counts = bitmaze.solve(np.zeros((40, 40)), columns="shortest_paths").shortest_paths
    assert counts.tolist() == [27217014869199032015600]


def test_keywords_are_options() -> None:
    assert bitmaze.solve(1 - STACK, preset="gfg").length.tolist() == LENGTHS
    assert bitmaze.solve(STACK == 0, wall=False).length.tolist() == LENGTHS
    assert bitmaze.solve(["S#E"], break_=1, unit="cells", verify=False).length.tolist() == [3]
    assert bitmaze.solve(np.zeros((4, 4)), from_=(1, 1), to=np.array([1, 3])).length == [2]
    ends = [[0, 1], [3, 3], [9, 9]]
    assert bitmaze.solve(np.zeros((3, 4, 4)), to=ends).length.tolist() == [1, 6, None]


@pytest.mark.parametrize(
    ("mazes", "options", "error", "words"),
    [
        (ROWS, {"colums": "length"}, TypeError, "colums"),
        (ROWS, {"verfy": False}, TypeError, "verfy"),
        (ROWS, {"columns": "size"}, ValueError, "size"),
        (ROWS, {"preset": "none"}, ValueError, "gfg"),
        (ROWS, {"verify": "no"}, ValueError, "verify"),
        (ROWS, {"threads": True}, ValueError, "threads"),
        (ROWS, {"shard": "0/2"}, ValueError, "files"),
        (STACK, {"to": [[0, 0], [0, 1]]}, ValueError, "40"),
        (np.zeros((2,) * 5), {}, ValueError, "shape"),
        (np.ma.masked_equal(STACK, 1), {}, ValueError, "masked"),
        ("no such file.txt", {}, FileNotFoundError, "no such file.txt"),
        (5, {}, TypeError, "int"),
    ],
)
def test_bad_arguments_raise(mazes: Any, options: Any, error: type, words: str) -> None:
    with pytest.raises(error, match=words):
        bitmaze.solve(mazes, **options)


def test_paths_are_those_of_the_command_and_faults_are_warned_of(tmp_path: Path) -> None:
    file = tmp_path / 'a "quoted", name.txt'
    file.write_text(MIXED)
    with pytest.warns(bitmaze.MazeWarning, match=r"\?"):
        result = bitmaze.paths(file, path_as="cells")
    assert as_text(result) == command_columns("paths", file, "--path-as", "cells")
    with pytest.warns(bitmaze.MazeWarning, match="limit"):
        assert len(bitmaze.paths(np.zeros((12, 12)))) == 10_000
    assert bitmaze.paths(ROWS, kind="simple").path.tolist() == ["DRR", "RDR"]


def test_check_takes_answers_of_every_kind() -> None:
    answers = [3, "RDR", [(0, 0), (1, 0), (1, 1), (1, 2)], None, "RR", np.int32(4), "D", 3.0]
    verdicts = [
        "optimal",
        "optimal",
        "optimal",
        "missing",
        "illegal",
        "wrong",
        "incomplete",
        "optimal",
    ]
    assert bitmaze.check([ROWS] * 8, answers).verdict.tolist() == verdicts
    assert set(bitmaze.check(STACK, bitmaze.solve(STACK).length).verdict) == {"optimal"}
    painted = np.array([[[1, 0, 0], [1, 1, 1]], [[1, 1, 1], [0, 0, 1]]])
    assert bitmaze.check([ROWS] * 2, painted).verdict.tolist() == ["optimal", "illegal"]
    assert bitmaze.check([{"maze": ROWS, "answer": 2}]).verdict.tolist() == ["wrong"]
    solved = bitmaze.solve(STACK, columns="length,path")
    expected = ["missing" if length < 0 else "optimal" for length in solved.length]
    assert bitmaze.check(STACK, solved.path).verdict.tolist() == expected
    assert bitmaze.check(np.zeros((2, 1, 1)), ["", None]).verdict.tolist() == ["optimal", "missing"]
    with pytest.warns(bitmaze.MazeWarning):
        bitmaze.check(ROWS, [3, 3])


def test_distances_are_the_queues() -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        fields = bitmaze.distances(STACK)
    assert fields.dtype == np.int32
    assert np.array_equal(fields, [queue_distances(walls) for walls in STACK])
    assert bitmaze.distances(ROWS, to_goal=True).tolist() == [[[3, 2, -1], [2, 1, 0]]]
    with pytest.warns(bitmaze.MazeWarning, match="1 more"):
        fields = bitmaze.distances([["S?E"], ["S.E"], ROWS, ["E.S"]])
    assert fields[:, 0].tolist() == [[-1] * 3, [0, 1, 2], [-1] * 3, [2, 1, 0]]


def test_generated_mazes_are_those_of_the_command() -> None:
    mazes = bitmaze.generate("braid", (11, 15), 30, seed=4, ends="random", levers=2)
    options = "--size 11x15 --count 30 --seed 4 --ends random --levers 2"
    expected = bitmaze.solve(command("generate", "braid", *options.split()), columns="hash").hash
    assert mazes.walls.shape == (30, 11, 15)
    assert mazes.levers.shape == (30, 2, 2)
    for chosen, hashes in (
        (mazes, expected),
        (mazes[::-2], expected[::-2]),
        (mazes[-1], expected[-1:]),
        (list(mazes), expected),
    ):
        assert bitmaze.solve(chosen, columns="hash").hash.tolist() == hashes.tolist()
    with pytest.raises(ValueError, match="kruskal"):
        bitmaze.generate("labyrinth", 9)
    with pytest.raises(MemoryError):
        bitmaze.generate("open", 1000, 10**15)


def test_a_map_answers_queries_after_its_array_has_changed() -> None:
    walls = random_walls(1, 30, 40)[0]
    free = np.argwhere(walls == 0)
    start = tuple(free[len(free) // 2])
    expected = queue_distances(walls, start)[walls == 0].tolist()
    prepared = bitmaze.Map(walls)
    walls[:] = 1
    assert prepared.shape == (30, 40)
    assert prepared.solve(start, free).length.tolist() == expected
    assert prepared.solve(free, start).query.tolist() == list(range(len(free)))
    assert prepared.solve(start, (30, 0)).status.tolist() == ["invalid"]
    assert len(prepared.solve([], [])) == 0
    cost = bitmaze.Map(np.zeros((3, 3)), moves="octile").solve((0, 0), (2, 2)).length[0]
    assert cost == pytest.approx(8**0.5)
    with pytest.raises(ValueError, match="one maze"):
        bitmaze.Map(STACK)


def test_a_maze_draws_itself_as_the_command_does(tmp_path: Path) -> None:
    (tmp_path / "maze.txt").write_text("\n".join(ROWS))
    maze = bitmaze.Maze(ROWS)
    assert f"{maze}\n" == command("show", tmp_path / "maze.txt")
    assert ElementTree.fromstring(maze._repr_svg_()).tag.endswith("svg")
    bitmaze.show([["SE"], ROWS], 1).save(tmp_path / "ours.png")
    command("show", tmp_path / "maze.txt", "-o", tmp_path / "theirs.png")
    assert (tmp_path / "ours.png").read_bytes() == (tmp_path / "theirs.png").read_bytes()
    with pytest.raises(ValueError, match=r"\?"):
        bitmaze.show(["S?E"])
