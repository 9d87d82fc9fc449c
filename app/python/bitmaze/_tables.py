"""Parquet files, Arrow tables and DataFrames, as batches of records for the native module."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from bitmaze import _native

BATCH_BYTES = 2 << 20
BATCH_ROWS = 8192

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
    if isinstance(kind, arrow.FixedShapeTensorType):
        raise arrow.ArrowInvalid(
            "a tensor is read only as a column of its own, with no permutation"
        )
    if isinstance(kind, arrow.BaseExtensionType):
        return _spellable(kind.storage_type)
    if types.is_struct(kind):
        return arrow.struct([field.with_type(_spellable(field.type)) for field in kind])
    if types.is_map(kind):
        return arrow.map_(arrow.string(), _spellable(kind.item_type))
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


def _as_spellable(column: Any) -> Any:
    arrow = import_pyarrow()
    kind = column.type
    if isinstance(kind, arrow.FixedShapeTensorType) and sorted(kind.permutation or []) == (
        kind.permutation or []
    ):
        # Its storage is flat, so the shape must become nested lists.
        storage, size = column.storage, kind.storage_type.list_size
        nested = storage.values.slice(storage.offset * size, len(storage) * size)
        for side in reversed(kind.shape[1:]):
            nested = arrow.FixedSizeListArray.from_arrays(nested, side)
        column = arrow.FixedSizeListArray.from_arrays(nested, kind.shape[0], mask=storage.is_null())
    spellable = _spellable(column.type)
    return column if spellable == column.type else column.cast(spellable)


def _holds_pictures(kind: Any) -> bool:
    """Bytes, or Hugging Face's struct of `bytes` and `path`, or a list of those."""
    fields = [kind.field(i) for i in range(kind.num_fields)]
    inner = [_holds_pictures(field.type) for field in fields if field.name != "path"]
    return all(inner) if inner else not fields and "binary" in str(kind)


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


def _open_file(file: _File, choose: Callable[[Any], list[str]]) -> Iterator[Any]:
    arrow = import_pyarrow()
    if file.read(1) == b"A":
        reader = arrow.ipc.open_file(file)
        names = choose(reader.schema)
        numbers = range(reader.num_record_batches)
        return (_validated(reader.get_batch(number).select(names)) for number in numbers)
    parquet = arrow.parquet.ParquetFile(file, buffer_size=1 << 18, pre_buffer=False)
    names = choose(parquet.schema_arrow)
    size = sum(parquet.metadata.row_group(i).total_byte_size for i in range(parquet.num_row_groups))
    rows = min(BATCH_ROWS, 1 + BATCH_BYTES * parquet.metadata.num_rows // (1 + size))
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

    `named` has the fields that options name. `types` gets each column's type.
    """
    if isinstance(source, Table) and isinstance(source.rows, bytes):
        yield source.rows
        return
    arrow = import_pyarrow()
    roots = {part.lower() for name in named for part in (name, name.partition(".")[0])}
    chosen: list[str] = []

    def choose(schema: Any) -> list[str]:
        for field in schema:
            # Where files differ, none of their types is restored.
            types[field.name] = (
                field.type if types.get(field.name, field.type) == field.type else None
            )
            is_named = field.name.lower() in roots or _native.is_known_field(field.name)
            if keeps_all or is_named or not _holds_pictures(field.type):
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
            choose(reader.schema)
            stream: Iterator[Any] = (batch.select(chosen) for batch in reader)
        else:
            stream = _open_file(_File(*source), choose)
            stream = _read_ahead(stream) if has_threads else stream
        if keeps_all and names_suffice:
            yield json.dumps(dict.fromkeys(chosen)).encode() + b"\n"
            return
        for batch in stream:
            columns = [_as_spellable(column) for column in batch.columns]
            yield arrow.record_batch(columns, names=batch.schema.names).__arrow_c_array__()
    except (arrow.ArrowException, OSError) as error:
        yield f"the table cannot be read: {error}"
