"""Cut a grown tree back. The grown tree stays as it is; the result is a list of cuts."""

from dtviz.learn.arrays import Floats
from dtviz.learn.data import TrainingSet
from dtviz.learn.progress import Progress, quiet
from dtviz.learn.prune.cost_complexity import weakest_links
from dtviz.learn.prune.cuts import Cut, Pruner
from dtviz.learn.prune.pessimistic import collapse, prune_pessimistically
from dtviz.learn.prune.reduced_error import prune_on_held_out
from dtviz.learn.settings import Settings
from dtviz.learn.tree import DecisionTree


def prune(
    data: TrainingSet,
    settings: Settings,
    grown: DecisionTree,
    held_out: tuple[Floats, Floats],
    progress: Progress = quiet,
) -> tuple[DecisionTree, list[Cut]]:
    """The final tree and the decisions that led to it. `held_out` is (x, y) for reduced error."""
    if settings.prune == "none" and not settings.collapse:
        return grown, []
    pruner = Pruner(grown, progress)
    if settings.collapse:
        collapse(pruner)
    if settings.prune == "pessimistic":
        prune_pessimistically(pruner, data, settings)
    elif settings.prune == "cost_complexity":
        weakest_links(pruner, settings.alpha)
    elif settings.prune == "reduced_error":
        prune_on_held_out(pruner, *held_out)
    return pruner.tree, pruner.cuts
