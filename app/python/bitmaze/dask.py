"""Solve files on a Dask cluster. Needs the extra `bitmaze[dask]`.

Workers are sent paths and shard numbers, so each must see the inputs, and the output folder, under
the paths that the caller sees.
"""

from __future__ import annotations

import functools
import hashlib
import json
import operator
import os
import uuid
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

try:
    import dask
    import dask.dataframe
    import pandas
    import pyarrow
    import pyarrow.parquet
except ImportError as error:
    raise ImportError('bitmaze.dask needs Dask: pip install "bitmaze[dask]"') from error

from bitmaze import _native
from bitmaze._inputs import Input, PathLike
from bitmaze._options import option_values
from bitmaze._result import Result, Statistics
from bitmaze._shards import Share, files_in, find_shares

__all__ = ["solve", "statistics"]

PARTS_FORMAT = "0.1.0"  # Hashed into each part. It changes only with the format of the parts.


@dataclass(frozen=True)
class _Stamp:
    """The state of a run's inputs."""

    run: str  # Of the options, and of the files that lie within the inputs.
    beside: str  # Of the other files that it reads: maps, and those in linked folders.
    beside_changed_ns: int

    def fits(self, part: Path) -> bool:
        """A part that has no `beside` must be newer than those files."""
        label = _label(part)
        if "beside" in label:
            return (label["run"], label["beside"]) == (self.run, self.beside)
        return label["run"] == self.run and self.beside_changed_ns <= part.stat().st_mtime_ns


@dataclass(frozen=True)
class _Run:
    """All that a worker is sent, beside its shard."""

    inputs: tuple[str, ...]
    sources: tuple[str, ...]  # The inputs as the caller spelled them.
    shards: int
    options: dict[str, Any]
    has_costs: bool
    kept: list[tuple[bytes, int]] | None = None

    def shares(self, by_bytes: bool = True) -> list[Share]:
        return find_shares(self.inputs, option_values(self.options), self.shards, by_bytes)

    def fields(self, share: Share) -> list[tuple[bytes, int]]:
        return _native.survey_fields(share.as_input(), option_values(self.options))

    def solve(self, share: Share) -> tuple[pandas.DataFrame, Statistics]:
        given = replace(share.as_input(), kept=self.kept)
        result = Result(_native.solve(given, option_values(self.options)))
        frame = _storable(result)
        if self.has_costs and "length" in frame:
            frame["length"] = frame["length"].astype("Float64")
        elif "length" in frame and frame["length"].dtype == "Float64":
            raise ValueError("an input is a scenario, despite its name; give moves=")
        if "source" in frame:
            spellings = dict(zip(self.inputs, self.sources, strict=True))
            names = {name: _as_spelled(name, spellings) for name in frame["source"].unique()}
            frame["source"] = frame["source"].map(names).astype("string")
        return frame, result.statistics

    def frame(self, share: Share, _stamp: _Stamp | None = None) -> pandas.DataFrame:
        """Dask names a task by its arguments and reuses its result, so the stamp is one of them."""
        return self.solve(share)[0]

    def stamp(self, read: list[bytes]) -> _Stamp:
        """Changes with anything that could change a row. The run reads the files in `read`."""
        roots = [Path(name) for name in (*self.inputs, self.options.get("queries")) if name]
        files = [file for root in roots for file in files_in(root)]
        options = option_values({**self.options, "threads": None})
        facts = [PARTS_FORMAT, self.sources, self.shards, sorted(options), _states(files)]
        others = sorted(filter(Path.is_file, {Path(os.fsdecode(name)) for name in read} - {*files}))
        states = _states(others)
        return _Stamp(_hash(facts), _hash(states), max((state[2] for state in states), default=0))


def _with_kept_fields(run: _Run) -> _Run:
    """Every shard must have the same columns, of the same types, so all are read for them."""
    kinds: dict[bytes, int] = {}
    for fields in dask.compute(
        *(dask.delayed(functools.partial(run.fields, share))() for share in run.shares())
    ):
        for name, more in fields:
            kinds[name] = kinds.get(name, 0) | more
    named = [name.strip() for name in bytes(dict(option_values(run.options))["keep"]).split(b",")]
    for name in named:
        if name != b"all" and name not in kinds:
            raise ValueError(f'no record has the field "{os.fsdecode(name)}"')
    return replace(
        run,
        kept=[(name, kinds[name]) for name in (kinds if b"all" in named else dict.fromkeys(named))],
    )


