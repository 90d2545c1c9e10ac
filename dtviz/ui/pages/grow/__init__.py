"""The Grow page: the stage."""

from functools import partial

from dtviz.stage.stage import shell
from dtviz.ui import player
from dtviz.ui.host import state
from dtviz.ui.pages.grow.actions import act
from dtviz.ui.pages.grow.opening import opening


def page() -> None:
    work = state.workspace()
    if work.stage and not work.problem:
        player.stage(
            opening(work, work.stage) | {"shell": shell(editable=True)}, partial(act, work)
        )
