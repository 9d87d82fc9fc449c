"""Whole datasets from `generate`: filters, splits and judges' files."""

import subprocess
from collections import Counter
from pathlib import Path

import pytest
from oracle import command, command_columns

import bitmaze

JUDGES = """gfg rat-in-a-maze programmers-159993 programmers-1844 boj-2178 leetcode-1091 cses-1193
    eldberget maze-hard ppnl frozenlake vsp enigmata"""
SET = """braid --density 0.5 --size 11 --ends random --count 1000 --min-length 10 --max-length 29
    --balance 4 --unique walls"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def test_bins_are_equal_and_no_walls_cross_over() -> None:
    for threads in "13":
        command(
            "generate",
            *SET.split(),
            "--split",
            "a=0.8,b=0.2",
            "--threads",
            threads,
            "-o",
            "{split}" + threads,
        )
    assert Path("a1").read_bytes() == Path("a3").read_bytes()
    rows = bitmaze.solve([Path("a1"), Path("b1")], columns="source,length,symmetric_walls_hash")
    assert Counter((rows.length // 5).tolist()) == dict.fromkeys([2, 3, 4, 5], 250)
    assert len(set(rows.symmetric_walls_hash)) == 1000
    assert 150 < Counter(rows.source)["b1"] < 250


def test_a_split_holds_for_any_seed_and_exclude_leaves_walls_out() -> None:
    def walls(mazes):
        return set(bitmaze.solve(mazes, columns="symmetric_walls_hash").symmetric_walls_hash)

    one, other = (
        bitmaze.generate("prim", 7, 300, seed=seed, split={"a": 0.5, "b": 0.5}) for seed in (1, 2)
    )
    assert walls(one[one.split == "a"]) & walls(other[other.split == "a"])
    assert not walls(one[one.split == "a"]) & walls(other[other.split == "b"])
    assert not walls(one[:9]) & walls(bitmaze.generate("prim", 7, 300, exclude=one[:9]))


def test_filters_hold_or_say_how_far_they_got() -> None:
    def lengths(**options):
        return bitmaze.solve(bitmaze.generate("scatter,prim", "7-11", 60, **options)).length

    assert set(lengths(unsolvable=True).tolist()) == {-1}
    assert set(lengths(ends="random", max_length=3).tolist()) == {1, 2, 3}
    assert lengths(ends="farthest").mean() > 1.5 * lengths(ends="random").mean()
    line = "bitmaze generate prim --size 5 --count 9 --unique walls -o few.txt"
    done = subprocess.run(line.split(), capture_output=True, text=True)
    assert (done.returncode, "first 1 maze of 9" in done.stderr) == (2, True), done.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize("preset", JUDGES.split())
def test_a_judges_files_solve_to_their_answers(preset: str) -> None:
    files = ["-o", "t/{n}.in", "--answers-to", "t/{n}.ans"]
    command(
        "generate",
        "scatter,braid,snake",
        "--preset",
        preset,
        "--size",
        "2-12x3-12",
        "--count",
        "60",
        *files,
    )
    verdicts = command_columns("check", "t", "--preset", preset, "--answers-ext", ".ans")["verdict"]
    assert verdicts == ["optimal"] * 60
    options = ["--preset", preset, "--size", "1-9x3-9", "--count", "60"]
    command("generate", "scatter,braid", *options, "-o", "all.txt", "--answers-to", "all.ans")
    verdicts = command_columns("check", "all.txt", "--preset", preset, "--answers", "all.ans")[
        "verdict"
    ]
    assert verdicts == ["optimal"] * 60


def test_the_files_of_another_set_are_not_mixed_in() -> None:
    def exit_code(options: str) -> int:
        line = f"bitmaze generate prim --size 9 -o {{split}}/{{n}}.txt {options}"
        return subprocess.run(line.split(), capture_output=True).returncode

    runs = [("6", "0.5,b=0.5"), ("9", "0.5,b=0.5"), ("2", "0.5,b=0.5"), ("9", "0.01,b=0.99")]
    assert [exit_code(f"--count {n} --split a={shares}") for n, shares in runs] == [0, 0, 2, 2]
    assert len(list(Path().glob("*/*"))) == 9


def test_save_writes_what_the_command_does() -> None:
    command(
        "generate",
        "prim,scatter",
        "--size",
        "5-9",
        "--count",
        "20",
        "--preset",
        "cses-1193",
        "-o",
        "a.txt",
        "--answers-to",
        "a.ans",
    )
    bitmaze.generate(["prim", "scatter"], "5-9", 20, preset="cses-1193").save(
        "b.txt", answers_to="b.ans"
    )
    assert Path("a.txt").read_text() == Path("b.txt").read_text()
    assert Path("a.ans").read_text() == Path("b.ans").read_text()
