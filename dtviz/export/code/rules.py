"""The tree as if-then rules. No row fits two, and each row of the table fits one."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from dtviz.explain import words
from dtviz.explain.arithmetic import how_it_decides, size
from dtviz.explain.conditions import PLAIN, interval
from dtviz.export.code.paths import Condition, NodePath, blends, node_paths
from dtviz.export.outline import bounded, one_line
from dtviz.learn.arrays import Floats
from dtviz.learn.data import UNSEEN, Samples
from dtviz.lesson import Feature, Model
from dtviz.lesson.weights import sample_weights

MAX_LISTED = 8  # categories; past this, the ones left out are named if they are fewer
BLANK = Condition(codes=())
_NEW = "A new category is one that the tree was not grown on. With no branch, a row stops there:"
_SHARED = "A blank goes down every branch, in proportion to the branch's rows. For this table:"
_OTHERWISE = (
    "OTHERWISE a tested value is blank: follow every branch of that test, weight each by its "
    "share of the rows, and take the {}."
)
_NEEDS_QUOTES = re.compile(r"""(?i)[,{}()"=<>]|^[ ']| $|  |\b(?:if|and|or|then|is|blank)\b|^new$""")


def to_rules(model: Model) -> str:
    return "\n".join(bounded(map(one_line, _lines(model))))


def _lines(model: Model) -> Iterator[str]:
    tree = model.tree
    ends = {path.node: path for path in node_paths(model) if path.ends}
    possible = [path for path in ends.values() if _is_possible(path)]
    yield from (_end_rule(model, path) for path in possible if not path.stays)
    if stays := [path for path in possible if path.stays]:
        yield from ("", _NEW)
        yield from (_end_rule(model, path) for path in stays)
    if blends(tree):
        if shared := list(_blank_rules(model, ends)):
            yield from ("", _SHARED, *shared)
        yield ""
        answer = "class that the cut-off gives" if tree.cutoff else "class with most weight"
        yield _OTHERWISE.format("weighted mean" if tree.regression else answer)
    if how := how_it_decides(model):
        yield from ("", *how)


def _is_possible(path: NodePath) -> bool:
    return not any(
        condition.blank_only and condition.blank < 1 for condition in path.conditions.values()
    )


def _end_rule(model: Model, path: NodePath) -> str:
    tree, node = model.tree, path.node
    if not (weight := tree.summary.weight[node]):
        support = "no rows; as the node above"
    elif tree.regression:
        spread = tree.summary[[node]].spread(model.settings)[0]
        support = f"{size(model, weight)}, standard deviation {words.figure(spread)}"
    else:
        code, shares = _reported(model, tree.predictions[node]), tree.summary.value[node] / weight
        plain = not (_has_positive(model) or model.lesson.class_weights)
        what = "pure" if plain else _class(model, code)
        support = f"{size(model, weight)}, {words.percent(shares[code])} {what}"
        if model.lesson.class_weights:  # this is the figure that decides
            support += f", {words.percent(tree.answers[node, code])} with the class weights"
    return f"{_rule(model, path.conditions, tree.predictions[node])}  ({support})"


def _class(model: Model, code: int) -> str:
    """After a share, where a class that is a number needs its column's name."""
    name = words.class_name(model, code)
    return _quoted(name) if name == model.class_names[code] else name


def _has_positive(model: Model) -> bool:
    return model.lesson.positive is not None or model.lesson.cutoff is not None


def _reported(model: Model, answer: int) -> int:
    """The class whose share a rule gives: the positive class if the lesson sets one."""
    return model.positive if _has_positive(model) and model.positive is not None else answer


