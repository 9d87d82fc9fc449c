"""Every writer says what the CSV says."""

import csv
import gzip
import io
import json
from decimal import Decimal
from pathlib import Path
from typing import Any

import pytest
from oracle import command

import bitmaze

TEXTS = {"source", "status", "id", "hash", "error", "shortest_paths", "verdict", "reason"}


def as_csv_text(value: Any) -> str:
    if isinstance(value, list):
        return json.dumps(value, separators=(",", ":"))
    return "" if value is None else str(value)


@pytest.mark.parametrize(
    "arguments",
    [
        "solve --columns source,index,rows,status,length,id,path,shortest_paths,forks,hash,error",
        "solve --columns length,path --moves octile",
        "paths",
        "paths --moves 8",
        "check",
        "check --moves octile",
    ],
)
def test_json_lines_and_tsv_say_what_the_csv_says(arguments: str, tmp_path: Path) -> None:
    records = [
        {"id": 'a,"b"\t\\ é', "grid": ["S..", "..E"], "answer": "RRD"},
        {"grid": ["S#E"], "answer": 2.5},
        {"grid": ["S?E"]},
        {"grid": ["S.E"], "answer": 'no "idea"'},
    ]
    mazes = tmp_path / "mazes.jsonl"
    mazes.write_text("".join(json.dumps(record) + "\n" for record in records))

    def written(name: str) -> str:
        command(*arguments.split(), str(mazes), "-o", str(tmp_path / name))
        return (tmp_path / name).read_text()

    rows = list(csv.DictReader(io.StringIO(written("rows.csv"))))
    assert len(rows) >= 3
    assert list(csv.DictReader(io.StringIO(written("rows.tsv")), delimiter="\t")) == rows
    objects = [json.loads(line, parse_float=Decimal) for line in written("rows.jsonl").splitlines()]
    assert [{key: as_csv_text(v) for key, v in each.items()} for each in objects] == rows
    for key, value in (item for each in objects for item in each.items()):
        assert value is None or key == "path" or isinstance(value, str) == (key in TEXTS), key
        assert value != ""


def test_rows_of_a_corrupt_stream_are_withdrawn_in_memory(tmp_path: Path) -> None:
    packed = bytearray(gzip.compress(b"S.E\n\n" * 50_000))
    packed[-6] ^= 1
    (tmp_path / "a.gz").write_bytes(packed)
    (tmp_path / "b.txt").write_text("SE.\n")
    assert bitmaze.solve(tmp_path).status.tolist() == ["invalid", "solved"]
    with pytest.warns(bitmaze.MazeWarning, match="checksum"):
        assert bitmaze.distances(tmp_path).tolist() == [[[-1, -1, -1]], [[0, 1, 2]]]
