"""SQLite, DuckDB and a PostgreSQL server, each loaded as its users would load it."""

import csv
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pandas as pd
import pytest

from tests.helpers import program

ZONE = "Asia/Kolkata"  # the sessions' own, which must make no difference


class Database:
    order = ""

    def answers(self, tree, rows):
        """For a DataFrame, loaded with its own types."""
        self.load(rows)
        return self.select(tree)

    def file_answers(self, tree, path, typed):
        as_text = {} if typed else {"dtype": str, "keep_default_na": False}
        return self.answers(tree, pd.read_csv(path, sep=_separator(path), **as_text))

    def select(self, tree):
        query = f"SELECT {tree.export('sql')} FROM t {self.order}"
        return [answer for (answer,) in self.connection.execute(query).fetchall()]


class SQLite(Database):
    def answers(self, tree, rows):
        with closing(sqlite3.connect(":memory:")) as self.connection:
            rows.to_sql("t", self.connection, index=False)
            return self.select(tree)

    def file_answers(self, tree, path, typed):
        if typed:
            return super().file_answers(tree, path, typed)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "t.db")
            steps = [".mode csv", f".separator {_separator(path)}", f".import '{path}' t"]
            subprocess.run([program("sqlite3"), file, *steps], check=True)
            with closing(sqlite3.connect(file)) as self.connection:
                return self.select(tree)


class DuckDB(Database):
    def __init__(self):
        self.connection = pytest.importorskip("duckdb").connect()
        self.connection.execute(f"SET TimeZone = '{ZONE}'")

    def load(self, rows):
        self.connection.register("given", rows)
        self.connection.execute("CREATE OR REPLACE TABLE t AS FROM given")

    def file_answers(self, tree, path, typed):
        self.connection.execute(
            "CREATE OR REPLACE TABLE t AS FROM read_csv(?, header = true, all_varchar = ?)",
            [str(path), not typed],
        )
        return self.select(tree)


class PostgreSQL(Database):
    order = "ORDER BY line"  # COPY fills gaps in earlier pages
    typed = False  # whether Yes and No are loaded as booleans

    def __init__(self, connection):
        self.connection = connection
        connection.execute(f"SET TIME ZONE '{ZONE}'")

    def file_answers(self, tree, path, typed):
        self.typed = typed
        try:
            return super().file_answers(tree, path, typed)
        finally:
            self.typed = False

    def load(self, rows):
        rows = rows.assign(line=range(len(rows)))
        names = ('"' + name.replace('"', '""') + '"' for name in rows.columns)
        columns = (
            f"{name} {_type(rows[own], self.typed)}" for name, own in zip(names, rows, strict=True)
        )
        self.connection.execute(f"DROP TABLE IF EXISTS t; CREATE TABLE t ({', '.join(columns)})")
        with self.connection.cursor().copy("COPY t FROM STDIN") as copy:
            for row in rows.astype(object).where(rows.notna(), None).itertuples(index=False):
                copy.write_row(row)


def _type(column, typed):
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        return "timestamptz"
    yes_or_no = typed and set(column.dropna()) == {"Yes", "No"}
    if yes_or_no or pd.api.types.infer_dtype(column) == "boolean":
        return "boolean"
    types = {"b": "boolean", "i": "bigint", "f": "double precision", "M": "timestamp"}
    return types.get(column.dtype.kind, "text")


def _separator(path):
    return csv.Sniffer().sniff(path.read_text("utf-8").partition("\n")[0], ",;").delimiter


@contextmanager
def postgresql():
    """A server of our own, which listens only on a socket in a temporary folder."""
    psycopg = pytest.importorskip("psycopg")
    initdb, control = program("initdb"), program("pg_ctl")
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run([*command, "-D", f"{folder}/data"], check=True, user=user, cwd=folder)

        run(initdb, "--no-sync", "--auth=trust", "-U", "dtviz", "-E", "UTF8", "--locale=C")
        options = f"-k {folder} -p 5432 -c listen_addresses='' -c fsync=off"
        run(control, "start", "--wait", "-l", f"{folder}/log", "-o", options)
        try:
            where = {"host": folder, "port": 5432, "user": "dtviz", "dbname": "postgres"}
            with psycopg.connect(**where, autocommit=True) as connection:
                yield PostgreSQL(connection)
        finally:
            run(control, "stop", "--mode=immediate")
