"""What a site holds: saved lessons, the guided lessons, the examples and some exercises."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count as count_from
from typing import Literal

from dtviz.errors import InputError
from dtviz.explain.headlines import headline
from dtviz.explain.steps import Step
from dtviz.export.offline.bundle import check_size
from dtviz.export.offline.lesson_page import is_example, title_of
from dtviz.lesson import Lesson, Model, Screen, fit
from dtviz.tables import EXAMPLES
from dtviz.teach.class_set import ClassSet
from dtviz.teach.exercises import THEMES, Recipe
from dtviz.teach.guides import GUIDES

Section = Literal["saved", "guided", "example", "exercise"]

ID3, CART = {"preset": "id3"}, {"preset": "cart"}
# From the easiest to the hardest, each with what it practises.
EXERCISES = {
    "Entropy and gain": Recipe(rows=8, category_columns=2, depth=1, method=ID3),
    "A tree of two levels": Recipe(method=ID3),
    "Splitting by Gini": Recipe(method=ID3 | {"criterion": "gini"}),
    "Choosing by gain ratio": Recipe(rows=12, method=ID3 | {"choose": "gain_ratio"}),
    "Finding a threshold": Recipe(rows=8, category_columns=1, number_columns=1, method=CART),
    "Three classes": Recipe(rows=12, outcome="three_classes", method=ID3),
    "Predicting a number": Recipe(rows=8, category_columns=2, outcome="number", method=ID3),
    "A tree of three levels": Recipe(rows=14, category_columns=4, depth=3, method=ID3),
}


@dataclass(frozen=True)
class SitePage:
    section: Section
    key: str  # safe in a file's name and in an address
    title: str
    blurb: str
    model: Model
    with_rows: bool = True
    screen: Screen = field(default_factory=Screen)
    label: str = ""  # before its title
    story: str = ""
    before: str | None = None  # the keys of a guided lesson's other parts
    after: str | None = None

    @property
    def file(self) -> str:
        return file_of(self.section, self.key)


def file_of(section: Section, key: str) -> str:
    return f"{'lesson' if section == 'saved' else section}-{key}.html"


def saved_pages(saved: Mapping[str, tuple[Lesson, Screen]], with_rows: bool) -> Iterator[SitePage]:
    """`saved` is by file. A page is named after its file, so its address outlasts a new title."""
    taken = set[str]()
    for path, (lesson, screen) in saved.items():
        try:
            check_size(model := fit(lesson))
        except InputError as error:
            raise InputError(f"“{path}”: {error}") from None
        stem = _slug(path)
        keys = (f"{stem}-{number}" if number > 1 else stem for number in count_from(1))
        taken.add(key := next(key for key in keys if key not in taken))
        rows = with_rows or is_example(lesson.table)
        yield SitePage(
            "saved",
            key,
            title_of(lesson, screen),
            headline(model, Step("question")),
            model,
            rows,
            screen,
        )


def _slug(path: str) -> str:
    name = re.sub(r".*[/\\]|(\.dtviz)?\.json$", "", path.lower())
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", letters.lower()))[:60] or "saved"


def built_in_pages(seed: int) -> Iterator[SitePage]:
    for key, guide in GUIDES.items():
        page = SitePage("guided", key, guide.title, guide.blurb, fit(guide.lesson()))
        yield replace(page, screen=Screen(guide=key), before=guide.previous, after=guide.next)
    for key, example in EXAMPLES.items():
        model = fit(Lesson.example(key))
        yield SitePage("example", key, example.title, headline(model, Step("question")), model)
    themes = list(THEMES)
    for index, (topic, recipe) in enumerate(EXERCISES.items()):
        theme = themes[(seed + index) % len(themes)]
        recipe = replace(recipe, seed=seed, theme=theme, no_ties=True)
        (exercise,) = ClassSet.of_recipe(recipe).take(1)  # it passes over a seed that fails
        page = SitePage("exercise", str(index + 1), topic, exercise.story, exercise.model)
        yield replace(page, label=f"Exercise {page.key}", story=exercise.story)
