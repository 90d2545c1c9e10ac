"""The questions that decide a node: its impurity, thresholds, gains and the choice."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from dtviz.explain import sentences, words
from dtviz.explain.arithmetic import Formula, Worked, gain_in_one_line
from dtviz.explain.conditions import branch_label
from dtviz.learn.candidates import Candidate
from dtviz.learn.choose import RuledOut
from dtviz.learn.split import SplitKind
from dtviz.learn.tree import Stop
from dtviz.lesson import Model
from dtviz.teach.questions import evidence
from dtviz.teach.questions.mistakes import mistaken_ranges
from dtviz.teach.questions.quantity import Quantity
from dtviz.teach.questions.question import Evidence, Question, Range
from dtviz.teach.questions.ranges import Spellings, disjoint, option_ranges, ranges_of, right_ranges
from dtviz.teach.questions.rounding import carried

MOST_CANDIDATES = 6
MOST_VALUES = 20  # among more, the best threshold is given
WEIGHED = (Stop.NO, Stop.RULED_OUT, Stop.ZERO_GAIN, Stop.LOW_GAIN, Stop.VALIDATION)
LEAF = "No split: a leaf"
THRESHOLDS = {
    "midpoint": "the midpoint of two neighbouring values",
    "observed": "the lower of two neighbouring values",
    "below_midpoint": "the table's largest value up to the midpoint of two neighbouring values",
}


def is_worked(model: Model, node: int) -> bool:
    """Whether it takes gains to decide a node. Other leaves are plain to see."""
    return model.grown.stop[node] in WEIGHED


def wants_split(model: Model, node: int) -> bool:
    """Whether the gains call for a split, whatever the validation rows then say."""
    return model.grown.stop[node] in (Stop.NO, Stop.VALIDATION)


def asked_candidates(model: Model, node: int) -> list[Candidate]:
    """The strongest candidates, in the table's order so that the order tells nothing."""
    ranked = [candidate for candidate in model.candidates(node).ranked if candidate.split]
    return sorted(ranked[:MOST_CANDIDATES], key=lambda candidate: candidate.column)


def ask_splitting(model: Model, node: int) -> Iterator[Question]:
    candidates = asked_candidates(model, node) if is_worked(model, node) else []
    board = _Board(model, node, candidates)
    yield from _ask_figure(Quantity(model, node, "impurity"), "this node", board)
    for candidate in candidates:
        name = board.names[candidate.column]
        if _threshold_is_asked(model, node, candidate):
            yield _ask_threshold(model, node, candidate, board)
            board.found[candidate.column] = sentences.name(model, node, candidate)
            name = f"{name} at its best threshold"
        yield from _ask_figure(Quantity(model, node, "gain", candidate), name, board)
        if model.settings.choose == "gain_ratio" and candidate.ruled_out != RuledOut.PENALTY:
            yield from _ask_figure(Quantity(model, node, "ratio", candidate), name, board)
    if is_worked(model, node):
        yield _ask_choice(model, node, board)


@dataclass
class _Board:
    """A node's figures, each written down once it has been asked for."""

    model: Model
    node: int
    candidates: list[Candidate]
    figures: dict[tuple[int, str], str] = field(default_factory=dict)  # by column and kind
    found: dict[int, str] = field(default_factory=dict)  # the thresholds that have been asked

    def __post_init__(self) -> None:
        model, node = self.model, self.node
        self.where = evidence.where(model, model.grown, node)
        # A quiz shows all its questions at once, so no prompt may name a threshold that is asked.
        self.names = {
            each.column: words.clip(model.encoded.features[each.column].name, 40)
            if _threshold_is_asked(model, node, each)
            else sentences.name(model, node, each)
            for each in self.candidates
        }

    def write(self, asked: Quantity) -> None:
        text, candidate = words.figure(asked.value), asked.candidate
        if candidate and candidate.penalty and asked.kind == "gain":
            text += f" − {words.figure(candidate.penalty)} penalty"
        if candidate and candidate.ruled_out == RuledOut.PENALTY:
            self.figures[candidate.column, "ratio"] = "ruled out"
        self.figures[candidate.column if candidate else -1, asked.kind] = text

    def table(self, column: int = -1, kind: str = "") -> Evidence:
        model, terms = self.model, words.lesson_terms(self.model)
        figures = self.figures | {(column, kind): "?"}
        kinds = {"gain": terms.gain_symbol}
        if model.settings.choose == "gain_ratio":
            kinds["ratio"] = "Gain ratio"
        rows = [
            [
                self.found.get(c.column, self.names[c.column]),
                *(figures.get((c.column, kind), "") for kind in kinds),
            ]
            for c in self.candidates
        ]
        notes = []
        if rows and (columns := len(sentences.splittable(model, self.node))) > len(rows):
            notes.append(f"The {len(rows)} strongest of {columns:,} columns.")
        if any(each.penalty for each in self.candidates):
            notes.append(
                "A column of numbers pays a penalty, the log of its thresholds tried over the "
                "node's rows, and is ruled out if that leaves no gain."
            )
        title = f"{words.capital(terms.impurity)} of this node: {figures[-1, 'impurity']}"
        lit = list(self.names).index(column) if column >= 0 else -1
        return Evidence(title, ["Candidate", *kinds.values()], rows, " ".join(notes), lit_row=lit)


