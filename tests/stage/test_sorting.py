import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtviz
from dtviz.charts.views import Views
from dtviz.explain.distribution import FEWEST_IN_BIN, bin_of, edges_around, spacing
from dtviz.explain.steps import Step
from dtviz.stage.rows import rows_table
from dtviz.stage.sorting.fan import fan_of
from dtviz.stage.sorting.groups import NodeRows
from dtviz.stage.sorting.meter import meter_of
from dtviz.stage.sorting.panels import Panels
from dtviz.stage.sorting.spread import spread_of
from dtviz.stage.stage import Stage
from dtviz.tables import EXAMPLES
from tests.helpers import awkward_csv, model_of, text_of


def panels_of(source, with_rows=True, **settings):
    stage = Stage(Views(model_of(source, **settings), with_rows=with_rows))
    return Panels(stage.views, stage.panes)


def root_of(source, with_rows=True, **settings):
    return NodeRows(Views(model_of(source, **settings)).colours, 0, with_rows)


def candidate(rows, name):
    column = [feature.name for feature in rows.model.encoded.features].index(name)
    return rows.model.candidates(rows.node).by_column[column]


def groups_of(rows, name):
    return rows.made_by(candidate(rows, name).split)


def every_panel(panels, most=40):
    steps = Stage(panels.views).steps("candidate", True)
    growing = [step for n in range(1, min(len(steps), most)) if (step := steps.at(n)).growing]
    return [panels.table(), *(panels.panel(step).html for step in growing)]


def drawn_names(html):
    lines = html.split('class="dt-bar')[1:]
    return [
        text_of(re.search('dt-name">(.*?)</span>', line)[1].replace("<wbr>", ""))
        for line in lines
        if "dt-lot" in line
    ]


def test_a_small_node_has_a_mark_for_each_row_in_its_group():
    groups = groups_of(root_of("playtennis"), "Outlook")
    assert {group.label: sorted(p.row + 1 for p in group.pieces) for group in groups} == {
        "Sunny": [1, 2, 8, 9, 11],
        "Overcast": [3, 7, 12, 13],
        "Rain": [4, 5, 6, 10, 14],
    }
    assert [group.label for group in groups if group.finished] == ["Overcast"]


def test_a_table_of_counts_is_drawn_as_the_rows_that_it_stands_for():
    small = root_of("a,n,y / p,3,u / p,1,v / q,2,v", weights="n")
    assert [[p.row for p in group.pieces] for group in groups_of(small, "a")] == [
        [0, 0, 0, 1],
        [2, 2],
    ]
    large = root_of("xyz_counts")
    assert large.form == "bars"
    shares = [sorted(p.size for p in group.pieces) for group in groups_of(large, "Z")]
    assert shares == [[0.3, 0.7], [0.3, 0.7]]


def test_class_weights_change_the_gain_and_not_the_marks():
    panels = panels_of("playtennis", class_weights="balanced")
    assert panels.groups(0, 0) == panels_of("playtennis").groups(0, 0)
    text = text_of(panels.panel(Step("compare")).html)
    assert "Entropy 1.000" in text
    assert "Real rows are drawn" in text


def test_a_blank_stands_apart_in_a_candidate_and_is_shared_out_by_the_split():
    rows = root_of("a,y / p,u / p,u / p,u / q,v / ,v", missing="fractional")
    assert [(g.kind, len(g.pieces)) for g in groups_of(rows, "a")] == [
        ("branch", 3),
        ("branch", 1),
        ("blank", 1),
    ]
    parts = [p.size for branch in fan_of(rows).branches for p in branch.group.pieces if p.row == 4]
    assert parts == [0.75, 0.25]


def test_the_meter_parts_the_impurity_into_gained_and_left():
    rows = root_of("playtennis")
    meter = meter_of(rows.model, 0, candidate(rows, "Outlook"), 1)
    assert (meter.gain, meter.left) == ("0.247", "0.694")
    assert meter.gained == pytest.approx(0.2467 / 0.9403, abs=1e-3)


def test_the_ratio_and_the_penalty_are_shown_where_they_decide():
    text = text_of(panels_of("golf", preset="c45").panel(Step("compare")).html)
    assert "ratio 0.110 0.199 ÷ 1.809" in text
    assert "penalty 0.185" in text
    assert "ratio" not in text_of(panels_of("playtennis").panel(Step("compare")).html)


def test_of_many_columns_the_best_are_drawn_and_all_keep_their_gain():
    panels = panels_of("restaurant")
    html = panels.panel(Step("compare")).html
    features = panels.model.encoded.features
    ranked = [features[c.column].name for c in panels.model.candidates(0).ranked]
    assert drawn_names(html) == ranked[:6]
    assert html.count("dt-value") == len(ranked) == 10


def test_nothing_is_drawn_of_a_candidate_before_its_turn():
    panels = panels_of("playtennis")
    assert drawn_names(panels.panel(Step("ask")).html) == []
    second = panels.panel(Step("candidate", 0, 1)).html
    assert drawn_names(second) == ["Outlook", "Temperature"]
    assert "dt-lit" not in second
    assert "0.152" not in second


def test_a_distribution_has_each_row_on_its_own_side_of_the_cut():
    rows = root_of("loan_default")
    spread = spread_of(rows, candidate(rows, "Annual Income").split)
    low, high = groups_of(rows, "Annual Income")
    assert {m.row for m in spread.marks if m.at[0] < spread.cut} == {p.row for p in low.pieces}
    assert {m.row for m in spread.marks if m.at[0] > spread.cut} == {p.row for p in high.pieces}


