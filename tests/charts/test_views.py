import re

import numpy as np
import plotly.graph_objects as go
import pytest

from dtviz.charts import sectors
from dtviz.charts.impurity_curve import impurity_curve
from dtviz.charts.palette import CLASSES, class_colour, rgb
from dtviz.charts.scene import MOST_NODES
from dtviz.charts.thresholds import MOST_MARKS, threshold_figure
from dtviz.charts.views import SIDE, VIEWS, WIDE, Views
from dtviz.explain.steps import Step, Steps
from dtviz.stage.pictures import legend_of
from tests.helpers import AWKWARD, awkward_csv, model_of, text_of


@pytest.fixture(scope="module")
def big():
    random = np.random.default_rng(3)
    rows = zip(
        random.integers(0, 50, 4000),
        *random.random((2, 4000)).round(4),
        random.integers(0, 3, 4000),
        strict=True,
    )
    return Views(model_of("c,a,b,y\n" + "".join(f"k{c},{a},{b},y{y}\n" for c, a, b, y in rows)))


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("example", ["watermelon", "hours_played", "penguins"])
def test_plotly_accepts_every_view(view, example):
    views = Views(model_of(example))
    for step in (Step("node"), Step("split"), Step("done")):
        assert go.Figure(views.picture(view, views.state(step)).figure).data


@pytest.mark.parametrize("view", VIEWS)
def test_a_big_tree_is_folded_around_the_node_at_hand(big, view):
    steps = Steps(big.model, big.order)
    assert len(big.order.nodes) > 3000
    for number in range(1, len(steps), 211):
        step = steps.at(number)
        picture = big.picture(view, big.state(step))
        assert len(picture.window) <= MOST_NODES
        assert view == "regions" or any(picture.scene.at_hand(drawn) for drawn in picture.window)


def test_more_leads_through_all_fifty_categories(big):
    node, seen = 0, set()
    for _ in range(10):
        window = big.picture("sunburst", big.state(Step("split", node))).window
        seen |= {drawn.node for drawn in window[0].children}
        node = window[0].children[-1].node
    assert seen == set(big.model.grown.children(0))


def test_the_picture_grows_with_the_steps_and_loses_what_is_pruned():
    views = Views(model_of("contact_lenses", preset="id3", prune="cost_complexity", alpha=0.1))
    steps = Steps(views.model, views.order)
    told = [steps.at(number) for number in range(1, len(steps) + 1)]
    size = {step: len(list(views.scene(views.state(step)).tree.walk())) for step in told}
    weighed = [step for step in told[:-2] if step.phase == "weigh"]
    assert weighed
    assert all(size[Step("cut", s.node, s.index)] < size[s] for s in weighed)
    tennis = Views(model_of("playtennis"))
    sizes = [
        len(tennis.picture("tree", tennis.state(Step(p))).window) for p in ("node", "split", "done")
    ]
    assert sizes == [1, 4, 8]


def test_regions_hold_the_rows_of_their_leaves():
    views = Views(model_of("iris", max_depth=2))
    x, y = views.default_axes
    boxes = views.picture("regions", views.state(Step("done"))).figure["data"][0]
    assert len(boxes["x"]) == 3
    for i, node in enumerate(boxes["customdata"]):
        across, up = views.model.data.x[[x, y]][:, views.model.samples(node).rows]
        assert (abs(across - boxes["x"][i]) <= boxes["width"][i] / 2).all()
        assert ((up > boxes["base"][i]) & (up < boxes["base"][i] + boxes["y"][i])).all()


def test_one_number_against_a_number_is_a_step_function():
    views = Views(model_of("x,y / 1,1.5 / 2,2.5 / 3,7.5 / 4,8.5", max_depth=1))
    line = views.picture("regions", views.state(Step("done"))).figure["data"][-1]
    assert (line["x"][1:3], line["y"]) == ([2.5, 2.5], [2, 2, 8, 8])


def test_a_slice_says_which_other_columns_it_passes():
    views = Views(model_of("playtennis"))
    assert (
        "follows Wind = Weak" in views.picture("regions", views.state(Step("done")), (0, 2)).caption
    )