def _blank_rules(model: Model, ends: Mapping[int, NodePath]) -> Iterator[str]:
    """A rule for each way in which the table's own rows are shared among several ends."""
    tree = model.tree
    x, counts = _rows_with_blanks(model)
    reached: list[list[int]] = [[] for _ in counts]
    for _, ended in tree.descend(x, Samples.at_root(np.arange(len(counts)))):
        for row, node in zip(ended.rows.tolist(), ended.nodes.tolist(), strict=True):
            reached[row].append(node)
    answers = tree.predict(x)
    decided, rules = tree.decide(answers), Counter[tuple[str, str]]()
    for row, nodes in enumerate(reached):
        if len(nodes) < 2:
            continue
        conditions: dict[int, Condition] = {}
        for column, condition in (
            pair for n in sorted(nodes) for pair in ends[n].conditions.items()
        ):
            is_blank = np.isnan(x[column, row])
            conditions[column] = (
                BLANK if is_blank else conditions.get(column, condition) & condition
            )
        sure = ""
        if not tree.regression:
            code = _reported(model, decided[row])
            whose = f" for {_class(model, code)}" if _has_positive(model) else ""
            sure = f", {words.percent(answers[row, code])} of the weight{whose}"
        rules[_rule(model, conditions, decided[row]), sure] += counts[row]
    for (rule, sure), count in rules.most_common():
        yield f"{rule}  ({words.count(count)}{sure})"


def _rows_with_blanks(model: Model) -> tuple[Floats, list[int]]:
    """One for each set of ends and blank columns, with the number of rows that it stands for."""
    table = model.lesson.table
    x, weights = (
        model.encoded.x(np.arange(table.n_rows)),
        sample_weights(table, model.lesson.weight_column),
    )
    wanted = np.isnan(x[model.used_columns]).any(axis=0) & (weights > 0)
    x = np.ascontiguousarray(x[:, wanted])
    # A set is named by the sum of its members' random 64-bit marks.
    marks = np.random.default_rng(0).integers(2**63, size=len(model.tree.parent) + len(x))
    sets = np.zeros(x.shape[1], np.int64)
    for column in model.used_columns:
        sets[np.isnan(x[column])] += marks[-1 - column]
    for _, ended in model.tree.descend(x, Samples.at_root(np.arange(len(sets)))):
        np.add.at(sets, ended.rows, marks[ended.nodes])
    _, first, which = np.unique(sets, return_index=True, return_inverse=True)
    counts = np.bincount(which, weights[wanted] if model.rows.train.counted else None).astype(int)
    order = np.argsort(first)
    return np.ascontiguousarray(x[:, first[order]]), counts[order].tolist()


def _rule(model: Model, conditions: Mapping[int, Condition], answer: float) -> str:
    parts = [_condition(model.encoded.features[column], d) for column, d in conditions.items()]
    head = f"IF {' AND '.join(parts)} THEN" if parts else "ALWAYS"
    regression = model.tree.regression
    value = words.mean(model, answer) if regression else _quoted(model.class_names[int(answer)])
    return f"{head} {_quoted(model.lesson.target)} = {value}"


def _condition(feature: Feature, condition: Condition) -> str:
    """Brackets hold every OR."""
    name, options = _quoted(feature.name), []
    if condition.codes is not None:
        if known := [code for code in condition.codes if code != UNSEEN]:
            options.append(_categories(feature, known))
        if UNSEEN in condition.codes:
            options.append("is new")
    elif math.isinf(condition.low) and math.isinf(condition.high) and not condition.blank_only:
        options.append("is not blank")
    elif not condition.blank_only:
        options.append(str(interval(feature, condition.low, condition.high, PLAIN)))
    if condition.blank == 1:
        options.append("is blank")
    either = f"{name} {' OR '.join(options)}"
    return f"({either})" if options[1:] else either


def _categories(feature: Feature, codes: list[int]) -> str:
    def listed(some: list[int]) -> str:
        return "{" + ", ".join(_quoted(feature.labels[code]) for code in some) + "}"

    if len(codes) == 1:
        return f"= {_quoted(feature.labels[codes[0]])}"
    if len(codes) > MAX_LISTED and len(codes) < len(feature.labels) < 2 * len(codes):
        others = sorted(set(range(len(feature.labels))) - set(codes))
        return f"is a known category outside {listed(others)}"
    return f"is one of {listed(codes)}"


def _quoted(text: str) -> str:
    """In quotes if it could be read as part of the rule. A quote inside is doubled."""
    if not _NEEDS_QUOTES.search(text):
        return text
    mark = "'" if '"' in text else '"'
    return mark + text.replace(mark, mark + mark) + mark
