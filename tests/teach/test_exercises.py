import re
from urllib.parse import parse_qsl

import pytest

from dtviz.errors import InputError
from dtviz.export.worksheet.content import Worksheet
from dtviz.teach.class_set import ClassSet, class_set
from dtviz.teach.exercises import THEMES, BadSeed, Recipe, make_exercise, query_of, recipe_of
from tests.teach.by_hand import entropy, gain, rows_of, splits


def brute_force(model):
    """Each split node's entropy and gains, by its rows; the tree's depth; whether any tied."""
    target, numbers, deepest, tied = model.lesson.target, {}, 0, False
    stack = [(rows_of(model), 0)]
    for place, row in enumerate(stack[0][0], 1):
        row["#"] = place
    while stack:
        rows, depth = stack.pop()
        deepest = max(deepest, depth)
        if len({row[target] for row in rows}) == 1:
            continue
        offers = [found for name in model.lesson.columns if (found := splits(rows, name))]
        gains = [[round(gain(parts, target), 10) for parts in found] for found in offers]
        best = max(map(max, gains))
        tied |= sum(own.count(best) for own in gains) > 1
        numbers[tuple(row["#"] for row in rows)] = [entropy(rows, target), *map(max, gains)]
        column = next(i for i, own in enumerate(gains) if best in own)
        stack += [(part, depth + 1) for part in offers[column][gains[column].index(best)]]
    return numbers, deepest, tied


@pytest.mark.parametrize("seed", range(200))
def test_an_exercise_meets_its_constraints_and_its_solution_is_right(seed):
    depth, numeric, no_ties = 1 + seed % 3, seed // 3 % 3, seed % 2 == 0
    recipe = Recipe(seed, None, 8 + 2 * depth + seed % 5, 4 - numeric, numeric, depth, no_ties)
    model = make_exercise(recipe).model
    kinds = [feature.kind for feature in model.encoded.features]
    assert kinds == ["category"] * (4 - numeric) + ["number"] * numeric
    assert model.lesson.table.n_rows == recipe.rows

    numbers, deepest, tied = brute_force(model)
    assert deepest == depth and not (no_ties and tied)
    worked = [section for section in Worksheet(model).sections if section.parts]
    assert len(worked) == len(numbers) > 0
    for section in worked:
        rows = tuple(map(int, re.findall(r"\d+", section.lead))) or range(1, recipe.rows + 1)
        printed = [float(part.formulas[-1].result.split()[0]) for part in section.parts]
        assert printed == pytest.approx(numbers[tuple(rows)], abs=0.000501)


def text_of(recipe):
    cells = make_exercise(recipe).model.lesson.table.cells()
    return " / ".join(",".join(row) for row in [cells.columns, *cells.to_numpy()])


def test_a_seed_gives_the_same_table_for_good():
    assert text_of(Recipe(1, rows=6)) == (
        "Forecast,Slope,Sky,Hike / Worse,Hilly,Rain,No / Better,Flat,Rain,Yes / "
        "Better,Flat,Sun,Yes / Same,Flat,Sun,Yes / Same,Steep,Rain,No / Better,Hilly,Rain,Yes"
    )
    assert text_of(Recipe(2027, "exam", 8, 2, 1, 3, True, {"preset": "cart"})) == (
        "Lectures,Notes,Sleep,Passed / All,Own,5,Yes / Few,Borrowed,5,No / Some,Own,6,Yes / "
        "Few,Own,3,No / Some,Borrowed,9,Yes / All,Borrowed,6,Yes / All,Own,6,Yes / "
        "Some,Borrowed,8,No"
    )


@pytest.mark.parametrize("preset", ["binary", "c45", "cart"])
@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_and_method(theme, preset):
    model = make_exercise(Recipe(5, theme, 16, 5, 3, method={"preset": preset})).model
    assert (len(model.encoded.features), max(depth for _, depth in model.tree.walk())) == (8, 2)


def test_a_class_gets_different_tables():
    assert len({each.model.lesson.table.fingerprint for each in class_set(Recipe(), 8)}) == 8


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"depth": 4}, "needs 4 columns"),
        ({"depth": 4, "rows": 4, "number_columns": 1}, "at least 5 rows"),
        ({"depth": 4, "method": {"preset": "binary"}}, "depth limit of 3"),
        ({"category_columns": 0}, "at least one column"),
        ({"rows": 1000}, "from 4 to 40"),
        ({"theme": "moon"}, "one of hike"),
        ({"depth": 3, "rows": 4, "no_ties": True}, "No table of 4 rows was found"),
    ],
)
def test_an_impossible_request_is_refused(asked, said):
    with pytest.raises(InputError, match=said):
        make_exercise(Recipe(**asked))


@pytest.mark.parametrize("preset", ["id3", "cart"])
@pytest.mark.parametrize("theme", THEMES)
def test_three_classes_and_numbers(theme, preset):
    three, number = (
        make_exercise(Recipe(3, theme, 12, method={"preset": preset}, outcome=outcome)).model
        for outcome in ("three_classes", "number")
    )
    assert len({row[three.lesson.target] for row in rows_of(three)}) == 3
    assert number.settings.regression and max(depth for _, depth in number.tree.walk()) == 2


def test_a_seed_that_fails_or_repeats_is_passed_over():
    def make(seed):
        if seed in (1, 4):
            raise BadSeed("No table.")
        return make_exercise(Recipe(2 if seed == 3 else seed))

    assert [each.recipe.seed for each in ClassSet(make, 1).take(3)] == [2, 5, 6]


def test_a_link_holds_the_whole_recipe():
    method = {"preset": "cart", "criterion": "entropy", "max_depth": None, "collapse": True}
    recipe = Recipe(9, None, 14, 2, 1, 3, True, method, "three_classes")
    assert recipe_of(dict(parse_qsl(query_of(recipe)))) == recipe
    for query in ({"exercise": "x"}, {"exercise": "1", "rows": "[]"}, {"exercise": "-1"}):
        with pytest.raises(InputError, match="whole number"):
            recipe_of(query)


def test_a_link_names_only_the_options_that_were_changed():
    recipe = Recipe(7, rows=12, method={"preset": "cart"})
    assert query_of(recipe) == "exercise=7&rows=12&preset=cart"
