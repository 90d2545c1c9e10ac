import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dtviz
from dtviz import InputError
from dtviz.export.text import to_text
from dtviz.lesson import Choice, Lesson, Screen, Turn, fit
from dtviz.lesson.authored import StepNote
from dtviz.lesson.keywords import LESSON_OPTIONS
from dtviz.lesson.saved import is_saved, open_saved, open_settings, save, save_settings
from dtviz.tables import EXAMPLES

from .cases import lessons

SAMPLE = (Path(__file__).parent / "format1.dtviz.json").read_bytes()
screens = st.builds(Screen, step=st.integers(1, 999), ask_first=st.booleans())


def assert_same(opened, lesson):
    assert opened.keywords() == lesson.keywords()
    assert opened.table.name == lesson.table.name
    assert opened.table.fingerprint == lesson.table.fingerprint
    assert to_text(fit(opened)) == to_text(fit(lesson))


def test_format_1_opens():
    lesson, screen = open_saved(SAMPLE)
    assert screen == Screen(step=3, view="tree")
    assert (lesson.target, lesson.preset, lesson.overrides) == ("Play", "cart", {"max_depth": 2})
    assert lesson.choices == (Choice(column="Humidity", threshold=82),)
    assert list(lesson.table.kinds.values())[:3] == ["category", "number", "date"]
    assert lesson.table.cell_rows([2]) == [["Overcast", "", "2024-01-03", "Weak", "Yes"]]


def test_format_2_opens_with_every_field():
    path = Path(__file__).with_name("format2.dtviz.json")
    lesson = open_saved(path.read_bytes())[0]
    assert {name: getattr(lesson, name) for name in LESSON_OPTIONS} == {
        "weights": "n",
        "class_weights": {"1": 2},
        "positive": "1",
        "cutoff": 0.25,
        "validation_rows": (5,),
        "test_rows": (6,),
        "set_column": "set",
        "class_names": {"0": "Stayed", "1": "Left"},
    }
    assert lesson.choices == (Choice((), "x", 2.5000001, by="scikit-learn", shown=2.5),)
    assert (lesson.title, lesson.notation) == ("Who leaves?", "H, IG")
    assert lesson.step_notes == (
        StepNote("Try x.", "candidate", column="x", target="y"),
        StepNote("All stay.", "leaf", (Turn("x", "<=", 2.5000001),), target="y"),
        StepNote("Again.", "weigh", earlier=1, target="y"),
    )
    assert_same(open_saved(save(lesson, Screen()))[0], lesson)
    tree = dtviz.load(path)
    assert ["“Again.”" in note for note in tree.notes if "not shown" in note] == [True]
    assert str(tree).splitlines()[1:3] == [
        "x <= 2.5 -> Stayed  (7 Stayed)",
        "x > 2.5 -> Left  (5 Stayed, 1 Left)",
    ]
    assert tree.predict({"x": [2.50000005, 3]}).tolist() == [0, 1]


@given(lessons(), screens)
def test_opening_gives_back_what_was_saved(lesson, screen):
    for opened, shown in (
        open_saved(save(lesson, screen)),
        open_settings(save_settings(lesson, screen), lesson.table),
    ):
        assert_same(opened, lesson)
        assert shown == screen


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_is_saved_whole(key):
    lesson = Lesson.example(key)
    assert_same(open_saved(save(lesson, Screen()))[0], lesson)


def test_a_file_that_an_editor_rewrote_opens():
    data = json.dumps(json.loads(SAMPLE), indent=2, sort_keys=True).encode("utf-8-sig")
    assert is_saved(data)
    assert_same(open_saved(data)[0], open_saved(SAMPLE)[0])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"dtviz": 3, "anything": []}', "newer dtviz"),
        (SAMPLE[:200], "damaged"),
        (SAMPLE.replace(b'"step":3', b'"step":-1'), "damaged"),
        (SAMPLE.replace(b"max_depth", b"table"), "cannot be used"),
        (SAMPLE.replace(b'"cart"', b'"oak"'), "preset must be one of"),
        (b'{"dtviz": 1, "settings": {"a": ' + b"[" * 100_000, "damaged"),
        (b"a,b\n1,2\n", "not a saved lesson"),
        (b"", "not a saved lesson"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused(data, message):
    with pytest.raises(InputError, match=message):
        open_saved(data)


def test_settings_are_refused_for_another_table():
    data = save_settings(Lesson.example("iris"), Screen())
    with pytest.raises(InputError, match="no column"):
        open_settings(data, EXAMPLES["xor"].table)


def test_damage_gives_only_input_errors():
    rng = random.Random(0)
    junk = [None, True, -1, 0, 1e308, 10**40, "", "date", "Play", "\0", [], [[]], ["a"], {"a": 1}]
    opened = 0
    for _ in range(400):
        saved = holder = json.loads(SAMPLE)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not isinstance(holder[key], dict | list) or rng.random() < 0.15:
                break
            holder = holder[key]
        holder[key] = rng.choice(junk)
        flipped = bytearray(SAMPLE)
        flipped[rng.randrange(len(flipped))] = rng.randrange(256)
        for data in (json.dumps(saved).encode(), bytes(flipped)):
            with suppress(InputError):
                fit(open_saved(data)[0])
                opened += 1
    assert 0 < opened < 400