def _ask_figure(asked: Quantity, name: str, board: _Board) -> Iterator[Question]:
    """Nothing, if it is too long to do by hand: it then goes straight on the board."""
    model, node, candidate = asked.model, asked.node, asked.candidate
    if not asked.is_given:
        said = f"Right: the {asked.topic} of {name} is {words.figure(asked.value)}."
        right = right_ranges(Spellings.of(asked.value, asked.scale), said, carried(asked))
        column = candidate.column if candidate else -1
        yield Question(
            kind=asked.kind,
            topic=asked.topic,
            node=node,
            column=column,
            where=board.where,
            prompt=asked.prompt(name),
            evidence=[evidence.of_node(model, node, candidate.split if candidate else None)],
            board=board.table(column, asked.kind),
            value=asked.value,
            ranges=disjoint(right, list(mistaken_ranges(asked))),
            hint=asked.hint,
            worked=asked.worked,
        )
    board.write(asked)


def _values(model: Model, node: int, column: int) -> np.ndarray:
    values = model.data.x[column, model.samples(node).rows]
    return np.unique(values[~np.isnan(values)])


def _threshold_is_asked(model: Model, node: int, candidate: Candidate) -> bool:
    split, feature = candidate.split, model.encoded.features[candidate.column]
    if not split or split.kind != SplitKind.THRESHOLD or split.parts_blanks:
        return False
    is_typed = feature.kind == "number" and not feature.duration
    return is_typed and 2 < len(_values(model, node, candidate.column)) <= MOST_VALUES


def _ask_threshold(model: Model, node: int, candidate: Candidate, board: _Board) -> Question:
    assert candidate.split
    column, terms, path = candidate.column, words.lesson_terms(model), model.grown.path(node)
    curve, values = model.column_splits(node, column), _values(model, node, column)
    placed, best = THRESHOLDS[model.settings.threshold], sentences.name(model, node, candidate)
    right, near, others, lines = list[Range](), list[Range](), list[Range](), list[Formula]()
    decisive = -1
    for split, is_best in zip(curve.at(np.arange(len(curve))), curve.best, strict=True):
        line = gain_in_one_line(model, node, model.partition(node, split))
        label = branch_label(model, [*path, (split, 0)])
        decisive = len(lines) if split == candidate.split else decisive
        lines.append(Formula(f"{line.name} at {label}", line.terms, line.result))
        if split.parts_blanks:
            continue
        above = int(np.searchsorted(values, split.threshold, "right"))
        low, high = values[above - 1 : above + 1].tolist()
        unit = 10.0 ** np.floor(np.log10(high - low) - 1)
        exactly = Spellings(split.threshold, float(unit)).rounded()[:1]
        between = [(low - unit / 1000, high - unit / 500)]
        if is_best:
            tie = f"Right: that ties with {best}, and a tie goes to the lower threshold."
            is_taken = split.threshold == candidate.split.threshold
            right += ranges_of(exactly, "right", f"Right: {best} gains most." if is_taken else tie)
            advice = f"That parts the rows rightly, but the threshold is {placed}."
            near += ranges_of(between, "wrong", advice, "A threshold misplaced")
        else:
            advice = f"That gains {line.result}, and another threshold gains more."
            others += ranges_of(between, "wrong", advice, "A weaker threshold")
    return Question(
        kind="threshold",
        topic="threshold",
        node=node,
        column=column,
        where=board.where,
        prompt=f"What is the best threshold for {board.names[column]}?",
        evidence=[evidence.by_value(model, node, column)],
        board=board.table(column),
        value=float(candidate.split.threshold),
        ranges=disjoint([*right, *near, *others]),
        hint=f"Sort the rows by {board.names[column]}. A threshold is {placed}. Take the one of "
        f"highest {terms.gain}.",
        worked=Worked(f"{best} gains most", (), lines, (), decisive),
    )


def _ask_choice(model: Model, node: int, board: _Board) -> Question:
    splits, best = wants_split(model, node), model.candidates(node).best
    why = (
        sentences.comparison(model, node)
        if splits
        else f"{sentences.stop_reason(model, node)}, so it is a leaf."
    )
    said = []
    for each in board.candidates:
        if not (splits and each.best):
            said.append((False, sentences.ruled_out(model, node, each)))
        else:
            said.append((True, f"Right: {why}"))
    ranges = option_ranges([*said, (not splits, "" if splits else f"Right: {why}")])
    tried = "is tried on the validation rows" if model.checks and best else "is chosen"
    return Question(
        kind="choice",
        topic="choice of split",
        node=node,
        where=board.where,
        prompt=f"Which split {tried}, if any?",
        evidence=[evidence.of_node(model, node)],
        board=board.table(),
        options=[*board.names.values(), LEAF],
        value=ranges[0].low,
        ranges=ranges,
        hint=_choice_hint(model),
        worked=Worked(f"Decision: {why}"),
    )


def _choice_hint(model: Model) -> str:
    settings = model.settings
    hint = f"The highest {words.lesson_terms(model).score} wins"
    if settings.average_gain:
        hint += ", among columns of at least average gain"
    if settings.zero_gain == "stop":
        hint += ". If nothing gains, the node is a leaf"
    if settings.min_gain:
        hint += f". Its gain times the node's share of all rows must reach {settings.min_gain:g}"
    return f"{hint}."
