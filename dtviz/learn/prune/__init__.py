"""Cut a grown tree back. The grown tree stays as it is; the result is a list of cuts."""

from dtviz.learn.data import TrainingSet
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.prune.cost_complexity import weakest_links
from dtviz.learn.prune.cuts import Cut, Pruner
from dtviz.learn.prune.pessimistic import collapse, prune_pessimistically
from dtviz.learn.prune.validation import ValidationSet, reduced_error
from dtviz.learn.settings import Settings
from dtviz.learn.tree import DecisionTree


def prune(
    data: TrainingSet,
    settings: Settings,
    grown: DecisionTree,
    progress: Progress = quiet,
    validation: ValidationSet | None = None,
) -> tuple[DecisionTree, list[Cut]]:
    """The final tree and the decisions that led to it."""
    if settings.prune in ("none", "pre_pruning") and not settings.collapse:
        return grown, []
    pruner = Pruner(grown, progress)
    if settings.collapse:
        collapse(pruner, data)
    if settings.prune == "pessimistic":
        prune_pessimistically(pruner, data, settings)
    elif settings.prune == "cost_complexity":
        weakest_links(pruner, settings.alpha)
    elif settings.prune == "reduced_error" and validation:
        reduced_error(pruner, validation)
    return pruner.tree, pruner.cuts
