"""A sound file is not called damaged when memory is short."""

import csv
import resource
import subprocess
import zipfile
from pathlib import Path

import pytest

GIB = 1 << 30
MAZE = b"S.E\n"


def write_zstd(path: Path) -> None:
    """One raw block, in a frame with the window of `zstd --long=31`."""
    last_block = (len(MAZE) << 3 | 1).to_bytes(3, "little")
    path.write_bytes(b"\x28\xb5\x2f\xfd\x00" + bytes([(31 - 10) << 3]) + last_block + MAZE)


def write_zip(path: Path) -> None:
    """One LZMA member, with a dictionary of 1 GiB."""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.txt", MAZE, zipfile.ZIP_LZMA)
    before, properties, after = path.read_bytes().partition(b"\x05\x00\x5d")
    path.write_bytes(before + properties + GIB.to_bytes(4, "little") + after[4:])


@pytest.mark.parametrize("write", [write_zstd, write_zip])
def test_a_refused_window_is_a_limit(tmp_path, write):
    write(tmp_path / "packed")
    (tmp_path / "plain").write_bytes(b"S..E\n")

    def rows(**options):
        line = "bitmaze solve packed plain --threads 1 --columns status,length,error"
        done = subprocess.run(line.split(), cwd=tmp_path, capture_output=True, text=True, **options)
        return list(csv.reader(done.stdout.splitlines()))[1:]

    assert rows() == [["solved", "2", ""], ["solved", "3", ""]]
    packed, plain = rows(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (GIB, GIB)))
    assert packed[:2] == ["limit", ""]
    assert "out of memory" in packed[2]
    assert plain == ["solved", "3", ""]
