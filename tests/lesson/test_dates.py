import pandas as pd
import pytest

import dtviz
from dtviz.lesson import Choice
from tests.learn.support import model_of, root_of, table_of


@pytest.mark.parametrize(
    ("early", "late", "threshold"),
    [
        ("2024-01-01", "2024-01-04", "2024-01-02"),
        ("1950-01-01", "1950-01-02", "1950-01-01"),
        ("2024-01-01 10:00:00", "2024-01-01 10:00:21", "2024-01-01 10:00:10"),
        ("2024-01-01 10:00:00.2", "2024-01-01 10:00:00.4", "2024-01-01 10:00:00.3"),
    ],
)
def test_a_threshold_is_as_coarse_as_the_dates_and_is_the_one_used(early, late, threshold):
    tree = dtviz.grow(table_of(f"t,y / {early},a / {late},b"), "y")
    assert tree.to_dict()["root"]["threshold"] == threshold
    new = pd.DataFrame({"t": pd.to_datetime([threshold, late], format="ISO8601")})
    assert tree.predict(new).tolist() == ["a", "b"]


def test_a_blank_date_is_shared():
    root = root_of("t,y / 2024-01-01,a / ,a / 2024-03-01,b")
    assert [child["rows"] for child in root["children"]] == [1.5, 1.5]


def test_manual_choices_name_dates_as_text():
    text = "t,y / 2024-01-01,a / 2024-02-01,b / 2024-03-01,b / 2024-04-01,a"
    split = Choice(column="t", threshold="2024-02-10")
    leaf = Choice(model_of(text, choices=[split]).turns(2))
    assert leaf.at[0].threshold == "2024-02-10"
    root = root_of(text, choices=[split, leaf])
    assert (root["threshold"], root["children"][1]["manual"]) == ("2024-02-10", True)
    assert model_of(text, choices=[Choice(column="t", threshold="soon")]).dropped
