"""The lesson, the one value that everything on screen follows from, and the model grown from it."""

from dtviz.lesson.choices import BLANKS_ONLY, Choice, Turn
from dtviz.lesson.features import Feature
from dtviz.lesson.model import Model, fit
from dtviz.lesson.screen import Screen
from dtviz.lesson.value import Lesson

__all__ = ["BLANKS_ONLY", "Choice", "Feature", "Lesson", "Model", "Screen", "Turn", "fit"]
