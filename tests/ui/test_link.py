from dataclasses import replace
from urllib.parse import parse_qsl

from hypothesis import given, settings
from hypothesis import strategies as st

from dtviz.errors import InputError
from dtviz.learn.settings import OPTIONS
from dtviz.lesson import Choice, Screen, Turn
from dtviz.lesson.keywords import LESSON_OPTIONS
from dtviz.tables import EXAMPLES, edit
from dtviz.ui.link import LISTS, NAMES, from_query, to_query
from dtviz.ui.workspace import Workspace


def test_a_link_restores_the_settings_and_choices():
    work = Workspace.of_example("penguins")
    choices = (Choice(column="island"), Choice((Turn("island", "Dream"),)))
    overrides = {"log_base": "e", "prune": "none", "min_gain": 0.01}
    work.change(
        replace(work.lesson, preset="c45", ignore=("sex",), overrides=overrides, choices=choices)
    )
    opened = from_query(
        dict(parse_qsl(to_query(work))) | {"step": "3", "view": "tree", "ask_first": "true"}
    )
    assert opened.lesson.settings == work.lesson.settings
    assert (opened.lesson.columns, opened.lesson.choices) == (work.lesson.columns, choices)
    assert opened.screen == Screen(step=3, view="tree", ask_first=True)


def test_an_edited_table_has_no_link():
    work = Workspace.of_example("playtennis")
    assert to_query(work) == "example=playtennis"
    work.change_table(edit.add_column(work.lesson.table, "Secret"))
    assert to_query(work) == ""


VALUES = st.text(max_size=8) | st.sampled_from(
    [
        *EXAMPLES,
        "cart",
        "gini",
        "regression",
        "regions",
        "2",
        "-1",
        "1e999",
        "NaN",
        "9" * 5000,
        "null",
        "true",
        "[]",
        "{}",
        "[1]",
        '["Wind", "Outlook"]',
        '[{"column": "Wind", "threshold": NaN}]',
        '{"settings": {"target": "Wind"}}',
        '{"settings": {"target": "nothing", "max_depth": []}}',
        "[" * 5000,
        "Wind",
    ]
)
KEYS = st.sampled_from(
    ["example", *NAMES, *LISTS, *OPTIONS, *LESSON_OPTIONS, *Screen.__struct_fields__]
)


@settings(max_examples=400)
@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_parameters_open_or_are_refused(query):
    try:
        work = from_query(query)
    except InputError:
        return
    work.settle()
    assert work.problem or work.stage.opening(work.screen)["step"] == work.screen.step
