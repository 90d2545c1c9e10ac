from dtviz.ui.lesson_changes import *  # noqa: F403
