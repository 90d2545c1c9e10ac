"""What the player tells the server after each move."""

from msgspec.structs import replace

from dtviz.lesson.screen import Controls, Screen, controls_of
from dtviz.ui.workspace import Workspace


class Report(Controls, frozen=True, kw_only=True):
    version: str  # which workspace, and which of its stages
    move: int  # rises with each report, since they may arrive out of order


def as_reported(screen: Screen, report: Report) -> Screen:
    return replace(screen, **controls_of(report))


def version_of(work: Workspace) -> str:
    return f"{work.token}/{work.version}"


def follow(work: Workspace, report: Report) -> bool:
    """Follow the player, unless it speaks of an earlier tree. Says whether it spoke of this one."""
    current = report.version == version_of(work)
    if current and report.move >= work.moves and work.is_settled:
        work.screen, work.moves = as_reported(work.screen, report), report.move
    return current
