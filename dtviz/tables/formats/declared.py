"""Formats that declare their columns, so that little is left to guess: ARFF and Parquet."""

import io
import re

import pyarrow as pa

from dtviz.errors import InputError
from dtviz.tables.column import Rules
from dtviz.tables.dataframe import as_table
from dtviz.tables.formats.cell_grid import grid_of
from dtviz.tables.limits import check_shape, check_size
from dtviz.tables.table import Table
from dtviz.tables.values.cells import Cells

_RELATION = re.compile(r"\s*+(?:%.*+\s*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_DATA = re.compile(r"^[ \t]*@data\b", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute[ \t]+('.*?'|".*?"|[^\s{]+)[ \t]*(\{.*\}|\w+)(.*)$""",
    re.IGNORECASE | re.MULTILINE,
)


def is_arff(text: str) -> bool:
    return bool(_RELATION.match(text))


def arff_columns(text: str) -> list[tuple[str, Cells, Rules]]:
    """Each attribute's name, text and declared rules."""
    import arff

    text = text.replace("\r\n", "\n").replace("\r", "\n")
    declared: list[Rules] = []

    def as_text(line: re.Match[str]) -> str:
        # liac-arff knows no dates, cuts integers short and drops the text, so it is given strings.
        name, kind, rest = line.groups()
        if kind.lower() in ("numeric", "real", "integer"):
            declared.append(Rules("number", decimal="."))
        elif kind.lower() == "date":
            declared.append(Rules("date", day_first=0 <= rest.find("d") < rest.find("M")))
        else:
            declared.append(Rules("category", missing=(), merge_case=False))
            return f"@attribute {name} {kind}"
        return f"@attribute {name} string"

    end = data.start() if (data := _DATA.search(text)) else len(text)
    header = re.sub(r"(?i)@relation\s.*", "@relation table", _ATTRIBUTE.sub(as_text, text[:end]))
    check_shape(0, len(declared))
    decoder = arff.ArffDecoder()
    try:
        found = decoder.decode(header + text[end:], return_type=arff.DENSE_GEN)
        grid = grid_of(found["data"])
    except InputError:
        raise
    except (arff.ArffException, ValueError, IndexError, TypeError, OSError) as error:
        raise InputError(
            f"Line {decoder._current_line} of the ARFF file does not fit its declarations "
            f"({type(error).__name__}). Correct that line."
        ) from None
    if not grid.columns or len(declared) != len(grid.columns):
        raise InputError("The ARFF file has no rows. Add some below @data.")
    return [
        (name, cells, _with_order(rules, values))
        for (name, values), cells, rules in zip(
            found["attributes"], grid.columns, declared, strict=True
        )
    ]


def _with_order(rules: Rules, values: str | list[str | None]) -> Rules:
    if isinstance(values, str):
        return rules
    order = tuple(dict.fromkeys(value.strip() for value in values if value and value.strip()))
    return Rules("category", order, missing=(), merge_case=False)


def parquet_table(data: bytes) -> Table:
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(io.BytesIO(data))
        about = file.metadata
        check_shape(about.num_rows, about.num_columns)
        groups = map(about.row_group, range(about.num_row_groups))
        check_size(sum(group.total_byte_size for group in groups), "Once unpacked, the file")
        batches, size = [], 0
        for batch in file.iter_batches(8192):  # repeated values take far more room when read
            check_size(size := size + batch.nbytes, "Once unpacked, the file")
            batches.append(batch)
        table = pa.Table.from_batches(batches, file.schema_arrow)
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
