"""Parquet, Arrow and DataFrames, in and out, and the fields that `keep` brings along."""

import datetime
import decimal
import json
from pathlib import Path

import numpy as np
import pandas
import pyarrow
import pyarrow.feather
import pyarrow.parquet
import pytest
from oracle import command

import bitmaze

TABLE = pyarrow.table(
    {
        "maze": ["S.#\n..E", "S#E\n", None],
        "level": pyarrow.array([1, None, 3], pyarrow.int8()),
        "weight": [0.5, 2.0, None],
        "hard": [True, False, None],
        "note": pyarrow.array(["=é\n", None, ""]).dictionary_encode(),
        "tags": [["a"], [], None],
        "extra": [{"n": 1, "picture": b"\x00\xff"}, None, {"n": None, "picture": b""}],
        "made": [datetime.datetime(2020, 1, 2, 3, 4, 5), None, None],
        "price": [decimal.Decimal("1.50"), None, None],
        "length": [9, 9, 9],
    }
)


def sources(folder: Path) -> list:
    pyarrow.parquet.write_table(TABLE, folder / "t.parquet", row_group_size=2)
    pyarrow.feather.write_feather(TABLE, folder / "t.arrow")
    return [TABLE, TABLE.to_reader(1), folder / "t.parquet", folder / "t.arrow"]


def test_every_source_keeps_its_fields_with_their_types(tmp_path: Path) -> None:
    for source in sources(tmp_path):
        out = pyarrow.table(bitmaze.solve(source, columns="status,length,path", keep="all"))
        assert out["length"].to_pylist() == [3, -1, None]
        assert out["path"].to_pylist() == ["DRR", None, None]
        for name in TABLE.column_names:
            kept = out["input_length" if name == "length" else name]
            assert kept.to_pylist() == TABLE[name].to_pylist(), name
            assert kept.type == TABLE[name].type or name == "tags", name


def test_results_go_to_parquet_and_pandas(tmp_path: Path) -> None:
    result = bitmaze.solve(TABLE, columns="length,shortest_paths", keep=["hard", "extra.n"])
    result.to_parquet(tmp_path / "out.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pydict() == {
        "length": [3, -1, None],
        "shortest_paths": ["2", "0", None],
        "hard": [True, False, None],
        "extra.n": [1, None, None],
    }
    assert result.to_pandas().dtypes.astype(str).tolist() == ["Int64", "object", "boolean", "Int64"]
    with pytest.raises(ValueError, match="nope"):
        bitmaze.solve(TABLE, keep="nope")


def test_a_frame_may_hold_mazes_of_several_kinds() -> None:
    frame = pandas.DataFrame({"grid": ["S.E\n", [[0, 0], [1, 0]], ["SE"]], "id": list("abc")})
    result = bitmaze.solve(frame.set_index("id"), columns="id,length")
    assert dict(zip(result.id, result.length.tolist(), strict=True)) == {"a": 2, "b": 2, "c": 1}
    answers = pandas.DataFrame({"id": list("cab"), "answer": ["R", "L", None]})
    assert bitmaze.check(frame, answers).verdict.tolist() == ["illegal", "missing", "optimal"]


def test_a_dataset_is_known_by_its_fields_and_its_pictures_are_not_read(tmp_path: Path) -> None:
    prompt = "MAZE: <|0-0|><|up_down_left_wall|><|target|><|0-1|><|up_down_right_wall|><|origin|>"
    rows = [{"Maze_image": {"bytes": b"\x89PNG"}, "Prompt": prompt, "Response": "<|left|>"}]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "a.parquet")
    assert bitmaze.check(tmp_path / "a.parquet").verdict.tolist() == ["optimal"]


def test_what_a_column_states_is_never_dropped(tmp_path: Path) -> None:
    tensors = pyarrow.FixedShapeTensorArray.from_numpy_ndarray(np.zeros((3, 2, 8), np.uint8))
    numbered = pyarrow.array([[(1, 1)]] * 3, pyarrow.map_(pyarrow.int8(), pyarrow.int8()))
    table = pyarrow.table({"maze": tensors, "counts": numbered})
    assert bitmaze.solve(table.slice(1)).length.tolist() == [8, 8]
    assert len(bitmaze.solve(table.slice(0, 0), keep="all")) == 0
    extra = {"start": [1, 1], "text": "x" * 2000, "picture": b"x"}
    file = tmp_path / "a.parquet"
    pyarrow.parquet.write_table(pyarrow.table({"maze": ["...\n..."], "x": [extra]}), file)
    assert "may give an end" in bitmaze.solve(file).errors[0]
    with pytest.raises(ValueError, match="is the input"):
        bitmaze.solve(file).to_parquet(file)


def test_files_of_other_types_keep_their_values(tmp_path: Path) -> None:
    for name, value in (("1", "007"), ("2", 8)):
        pyarrow.parquet.write_table(
            pyarrow.table({"maze": ["SE\n"], "x": [value]}), tmp_path / name
        )
    assert bitmaze.solve(tmp_path, keep="x").to_arrow()["x"].to_pylist() == ["007", "8"]


def test_a_damaged_file_is_one_row_and_spares_the_next(tmp_path: Path) -> None:
    whole = sources(tmp_path)[2]
    (tmp_path / "cut.parquet").write_bytes(whole.read_bytes()[:200])
    result = bitmaze.solve([tmp_path / "cut.parquet", whole])
    assert result.status.tolist() == ["invalid", "solved", "unreachable", "invalid"]
    assert "cut.parquet" in result.errors[0]


def test_the_command_keeps_fields_and_gives_the_new_columns(tmp_path: Path) -> None:
    (tmp_path / "m.jsonl").write_text(
        '{"maze":["S.E.L"],"n":2,"t":"=1"}\n{"maze":["SL#E"],"meta":{"a":[1]}}\n'
    )
    options = ["--columns", "maze,lever_col,leg_lengths", "--keep", "n,t,meta.a"]
    lines = command("solve", tmp_path / "m.jsonl", *options, "--output-format", "jsonl")
    assert [list(json.loads(line).values()) for line in lines.splitlines()] == [
        ["S.E.L", 4, "4 2", 2, "=1", None],
        ["SL#E", 1, "1 -1", None, None, [1]],
    ]
    assert ",2,'=1," in command("solve", tmp_path / "m.jsonl", *options)
