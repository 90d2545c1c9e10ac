"""Parquet, where a few bytes can stand for gigabytes, so sizes are judged before values exist."""

import io
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dtviz.errors import InputError
from dtviz.tables.dataframe import as_table
from dtviz.tables.formats.raw import check_raw_shape
from dtviz.tables.limits import MAX_BYTES, UNPACKED, check_cells, check_size
from dtviz.tables.table import Table


def read_parquet(data: bytes) -> Table:
    try:
        table = _bounded(data)
        table.validate(full=True)
        # pandas stores an unnamed index as a column, which is no part of the table.
        names = [name for name in table.column_names if name.startswith("__index_level_")]
        frame = table.drop_columns(names).to_pandas(ignore_metadata=True, date_as_object=False)
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError):
        raise InputError("The Parquet file is damaged or cut short. Save it again.") from None
    if frame.empty:
        raise InputError("The Parquet file has no rows. A table needs at least one.")
    return as_table(frame)


def _bounded(data: bytes) -> pa.Table:
    file = pq.ParquetFile(io.BytesIO(data))
    # A column of no type would become one Python object for each blank.
    schema = pa.schema(
        field.with_type(pa.string()) if pa.types.is_null(field.type) else field
        for field in file.schema_arrow
    )
    categorical = np.array([pa.types.is_dictionary(field.type) for field in schema], dtype=bool)
    batches, sizes = [], np.zeros(len(schema))
    for batch in _batches(data, file.metadata):
        sizes += [_expanded_size(column) for column in batch.columns]
        # Categorical columns stay packed, and are spelled out only one at a time.
        check_size(int(max(sizes[~categorical].sum(), sizes.max(initial=0))), UNPACKED)
        batches.append(batch.cast(schema))
    return pa.Table.from_batches(batches, schema)


def _batches(data: bytes, about: pq.FileMetaData) -> Iterator[pa.RecordBatch]:
    """The rows, with repeated text still held once, if the file's own figures are within limits."""
    check_raw_shape(about.num_rows, about.num_columns)
    groups = [about.row_group(index) for index in range(about.num_row_groups)]
    chunks = [[group.column(index) for index in range(about.num_columns)] for group in groups]
    counts = [sum(chunk.num_values for chunk in column) for column in zip(*chunks, strict=True)]
    check_cells(sum(counts))  # a list has many values in one cell
    check_size(sum(group.total_byte_size for group in groups), UNPACKED)
    check_size(sum(n * about.schema.column(i).length for i, n in enumerate(counts)), UNPACKED)
    for index, group in enumerate(chunks):
        texts = [chunk for chunk in group if chunk.physical_type == "BYTE_ARRAY"]
        # Arrow cannot keep text packed if it is stored as differences. No value is longer than
        # its chunk, so that many rows at a time are safe.
        deltas = [chunk for chunk in texts if any("DELTA" in name for name in chunk.encodings)]
        longest = sum(chunk.total_uncompressed_size for chunk in deltas)
        packed = {c.path_in_schema for c in texts if c.has_dictionary_page}
        packed -= {chunk.path_in_schema for chunk in deltas}
        file = pq.ParquetFile(io.BytesIO(data), metadata=about, read_dictionary=list(packed))
        yield from file.iter_batches(min(65_536, 2 * MAX_BYTES // max(longest, 1)), [index])


def _expanded_size(values: pa.Array) -> int:
    if isinstance(values, pa.DictionaryArray) and len(values.dictionary.buffers()) > 2:
        return int(pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0)
    if isinstance(values, pa.StructArray):
        return sum(map(_expanded_size, values.flatten()))
    return _expanded_size(values.values) if pa.types.is_nested(values.type) else values.nbytes