def test_many_thresholds_are_thinned_but_the_best_stays_exact(big):
    curve = big.model.column_splits(0, 1)
    line = threshold_figure(big.colours, big.model.samples(0), curve)["data"][0]
    assert len(curve) > 3000 > MOST_MARKS >= len(line["y"]) - 1
    assert max(line["y"]) == pytest.approx(big.model.candidates(0).by_column[1].gain)


def test_the_user_s_text_is_never_markup():
    views = Views(model_of(awkward_csv()))
    scene = views.scene(views.state(Step("done")))
    notes = sectors.draw("sunburst", scene, WIDE, whole=True).figure["layout"]["annotations"]
    for written in (
        " ".join(n["text"] for n in notes),
        sectors.draw("treemap", scene, WIDE).overlay,
    ):
        assert all(f"R&D = {value}" in text_of(written) for value in AWKWARD)
        assert not any(mark in written for mark in ("<i>", "<low>"))
    assert not any("$" in note["text"] for note in notes)


def test_a_hundred_classes_have_a_hundred_colours():
    assert len(set(map(class_colour, range(100)))) == 100


def done(model, view="sunburst", size=WIDE, **more):
    views = Views(model)
    last = views.state(Step("done"))
    return views.picture(view, last, size=size, beside_rules=size == SIDE, **more)


def fills(picture):
    trace = picture.figure["data"][0]
    return dict(zip(trace["labels"], trace["marker"]["colors"], strict=True))


RATES = "g,y" + "".join(
    f" / {group},Yes" * yes + f" / {group},No" * (100 - yes)
    for group, yes in {"a": 41, "b": 4, "c": 0, "d": 90}.items()
)


def test_colour_is_stronger_the_purer_a_leaf_is_and_full_only_if_it_is_pure():
    colours = fills(done(model_of(RATES)))
    mixed, nearly_pure, pure = (sum(rgb(colours[f"g = {group}"])) for group in "abc")
    assert mixed - 150 > nearly_pure > pure + 60
    assert colours["g = c"] in CLASSES


@pytest.mark.parametrize("view", ["sunburst", "treemap"])
def test_a_leaf_gives_its_condition_prediction_rate_and_rows(view):
    written = text_of(done(model_of(RATES), view, SIDE).overlay)
    assert "g = a → No 41% Yes 100 rows" in written
    assert "g = c → No 100% of 100 rows" in written


def test_the_cutoff_and_the_names_of_classes_reach_the_picture():
    names = {"Yes": "leaves", "No": "stays"}
    picture = done(model_of(RATES, positive="Yes", cutoff=0.3, class_names=names), size=SIDE)
    assert "g = a → leaves 41% leaves" in text_of(picture.overlay)
    is_warm = {label: rgb(fill)[0] > rgb(fill)[2] for label, fill in fills(picture).items()}
    assert is_warm["g = a"] == is_warm["g = d"] != is_warm["g = b"]


def test_a_wide_picture_lists_its_leaves_by_rate():
    listed = text_of(done(model_of(RATES)).overlay).partition("Share of y = Yes")[2]
    assert re.findall(r"g = (\w) 100 \(25%\) (\d+)%", listed) == [
        ("d", "90"),
        ("a", "41"),
        ("b", "4"),
        ("c", "0"),
    ]


def test_a_folded_part_counts_its_leaves_and_opens(big):
    picture = done(big.model)
    folded = next(drawn.node for drawn in picture.window if drawn.state == "folded")
    assert f"+ {len(big.model.tree.leaves(folded)):,} leaves" in text_of(picture.overlay)
    assert folded in picture.opens
    opened = done(big.model, opened=folded)
    assert next(drawn for drawn in opened.window if drawn.node == folded).children
    assert 0 in opened.opens


def test_without_rows_no_row_is_drawn():
    model = model_of("playtennis")
    assert done(model).overlay.count("data-row") == 14
    assert done(model).keys == (("Rim:", "row numbers"),)
    views = Views(model, with_rows=False)
    assert "data-row" not in views.picture("sunburst", views.state(Step("done"))).overlay


