"""What spreadsheets add to a table, and what they write differently from place to place."""

import io

import pandas as pd
import pytest

import dtviz
from dtviz.evaluate.new_rows import predict_rows, read_rows
from dtviz.tables import read_table, read_text

NORTH, SOUTH = "North,Al,10\nNorth,Bo,20\n", "South,Cy,5\nSouth,Di,7\n"


@pytest.mark.parametrize(
    "body",
    [
        f"{NORTH}North Total,,30\n{SOUTH}South Total,,12\nGrand Total,,42\n",
        f"{NORTH}Subtotal,,30\n{SOUTH}Subtotal,,12\n",
        f"{NORTH}{SOUTH}Total,,42\nAverage,,10.5\nCount,,4\n",
        f"{NORTH}Zwischensumme,,30\n{SOUTH}Zwischensumme,,12\nGesamtsumme,,42\n",
    ],
)
def test_totals_of_every_level_are_left_out(body):
    table = read_text("Region,Rep,Sales\n" + body)
    assert table.frame["Sales"].tolist() == [10, 20, 5, 7]
    assert "totals" in table.notes[0]


def test_a_name_with_total_in_it_stays():
    assert read_text("Film,Gross\nAlien,10\nTotal Recall,26\nUp,7\nTotal Eclipse,3\n").n_rows == 4


def test_a_windows_file_with_euros():
    rows = (f"{city};{n * 37},{n:02} €" for n, city in enumerate(["München", "Köln"] * 20, 1))
    frame = read_table("\n".join(["Stadt;Umsatz", *rows]).encode("cp1252")).frame
    assert frame.iloc[0].tolist() == ["München", 37.01]


@pytest.mark.parametrize("header", ["Price (£)", "Volume m³", "Dose µg", "Température"])
def test_one_windows_sign_among_digits(header):
    text = f"{header},Sold\n" + "".join(f"{n * 1.5},{n % 7}\n" for n in range(50))
    assert next(iter(read_table(text.encode("cp1252")).kinds)) == header


def test_a_category_called_total_stays():
    text = "Cover,Area,Claim\nPart,10,y\nPart,20,n\nTotal,30,y\nPart,20,y\nTotal,20,n\n"
    assert read_text(text).n_rows == 5


def test_school_grades_are_not_negative():
    assert read_text("g,y\n1,a\n2-,b\n1-,a\n3,b\n").frame["g"].tolist() == ["1", "2-", "1-", "3"]


def test_an_accountant_s_zero():
    table = read_text('Amount,Win\n" $1,200.50 ",Y\n" $-   ",N\n" $(3.00)",N\n')
    assert table.frame["Amount"].tolist() == [1200.5, 0, -3]


@pytest.mark.parametrize("text", ["d;x\n01/02/2024;5,5\n", "d,x\n01/02/2024,£5\n"])
def test_the_day_comes_first_in_a_european_file(text):
    assert read_text(text).frame["d"][0] == pd.Timestamp("2024-02-01")


def test_doubtful_numbers_are_noted():
    assert "“1.500” was taken for decimals" in read_text("a;b\n1.500;x\n2.400;y\n").notes[-1]
    assert "“0.5” has no “%”" in read_text("a,b\n45%,x\n0.5,y\n").notes[-1]


def workbook(**columns):
    pd.DataFrame(columns).to_excel(file := io.BytesIO(), index=False)
    return file.getvalue()


@pytest.fixture(params=["python", "app"])
def predict(request):
    if request.param == "python":
        return lambda tree, data: tree.predict(read_table(data)).tolist()
    return lambda tree, data: (
        predict_rows(tree._model, read_rows("new", data)).added.iloc[:, 0].tolist()
    )


def test_new_rows_follow_the_tree_s_decimal_mark_unless_they_have_their_own(predict):
    tree = dtviz.grow(read_text("a;y\n5,5;lo\n20,5;lo\n1.200,5;hi\n1.900,5;hi\n"), "y")
    assert predict(tree, b"a;id\n1.500;p\n2.400;q\n") == ["hi", "hi"]
    assert predict(tree, b"a,id\n1.500,p\n2.400,q\n") == ["hi", "hi"]
    assert predict(tree, workbook(a=[1.234, 2.345], id=["p", "q"])) == ["lo", "lo"]


def test_percents_are_never_mixed_with_a_workbook_s_fractions(predict):
    text, book = b"a,y\n5%,lo\n80%,hi\n", workbook(a=[0.05, 0.8], y=["lo", "hi"])
    for grown, new in ((text, book), (book, text)):
        tree = dtviz.grow(read_table(grown), "y")
        assert predict(tree, grown) == ["lo", "hi"]
        with pytest.raises(dtviz.InputError, match=r"stores 80% as 0\.8"):
            predict(tree, new)


@pytest.mark.parametrize("title", ["", "A title\n", "Measurements\n\n"])
def test_spaces_between_decimal_commas_under_a_title(title):
    table = read_text(title + "a b c\n" + "".join(f"{n},5 {2 * n},25 x\n" for n in range(30)))
    assert table.frame.iloc[1].to_dict() == {"a": 1.5, "b": 2.25, "c": "x"}
