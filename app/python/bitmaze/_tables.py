"""Parquet files, Arrow tables and DataFrames, as batches of records for the native module."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from bitmaze import _native

MAZE_COLUMNS = ("maze", "grid", "maps", "matrix")
BATCH_BYTES = 2 << 20
BATCH_ROWS = 8192
HEAVY_BYTES = 512  # For each row. Such a column is prose or a picture, and states no end.

Read = Callable[[int, int], bytes]


def import_pyarrow() -> Any:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError as error:
        message = 'Arrow and Parquet need pyarrow: pip install "bitmaze[parquet]"'
        raise ImportError(message) from error
    return pyarrow


@dataclass
class Table:
    """Records in memory: what has `__arrow_c_stream__`, or else JSON Lines."""

    rows: Any
    comes_once: bool = False


class _File(io.RawIOBase):
    """A file that the native module has opened, perhaps within an archive."""

    def __init__(self, size: int, read: Read) -> None:
        self._size, self._read, self._place = size, read, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0, /) -> int:
        self._place = offset + (0, self._place, self._size)[whence]
        return self._place

    def read(self, size: int = -1, /) -> bytes:
        left = max(0, self._size - self._place)
        content = self._read(self._place, left if size < 0 else min(size, left))
        self._place += len(content)
        return content


def _spellable(kind: Any) -> Any:
    """The nearest type that JSON has values for: times and decimals become text."""
    arrow = import_pyarrow()
    types = arrow.types
    if isinstance(kind, arrow.BaseExtensionType):
        return _spellable(kind.storage_type)
    if types.is_struct(kind):
        return arrow.struct([field.with_type(_spellable(field.type)) for field in kind])
    if types.is_map(kind):
        return arrow.map_(_spellable(kind.key_type), _spellable(kind.item_type))
    if hasattr(kind, "value_type"):
        inner = _spellable(kind.value_type)
        if inner == kind.value_type and "view" not in str(kind).partition("<")[0]:
            return kind
        return inner if types.is_dictionary(kind) else arrow.large_list(inner)
    if types.is_float16(kind):
        return arrow.float32()
    if types.is_fixed_size_binary(kind):
        return arrow.large_binary()
    return arrow.large_string() if types.is_temporal(kind) or types.is_decimal(kind) else kind


def _holds_bytes(kind: Any) -> bool:
    return (kind.num_fields == 0 and "binary" in str(kind)) or any(
        _holds_bytes(kind.field(i).type) for i in range(kind.num_fields)
    )


def _validated(batch: Any) -> Any:
    """An Arrow file's offsets come straight from the disk, and the native module trusts them."""
    batch.validate(full=True)
    return batch


def _read_ahead(stream: Iterator[Any]) -> Iterator[Any]:
    """Decodes the next batch on another thread, since that is most of the work."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, stream, None)
        while (batch := coming.result()) is not None:
            coming = pool.submit(next, stream, None)
            yield batch


def _open_file(file: _File, choose: Callable[[Any, dict[str, int]], list[str]]) -> Iterator[Any]:
    arrow = import_pyarrow()
    if file.read(1) == b"A":
        reader = arrow.ipc.open_file(file)
        names = choose(reader.schema, {})
        numbers = range(reader.num_record_batches)
        return (_validated(reader.get_batch(number).select(names)) for number in numbers)
    parquet = arrow.parquet.ParquetFile(file, buffer_size=1 << 18, pre_buffer=False)
    widths = dict.fromkeys(parquet.schema_arrow.names, 0)
    if parquet.num_row_groups > 0:
        group = parquet.metadata.row_group(0)
        for chunk in map(group.column, range(group.num_columns)):
            name = chunk.path_in_schema
            name = name if name in widths else name.partition(".")[0]
            widths[name] = widths.get(name, 0) + chunk.total_uncompressed_size // (
                group.num_rows or 1
            )
    names = choose(parquet.schema_arrow, widths)
    rows = min(BATCH_ROWS, 1 + BATCH_BYTES // (1 + sum(widths[name] for name in names)))
    # One reader for all groups would keep every group's buffers.
    return (
        batch
        for number in range(parquet.num_row_groups)
        for batch in parquet.iter_batches(rows, [number], names, use_threads=False)
    )


def batches(
    source: Table | tuple[int, Read],
    named: list[str],
    keeps_all: bool,
    names_suffice: bool,
    types: dict[str, Any],
    has_threads: bool,
) -> Iterator[tuple[Any, Any] | bytes | str]:
    """Yields the capsules of Arrow batches, JSON Lines, or at last the cause of damage.

    `named` has the fields that options name, --field first. `types` gets each column's type.
    """
    if isinstance(source, Table) and isinstance(source.rows, bytes):
        yield source.rows
        return
    arrow = import_pyarrow()
    roots = {part.lower() for name in named for part in (name, name.partition(".")[0])}
    chosen: list[str] = []

    def choose(schema: Any, widths: dict[str, int]) -> list[str]:
        has_maze = bool(named[0]) or any(name.lower() in MAZE_COLUMNS for name in schema.names)
        for field in schema:
            types[field.name] = field.type
            is_heavy = has_maze and widths.get(field.name, 0) > HEAVY_BYTES
            is_wanted = (
                keeps_all or field.name.lower() in roots or _native.is_known_field(field.name)
            )
            if is_wanted or not (is_heavy or _holds_bytes(field.type)):
                chosen.append(field.name)
        if len(set(schema.names)) < len(schema.names):
            raise arrow.ArrowInvalid("two columns have the same name")
        return chosen

    try:
        if isinstance(source, Table):
            reader = (
                source.rows
                if source.comes_once
                else arrow.RecordBatchReader.from_stream(source.rows)
            )
            choose(reader.schema, {})
            stream: Iterator[Any] = (batch.select(chosen) for batch in reader)
        else:
            stream = _open_file(_File(*source), choose)
            stream = _read_ahead(stream) if has_threads else stream
        if keeps_all and names_suffice:
            yield json.dumps(dict.fromkeys(chosen)).encode() + b"\n"
            return
        schema = arrow.schema([(name, _spellable(types[name])) for name in chosen])
        for batch in stream:
            spelled = batch if batch.schema.types == schema.types else batch.cast(schema)
            yield spelled.__arrow_c_array__()
    except (arrow.ArrowException, OSError) as error:
        yield f"the table cannot be read: {error}"
