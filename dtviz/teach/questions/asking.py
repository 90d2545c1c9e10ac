"""A lesson as questions, in the order in which its tree is grown, pruned and used."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtviz.explain.steps import Order
from dtviz.learn.tree import Stop
from dtviz.lesson import Model, fit
from dtviz.teach.questions.predicting import ask_leaf, ask_new_row
from dtviz.teach.questions.pruning import ask_check, ask_cut
from dtviz.teach.questions.question import Question
from dtviz.teach.questions.splitting import ask_splitting, is_worked

MOST_LEAVES, MOST_CUTS = 3, 8


def without_manual_splits(model: Model) -> Model:
    """Without manual choices, which no student could work out."""
    lesson = model.lesson
    return fit(replace(lesson, choices=())) if lesson.choices else model


def questions_of(model: Model) -> Iterator[Question]:
    """Every question, each made only when it is reached. A tie goes as the tree has it."""
    model = without_manual_splits(model)
    order = Order(model)
    leaves = asked_leaves(model, order)
    for node in order.nodes.tolist():
        yield from questions_at(model, node, node in leaves)
    yield from closing_questions(model)


def asked_leaves(model: Model, order: Order) -> set[int]:
    """The first pure leaf, the first without rows, and the first few of the others."""
    stops = model.grown.stop[order.nodes]
    others = ~np.isin(stops, (Stop.NO, Stop.PURE, Stop.EMPTY))
    kinds = (stops == Stop.PURE, 1), (stops == Stop.EMPTY, 1), (others, MOST_LEAVES)
    return {node for which, most in kinds for node in order.nodes[which][:most].tolist()}


def questions_at(model: Model, node: int, as_leaf: bool = False) -> Iterator[Question]:
    """`as_leaf` also asks what the node, which is a leaf, predicts."""
    if is_worked(model, node) or not node:
        yield from ask_splitting(model, node)
    if node in model.checks:
        yield ask_check(model, node)
    if as_leaf and len(model.encoded.classes) != 1:
        yield ask_leaf(model, node)


def closing_questions(model: Model) -> Iterator[Question]:
    """Once the tree is grown."""
    for index in range(min(len(model.cuts), MOST_CUTS)):
        yield ask_cut(model, index)
    if question := ask_new_row(model):
        yield question
