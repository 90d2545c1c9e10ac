"""The size slider: a leaf limit, from two leaves up to the whole tree."""

from dataclasses import dataclass, replace

from dtviz.learn.tree import Stop
from dtviz.lesson import Lesson, Model

LEAST_LEAVES = 2
USUAL_REACH = 32


def with_leaf_limit(lesson: Lesson, limit: int | None) -> Lesson:
    others = {name: value for name, value in lesson.overrides.items() if name != "max_leaves"}
    return replace(lesson, overrides=others | ({"max_leaves": limit} if limit else {}))


def is_held_back(model: Model) -> bool:
    """Whether the tree would be larger without its leaf limit."""
    return bool((model.grown.stop == Stop.LEAF_LIMIT).any())


@dataclass(frozen=True)
class Reach:
    """How far the slider goes. The whole tree is never grown just to find that out."""

    lesson: Lesson  # without a leaf limit
    most: int
    whole: bool  # `most` is the whole tree's size

    @staticmethod
    def of(model: Model, before: "Reach | None") -> "Reach":
        lesson = with_leaf_limit(model.lesson, None)
        if not is_held_back(model):
            return Reach(lesson, len(model.grown.leaves()), True)
        limit = model.settings.max_leaves or 0
        if before and before.lesson == lesson and before.most >= limit:
            return before
        return Reach(lesson, max(USUAL_REACH, 2 * limit), False)

    def sized(self, leaves: int) -> Lesson:
        if self.whole and leaves >= self.most:
            return self.lesson
        return with_leaf_limit(self.lesson, max(LEAST_LEAVES, min(leaves, self.most)))
