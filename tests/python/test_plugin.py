"""The plugin of docs/profile.md, built against the installed header alone."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from oracle import command

import bitmaze

PAGE = Path(__file__).resolve().parents[2] / "docs" / "profile.md"
SOURCE = re.search(r"^```c\n(.*?)^```", PAGE.read_text(), re.M | re.S)[1]


@pytest.fixture
def mazes(build: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.chdir(tmp_path)
    subprocess.run(["cmake", "--install", build, "--prefix", "prefix"], check=True)
    bitmaze.generate("scatter,prim", "5-70", 40, ends="random", levers=1).save("mazes.txt")
    return Path("mazes.txt")


def built(source: str, include: str = "prefix/include") -> str:
    flags = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-shared", "-fPIC"]
    flags += ["-x", "c", "-", "-o", "mine.so"]
    subprocess.run(["cc", "-I", include, *flags], input=source, text=True, check=True)
    return "mine.so"


def test_it_is_timed_and_counted_like_the_others(mazes: Path) -> None:
    options = ["--kernels", "queue", "--group-by", "source", "--output-format", "jsonl"]
    row = json.loads(command("profile", mazes, "--plugin", built(SOURCE), *options).splitlines()[1])
    assert (row["kernel"], row["status"], row["mazes"]) == ("mine", "ok", 40)
    assert row["cells_per_maze"] > 0
    result = bitmaze.profile(
        mazes,
        kernels="auto",
        plugin=built(SOURCE, bitmaze.get_include()),
        baseline="mine",
        group_by="source",
    )
    assert (result.kernel.tolist(), result.speedup[1]) == (["auto", "mine"], 1)


def test_a_planted_fault_is_a_mismatch(mazes: Path) -> None:
    plugin = built(SOURCE.replace("step < 4", "step < 3"))
    with pytest.warns(bitmaze.MazeWarning, match="mine gives"):
        result = bitmaze.profile(
            mazes, kernels="auto", plugin=plugin, baseline="mine", group_by="source"
        )
    assert result.status.tolist() == ["ok", "mismatch"]


def test_what_is_no_plugin_is_refused(mazes: Path) -> None:
    for old, new, cause in (
        ("BITMAZE_PLUGIN_VERSION", "2", "version 2"),
        ("bitmaze_kernel", "other", "no symbol"),
        ('"mine"', '"queue"', "is named"),
        ('"mine"', '"<b>"', "a name"),
    ):
        words = ["bitmaze", "profile", mazes, "--plugin", built(SOURCE.replace(old, new))]
        done = subprocess.run(words, capture_output=True, text=True)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
