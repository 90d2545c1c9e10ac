"""The usual mistakes: each is made on purpose, to see whether it gives the student's number."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtviz.explain import words
from dtviz.explain.criteria import WORDINGS
from dtviz.learn.data import TrainingSet
from dtviz.learn.groups import Counts
from dtviz.learn.partition import partition_by
from dtviz.learn.settings import Settings
from dtviz.learn.summary import Summary, summarise
from dtviz.teach.questions.quantity import Quantity
from dtviz.teach.questions.question import Range
from dtviz.teach.questions.ranges import Spellings, ranges_of
from dtviz.teach.questions.rounding import COMMON_HABITS, rounded_answers


@dataclass(frozen=True)
class Mistake:
    name: str
    advice: str


WrongAnswer = tuple[Mistake | None, float]  # None: a number that has some other likely source

SIGN = Mistake("A lost sign", "The size is right, but the sign is not: this cannot be negative.")
UNWEIGHTED = Mistake(
    "Branches not weighted",
    "The branches were not weighted. Multiply each by its share of the node's rows.",
)
WHOLE_TABLE = Mistake(
    "The whole table used",
    "That comes from the whole table. Use only the rows that reach this node.",
)
EARLY = Mistake(
    "Rounding too early",
    "The method looks right, but you rounded too early. Keep four decimals until the end.",
)
SAMPLE = Mistake("Dividing by n − 1", "That comes from dividing by n − 1. A tree divides by n.")
UNDIVIDED = Mistake(
    "The gain given as the ratio", "That is the gain. Now divide it by the split information."
)
CLASSES_ALIKE = Mistake(
    "Class weights left out",
    "That counts every class alike. First multiply each class's rows by its class weight.",
)
UNSCALED = Mistake(
    "Blanks left out of the gain",
    "That is the gain on the rows with a value. Multiply it by their share of the node's rows.",
)


def mistaken_ranges(asked: Quantity) -> Iterator[Range]:
    """The rivals for `ranges.disjoint`, which names a mistake only if nothing else explains it."""
    for mistake, value in _wrong_answers(asked):
        written = Spellings.of(value, asked.scale)
        name, advice = (mistake.name, mistake.advice) if mistake else ("", "")
        yield from ranges_of([*written.rounded(), *written.truncated()], "wrong", advice, name)


def _wrong_answers(asked: Quantity) -> Iterator[WrongAnswer]:
    settings, node = asked.model.settings, asked.node
    terms = words.lesson_terms(asked.model)
    yield None, 0.0  # anyone's guess
    yield SIGN, -asked.value
    if node:
        yield WHOLE_TABLE, _answer(asked, 0)
    if asked.model.data.class_weights is not None:
        unweighed = copy(asked.model.data)
        unweighed.class_weights = None
        yield CLASSES_ALIKE, _answer(asked, node, unweighed)
    if settings.criterion == "entropy" and asked.kind != "ratio":
        for base in (2, "e", 10):
            advice = f"That is in base {base}. Take logarithms to base {settings.log_base}."
            yield Mistake("Another log base", advice), _answer(asked, node, log_base=base)
    other = replace(settings, criterion=WORDINGS[settings.criterion].mistaken_for)
    used = words.terms(other).impurity
    advice = f"That is worked with {used}, and this tree uses {terms.impurity}."
    confusion = Mistake(f"{words.capital(used)} for {terms.impurity}", advice)
    yield confusion, _answer(asked, node, criterion=other.criterion)
    for decimals in (0, 1, 2) if settings.regression else (1, 2):
        # Rounding that wipes out a number could explain almost any answer.
        near = max(0.1 * asked.scale, 0.1 * asked.value)
        values = rounded_answers(asked, decimals, COMMON_HABITS)
        yield from ((EARLY, value) for value in values if abs(value - asked.value) < near)
    if asked.kind == "gain":
        yield from _wrong_gains(asked)
    elif asked.kind == "ratio":
        yield UNDIVIDED, asked.partition.gain
        yield None, asked.partition.split_info
        if (known := asked.partition.known_share) < 1:  # the blanks were left out somewhere
            information = float(settings.entropy(Counts(asked.partition.shares)))
            yield from ((None, asked.partition.gain / part / information) for part in (1, known))
    elif settings.regression:
        yield SAMPLE, float(_sample(settings, asked.model.grown.summary[[node]])[0])


def _wrong_gains(asked: Quantity) -> Iterator[WrongAnswer]:
    model, partition = asked.model, asked.partition
    impurity = words.lesson_terms(model).impurity
    before, known = float(partition.scored.impurity[0]), partition.known_share
    branches = partition.branches.impurity[partition.shares > 0]
    advice = f"That is the {impurity} left after the split. The gain is how far it fell."
    yield Mistake(f"The remaining {impurity} given as the gain", advice), partition.after
    if known < 1:
        yield UNSCALED, before - partition.after
    yield UNWEIGHTED, known * (before - float(branches.mean()))
    yield UNWEIGHTED, known * (before - float(branches.sum()))
    if asked.node:
        root = model.grown.summary[0]
        yield WHOLE_TABLE, known * (float(root.impurity) - partition.after)
        shares = partition.branches.weighted().weight / root.weighted().weight
        yield WHOLE_TABLE, known * (before - float(shares @ partition.branches.impurity))
    if model.settings.regression:
        after = partition.shares @ _sample(model.settings, partition.branches)
        yield SAMPLE, known * float(_sample(model.settings, partition.scored)[0] - after)
    yield None, asked.impurity
    for rival in model.candidates(asked.node).by_column:  # the wrong column, read rightly
        yield None, rival.gain + rival.penalty


def _answer(asked: Quantity, node: int, data: TrainingSet | None = None, **changes: Any) -> float:
    """The right answer, had the question been about other rows or other settings."""
    model = asked.model
    data = data or model.data
    settings, samples = replace(model.settings, **changes), model.samples(node)
    if asked.candidate is None:
        return float(summarise(data, settings, samples.moved(0), 1).impurity[0])
    partition = partition_by(data, settings, samples, asked.partition.split)
    return partition.gain / (partition.split_info or np.inf if asked.kind == "ratio" else 1)


def _sample(settings: Settings, of: Summary) -> np.ndarray:
    factor = of.weight / np.where(of.weight > 1, of.weight - 1, 1)
    return np.asarray(of.impurity * (np.sqrt(factor) if settings.criterion == "std" else factor))
