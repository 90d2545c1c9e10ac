"""One row, picked or typed, and its way down the tree."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dtviz.errors import InputError
from dtviz.learn.arrays import Floats
from dtviz.learn.data import UNSEEN, Samples
from dtviz.lesson import Feature, Model
from dtviz.tables import conform
from dtviz.wording import quote, quoted


@dataclass(frozen=True)
class Journey:
    """A shared blank sends parts of the row down several branches."""

    values: Floats  # for each feature
    texts: list[str]  # the same, as the user wrote them
    reached: dict[int, float]  # node -> the share of the row that gets there
    ends: dict[int, float]  # the nodes where it stops, the largest share first
    answers: Floats  # the class shares, or the mean
    predicted: float


def journey(model: Model, row: int | None, typed: Mapping[str, str]) -> Journey:
    """For a row of the table, or a blank one, with some cells typed over."""
    lesson, tree = model.lesson, model.tree
    cells = dict.fromkeys(lesson.table.kinds, "")
    x = np.full((len(model.encoded.features), 1), np.nan)
    if row is not None:
        cells = dict(zip(cells, lesson.table.cell_rows(np.array([row]))[0], strict=True))
        x = model.encoded.x(np.array([row]))
    for column, feature in enumerate(model.encoded.features):
        if (name := feature.name) in typed:
            cells[name] = typed[name].strip()
            x[column] = _read(model, feature, cells[name])

    steps = list(tree.descend(x, Samples.at_root(np.arange(1))))
    reached, ends = (_shares(Samples.join(part)) for part in zip(*steps, strict=True))
    answers, texts = tree.predict(x), [cells[feature.name] for feature in model.encoded.features]
    return Journey(x[:, 0], texts, reached, ends, answers[0], tree.decide(answers)[0])


def completed(model: Model, name: str, text: str) -> str:
    """The category that the text is the start of, as in a list. Any other text stays as typed."""
    feature, start = (
        next(each for each in model.encoded.features if each.name == name),
        text.strip().casefold(),
    )
    # 1 is not short for 10, nor "NA" for "Nairobi".
    if not start[-1:].isalpha() or _read(model, feature, text.strip())[0] != UNSEEN:
        return text
    found = [label for label in feature.labels if label.casefold().startswith(start)]
    if len(found) > 1:
        choices = quoted(found)
        raise InputError(f"{quote(text)} is the start of {choices}. Type more of it, or pick one.")
    return found[0] if found else text


def _read(model: Model, feature: Feature, text: str) -> Floats:
    """As the table's own cells were read: with its decimal mark, date order and letter case."""
    lesson, name = model.lesson, feature.name
    cell = pd.DataFrame({name: pd.array([text or None], dtype="str")})
    try:
        return feature.encode(conform(cell, lesson.table, [name], lesson.categorical)[name])
    except InputError:
        raise InputError(
            f"{quote(text)} is not a {feature.kind}. Correct {quote(name)}, or leave it blank."
        ) from None


def _shares(samples: Samples) -> dict[int, float]:
    samples = samples[np.argsort(-samples.weights, kind="stable")]
    return dict(zip(samples.nodes.tolist(), samples.weights.tolist(), strict=True))