def _states(files: list[Path]) -> list[tuple[str, int, int]]:
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def _hash(facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def _as_spelled(source: str, spellings: dict[str, str]) -> str:
    """Workers open absolute paths, but a row names its source as a single run would."""
    for end in range(len(source), 0, -1):
        if source[:end] in spellings and (end == len(source) or "/" in source[end - 1 : end + 1]):
            return spellings[source[:end]] + source[end:]
    return source


def _storable(result: Result) -> pandas.DataFrame:
    """Counts become decimal text, and nested fields JSON: a part's column has one plain type."""
    frame = result.to_pandas()
    spellings: dict[str, Callable[[Any], str]] = {
        "count": lambda count: str(Decimal(count)),
        "json": json.dumps,
    }
    for name, (kind, *_) in result._raw.items():
        if spell := spellings.get(kind):
            texts = [None if value is None else spell(value) for value in frame[name]]
            frame[name] = pandas.array(texts, dtype="string")
    return frame


def _part(folder: Path, shard: int) -> Path:
    return folder / f"part-{shard:05}.parquet"


def _label(part: Path) -> dict[str, Any]:
    label: dict[str, Any] = json.loads(pyarrow.parquet.read_schema(part).metadata[b"bitmaze"])
    return label


def _read_part(part: Path, _stamp: _Stamp, columns: list[str] | None = None) -> pandas.DataFrame:
    return pandas.read_parquet(part, columns=columns)


def _publish(run: _Run, stamp: _Stamp, by_bytes: bool, share: Share, part: Path) -> None:
    """A task may die, or run twice, so a part appears whole, with its statistics, or not at all."""
    if part.exists():
        return
    frame, totals = run.solve(share)
    table = pyarrow.Table.from_pandas(frame, preserve_index=False)
    label = {
        "run": stamp.run,
        "beside": stamp.beside,
        "shards": run.shards,
        "by_bytes": by_bytes,
        "statistics": totals._state.hex(),
    }
    table = table.replace_schema_metadata({**table.schema.metadata, "bitmaze": json.dumps(label)})
    draft = part.with_name(f".{part.name}.{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            pyarrow.parquet.write_table(table, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(part)
    finally:
        draft.unlink(missing_ok=True)


def _write_parts(run: _Run, stamp: _Stamp, folder: Path) -> list[Path]:
    if any(folder.resolve().is_relative_to(Path(name).resolve()) for name in run.inputs):
        raise ValueError(f"the output folder {folder} lies inside an input")
    folder.mkdir(parents=True, exist_ok=True)
    for part in folder.glob("part-*.parquet"):
        if not stamp.fits(part):
            raise FileExistsError(
                f"{part} was made from other inputs, options or shards; use an empty folder"
            )
    parts = [_part(folder, shard) for shard in range(run.shards)]
    if not all(part.exists() for part in parts):
        # The missing parts must be cut as those that are there were.
        by_bytes = all(_label(part).get("by_bytes", False) for part in parts if part.exists())
        publish = dask.delayed(functools.partial(_publish, run, stamp, by_bytes))
        work = zip(run.shares(by_bytes), parts, strict=True)
        dask.compute(*(publish(share, part) for share, part in work if not part.exists()))
    return parts


def solve(
    inputs: PathLike | Iterable[PathLike],
    *,
    shards: int,
    output: PathLike | None = None,
    threads: int = 1,
    **options: Any,
) -> dask.dataframe.DataFrame:
    """The rows of `bitmaze.solve` as a Dask DataFrame, with one partition for each shard.

    Without `output` no maze is solved until the frame is computed. With it, the shards that the
    folder lacks are solved now, each into a Parquet file, and the frame reads those files.
    `threads` is for each task.
    """
    if operator.index(shards) < 1:
        raise ValueError("shards must be at least 1")
    named = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    sources = tuple(os.fspath(name) for name in named)
    for name in sources:
        os.stat(name)
    options["threads"] = threads
    if "shard" in options:
        raise TypeError("give shards=N, not shard")
    for name in ("queries", "maps"):
        if options.get(name):
            options[name] = os.path.abspath(options[name])
    whole_paths = tuple(os.path.join(os.getcwd(), name) for name in sources)
    given = Input(paths=[os.fsencode(name) for name in whole_paths])
    read, has_costs = _native.survey(given, option_values(options))
    run = _Run(whole_paths, sources, shards, options, has_costs)
    stamp = run.stamp(read)
    if options.get("keep"):
        run = _with_kept_fields(run)
    # Solving no maze checks the options here, and gives the columns.
    meta = run.frame(Share(()))
    if output is None:
        return dask.dataframe.from_map(run.frame, run.shares(), args=[stamp], meta=meta)
    parts = _write_parts(run, stamp, Path(output).absolute())
    return dask.dataframe.from_map(_read_part, parts, args=[stamp], meta=meta)


def statistics(output: PathLike) -> Statistics:
    """The merged statistics of a finished run in the folder `output`."""
    folder = Path(output)
    labels = [_label(_part(folder, shard)) for shard in range(_label(_part(folder, 0))["shards"])]
    totals = (Statistics(bytes.fromhex(label["statistics"])) for label in labels)
    return functools.reduce(operator.add, totals)
