"""Time reading each format, beside pandas."""

import io
from collections.abc import Callable, Iterator
from functools import partial

import arff
import numpy as np
import pandas as pd

from benchmarks.growing import REAL, Row, seconds
from dtviz.tables import read_table


def mixed_table(rows: int) -> pd.DataFrame:
    """20 columns: ten of decimals, five of integers and five of words."""
    rng = np.random.default_rng(0)
    words = ["red", "green", "blue", "dark red", "white"]
    columns = {f"x{n}": rng.normal(50, 20, rows).round(3) for n in range(10)}
    columns |= {f"n{n}": rng.integers(0, 1000, rows) for n in range(5)}
    columns |= {
        f"c{n}": pd.Categorical.from_codes(rng.integers(0, 5, rows), words) for n in range(5)
    }
    return pd.DataFrame(columns)


def _excel(frame: pd.DataFrame) -> bytes:
    frame.to_excel(file := io.BytesIO(), index=False)
    return file.getvalue()


def _arff(frame: pd.DataFrame) -> bytes:
    lines = ["@relation mixed"]
    for name, column in frame.items():
        kind = (
            "numeric" if name[0] != "c" else "{" + ",".join(map(repr, column.cat.categories)) + "}"
        )
        lines.append(f"@attribute {name} {kind}")
    rows = frame.to_csv(index=False, header=False).replace("dark red", "'dark red'")
    return "\n".join([*lines, "@data", rows]).encode()


def _files() -> Iterator[tuple[str, bytes, Callable[[io.BytesIO], object]]]:
    frame = mixed_table(100_000)
    text = frame.to_csv(index=False).encode()
    yield "CSV, 100,000 × 20", text, pd.read_csv
    yield "CSV, 1,000,000 × 20", text + text.partition(b"\n")[2] * 9, pd.read_csv
    for name, header in (("telco-churn.csv", 0), ("adult.data", None)) if REAL.exists() else ():
        yield name, (REAL / name).read_bytes(), partial(pd.read_csv, header=header)
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 2_000)).round(3))
    yield "CSV, 200 × 2,000", wide.add_prefix("x").to_csv(index=False).encode(), pd.read_csv
    yield (
        "CSV with semicolons and decimal commas, 100,000 × 20",
        frame.to_csv(index=False, sep=";", decimal=",").encode(),
        lambda file: pd.read_csv(file, sep=";", decimal=","),
    )
    yield (
        "CSV under a title, 100,000 × 20",
        b"A title\n" + text,
        lambda file: pd.read_csv(file, skiprows=1),
    )
    yield (
        "Space-separated, 100,000 × 20",
        text.replace(b" ", b"_").replace(b",", b" "),
        lambda file: pd.read_csv(file, sep=r"\s+"),
    )
    yield "Parquet, 100,000 × 20", frame.to_parquet(), pd.read_parquet
    yield (
        "Excel, 10,000 × 20",
        _excel(frame[:10_000]),
        lambda file: pd.read_excel(file, engine="calamine"),
    )
    yield (
        "ARFF, 10,000 × 20 (pandas through liac-arff)",
        _arff(frame[:10_000]),
        lambda file: pd.DataFrame(arff.load(io.TextIOWrapper(file))["data"]),
    )


def _ours(file: io.BytesIO) -> pd.DataFrame:
    return read_table(file).frame


def _seconds(read: Callable[[io.BytesIO], object], data: bytes) -> float:
    return seconds(lambda: read(io.BytesIO(data)), 5)


def measure() -> Iterator[Row]:
    for work, data, theirs in _files():
        yield f"{work} (s)", "pandas", _seconds(_ours, data), _seconds(theirs, data)
