"""The Python interface: `grow`, `from_sklearn`, `load`, and the `Tree` that they return."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import numpy as np
import pandas as pd

from dtviz.disk import check_name, read_file, write_file
from dtviz.errors import InputError
from dtviz.evaluate.new_rows import score_rows
from dtviz.evaluate.rates import figures
from dtviz.explain.notes import rival_notes, tree_notes
from dtviz.explain.steps import Order, Steps
from dtviz.explain.words import count
from dtviz.export.diagrams.design import KEYWORDS, Design, renamed
from dtviz.export.diagrams.image import Slide, view_sheet
from dtviz.export.diagrams.image_file import IMAGES, to_image
from dtviz.export.formats import FORMATS
from dtviz.export.nested import to_dict
from dtviz.export.offline.lesson_page import EXTENSIONS, to_html
from dtviz.export.offline.notebook import Player, outline
from dtviz.export.text import to_text
from dtviz.lesson import Lesson, Model, Screen, fit
from dtviz.lesson.answers import class_values, literals
from dtviz.lesson.encoded import NewRows
from dtviz.lesson.saved import EXTENSION, open_with_classes, save
from dtviz.lesson.scikit import replay
from dtviz.lesson.scikit.encoding import with_categories
from dtviz.lesson.screen import Detail
from dtviz.lesson.value import AUTHORED
from dtviz.tables import Table, as_table
from dtviz.teach.step_notes import numbered, rewritten, set_aside_notes

if TYPE_CHECKING:
    import plotly.graph_objects as go

Rows = Table | pd.DataFrame | np.ndarray | Mapping[str, Any] | pd.Series


class Tree:
    """A grown tree. `print` it, predict with it, or take it away."""

    def __init__(
        self,
        model: Model,
        classes: np.ndarray | None = None,
        notes: Sequence[str] = (),
        prepare: Callable[[Any], Any] | None = None,
    ):
        self._model, self._notes, self._prepare = model, notes, prepare
        self._classes = class_values(model) if classes is None else classes

    @property
    def notes(self) -> list[str]:
        """What was guessed or left out; from scikit-learn, also the splits that broke a tie."""
        return [*tree_notes(self._model), *set_aside_notes(self._model), *self._notes]

    def annotate(
        self,
        *,
        title: str | None = None,
        notation: str | None = None,
        step_notes: Mapping[int, str] | Sequence[Mapping[str, Any]] | None = None,
        detail: Detail = "phase",
    ) -> "Tree":
        """A copy with a title, a book's notation such as "H, IG", or notes on steps.

        `step_notes` go by the player's step numbers at this `detail`; -1 is the last step.
        An empty text takes a note away, and whatever is not given stays.
        """
        if detail not in get_args(Detail):
            raise InputError(f"There is no detail {detail!r}. Use {', '.join(get_args(Detail))}.")
        model = self._model
        given: dict[str, Any] = {"title": title, "notation": notation, "step_notes": step_notes}
        if isinstance(step_notes, Mapping):
            texts = numbered(Steps(model, Order(model), detail), step_notes)
            given["step_notes"] = rewritten(model, texts, {})
        model = model.authored(**{k: v for k, v in given.items() if v is not None})
        return Tree(model, self._classes, self._notes, self._prepare)

    def predict(self, rows: Rows) -> np.ndarray:
        """A prediction for each row, in the target column's own type."""
        tree = self._model.tree
        decided = tree.decide(self._answers(rows))
        return decided if tree.regression else self._classes[decided]

    def predict_proba(self, rows: Rows) -> pd.DataFrame:
        """Each row's share of each class, the classes are the columns, as in scikit-learn."""
        if self._model.tree.regression:
            raise InputError("A regression tree has no classes. Use predict.")
        index = rows.index if isinstance(rows, pd.DataFrame) else None
        shares = pd.DataFrame(self._answers(rows), index, self._classes)
        try:
            return shares.sort_index(axis="columns")
        except TypeError:  # classes of mixed types
            return shares.sort_index(axis="columns", key=lambda classes: classes.map(str))

    def score(self, rows: Rows) -> dict[str, float]:
        """Figures for rows that have the target: `accuracy` and the like, or `rmse` and so on."""
        labelled = rows if isinstance(rows, np.ndarray) else self._columns(rows)
        if isinstance(labelled, np.ndarray):
            raise InputError("An array has no target to score against. Pass a DataFrame with it.")
        return figures(score_rows(self._model, labelled), self._model.positive)

    def to_dict(self, candidates: bool = False) -> dict[str, Any]:
        """The nodes as nested dictionaries; with `candidates`, each column's best split too."""
        return to_dict(self._model, candidates)

    def export(self, format: str) -> str:
        """The tree as text, json, rules, python, sql, dot, mermaid or candidates."""
        if format not in list(FORMATS):
            raise InputError(f"There is no format {format!r}. Use one of {', '.join(FORMATS)}.")
        return FORMATS[format].write(self._model, literals(self._model, self._classes))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the table, settings and choices to a .dtviz.json file, for `load` or the app."""
        check_name(path, "a saved lesson", EXTENSION, ".json", ".txt")
        write_file(path, save(self._model.lesson, Screen(), literals(self._model, self._classes)))

    def write_lesson(self, path: str | os.PathLike[str], with_rows: bool | None = None) -> None:
        """Write the player as one HTML file. Your rows go in only if `with_rows` is true."""
        check_name(path, "an offline lesson", *EXTENSIONS)
        write_file(path, to_html(self._model, with_rows=with_rows).encode())

    def show(self, with_rows: bool | None = None, height: int = 700) -> Player:
        """The player, for the last line of a notebook cell. `height` is in pixels.

        Your rows go into the notebook only if `with_rows` is true.
        """
        return Player(to_html(self._model, with_rows=with_rows), height)

    def figure(self, view: str = "sunburst", step: int | None = None, **look: Any) -> "go.Figure":
        """The sunburst, treemap, tree or regions at a step from 1; by default, the last.

        `look` is any of `title`, `class_names`, `orientation`, `size`, `theme` and `part`.
        """
        import plotly.graph_objects as go

        figure = self._sheet(view, step, look, may_fold=True).figure()
        return go.Figure(figure["data"], {"template": "none"} | figure["layout"])

    def write_image(
        self,
        path: str | os.PathLike[str],
        view: str = "sunburst",
        step: int | None = None,
        **look: Any,
    ) -> None:
        """Write that picture as .svg, .png or .pdf. All views but the tree need a browser."""
        format = Path(str(path)).suffix.lower()[1:]
        if format not in IMAGES:
            raise InputError(
                f"Cannot tell the format of “{path}”. End its name in .svg or .png, or in .pdf."
            )
        write_file(path, to_image(self._sheet(view, step, look), format))

    def _sheet(
        self, view: str, step: int | None, look: dict[str, Any], may_fold: bool = False
    ) -> Slide:
        if unknown := [name for name in look if name not in KEYWORDS]:
            raise InputError(f"A picture has no {unknown[0]!r}. Use {', '.join(KEYWORDS)}.")
        model, part = renamed(self._model, look.pop("class_names", None)), look.pop("part", None)
        return view_sheet(model, view, step, None, Design.of(**look), part, may_fold)

    def _repr_html_(self) -> str:
        return outline(self._model)

    def __str__(self) -> str:
        return to_text(self._model)

    def __repr__(self) -> str:
        model = self._model
        depths = [depth for node, depth in model.tree.walk() if model.tree.is_leaf(node)]
        return (
            f"<dtviz.Tree for {model.lesson.target!r}: {model.lesson.preset}, "
            f"{count(model.rows.train.count)}, {count(len(depths), 'leaf', 'leaves')}, "
            f"depth {max(depths)}>"
        )

    def _answers(self, rows: Rows) -> np.ndarray:
        return self._model.tree.predict(self._model.encode(self._columns(rows)))

    def _columns(self, rows: Rows) -> NewRows:
        """The rows, with the table's columns."""
        lesson = self._model.lesson
        if isinstance(rows, Mapping | pd.Series):  # one row, or lists of values by column
            columns = dict(rows.items())
            one = not any(map(pd.api.types.is_list_like, columns.values()))
            try:
                rows = pd.DataFrame([columns] if one else columns)
            except ValueError:
                raise InputError("Give one value for each column, or as many for each.") from None
        if self._prepare:
            given = rows.frame if isinstance(rows, Table) else rows
            rows = self._prepare(given)
            if isinstance(given, pd.DataFrame) and lesson.target in given:
                rows = rows.assign(**{lesson.target: given[lesson.target].array})
        if isinstance(rows, np.ndarray):
            width = len(self._model.encoded.in_array)
            if rows.shape[1:] != (width,):
                raise InputError(
                    f"An array needs rows of {count(width, 'value')}, one for each of the "
                    "table's columns but the target and any weights. Or pass a DataFrame."
                )
            return rows
        if isinstance(rows, pd.DataFrame) and self._model.imported:
            return with_categories(rows, {f.name: f.labels for f in self._model.encoded.features})
        return _checked(rows)


