"""bitmaze.dask, on a real cluster of two processes on loopback."""

import os
import shutil
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas
import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from oracle import command

import bitmaze
import bitmaze.dask

COLUMNS = "source,index,status,length,path,error"


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as it:
        yield it


@pytest.fixture
def inputs(client: Client, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> list[str]:
    """Relative paths, which the workers, started elsewhere, could not open as they are."""
    monkeypatch.chdir(tmp_path)
    Path("set").mkdir()
    command("generate", "scatter", "--size", "20", "--count", "3000", "-o", "set/a.txt")
    command("generate", "prim", "--size", "15", "--count", "500", "-o", "set/b.jsonl")
    Path("odd.txt").write_text("S.E\n\nS?E\n")
    return ["set", "./odd.txt"]


def assert_single_run(frame: Any, inputs: list[str]) -> None:
    expected = bitmaze.solve(inputs, columns=COLUMNS)
    rows = frame.compute().reset_index(drop=True)
    pandas.testing.assert_frame_equal(rows, expected.to_pandas(), check_dtype=False)
    assert rows["length"].dtype == frame.dtypes["length"] == "Int64"


def test_shards_give_the_rows_of_a_single_run(inputs: list[str]) -> None:
    frame = bitmaze.dask.solve(inputs, shards=7, columns=COLUMNS)
    assert frame.npartitions == 7
    assert_single_run(frame, inputs)
    assert_single_run(bitmaze.dask.solve("odd.txt", shards=5, columns=COLUMNS), ["odd.txt"])


def test_one_file_is_cut_by_bytes(inputs: list[str]) -> None:
    # Within its quotes, a maze's lines look like the start of a row, so some guesses fail.
    rows = [f'{n},"' + "S.E\n" * (n % 7 == 0) + "1,000\n" * (n % 40) + '"\n' for n in range(400)]
    Path("table.csv").write_text("id,maze\n" + "".join(rows))
    for name in ("set/a.txt", "set/b.jsonl", "table.csv", "odd.txt"):
        frame = bitmaze.dask.solve(name, shards=9, columns=COLUMNS)
        assert_single_run(frame, [name])
    sizes = bitmaze.dask.solve("set/a.txt", shards=9).map_partitions(len).compute()
    assert max(sizes) - min(sizes) <= 1


def test_kept_fields_have_one_type_in_all_shards(inputs: list[str]) -> None:
    lines = ['{"maze":["SE"],"n":1}'] * 5 + ['{"maze":["SE"],"n":0.5,"tags":[1]}']
    Path("kept.jsonl").write_text("\n".join(lines))
    frame = bitmaze.dask.solve(
        "kept.jsonl", shards=3, columns="length", keep="n,tags", output="out"
    )
    assert frame.dtypes.astype(str).tolist() == ["Int64", "Float64", "string"]
    assert frame.compute().iloc[-1].tolist() == [1, 0.5, "[1]"]


def test_many_files_are_shared_out_whole(inputs: list[str]) -> None:
    files = ["odd.txt"] * 6 + ["set/a.txt", "set/b.jsonl"] + ["odd.txt"] * 6
    assert_single_run(bitmaze.dask.solve(files, shards=3, columns=COLUMNS), files)


def test_a_rerun_solves_only_the_missing_parts(inputs: list[str]) -> None:
    bitmaze.dask.solve(inputs, shards=4, output="out", columns=COLUMNS)
    parts = sorted(Path("out").iterdir())
    parts.pop(2).unlink()
    before = [part.stat().st_mtime_ns for part in parts]
    assert_single_run(bitmaze.dask.solve(inputs, shards=4, output="out", columns=COLUMNS), inputs)
    assert [part.stat().st_mtime_ns for part in parts] == before

    merged = bitmaze.dask.statistics("out").to_dict()
    single = bitmaze.solve(inputs).statistics.to_dict()
    for key in ("mazes", "solved", "unreachable", "invalid"):
        assert merged[key] == single[key] > 0

    Path("odd.txt").write_text("S..E\n")
    with pytest.raises(FileExistsError, match="other inputs"):
        bitmaze.dask.solve(inputs, shards=4, output="out", columns=COLUMNS)


MAP = "type octile\nheight 2\nwidth 2\nmap\n..\n..\n"
SCENARIO = "version 1\n0\tdemo.map\t2\t2\t0\t0\t1\t1\t1.41421\n"


@pytest.mark.parametrize(
    ("given", "changed"), [("linked", "real/a.txt"), ("demo.map.scen", "demo.map")]
)
def test_a_rerun_notices_every_file_that_is_read(
    inputs: list[str], given: str, changed: str
) -> None:
    for name, text in {"real/a.txt": "S.E\n", "demo.map": MAP, "demo.map.scen": SCENARIO}.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    Path("linked").mkdir()
    Path("linked/v1").symlink_to("../real")
    for _ in range(2):
        bitmaze.dask.solve(given, shards=1, output="out")
    Path(changed).write_text(Path(changed).read_text() + "\n")
    with pytest.raises(FileExistsError):
        bitmaze.dask.solve(given, shards=1, output="out")


@pytest.mark.parametrize("output", [None, "out"])
def test_persist_gives_the_rows_of_its_own_run(inputs: list[str], output: str | None) -> None:
    held = []
    for length in (2, 3):
        Path("m.txt").write_text("S" + "." * (length - 1) + "E\n")
        shutil.rmtree("out", ignore_errors=True)
        held.append(bitmaze.dask.solve("m.txt", shards=1, output=output).persist())
        assert held[-1]["length"].compute().tolist() == [length]


def test_a_scenario_in_an_archive_gives_real_lengths(inputs: list[str]) -> None:
    Path("maps").mkdir()
    Path("maps/demo.map").write_text(MAP)
    Path("maps/demo.map.scen").write_text(SCENARIO)
    for kind in ("zip", "gztar"):
        frame = bitmaze.dask.solve(["odd.txt", shutil.make_archive("sc", kind, "maps")], shards=2)
        assert frame.dtypes["length"] == "Float64"
        assert frame["length"].compute().tolist()[-1] == pytest.approx(2**0.5)


def test_bad_arguments_raise_before_any_task(inputs: list[str]) -> None:
    with pytest.raises(FileNotFoundError):
        bitmaze.dask.solve("nowhere", shards=2)
    with pytest.raises(ValueError, match="inside an input"):
        bitmaze.dask.solve(inputs, shards=2, output="set/out")
    with pytest.raises(TypeError, match="colums"):
        bitmaze.dask.solve(inputs, shards=2, colums="length")


def test_a_worker_killed_midway_changes_no_row(client: Client, inputs: list[str]) -> None:
    out, victim = Path("out").absolute(), Path("victim").absolute()

    class KillOnce(WorkerPlugin):
        """Kills the first worker that starts a task once some parts are written."""

        def transition(self, key: Any, start: str, finish: str, **_: Any) -> None:
            if finish == "executing" and len(list(out.glob("part-*"))) >= 3:
                try:
                    victim.touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

    client.register_plugin(KillOnce(), name="kill")
    frame = bitmaze.dask.solve(inputs, shards=12, output=out, columns=COLUMNS)
    assert victim.exists()
    assert_single_run(frame, inputs)
    assert bitmaze.dask.statistics(out).to_dict()["mazes"] == 3502
