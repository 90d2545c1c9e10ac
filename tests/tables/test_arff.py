"""ARFF, as Weka reads it."""

import pandas as pd
import pytest

from dtviz.errors import InputError
from dtviz.tables import Table, guess_target, read_text, set_aside

ARFF = """% a comment
@RELATION 'two words'
@attribute\t'the size' {small, 'very big', unused, NA}
@attribute code {1,0}
@attribute n integer
@attribute day date "dd/MM/yyyy"
@data
'very big',0,1.5,01/02/2024
% another
NA,1,?,?
"""
HEAD = "@relation r\n@attribute x numeric % cm\n@attribute y{a,b} % it's {this}\n@data % rows\n"


def column(declaration, *cells):
    text = f"@relation r\n@attribute x {declaration}\n@data\n" + "\n".join(cells)
    return read_text(text).frame["x"].tolist()


def test_declared_kinds_and_order():
    table = read_text(ARFF)
    assert list(table.kinds.values()) == ["category", "category", "number", "date"]
    assert list(table.categories("the size").categories) == ["small", "very big", "unused", "NA"]
    assert table.frame.iloc[0].tolist() == ["very big", "0", 1.5, pd.Timestamp("2024-02-01")]
    assert table.frame["the size"][1] == "NA"
    pd.testing.assert_frame_equal(Table.from_sheet(table.to_sheet()).frame, table.frame)


@pytest.mark.parametrize(
    "rows",
    [
        "0,b,\n2,a,",
        "0\tb\r\n2\t a\r\n",
        "0 b % it's, so\n\n'2' , \"a\"%",
        "{1 b}\n{0 2}",
        "{ 1 b , }\n2,a",
    ],
)
def test_spellings_of_the_same_rows(rows):
    assert read_text(HEAD + rows).frame.to_dict("list") == {"x": [0, 2], "y": ["b", "a"]}


def test_quotes_and_escapes():
    cells = [r"'it\'s'", r'"a \"b\""', r"'50\%, {x}'", r"'c:\\d'", "'?'"]
    values = ["it's", 'a "b"', "50%, {x}", "c:\\d", "?"]
    assert column("string", *cells) == column("{" + ",".join(cells) + "}", *cells) == values


@pytest.mark.parametrize(
    ("pattern", "cell", "date"),
    [
        ("", "2024-02-01T10:30:00", "2024-02-01 10:30"),
        ("yyyy-dd-MM", "2024-01-02", "2024-02-01"),
        ("yyyy", "1999", "1999-01-01"),
        ("ddMMyy", "010285", "1985-02-01"),
        ("HH:mm", "10:30", "1970-01-01 10:30"),
        ("'EEE, d MMMM yyyy h:mm a'", "'Thu, 1 Feb 2024 1:05 PM'", "2024-02-01 13:05"),
        ("'d MMMM yyyy'", "'1 February 2024'", "2024-02-01"),
        ("\"yyyy-MM-dd'T'HH:mm:ss.SSSZ\"", "2024-02-01T10:00:00.250+0100", "2024-02-01 9:00:00.25"),
    ],
)
def test_date_patterns(pattern, cell, date):
    assert column(f"date {pattern}", cell) == [pd.Timestamp(date)]


def test_row_weights_become_a_column_that_is_not_split_on():
    table = read_text(HEAD + "1,a,{3}\n2,b\n{0 3}, {0.5}")
    assert table.frame["Weight"].tolist() == [3, 1, 0.5]
    assert (guess_target(table), list(set_aside(table, "y"))) == ("y", ["Weight"])


def test_the_target_is_the_last_attribute_unless_one_is_called_class():
    text = "@relation r\n@attribute label {a,b}\n@attribute y real\n@data\na,1.5\nb,2.5"
    assert guess_target(read_text(text)) == "y"
    assert guess_target(read_text(text.replace("label", "Class"))) == "Class"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("NA,1", "huge,1", "Line 10 .* “huge” for “the size”"),
        ("1.5", "many", "Line 8 .* not a number"),
        ("01/02/2024", "2024-02-01", "Line 8 .* declared pattern"),
        ("NA,1,", "NA,", "Line 10 .* 3 values for 4 attributes"),
        ("NA,1,?,?", "{9 1}", "Line 10 .* index"),
        ("NA,1", "'NA,1", "Line 10 .* never closed"),
        ("dd/MM", "ww", "Line 6 .* “ww”"),
        ("integer", "whole", "Line 5"),
        ("integer", "relational", "“n” is relational"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_text(ARFF.replace(old, new))
