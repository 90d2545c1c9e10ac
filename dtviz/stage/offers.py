"""Forwards to `column_splits.py`."""

from dtviz.stage.column_splits import PAGE

__all__ = ["PAGE"]
