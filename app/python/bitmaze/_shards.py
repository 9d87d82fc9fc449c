"""Cuts files into shards for a cluster. Importing it needs Dask."""

from __future__ import annotations

import itertools
import os
from dataclasses import dataclass
from pathlib import Path

import dask
import numpy as np

from bitmaze import _native
from bitmaze._inputs import Input

FILES_FOR_A_SHARD = 4  # With fewer, whole files would make uneven shards.


@dataclass(frozen=True)
class Share:
    """A shard: some whole inputs, or a range of the records of all of them."""

    inputs: tuple[str, ...]
    part: _native.Part | None = None

    def as_input(self) -> Input:
        return Input(paths=[os.fsencode(name) for name in self.inputs], part=self.part)


@dataclass(frozen=True)
class _Whole:
    """All the inputs. Each method is a task."""

    inputs: tuple[str, ...]
    values: _native.Values

    def cut_by_files(self, shards: int) -> list[Share]:
        sizes = [sum(file.stat().st_size for file in files_in(Path(name))) for name in self.inputs]
        ends = np.cumsum([1 + size for size in sizes])
        cuts = np.searchsorted(ends, np.linspace(0, ends[-1], shards + 1), side="right")
        return [Share(self.inputs[first:end]) for first, end in itertools.pairwise(cuts)]

    def cut_by_records(self, shards: int) -> list[Share]:
        parts = _native.find_shards(Share(self.inputs).as_input(), self.values, shards)
        return [Share(self.inputs, part) for part in parts]

    def count(self, first: int, stop: int, starts_record: bool) -> tuple[int, int, int, int, bool]:
        given = Share(self.inputs).as_input()
        return _native.count_range(given, self.values, first, stop, starts_record)


def files_in(root: Path) -> list[Path]:
    return [file for file in (root, *sorted(root.rglob("*"))) if file.is_file()]


def _cut_by_bytes(whole: _Whole, shards: int) -> list[Share]:
    """Empty unless the input is one plain file with records in it.

    Each task guesses where the first record of its range starts, and counts from there. A guess
    holds if the range before it ended there; if not, that range is counted again.
    """
    bounds = _native.record_bytes(Share(whole.inputs).as_input(), whole.values)
    if bounds is None:
        return []
    first, size, lines = bounds
    cuts = [first + (size - first) * shard // shards for shard in range(shards + 1)]
    count = dask.delayed(whole.count)
    guesses = dask.compute(*(count(at, stop, at == first) for at, stop in itertools.pairwise(cuts)))
    shares = []
    offset, records, finished = first, 0, False
    for stop, guess in zip(cuts[1:], guesses, strict=True):
        place = [offset, records, lines, records, 0] if offset > first else []
        before = records
        if offset < stop and not finished:
            counted = guess if guess[0] == offset else count(offset, stop, True).compute()
            _, offset, more, line_ends, finished = counted
            records, lines = records + more, lines + line_ends
        shares.append(Share(whole.inputs, ([before, records, *place], [])))
    return shares if records > 0 else []


def find_shares(
    inputs: tuple[str, ...], values: _native.Values, shards: int, by_bytes: bool
) -> list[Share]:
    whole = _Whole(inputs, values)
    if by_bytes and len(inputs) == 1 and (shares := _cut_by_bytes(whole, shards)):
        return shares
    cut = whole.cut_by_records if len(inputs) < shards * FILES_FOR_A_SHARD else whole.cut_by_files
    return list(dask.delayed(cut)(shards).compute())
