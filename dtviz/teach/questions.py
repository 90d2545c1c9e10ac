"""What a student is asked at a node, with the hint and the working for each question."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from dtviz.explain import sentences, words
from dtviz.explain.arithmetic import Worked, work_node, work_split
from dtviz.explain.criteria import WORDINGS
from dtviz.learn.candidates import Candidate
from dtviz.learn.choose import RuledOut
from dtviz.learn.partition import Partition
from dtviz.learn.tree import Stop
from dtviz.lesson import Model, fit

MOST_CANDIDATES = 6
MOST_BRANCHES = 16  # the gain of a wider split is given, not asked for
WEIGHED = (Stop.NO, Stop.RULED_OUT, Stop.ZERO_GAIN, Stop.LOW_GAIN)


def without_manual_splits(model: Model) -> Model:
    """Without manual choices, which no student could work out."""
    lesson = model.lesson
    return fit(replace(lesson, choices=())) if lesson.choices else model


def is_worked(model: Model, node: int) -> bool:
    """Whether it takes gains to decide a node. Other leaves are plain to see."""
    return model.grown.stop[node] in WEIGHED


def asked_candidates(model: Model, node: int) -> list[Candidate]:
    """The strongest candidates, in the table's order so that the order tells nothing."""
    ranked = [candidate for candidate in model.candidates(node).ranked if candidate.split]
    return sorted(ranked[:MOST_CANDIDATES], key=lambda candidate: candidate.column)


@dataclass(frozen=True)
class Question:
    model: Model
    node: int
    kind: Literal["impurity", "gain", "ratio", "choice"]
    candidate: Candidate | None = None

    @cached_property
    def partition(self) -> Partition:
        assert self.candidate and self.candidate.split
        return self.model.partition(self.node, self.candidate.split)

    @property
    def impurity(self) -> float:
        return float(self.model.grown.summary.impurity[self.node])

    @property
    def value(self) -> float:
        """The right answer, for any kind but a choice."""
        if self.candidate is None:
            return self.impurity
        return self.candidate.ratio if self.kind == "ratio" else self.partition.gain

    @property
    def scale(self) -> float:
        return self.impurity if self.model.settings.regression else 1.0

    @property
    def topic(self) -> str:
        terms = words.terms(self.model.settings)
        named = {"impurity": terms.impurity, "gain": terms.gain, "ratio": "gain ratio"}
        return named.get(self.kind, "choice of split")

    @property
    def subject(self) -> str:
        """'information gain of Outlook'."""
        if self.candidate is None:
            return f"{self.topic} of this node"
        return f"{self.topic} of {sentences.name(self.model, self.node, self.candidate)}"

    @property
    def prompt(self) -> str:
        if self.kind == "choice":
            return "Which split is chosen, if any?"
        unit = "" if self.kind == "ratio" else words.terms(self.model.settings).unit
        asked = f"What is the {self.subject}, in{unit}?" if unit else f"What is the {self.subject}?"
        if self.candidate and self.candidate.penalty and self.kind == "ratio":
            penalty = words.figure(self.candidate.penalty)
            return f"{asked} First take its threshold penalty, {penalty}, off the gain."
        return asked

    @property
    def hint(self) -> str:
        settings, terms = self.model.settings, words.terms(self.model.settings)
        if self.kind == "impurity":
            log = {2: "log₂", "e": "ln", 10: "log₁₀"}[settings.log_base]
            return WORDINGS[settings.criterion].hint.format(log=log)
        if self.kind == "ratio":
            hint = "Divide the gain by the split information: the entropy of the branches' sizes."
            if self.partition.known_share < 1:
                hint += " Blanks count as one more branch."
            return hint
        if self.kind == "gain":
            hint = (
                f"Work out each branch's {terms.impurity}, weight it by the branch's share of "
                f"the rows, and take the sum from the node's {terms.impurity}."
            )
            if self.partition.known_share < 1:
                hint += " Use only the rows with a value, then multiply by their share."
            elif self.partition.blanks:
                hint += " Blanks count in the branch where they gain most."
            return hint
        hint = f"The highest {terms.score} wins"
        if settings.average_gain:
            hint += ", among columns of at least average gain"
        if settings.zero_gain == "stop":
            hint += ". If nothing gains, the node is a leaf"
        if settings.min_gain:
            hint += f". Its gain times the node's share of all rows must be {settings.min_gain:g}"
            hint += " or more"
        return f"{hint}."

    @property
    def worked(self) -> Worked:
        model, node, candidate = self.model, self.node, self.candidate
        if self.kind == "choice":
            return Worked(decision(model, node))
        if candidate is None:
            return work_node(model, node)
        worked = work_split(model, node, self.partition.split, candidate)
        if self.kind == "ratio":
            return replace(worked, branches=(), formulas=worked.formulas[-2:], remarks=())
        # The ratio is the next question, so the working stops short of it.
        formulas = [formula for formula in worked.formulas if formula.role != "ratio"]
        gain = [formula.role for formula in formulas].index("gain")
        return replace(worked, formulas=formulas, decisive=gain)

    @property
    def is_given(self) -> bool:
        """Too long to do by hand."""
        return bool(self.candidate and np.count_nonzero(self.partition.shares) > MOST_BRANCHES)


def decision(model: Model, node: int) -> str:
    """What becomes of a node, and why."""
    if model.grown.is_leaf(node):
        return words.capital(sentences.leaf_sentence(model, node))
    return f"Decision: {sentences.comparison(model, node)}"


def questions_at(model: Model, node: int) -> list[Question]:
    asked = [Question(model, node, "impurity")]
    if not is_worked(model, node):
        return asked
    for candidate in asked_candidates(model, node):
        asked.append(Question(model, node, "gain", candidate))
        if model.settings.choose == "gain_ratio" and candidate.ruled_out != RuledOut.PENALTY:
            asked.append(Question(model, node, "ratio", candidate))
    return [*asked, Question(model, node, "choice")]
