"""Forwards to `report.py`."""

from dtviz.ui.report import Report, as_reported, follow, version_of

Place, placed, move = Report, as_reported, follow
__all__ = ["Place", "move", "placed", "version_of"]