@given(st.lists(st.floats(-1e6, 1e6).map(lambda x: round(x, 2)), min_size=2, unique=True))
def test_no_bin_straddles_the_cut(numbers):
    values = np.sort(numbers)
    cut = values[len(values) // 2 - 1] / 2 + values[len(values) // 2] / 2
    which = bin_of(values, edges_around(cut, (values[0], values[-1]), 30, spacing(values)))
    assert which[values <= cut].max() < which[values > cut].min()


def test_strips_share_the_scale_of_their_node():
    rows = root_of("hours_played")
    low, high = rows.span
    means = {g.label: low + g.strip.mean * (high - low) for g in groups_of(rows, "Outlook")}
    assert means == pytest.approx({"Rainy": 35.2, "Overcast": 46.25, "Sunny": 39.2})


def test_the_ribbons_of_a_split_fill_its_parent_bar_with_no_gap():
    fan = fan_of(root_of("penguins"))
    ribbons = sorted(fan.ribbons, key=lambda ribbon: ribbon.top)
    assert [r.top + r.width for r in ribbons[:-1]] == pytest.approx([r.top for r in ribbons[1:]])
    assert sum(ribbon.width for ribbon in ribbons) == pytest.approx(fan.scale)


def test_the_other_branches_of_very_many_are_counted_together():
    rows = root_of("a,y / " + " / ".join(f"v{i % 30},c{i % 2}" for i in range(300)))
    groups = groups_of(rows, "a")
    assert groups[-1].label == "25 more"
    assert sum(group.share for group in groups) == pytest.approx(1)


@pytest.mark.parametrize("example", ["loan_default", "hours_played", "golf"])
def test_without_rows_a_small_table_is_drawn_from_its_totals_alone(example):
    html = "".join(every_panel(panels_of(example, with_rows=False)))
    assert "dt-lot" in html
    assert not re.search(r'data-row|/r\d|<table|dt-spread|--up|viewBox="-', html)


def test_without_rows_no_bin_holds_only_a_few():
    rows = root_of("sine", with_rows=False)
    bins = [weight for group in [rows.whole, *groups_of(rows, "x")] for weight in group.strip.bins]
    assert min(filter(None, bins)) >= FEWEST_IN_BIN

    lonely = [
        *((i % 3, "u") for i in range(60)),
        (10, "v"),
        *((20 + i % 3, "w") for i in range(60)),
    ]
    table = "x,y / " + " / ".join(f"{x},{y}" for x, y in lonely)
    for with_rows, classes in ((True, 3), (False, 2)):
        rows = root_of(table, with_rows)
        spread = spread_of(rows, candidate(rows, "x").split)
        assert sum(bool(path) for _, path in spread.paths) == classes


def test_the_table_regroups_under_a_candidate():
    rows = root_of("playtennis")
    html = rows_table(rows.colours, 0, 0, candidate(rows, "Outlook").split)
    order = [int(row) + 1 for row in re.findall(r'data-row="(\d+)"', html)]
    assert order == [1, 2, 8, 9, 11, 3, 7, 12, 13, 4, 5, 6, 10, 14]
    assert html.count("dt-first") == 2


def test_a_users_text_stays_text():
    panels = panels_of(awkward_csv())
    html = "".join([*every_panel(panels), panels.toy()])
    assert "&lt;i&gt;" in html
    assert not re.search("<i>[01]|<script|<img", html)


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_is_drawn_with_real_numbers(example):
    for with_rows in (True, False):
        html = "".join(every_panel(panels_of(example, with_rows), most=16))
        assert "dt-parted" in html
        assert not re.search(r"\b(nan|inf)\b", html)


@pytest.mark.parametrize(
    "table",
    [
        "x,y / 1,a / 2,a",
        "x,y / -1e308,a / 1e308,b / 0,a",
        "x,y / 2020-01-01,a / 2021-06-01,b / 2022-01-01,b",
        "x,y / 1,0.5 / 2,0.5 / ,7.25 / 4,1e12",
    ],
)
def test_odd_tables_are_drawn(table):
    for with_rows in (True, False):
        html = "".join(every_panel(panels_of(table, with_rows)))
        assert "dt-lot" in html
        assert not re.search(r"\b(nan|inf)\b", html)


def test_of_very_many_branches_a_small_one_that_makes_the_gain_is_drawn():
    bland = [f"v{i % 10},c{i // 10 % 2}" for i in range(200)]
    rows = root_of("a,y / " + " / ".join([*bland, *["rare,c0"] * 8]))
    assert "rare" in [group.label for group in groups_of(rows, "a")]


def test_an_imported_split_says_whose_it_is_and_is_listed_once():
    x = np.array([[0, 1], [0, 2], [1, 3], [1, 1], [0, 3], [1, 2]])
    y = np.array(list("aabbaa"))
    trees = pytest.importorskip("sklearn.tree")
    fitted = trees.DecisionTreeClassifier(max_depth=1, random_state=0).fit(x, y)
    stage = Stage(Views(dtviz.from_sklearn(fitted, x, y)._model))
    text = text_of(stage.frames.panels.panel(Step("split")).html)
    assert "scikit-learn" in text
    assert text.count(" gain 0.") == 2


def test_a_split_does_not_tell_what_pre_pruning_will_decide():
    rows = root_of("watermelon", prune="pre_pruning", validation_rows=[4, 5, 8, 9, 11, 12, 13])
    assert [branch.stops for branch in fan_of(rows).branches] == [False, False, True]
