"""What a release stored opens in every later one."""

import os
import shutil
import subprocess
from pathlib import Path

import pandas
import pytest

import bitmaze.dask

STORED = Path(__file__).resolve().parents[2] / "data" / "released" / "0.1.0"
INPUTS_CHANGED_AT = (1_700_000_000, 1_700_000_000)


def run(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["bitmaze", *command.split()], cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("command", "outputs"),
    [
        (
            "solve all__inputs.npy --columns length --distances fields.npy",
            ["rows.csv", "fields.npy"],
        ),
        ("check all__inputs.npy", ["verdicts.csv"]),
    ],
)
def test_a_run_that_met_a_full_disk_resumes(
    command: str, outputs: list[str], tmp_path: Path
) -> None:
    run("generate scatter --size 3 --count 4000 --seed 1 -o all__inputs.npy", tmp_path)
    shutil.copy(tmp_path / "all__inputs.npy", tmp_path / "all__labels.npy")
    os.utime(tmp_path / "all__inputs.npy", INPUTS_CHANGED_AT)
    command += f" --resume -o {outputs[0]}"
    unbroken = run(command, tmp_path)
    whole = [(tmp_path / name).read_bytes() for name in outputs]

    subprocess.run(["tar", "-xzf", STORED / "full-disk.tar.gz"], cwd=tmp_path, check=True)
    resumed = run(command, tmp_path)
    assert resumed.stderr.startswith("resuming after ")
    assert resumed.stderr.splitlines()[1] == unbroken.stderr.splitlines()[0]
    assert [(tmp_path / name).read_bytes() for name in outputs] == whole


def test_rows_that_began_as_csv_go_on_as_csv(tmp_path: Path) -> None:
    """0.1.0 wrote CSV whatever the extension."""
    run("generate scatter --size 3 --count 4000 --seed 1 -o all__inputs.npy", tmp_path)
    shutil.copy(tmp_path / "all__inputs.npy", tmp_path / "all__labels.npy")
    os.utime(tmp_path / "all__inputs.npy", INPUTS_CHANGED_AT)
    subprocess.run(["tar", "-xzf", STORED / "full-disk.tar.gz"], cwd=tmp_path, check=True)
    for file in tmp_path.glob("verdicts.csv*"):
        file.rename(str(file).replace("verdicts.csv", "verdicts.jsonl"))
    assert "resuming" in run("check all__inputs.npy --resume -o verdicts.jsonl", tmp_path).stderr
    whole = run("check all__inputs.npy", tmp_path).stdout
    assert (tmp_path / "verdicts.jsonl").read_text() == whole


def test_the_checkpoint_of_a_killed_run_is_understood(tmp_path: Path) -> None:
    """Its input has 400 MB, so a small one stands in, which must be the only complaint."""
    shutil.copytree(STORED / "checkpoint", tmp_path, dirs_exist_ok=True)
    (tmp_path / "long.txt").write_text("SE\n")
    command = "solve long.txt --columns index,length,hash --kernel queue --resume -o long.csv"
    assert "cannot resume long.csv: input long.txt has changed; " in run(command, tmp_path).stderr


def test_dask_parts_give_their_statistics() -> None:
    rows = pandas.read_parquet(STORED / "dask-parts")
    totals = bitmaze.dask.statistics(STORED / "dask-parts").to_dict()
    assert totals["mazes"] == len(rows) == 40
    assert totals["solved"] == (rows["status"] == "solved").sum()
    assert 0 < totals["solve_min_ns"] <= totals["solve_median_ns"] <= totals["solve_max_ns"]
