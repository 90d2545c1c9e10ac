"""A fault of our own goes to the server's log. The viewer gets a sentence, and keeps the app."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from dtviz.errors import InputError
from dtviz.ui.host import internals

FAULT = (
    "That did not work, through a fault in dtviz. Your work is kept: undo the last change, or "
    "try another setting. The details are in the window where dtviz was started."
)
TOO_LARGE = "The server ran out of memory. Try fewer rows or columns, or a lower depth limit."


@contextmanager
def told(tell: Callable[[str], object]) -> Iterator[None]:
    """Ends the block at an error, and tells it. Streamlit's reruns and stops are not errors."""
    try:
        yield
    except InputError as error:
        tell(str(error))
    except MemoryError:
        tell(TOO_LARGE)
    except Exception:
        logging.getLogger("dtviz").exception("A fault in dtviz")
        tell(FAULT)


def after_callback(error: Exception) -> bool:
    """Streamlit logs a callback's error and skips the run, which would leave an empty page."""
    if "fault" in st.session_state:  # the run after the last one failed too, so do not loop
        st.error(FAULT)
    else:
        st.session_state["fault"] = str(error) if isinstance(error, InputError) else FAULT
        internals.run_again()
    return True


def pending() -> str:
    """What `after_callback` has left to be told."""
    return str(st.session_state.pop("fault", ""))
