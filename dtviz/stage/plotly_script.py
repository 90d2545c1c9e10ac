"""plotly.js for our pages: the package's own file, made to start in a tenth of the time.

The package has only the full bundle, which sets up maps, WebGL and every trace as it loads.
Both edits leave a file that they do not recognise as it is.
"""

import gzip
import re
from functools import cache

from dtviz.stage.assets import plotly_path

TRACES = {"bar", "pie", "scatter", "sunburst", "treemap"}  # all that dtviz draws

_MODULE = re.compile(r"var ([\w$]+)=[\w$]+\(\([\w$,]*\)=>\{")  # esbuild runs one at its first use
_REGISTERED = re.compile(r"(?<=\.register\(\[)(?:[\w$]+\(\),){30,}[\w$]+\(\)(?=\]\))")
_START, _END = '"use strict";var Plotly=(()=>{', "window.Plotly = Plotly;"


@cache
def compressed() -> bytes:
    """As gzip."""
    source = _unwrapped(_with_our_traces(plotly_path().read_text(encoding="utf-8")))
    return gzip.compress(source.encode(), 4, mtime=0)


def _with_our_traces(source: str) -> str:
    """Registers no other trace, so that their modules never run."""
    pieces = _MODULE.split(source)
    modules = dict(zip(pieces[1::2], pieces[2::2], strict=True))

    def is_needed(call: str) -> bool:
        body = call
        for _ in range(3):  # a trace is declared in the module that its first call leads to
            called = re.search(r"([\w$]+)\(\)", body)
            body = modules.get(called[1], "") if called else ""
            if declared := re.search(r'moduleType:"(\w+)",name:"(\w+)"', body):
                return declared[1] != "trace" or declared[2] in TRACES
        return True

    return _REGISTERED.sub(lambda calls: ",".join(filter(is_needed, calls[0].split(","))), source)


def _unwrapped(source: str) -> str:
    """A browser compiles a top-level `(function` as it downloads; nested arrows it parses again."""
    head, start, rest = source.partition(_START)
    body, end, _ = rest.rpartition(_END)
    if not (start and end):
        return source
    licence = "".join(head.partition("*/")[:2])
    return f'{licence}"use strict";var Plotly=(function(){{{body}{end}'
