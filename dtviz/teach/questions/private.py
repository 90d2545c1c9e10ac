"""Questions for a lesson that must not hold the table's rows."""

from msgspec.structs import replace

from dtviz.explain.arithmetic import is_private
from dtviz.lesson import Model
from dtviz.teach.questions import evidence
from dtviz.teach.questions.question import Question

COUNTED = "This lesson does not hold the table's rows, so they are counted for you."


def without_rows(model: Model, question: Question) -> Question | None:
    """The question with counts as its evidence, or None if it cannot be asked without cells.

    A threshold is sought among a column's values, and a new row is made of them.
    """
    kind, node, regression = question.kind, question.node, model.settings.regression
    if kind == "prune":  # one validation row's squared error would tell its target
        return None if regression else question
    if kind not in ("impurity", "gain", "ratio", "choice", "leaf"):
        return None
    split = None
    if question.column >= 0:
        split = model.candidates(node).by_column[question.column].split
    if regression and split:
        branches = model.partition(node, split).branches
        if any(is_private(model, branches[side]) for side in range(len(branches))):
            return None
    if not model.grown.summary.weight[node]:
        node = int(model.grown.parent[node])
    return replace(question, evidence=[evidence.counted(model, node, split, COUNTED)])
