"""Every figure of docs/speed.md, from one run: python -m benchmarks [--quick] [GROUP...]"""

import sys

from benchmarks import (
    chores,
    clicks,
    evaluating,
    first_picture,
    growing,
    memory,
    reading,
    shapes,
    stepping,
    viewers,
)

QUICK = "--quick" in sys.argv  # leaves out growing on a million rows, which is most of the time
GROUPS = {
    "stepping": lambda: stepping.measure(growing.REAL / "titanic.csv"),
    "clicks": lambda: clicks.measure(growing.REAL / "titanic.csv"),
    "viewers": viewers.measure,
    "picture": first_picture.measure,
    "growing": lambda: growing.measure(full=not QUICK),
    "shapes": shapes.measure,
    "evaluating": evaluating.measure,
    "reading": reading.measure,
}


def table(heads, rows):
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        cells = (cell if isinstance(cell, str) else f"{float(f'{cell:.3g}'):,g}" for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def ratio(ours, theirs):
    return f"{theirs / ours:.1f}× less" if ours < theirs else f"{ours / theirs:.1f}× more"


OTHERS = ("chores", "publishing", "memory")
wanted = [word for word in sys.argv[1:] if word != "--quick"] or [*GROUPS, *OTHERS]
for group in filter(GROUPS.__contains__, wanted):
    rows = (
        (work, ours, beside, theirs, ratio(ours, theirs))
        for work, beside, ours, theirs in GROUPS[group]()
    )
    table(("Work", "dtviz", "Beside", "Theirs", "Ratio"), rows)
if "chores" in wanted:
    rows = (
        (work, small, large, f"{large / small:.1f}×") for work, small, large in chores.scaling()
    )
    table(("Work (s)", f"{chores.ROWS:,} × 10", "Ten times the rows", "Growth"), rows)
    table(("Work", "Seconds"), chores.starting())
if "publishing" in wanted:
    table(("Work", "Seconds", "MB"), chores.publishing(growing.REAL))
if "memory" in wanted:
    memory.report([6] if QUICK else [6, 24])