@pytest.mark.parametrize("example", ["iris", "moons", "sine"])
def test_the_axes_stay_put_when_rows_are_held_out(example):
    def axes(**settings):
        layout = done(model_of(example, **settings), "regions").figure["layout"]
        return layout["xaxis"], layout["yaxis"]

    assert all(axes(test_share=0.4, seed=seed) == axes(test_share=0) for seed in range(3))


@pytest.fixture(scope="module")
def deep():
    """Every leaf is seven levels down."""
    rows = (",".join(f"{n:07b}") + f",y{n.bit_count() % 2}" for n in range(128))
    return model_of(" / ".join(["a,b,c,d,e,f,g,y", *rows]), preset="cart")


@pytest.mark.parametrize("view", ["sunburst", "treemap"])
@pytest.mark.parametrize("size", [SIDE, WIDE])
def test_a_finished_tree_shows_a_leaf_however_deep_they_all_are(deep, view, size):
    assert len(deep.tree.leaves()) == 128
    picture = done(deep, view, size)
    (leaf,) = (drawn for drawn in picture.window if drawn.state == "leaf")
    others = len(deep.tree.leaves(leaf.parent.node)) - 1
    assert f"+ {others} more leaves" in text_of(picture.overlay)
    assert picture.scene.shortcut(leaf).startswith("abcdefg"[leaf.parent.level])
    assert leaf.parent.node in picture.opens
    assert picture.size == size


def test_an_exported_sunburst_labels_every_inner_node():
    views = Views(model_of("moons", max_depth=None))
    picture = views.whole("sunburst", views.state(Step("done")), (1024, 576))
    written = [text_of(note["text"]) for note in picture.figure["layout"]["annotations"]]
    assert written.count("A") == 2  # in its sector, and at its note
    for drawn, label in zip(picture.window, picture.figure["data"][0]["labels"], strict=True):
        if drawn.parent and drawn.children:
            assert text_of(label) in " ".join(written)


def test_a_treemap_drops_no_heading():
    long = "a kind whose name is far too long for any heading of a box"
    rows = [f"{long},p,Yes"] * 5 + [f"{long},q,No"] * 2 + ["other,p,No"] * 60 + ["other,q,No"]
    views = Views(model_of(" / ".join(["k,g,y", *rows])))
    picture = views.whole("treemap", views.state(Step("done")), (1024, 576))
    assert picture.figure["data"][0]["marker"]["pad"]["t"] == 0


def test_only_a_picture_that_opens_says_so(big):
    def signs(view):
        return dict(legend_of(big.picture(view, big.state(Step("done"))), True)["keys"])

    assert "+" in signs("sunburst")
    assert "+" not in signs("regions")


def test_the_curve_rates_the_positive_class_and_keeps_its_labels_off_the_curve():
    model = model_of(RATES, positive="Yes")
    layout = impurity_curve(model, 0, model.partition(0, model.tree.splits.at(0)))["layout"]
    labels = {note["text"]: note for note in layout["annotations"][1:]}
    assert layout["xaxis"]["title"]["text"] == "Share of Yes"
    assert {name: note["x"] for name, note in labels.items()} == {
        "a": 0.41,
        "b": 0.04,
        "c": 0,
        "d": 0.9,
    }
    assert labels["a"]["ax"] == labels["b"]["ax"] == labels["c"]["ax"] < 0 < 1 < labels["d"]["ax"]
    assert labels["b"]["ay"] - labels["c"]["ay"] > 0.13


def test_the_thresholds_wrap_the_names_of_classes():
    name = "Stayed with the company for another year"
    views = Views(model_of(f"x,y / 1.5,{name} / 2.5,{name} / 3.5,Left"))
    figure = threshold_figure(
        views.colours, views.model.samples(0), views.model.column_splits(0, 0)
    )
    lanes = figure["layout"]["yaxis2"]
    assert lanes["showticklabels"]
    assert name in [text.replace("<br>", " ") for text in lanes["ticktext"]]
