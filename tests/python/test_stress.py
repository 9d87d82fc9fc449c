"""`bitmaze stress` passes right solutions, and finds a tiny maze for each planted fault."""

import subprocess
import sys
from pathlib import Path

import pytest

SOLUTION = """
import sys
fault = sys.argv[1]
rows = sys.stdin.read().split()
cells = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
marks = {symbol: cell for cell, symbol in cells.items()}
stops = [marks[m] for m in "SLE"] if "S" in marks else [min(cells), max(cells)]
seen, total = set(), 0
for start, goal in zip(stops, stops[1:]):
    seen = (seen if fault == "shares" else set()) | {start}
    level = [start]
    while level and goal not in level:
        near = [(r + dr, c + dc) for r, c in level for dr, dc in ((1, 0), (0, 1), (-1, 0), (0, -1))]
        walls = "X1E" if fault == "avoids-exit" and cells[goal] == "L" else "X1"
        level = [cell for cell in set(near) - seen if cells.get(cell, "X") not in walls]
        seen.update(level)
        total += 1
    while fault == "hangs" and not level:
        pass
    if not level:
        total = -1 if fault != "crashes" else level[0]
        break
print(total + (fault == "counts-cells" and total >= 0))
"""
LEVER = ["--preset", "programmers-159993"]


def stress(folder: Path, fault: str, *options: str) -> subprocess.CompletedProcess:
    (folder / "solution.py").write_text(SOLUTION)
    program = [sys.executable, "-SI", "solution.py", fault]
    return subprocess.run(
        ["bitmaze", "stress", *options, "--", *program], cwd=folder, capture_output=True, text=True
    )


@pytest.mark.parametrize("judge", [LEVER, ["--wall", "1", "--open", "0"]])
def test_a_right_solution_passes(tmp_path: Path, judge: list[str]) -> None:
    done = stress(tmp_path, "none", *judge, "--count", "60", "--timeout", "100")
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


@pytest.mark.parametrize("size", [[], ["--size", "14"]], ids=["growing", "large"])
@pytest.mark.parametrize("fault", ["avoids-exit", "shares", "counts-cells", "crashes"])
def test_a_fault_gives_a_tiny_maze(tmp_path: Path, fault: str, size: list[str]) -> None:
    done = stress(tmp_path, fault, *LEVER, *size, "--timeout", "100")
    assert done.returncode == 1
    assert ("crash" if fault == "crashes" else "wrong answer") in done.stderr
    assert 3 <= len("".join(done.stdout.split())) <= 12, done.stdout


def test_a_hang_is_a_time_out(tmp_path: Path) -> None:
    done = stress(tmp_path, "hangs", *LEVER, "--unsolvable", "--size", "1x4", "--timeout", "0.2")
    assert "time-out" in done.stderr
    assert sorted(done.stdout.strip()) == list("ELSX")
