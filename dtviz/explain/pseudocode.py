"""The algorithm in ten lines, and which of them a step is at."""

from dtviz.explain import words
from dtviz.explain.steps import Step
from dtviz.learn.tree import Stop
from dtviz.lesson import Model


def pseudocode(model: Model, step: Step) -> list[tuple[int, str, bool]]:
    """Each line's indent, its text, and whether it is lit."""
    settings, terms = model.settings, words.lesson_terms(model)
    which = {"depth_first": "newest", "breadth_first": "oldest", "best_first": "most promising"}
    phase = step.phase
    stop = model.grown.stop[step.node] if phase == "leaf" else None
    refused = stop == Stop.VALIDATION
    late = stop is not None and Stop.NO_CANDIDATE <= stop < Stop.LEAF_LIMIT and not refused
    early = phase == "leaf" and not (late or refused)
    lines = [
        (0, "while a node is waiting:", False),
        (1, f"take the {which[settings.growth_order]}; find its {terms.impurity}", phase == "node"),
        (1, "if it is pure or at a limit: make a leaf", early),
        (1, "otherwise, for each column:", phase == "ask"),
        (2, f"find its best split's {terms.score}", phase == "candidate"),
        (1, "pick the column that scores highest", phase == "compare"),
        (1, "if none will do: make a leaf", late),
        (1, "otherwise split; the branches now wait", phase == "split"),
    ]
    if settings.prune == "pre_pruning":
        checking = phase == "validate" or refused
        lines.insert(-1, (1, "if validation gets no better: make a leaf", checking))
    if settings.prune not in ("none", "pre_pruning") or settings.collapse:
        lines.append((0, "prune each subtree that does not pay", phase in ("weigh", "cut")))
    return [*lines, (0, "return the tree", phase == "done")]
