"""A figure that is worked out at a node: its value, and how to ask for it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from dtviz.explain import words
from dtviz.explain.arithmetic import Worked, work_node, work_split
from dtviz.explain.criteria import WORDINGS
from dtviz.learn.candidates import Candidate
from dtviz.learn.partition import Partition
from dtviz.lesson import Model

MOST_BRANCHES = 16  # the gain of a wider split is given, not asked for


@dataclass(frozen=True)
class Quantity:
    model: Model
    node: int
    kind: Literal["impurity", "gain", "ratio"]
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
        if self.candidate is None:
            return self.impurity
        return float(self.candidate.ratio if self.kind == "ratio" else self.partition.gain)

    @property
    def scale(self) -> float:
        return self.impurity if self.model.settings.regression else 1.0

    @property
    def topic(self) -> str:
        terms = words.lesson_terms(self.model)
        return {"impurity": terms.impurity, "gain": terms.gain, "ratio": "gain ratio"}[self.kind]

    def prompt(self, name: str) -> str:
        """`name` is that of the node or the candidate."""
        unit = "" if self.kind == "ratio" else words.lesson_terms(self.model).unit
        asked = f"What is the {self.topic} of {name}{f', in{unit}' if unit else ''}?"
        if self.candidate and self.candidate.penalty and self.kind == "ratio":
            penalty = words.figure(self.candidate.penalty)
            return f"{asked} First take its threshold penalty, {penalty}, off the gain."
        return asked

    @property
    def hint(self) -> str:
        settings, terms = self.model.settings, words.lesson_terms(self.model)
        if self.kind == "impurity":
            log = {2: "log₂", "e": "ln", 10: "log₁₀"}[settings.log_base]
            return WORDINGS[settings.criterion].hint.format(log=log)
        if self.kind == "ratio":
            hint = "Divide the gain by the split information: the entropy of the branches' sizes."
            if self.partition.known_share < 1:
                hint += " Blanks count as one more branch."
            return hint
        hint = (
            f"Work out each branch's {terms.impurity}, weight it by the branch's share of "
            f"the rows, and take the sum from the node's {terms.impurity}."
        )
        if self.partition.known_share < 1:
            hint += " Use only the rows with a value, then multiply by their share."
        elif self.partition.blanks:
            hint += " Blanks count in the branch where they gain most."
        return hint

    @property
    def worked(self) -> Worked:
        model, node, candidate = self.model, self.node, self.candidate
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
