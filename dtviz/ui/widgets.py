"""Widgets that show the workspace and change it, and text that is never taken for Markdown."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from typing import Any, Literal

import streamlit as st

from dtviz.learn.settings import Option
from dtviz.ui.host import capacity, internals, state

Tone = Literal["quiet", "note", "problem"]


def say(text: str, tone: Tone = "quiet") -> None:
    """Any sentence that may hold the user's text."""
    role = ' role="alert"' if tone == "problem" else ""
    st.html(f'<p class="dt-say-{tone}"{role}>{escape(text)}</p>')


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    apply: Callable[[Any], object],
    **more: Any,
) -> None:
    """A widget that always shows `value`, and hands what the user chose to `apply`.

    The workspace is the only truth: after an undo or a refusal, the widget simply follows.
    """
    # A value that changed behind the widget gets a new widget, or a page that has not heard yet
    # would send the old value back as the user's choice. Spaces leave the key's CSS class as it is.
    counter = f"{key}_remade"
    if state.get(key + " " * state.get(counter, 0), value) != value:
        state.put(counter, (state.get(counter, 0) + 1) % 16)
    key += " " * state.get(counter, 0)
    state.put(key, value)

    def changed() -> None:
        # Streamlit also calls this for a widget that has gone, with the value that it had.
        nonlocal value
        if (chosen := state.get(key, value)) != value:
            value = chosen
            state.attempt(apply, chosen)

    widget(label, key=key, on_change=changed, **more)


def remembered(widget: Callable[..., Any], label: str, key: str, first: Any, **more: Any) -> Any:
    """A widget whose value outlasts a visit to another page, and a restart of the server."""
    value = state.get(key + state.REMEMBERED, first)
    bound(widget, label, key, value, partial(state.put, key + state.REMEMBERED), **more)
    return value


def select(
    label: str,
    key: str,
    value: Any,
    options: Mapping[Any, str],
    apply: Callable[[Any], object],
    **more: Any,
) -> None:
    """A drop-down list, whose options Streamlit shows as plain text."""
    # The page answers with the label, so of two alike, the other option would be taken.
    labels, seen = {}, Counter[str]()
    for option, text in options.items():
        seen[text] += 1
        labels[option] = text if seen[text] == 1 else f"{text} ({seen[text]})"
    bound(
        st.selectbox,
        label,
        key,
        value,
        # A label that has changed since the page showed it comes back as bare text.
        lambda chosen: apply(chosen) if chosen is None or chosen in options else None,
        options=list(options),
        format_func=labels.get,
        **more,
    )


def option(
    about: Option,
    key: str,
    value: Any,
    apply: Callable[[Any], object],
    choices: Mapping[Any, str] | None = None,
    **more: Any,
) -> None:
    """The widget for a declared setting."""
    more = {"help": about.help} | more
    if about.choices:
        select(about.label, key, value, choices or about.choices, apply, **more)
    elif about.kind is bool:
        bound(st.toggle, about.label, key, value, apply, **more)
    else:
        whole = about.kind is int
        limits = {"min_value": about.kind(about.low), "max_value": about.kind(about.high)}
        look = {
            "step": 1 if whole else 0.05 if 0.1 < about.high < 1 else 0.001,
            "format": "%d" if whole else "%g",
        }
        # Only a field that starts out empty can be emptied.
        number = (
            partial(st.number_input, value=None, placeholder="No limit")
            if about.optional
            else st.number_input
        )
        bound(number, about.label, key, value, apply, **more, **limits, **look)


def panel(title: str, key: str) -> Any:
    """An expander that stays open when its title or the page changes, and Streamlit starts anew."""
    kept = f"{key}_open"
    return st.expander(
        title, state.get(kept, False), key=key, on_change=lambda: state.put(kept, state.get(key))
    )


def download(
    label: str, key: str, data: bytes | Callable[[], bytes | str], name: str, mime: str, **more: Any
) -> None:
    """A button that gives a file. A function is called at the click, and has no session.

    The page holds the click until Python has caught up, and finds the button again by its key.
    """
    st.download_button(label, data, name, mime, key=key, on_click="ignore", **more)


def uploader(label: str, key: str, take: Callable[[str, bytes], object], **more: Any) -> None:
    """A drop zone that hands over a file's name and bytes, and is then empty again."""
    turn = state.get(f"{key}_turn", 0)

    def admit(name: str, data: bytes) -> None:
        capacity.admit(len(data))
        take(name, data)

    def arrived() -> None:
        if file := internals.take_upload(state.get(f"{key}_{turn}")):
            state.put(f"{key}_turn", turn + 1)
            state.attempt(admit, *file)

    st.file_uploader(label, key=f"{key}_{turn}", on_change=arrived, **more)