def _checked(rows: Table | pd.DataFrame) -> Table | pd.DataFrame:
    if not isinstance(rows, Table | pd.DataFrame):
        raise InputError(
            f"Expected a pandas DataFrame or a table from read_table, not {type(rows).__name__}."
        )
    return rows


def grow(table: Table | pd.DataFrame, target: str | None = None, **settings: Any) -> Tree:
    """Grow a tree that predicts `target`, which is guessed if not given.

    `settings` are `preset`, `task`, `ignore`, `keep`, `categorical`, `choices`, `weights`,
    `class_weights`, `positive`, `cutoff`, `validation_rows`, `test_rows`, `set_column`,
    `class_names`, and any setting that overrides the preset, such as `max_depth=3`.
    `title`, `notation` and `step_notes` are as in `Tree.annotate`. See docs/python.md.
    """
    if pd.api.types.is_list_like(target):
        raise InputError('The target is a column\'s name. For X and y: grow(X.assign(y=y), "y").')
    written = {name: settings.pop(name) for name in AUTHORED if name in settings}
    lesson = Lesson.of(as_table(_checked(table)), target, **settings)
    model = fit(lesson)
    if isinstance(table, Table):
        tree = Tree(model)
    else:
        own = table.iloc[:, list(lesson.table.kinds).index(lesson.target)]
        tree = Tree(model, class_values(model, own), lesson.table.notes)
    return tree.annotate(**written) if written else tree


def from_sklearn(model: Any, X: Any, y: Any, sample_weight: Any = None) -> Tree:
    """The tree of a fitted scikit-learn model or pipeline, with the rivals that it threw away.

    `X`, `y` and `sample_weight` are what it was fitted on. `notes` says where it only broke a tie.
    """
    found = replay(model, X, y, sample_weight)
    notes = [*found.notes, *rival_notes(found.model)]
    return Tree(found.model, class_values(found.model, found.target), notes, found.prepare)


def load(path: str | os.PathLike[str]) -> Tree:
    """Grow the tree of a lesson that `Tree.save` or the app saved."""
    lesson, _, classes = open_with_classes(read_file(path))
    model = fit(lesson)
    if not classes or len(classes) != len(model.encoded.classes):
        return Tree(model)
    return Tree(model, pd.Series(classes).to_numpy())
