"""Runs the examples in the README and docs/: each page in its own folder, beside a copy of data/.

A `console` block holds commands after "$ " with their output, where "..." stands for lines left
out. A `python` block is a doctest, or a plain script. Other blocks are not run.
"""

import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if page.exists()]
UNSTABLE_COLUMN = re.compile(r"kernel|speedup|.*_ns|ns_.*|.*_per_s")
UNSTABLE_KEY = re.compile(r'\s*"?(\w*_(ns|s|seconds)|threads|simd|cpu|compiler)"?[:,]')
NUMBER = re.compile(r"\d[\d.,]*(e[+-]?\d+)? ?([nuµm]?s\b|[kMG]\b|[kMG]?B\b)?")
MACHINE = re.compile(r"\b(avx\w*|sse\w*|ssse3|neon\w*|sve\w*|scalar|emu128|threads?)\b", re.I)


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def pages_with(language: str) -> list[Path]:
    return [page for page in PAGES if blocks(page, language)]


def examples(block: str) -> list[tuple[str, list[str]]]:
    """Each command, with its continuation lines or here-document, and the output shown."""
    found = []
    for text in re.split(r"^\$ ", block, flags=re.M)[1:]:
        lines = text.splitlines()
        command = [lines.pop(0)]
        while command[-1].endswith(("\\", "|", "&&")):
            command.append(lines.pop(0).removeprefix("> "))
        if marker := re.search(r"<<-?\s*['\"]?(\w+)", "\n".join(command)):
            while command[-1] != marker[1]:
                command.append(lines.pop(0))
        found.append(("\n".join(command), lines))
    return found


def stable(lines: list[str]) -> list[str]:
    """Blanks what differs between runs or machines."""
    result = []
    header: list[str] = []
    for line in map(str.rstrip, lines):
        fields = next(csv.reader([line]), [])
        if "kernel" in fields or "time_ns" in fields:
            header = fields
        elif len(fields) == len(header) and header:
            pairs = zip(header, fields, strict=True)
            if "speedup" in header:  # The work counters come after it.
                pairs = zip(header[: header.index("speedup")], fields, strict=False)
            line = ",".join("" if UNSTABLE_COLUMN.fullmatch(name) else cell for name, cell in pairs)
        elif UNSTABLE_KEY.match(line):
            line = shape(line)
        if line:
            result.append(MACHINE.sub("", line))
    return result


def shape(line: str) -> str:
    """A line of a summary, without its measurements."""
    return " ".join(MACHINE.sub("", NUMBER.sub("#", line)).split())


def matches(shown: list[str], stdout: str, stderr: str) -> bool:
    """Stdout must be shown in full, or cut with "..."; lines of stderr may be shown among it."""
    remarks = {shape(line) for line in stderr.splitlines()}
    data = stable([line for line in shown if shape(line) not in remarks])
    pattern = "".join(
        "(.*\n)*?" if line.strip() in ("...", "…") else re.escape(line) + "\n" for line in data
    )
    printed = "".join(line + "\n" for line in stable(stdout.splitlines()))
    return re.fullmatch(pattern, printed) is not None


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    shutil.copytree(ROOT / "data", tmp_path / "data")
    dev = tmp_path / "dev"
    dev.write_text('#!/bin/sh\n[ "$1" = run ] || exit 2\nshift\nexec bitmaze "$@"\n')
    dev.chmod(0o755)
    return tmp_path


@pytest.mark.parametrize("page", pages_with("console"), ids=lambda page: page.name)
def test_commands_print_what_is_shown(page: Path, folder: Path) -> None:
    faults = []
    for command, shown in (each for block in blocks(page, "console") for each in examples(block)):
        done = subprocess.run(
            ["bash", "-c", command], cwd=folder, input="", capture_output=True, text=True
        )
        failed_unseen = done.returncode > 1 and not shown
        if failed_unseen or not matches(shown, done.stdout, done.stderr):
            lines = [f"$ {command}", *shown, "--- but it printed:", done.stdout + done.stderr]
            faults.append("\n".join(lines))
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.mark.parametrize("page", pages_with("python"), ids=lambda page: page.name)
def test_python_gives_what_is_shown(page: Path, folder: Path) -> None:
    sessions = [block for block in blocks(page, "python") if block.startswith(">>>")]
    (folder / "session.txt").write_text("\n".join(sessions))
    runs = [["-m", "doctest", "-o", "NORMALIZE_WHITESPACE", "-o", "ELLIPSIS", "session.txt"]]
    runs += [["-c", block] for block in blocks(page, "python") if block not in sessions]
    for arguments in runs:
        done = subprocess.run(
            [sys.executable, *arguments], cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page: Path) -> None:
    prose = re.sub(r"^```.*?^```|`[^`]*`", "", page.read_text(), flags=re.M | re.S)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
        anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
        assert anchor in anchors, f"{name}#{anchor}"


def test_a_wrong_length_is_noticed_and_a_time_is_not() -> None:
    printed = "length,kernel,time_ns\n13,queue,250\n"
    summary = "1 maze in 1.2 ms\n"
    assert matches(["length,kernel,time_ns", "13,sweep,90", "1 maze in 900 us"], printed, summary)
    assert matches(["length,kernel,time_ns", "..."], printed, summary)
    assert not matches(["length,kernel,time_ns", "14,queue,250"], printed, summary)
    assert not matches(["length,kernel,time_ns"], printed, summary)
