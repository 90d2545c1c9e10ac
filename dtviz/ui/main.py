"""The app: restore the work, grow the tree, then show the sidebar and a page."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import streamlit as st

from dtviz.errors import InputError
from dtviz.lesson import Lesson, Screen
from dtviz.lesson.saved import EXTENSION
from dtviz.stage import assets
from dtviz.tables import EXAMPLES
from dtviz.ui import link, memory, widgets
from dtviz.ui.host import capacity, connection, faults, state
from dtviz.ui.host.component import module, style_sheet, web_file
from dtviz.ui.pages import evaluate, export, grow, practise, table
from dtviz.ui.reading_options import retry
from dtviz.ui.sidebar import sidebar
from dtviz.ui.uploads import recognised, take_arrival
from dtviz.ui.workspace import Workspace

PAGES = {
    "Grow": grow.page,
    "Table": table.page,
    "Evaluate": evaluate.page,
    "Practise": practise.page,
    "Export": export.page,
}


@cache
def _style() -> str:
    app, form = style_sheet("web/app.css", "dtviz.ui.host"), web_file("author.css", grow.__name__)
    return f"<style>{app}{assets.style()}{form}</style>"


def main(start: tuple[Lesson, Screen] | None = None) -> None:
    """`start` is what the command line asked for."""
    st.set_page_config("dtviz", web_file("icon.svg"), layout="wide", initial_sidebar_state=264)
    pages = {name: st.Page(show, title=name, url_path=name.lower()) for name, show in PAGES.items()}
    page = st.navigation(list(pages.values()), position="top")
    st.html(_style())
    if not state.has_workspace():
        if (stored := memory.recall()) is None:
            connection.watch()
            return
        with faults.told(lambda _: state.adopt(Workspace.of_example(next(iter(EXAMPLES))))):
            state.adopt(memory.restore(stored) or _first_workspace(start))
        st.rerun()

    with state.workspace().lock:
        _show(state.workspace(), pages, page)
    connection.watch()
    capacity.release()


def _show(work: Workspace, pages: dict[str, st.Page], page: st.Page) -> None:
    work.refusal = faults.pending() or work.refusal
    st.logo(web_file("logo.svg"))
    # One slot for both, since an element that came and went would remount the stage below it.
    with st.container(key="waiting"), faults.told(state.refuse):
        take_arrival(work)
        with state.watched(work.abandon) as progress:
            work.settle(progress)
    if wanted := state.get("page_wanted"):
        state.put("page_wanted", None)
        if wanted != page.title:
            st.switch_page(pages[wanted])
    apart = partial(faults.told, partial(widgets.say, tone="problem"))  # so that the rest is shown
    # Another table or a refusal is behind the sidebar, on a phone.
    news = {"subject": str(id(work.origin)), "refusal": work.refusal}
    with apart():
        _messages(work)
    with apart():
        _page(work, page.run)
    with apart():
        sidebar(work)
    with apart():
        memory.keep()
    module("dtviz.ui.host", "web/drawer.js")(data=news, key="drawer", height=0)


def _page(work: Workspace, show: Callable[[], None]) -> None:
    if unread := state.get("retry"):
        state.put("retry", None)
        retry(work, unread, {})
    if work.is_settled:  # or growing failed, and the tree is of an earlier lesson
        show()
    elif work.can_undo:
        st.button("Undo", key="undo_fault", on_click=work.undo)


def _first_workspace(start: tuple[Lesson, Screen] | None) -> Workspace:
    if start and not {"example", "guide", "exercise"} & set(st.query_params):
        lesson, origin = recognised(start[0])
        origin.guessed_target = lesson.guessed_target
        return Workspace(replace(lesson, guessed_target=None), start[1], origin)
    try:
        return link.from_query(st.query_params)
    except InputError as error:
        work = Workspace.of_example(next(iter(EXAMPLES)))
        work.refusal = f"That link could not be opened. {error}"
        return work


def _messages(work: Workspace) -> None:
    with st.container(key="messages", horizontal=True, vertical_alignment="center"):
        if work.refusal:
            widgets.say(work.refusal, "problem")
            unread, work.refusal, work.unread = work.unread, "", None
            if unread:
                st.button("Read it another way", on_click=state.put, args=("retry", unread))
            st.button("OK", key="dismiss")
        elif work.problem:
            widgets.say(f"There is no tree yet. {work.problem}", "note")
            if work.can_undo:
                st.button("Undo", key="undo_problem", on_click=work.undo)
            if work.can_redo:
                st.button("Redo", key="redo_problem", on_click=work.redo)
        elif held := memory.unopened():
            _offer_unopened(held)
        elif work.awaited:
            ask = f"“{work.awaited.name}” was too large to keep in this tab. Upload it again"
            widgets.say(f"{ask}, and its settings will come back.", "note")
            st.button("Forget it", key="forget", on_click=setattr, args=(work, "awaited", None))


def _offer_unopened(held: dict[str, Any]) -> None:
    widgets.say(
        "The work in this tab could not be opened. It is still there, and a reload tries again; "
        "new work is not kept until you forget it.",
        "problem",
    )
    if saved := held.get("table"):
        widgets.download(
            "Download it", "unopened_file", saved.encode(), f"kept{EXTENSION}", "application/json"
        )
    st.button("Forget it", key="forget_unopened", on_click=memory.give_up_unopened)
