"""Whatever the bytes, the reader gives a table or an InputError."""

import gzip
import io
import random
import zipfile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from dtviz.errors import InputError
from dtviz.tables import (
    Table,
    conform,
    guess_target,
    limits,
    profile,
    read_table,
    set_aside,
    to_csv,
)

FRAME = pd.DataFrame(
    {"x": [1.5, -2, None], "y": ["a", "b, c", "é"], "d": pd.to_datetime(["2024-01-31"] * 3)}
)
ARFF = b"@relation r\n@attribute x real\n@attribute y {a,'b c'}\n@data\n1,a\n?,'b c'\n{0 2}\n"
PIECES = [
    *(",", ",", ",", ";", "\t", "|", " ", "  ", "\n", "\n", "\n", "\r", '"', "'", "\\", "\0", "#"),
    *(
        "a",
        "A",
        "é",
        "٣",
        "²",
        "1",
        "0",
        "007",
        "1,5",
        "1.234",
        "-",
        "---",
        "1e999",
        "9" * 19,
        "%",
        "$",
    ),
    *(
        "NA",
        "?",
        "inf",
        "Total",
        "kg",
        "date",
        "2024-01-31",
        "31/02/2024",
        "0000-01-01",
        "sep=",
        "```",
    ),
]


def check(data):
    try:
        table = read_table(data)
    except InputError:
        return False
    assert Table.from_sheet(table.to_sheet()).fingerprint == table.fingerprint, data
    assert set(set_aside(table, guess_target(table))) < set(table.frame), data
    assert conform(table.frame, table, table.frame).equals(table.frame), data
    for name in table.frame:
        found = profile(table, name)
        assert sum(found.counts) + found.blanks == len(table.frame), data
    assert to_csv(table)
    return True


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(data))
        data[place : place + rng.choice([0, 1, 1, 1, 9])] = rng.randbytes(rng.choice([0, 1, 1]))
    return bytes(data)


def test_random_text():
    rng = random.Random(0)
    texts = ("".join(rng.choices(PIECES, k=rng.randint(1, 40))) for _ in range(400))
    assert sum(check(text.encode()) for text in texts) > 100


def test_damaged_files():
    rng = random.Random(0)
    FRAME.to_excel(excel := io.BytesIO(), index=False)
    text = FRAME.to_csv(index=False).encode()
    samples = [
        (text, 100),
        (ARFF, 100),
        (gzip.compress(text, mtime=0), 30),
        (FRAME.to_parquet(), 100),
    ]
    for data, times in [*samples, (excel.getvalue(), 15)]:
        assert check(data)
        for _ in range(times):
            check(damaged(data, rng))


@pytest.mark.parametrize("member", ["table.csv", "[Content_Types].xml"])
def test_a_zip_bomb_is_refused(member):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(member, "a")
        archive.infolist()[0].file_size = limits.MAX_BYTES + 1
    with pytest.raises(InputError, match=r"unpacked.*200 MB"):
        read_table(file)


def test_a_gzip_bomb_is_refused():
    with pytest.raises(InputError, match=r"unpacked.*200 MB"):
        read_table(gzip.compress(bytes(2**20)) * 5000)


def parquet(columns, **options):
    pq.write_table(pa.table(columns), file := io.BytesIO(), compression="zstd", **options)
    return file.getvalue()


def test_a_parquet_file_of_too_many_blanks_is_refused():
    data = parquet({f"c{n}": pa.nulls(200_000) for n in range(500)})
    with pytest.raises(InputError, match="100,000,000 cells"):
        read_table(data)


@pytest.mark.parametrize("categorical", [False, True])
@pytest.mark.parametrize("in_lists", [False, True])
def test_a_parquet_file_that_repeats_a_long_text_is_refused(categorical, in_lists):
    cells = pa.DictionaryArray.from_arrays([0] * 10_000, ["x" * 2**20])
    if in_lists:
        cells = pa.ListArray.from_arrays(list(range(10_001)), cells)
    data = parquet({"x": cells}, store_schema=categorical, dictionary_pagesize_limit=2**22)
    with pytest.raises(InputError, match=r"unpacked.*200 MB"):
        read_table(data)


@pytest.mark.parametrize("encoding", ["PLAIN", "DELTA_BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY"])
def test_parquet_text_in_any_encoding(encoding):
    columns = {"x": ["a", "b", "a"], "y": ["p", "q", "q"]}
    data = parquet(columns, use_dictionary=["y"], column_encoding={"x": encoding}, row_group_size=2)
    assert read_table(data).frame.to_dict("list") == columns


def test_a_sparse_arff_of_too_many_cells_is_refused():
    head = "".join(f"@attribute a{n} real\n" for n in range(2000))
    with pytest.raises(InputError, match="200,000,000 cells"):
        read_table(f"@relation r\n{head}@data\n".encode() + b"{0 1}\n" * 100_000)


def shared_string_workbook(length, rows):
    pd.DataFrame({"x": ["a"]}).to_excel(plain := io.BytesIO(), index=False)
    cells = "".join(f'<row><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, rows + 1))
    parts = {
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * length}</t></si></sst>",
    }
    source = zipfile.ZipFile(plain)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in ({n: source.read(n) for n in source.namelist()} | parts).items():
            archive.writestr(name, content)
    return file.getvalue()


def test_a_workbook_that_repeats_a_long_text_is_refused():
    with pytest.raises(InputError, match=r"unpacked.*200 MB"):
        read_table(shared_string_workbook(2**20, 210))


def test_the_limits(tmp_path):
    with (path := tmp_path / "big.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(InputError, match="200 MB"):
        read_table(path)
    assert len(read_table(b"x" + b"\n1" * limits.MAX_ROWS).frame) == limits.MAX_ROWS
    with pytest.raises(InputError, match="2,000,000"):
        read_table(b"x" + b"\n1" * (limits.MAX_ROWS + 1))
    with pytest.raises(InputError, match="limit is 2,000"):
        read_table(b"a," * 2000 + b"a\n" + b"1," * 2000 + b"1")
