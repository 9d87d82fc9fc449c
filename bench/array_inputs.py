#!/usr/bin/env python3
"""Time `bitmaze solve` on the same mazes as text, as NumPy arrays, and compressed.

An array is compared with the text. A compressed file is compared with the slower of the text and
its own decompressor. Times are whole-process medians of alternating runs. Needs NumPy, gzip, zstd.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

SIDE = 32
LAYOUTS = [("u1", "C"), ("bool", "C"), ("f4", "C"), ("i8", "C"), ("u1", "F")]
COMPRESSORS = {"gzip": ".gz", "zstd": ".zst"}


def write_inputs(bitmaze: str, count: int, folder: Path) -> list[Path]:
    text = folder / "mazes.txt"
    recipe = ["scatter", "--size", f"{SIDE}x{SIDE}", "--count", str(count), "--quiet"]
    subprocess.run([bitmaze, "generate", *recipe, "-o", text], check=True)
    lines = np.fromfile(text, np.uint8).reshape(count, -1)[:, :-1].reshape(count, SIDE, SIDE + 1)
    walls = lines[:, :, :SIDE] == ord("#")
    paths = [text]
    for dtype, order in LAYOUTS:
        paths.append(folder / f"{dtype}-{order}.npy")
        np.save(paths[-1], np.asfortranarray(walls, dtype) if order == "F" else walls.astype(dtype))
    for program, suffix in COMPRESSORS.items():
        subprocess.run([program, "-q", "-k", "-3", text], check=True)
        paths.append(folder / (text.name + suffix))
    return paths


def seconds(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bitmaze", default="build/release/bitmaze")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--threads", default="2")
    parser.add_argument("--runs", type=int, default=7)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        paths = write_inputs(args.bitmaze, args.count, Path(folder))
        solve = [args.bitmaze, "solve", "--quiet", "--threads", args.threads]
        commands = {path.name: [*solve, str(path)] for path in paths}
        lengths = {subprocess.check_output([*c, "--columns", "length"]) for c in commands.values()}
        if len(lengths) != 1:
            raise SystemExit("the inputs give different lengths")
        for program, suffix in COMPRESSORS.items():
            commands[program] = [program, "-d", "-c", f"{paths[0]}{suffix}"]
        runs = [{name: seconds(c) for name, c in commands.items()} for _ in range(args.runs)]

    median = {name: statistics.median(run[name] for run in runs) for name in commands}
    decompressor = {suffix: median[program] for program, suffix in COMPRESSORS.items()}
    print(f"{'input':16}{'ms':>8}{'base ms':>9}{'ratio':>7}")
    for path in paths:
        took = median[path.name]
        base = max(median[paths[0].name], decompressor.get(path.suffix, 0))
        print(f"{path.name:16}{took * 1e3:8.0f}{base * 1e3:9.0f}{took / base:7.2f}")


if __name__ == "__main__":
    main()
