"""The tree as one SQL CASE expression.

It is flat, a WHEN for each leaf, since databases allow few nested CASEs. A blank that must be
shared falls past those rules to the sums that blend it. There is no subquery to read each column
once, because DuckDB would then return the rows in another order.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from dtviz.errors import InputError
from dtviz.export.code.paths import TIE, NodePath, blends, node_paths
from dtviz.export.code.sql_columns import sql_column
from dtviz.export.code.sql_text import chain, literal
from dtviz.export.outline import bounded
from dtviz.learn.arrays import Floats
from dtviz.lesson import Model
from dtviz.lesson.answers import Answer


def to_sql(model: Model, classes: Sequence[Answer]) -> str:
    _check_names(model)
    text = "\n".join(bounded(_Case(model, classes).lines()))
    if "\0" in text:
        raise InputError(
            "SQL cannot hold the NUL character in this table. Remove it, or use Python."
        )
    return text


def _check_names(model: Model) -> None:
    """A loader renames the second of "a" and "A", whose name then finds the first."""
    first = {name.lower(): name for name in reversed(model.lesson.table.kinds)}
    for name in (model.encoded.features[column].name for column in model.used_columns):
        if first[name.lower()] != name:
            raise InputError(
                f"SQL cannot tell the columns “{first[name.lower()]}” and “{name}” apart. "
                "Rename one, or use Python."
            )


class _Case:
    def __init__(self, model: Model, classes: Sequence[Answer]):
        self.tree, self.classes = model.tree, [literal(value) for value in classes]
        self.columns = {c: sql_column(model, model.encoded.features[c]) for c in model.used_columns}
        self.ends = [path for path in node_paths(model) if path.ends]

    def lines(self) -> Iterator[str]:
        yield "CASE"
        # With this type, PostgreSQL answers in floats and not in decimals.
        null = "CAST(NULL AS DOUBLE PRECISION)" if self.tree.regression else "NULL"
        if self.columns:
            yield "  /* No answer if a column is absent, or a value might be misread. */"
        for column in self.columns.values():
            yield f"  WHEN {column.absent()} THEN {null}"
            yield f"  WHEN ({column.readable}\n  ) IS NOT TRUE THEN {null}"
        yield "  /* A rule for each leaf. */"
        yield from (self._rule(path) for path in self.ends if not path.stays)
        if stays := [path for path in self.ends if path.stays]:
            yield "  /* A category with no branch gets the answer of the node where it stops. */"
            yield from map(self._rule, stays)
        if blends(self.tree):
            yield "  /* Only a blank gets here. It goes down every branch, in shares. */"
            yield from self._blend()
        yield "END"

    def _rule(self, path: NodePath) -> str:
        splits = [
            self.columns[column].takes(condition) for column, condition in path.conditions.items()
        ]
        answer = self.tree.predictions[path.node]
        value = literal(float(answer)) if self.tree.regression else self.classes[answer]
        joined = chain("\n    AND ", splits) or "1 = 1"
        return f"  WHEN {joined}\n  THEN {value}"

    def _blend(self) -> Iterator[str]:
        """A class wins if its summed share meets its cut-off, or is behind no later class's."""
        answers = self.tree.answers[[path.node for path in self.ends]]
        reach = list(bounded(map(self._reach, self.ends)))

        def total(values: Floats) -> str:
            terms = (f"{literal(float(values[i]))} * {reach[i]}" for i in np.flatnonzero(values))
            return chain("\n    + ", list(terms)) or "0"

        if self.tree.regression:
            yield f"  ELSE\n      {total(answers[:, 0])}"
            return
        if self.tree.cutoff:
            positive, least = self.tree.cutoff
            yield f"  WHEN\n      {total(answers[:, positive])}\n    >= {least - TIE!r}"
            yield f"  THEN {self.classes[positive]}\n  ELSE {self.classes[1 - positive]}"
            return
        rivals = np.flatnonzero(answers.any(axis=0)).tolist()
        for rank, code in enumerate(rivals[:-1]):
            for other in rivals[rank + 1 :]:
                yield "  WHEN" if other == rivals[rank + 1] else "  AND"
                yield f"      {total(answers[:, code] - answers[:, other])}\n    >= {-TIE!r}"
            yield f"  THEN {self.classes[code]}"
        yield f"  ELSE {self.classes[rivals[-1]]}"

    def _reach(self, path: NodePath) -> str:
        shares = [
            self.columns[column].share(condition) for column, condition in path.conditions.items()
        ]
        return chain("\n        * ", shares)
