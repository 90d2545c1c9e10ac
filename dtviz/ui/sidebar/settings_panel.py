"""The algorithm's settings, folded away but for the limits on its size."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from dtviz.learn.settings import OPTIONS, REGRESSION_CRITERIA, Settings
from dtviz.ui import widgets
from dtviz.ui.workspace import Workspace

PANELS = {
    "Splitting": (
        "criterion",
        "log_base",
        "choose",
        "categories",
        "threshold",
        "zero_gain",
        "missing",
    ),
    "Limits and order": ("max_leaves", "min_rows_split", "min_rows_leaf", "min_gain", "order"),
    "Pruning": ("prune", "alpha", "confidence", "subtree_raising", "prune_share", "seed"),
    "J48's own rules": (
        "min_rows_branch",
        "threshold_penalty",
        "average_gain",
        "collapse",
        "min_gap",
        "tolerance",
    ),
}


def _applies(name: str, settings: Settings) -> bool:
    return {
        "log_base": settings.criterion == "entropy" or settings.choose == "gain_ratio",
        "alpha": settings.prune == "cost_complexity",
        "confidence": settings.prune == "pessimistic",
        "subtree_raising": settings.prune == "pessimistic",
        "prune_share": settings.validates,
        "seed": settings.validates,
        "threshold_penalty": settings.criterion == "entropy",
        "collapse": not settings.regression,
    }.get(name, True)


def override(work: Workspace, **values: Any) -> None:
    """Set some settings. One that is back at its method's own value is no longer an override."""
    lesson = work.lesson
    values = {
        name: OPTIONS[name].check(OPTIONS[name].label, value) for name, value in values.items()
    }
    others = {name: value for name, value in lesson.overrides.items() if name not in values}
    task = "regression" if lesson.regression else "classification"
    usual = replace(lesson, task=task, overrides={}).settings
    changes = {name: value for name, value in values.items() if value != getattr(usual, name)}
    work.change(replace(lesson, overrides=others | changes))


def setting(work: Workspace, name: str, key: str | None = None, **more: Any) -> None:
    """The widget of one setting, offering only what suits the task."""
    settings = work.lesson.settings
    choices = dict(OPTIONS[name].choices)
    if name == "criterion":
        choices = {
            k: v for k, v in choices.items() if (k in REGRESSION_CRITERIA) == settings.regression
        }
    if name == "prune" and settings.regression:
        del choices["pessimistic"]
    value = settings.growth_order if name == "order" else getattr(settings, name)
    widgets.option(
        OPTIONS[name],
        key or name,
        value,
        lambda new: override(work, **{name: new}),
        choices,
        **more,
    )


def size_limits(work: Workspace) -> None:
    """The depth limit, and the leaf limit while there is one."""
    settings = work.lesson.settings
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False, gap="xsmall"):
        if settings.max_leaves is None:
            setting(work, "max_depth")
        else:  # with no room for their help
            setting(work, "max_depth", help=None)
            setting(work, "max_leaves", "leaf_limit", help=None)
        if settings.max_leaves or settings.max_depth is not None:
            lift = partial(override, work, max_depth=None, max_leaves=None)
            st.button("Lift", key="lift", on_click=lift, help="Grow the whole tree")


def folded(work: Workspace) -> None:
    settings, overrides = work.lesson.settings, work.lesson.overrides
    changed = len(overrides.keys() & set().union(*PANELS.values()) - {"max_leaves"})
    # Built only while it is open, since every widget slows every rerun.
    title = f"Settings ({changed} changed)" if changed else "Settings"
    panel = widgets.panel(title, "settings_panel")
    if not panel.open:
        return
    with panel:
        for heading, names in PANELS.items():
            st.markdown(f"**{heading}**")
            for name in names:
                if _applies(name, settings):
                    setting(work, name)
