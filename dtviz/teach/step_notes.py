"""Which step shows a note, in this tree and at this level of detail.

A lecturer's own notes and those of a guided lesson are shown by the same rules.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from msgspec.structs import replace

from dtviz.errors import InputError
from dtviz.explain import sentences, words
from dtviz.explain.conditions import SHORT, condition
from dtviz.explain.steps import Step, Steps
from dtviz.lesson import BLANKS_ONLY, Model, Turn
from dtviz.lesson.authored import Phase, StepNote, as_note
from dtviz.lesson.choices import turn_of
from dtviz.wording import quote

_DOING: dict[Phase, str] = {
    "question": "The opening question",
    "node": "The first look",
    "ask": "Asking the class",
    "candidate": "The candidate",
    "compare": "Comparing the candidates",
    "validate": "The check on validation rows",
    "split": "The split",
    "leaf": "The leaf",
    "weigh": "Weighing the subtree",
    "cut": "Cutting the subtree",
    "done": "The finished tree",
}


@dataclass(frozen=True)
class Remark:
    """A note that has a step in this tree."""

    step: Step
    text: str
    index: int | None = None  # among the lesson's own notes; a guide's has none


def note_on(model: Model, step: Step, text: str) -> StepNote:
    column, earlier = None, 0
    if step.phase == "candidate":
        column = _candidates(model, step.node)[step.index]
    elif step.phase in ("weigh", "cut"):
        earlier = _weighings(model, step.node).index(step.index)
    return StepNote(text, step.phase, model.turns(step.node), column, earlier, model.lesson.target)


def step_of(model: Model, note: StepNote) -> Step | None:
    """The reverse of `note_on`. None if this tree lacks the node, or what was done to it."""
    if note.target != model.lesson.target or (node := _node_at(model, note.at)) is None:
        return None
    match note.phase:
        case "question" | "done":
            return Step(note.phase)
        case "candidate":
            names = _candidates(model, node)
            if note.column not in names:
                return None
            return Step("candidate", node, names.index(note.column))
        case "weigh" | "cut":
            cuts = _weighings(model, node)[note.earlier :]
            return Step(note.phase, node, cuts[0]) if cuts else None
        case "validate" if node not in model.checks:
            return None
    return Step(note.phase, node)


def _candidates(model: Model, node: int) -> list[str]:
    return [model.encoded.features[each.column].name for each in sentences.splittable(model, node)]


def _weighings(model: Model, node: int) -> list[int]:
    return [index for index, cut in enumerate(model.cuts) if cut.node == node]


def _node_at(model: Model, at: Iterable[Turn]) -> int | None:
    tree, node = model.grown, 0
    for turn in at:
        if tree.is_leaf(node):
            return None
        path, split, wanted = tree.path(node), tree.splits.at(node), _meaning(turn)
        for branch, child in enumerate(tree.children(node)):
            own = turn_of(model.encoded.features, model.data.categories, [*path, (split, branch)])
            if _meaning(own) == wanted:
                node = child
                break
        else:
            return None
    return node


def _meaning(turn: Turn) -> Hashable:
    """One category is the same branch, whether the split has two branches or many."""
    return turn.column, frozenset(_values(turn)), turn.threshold


def _values(turn: Turn) -> tuple[str, ...]:
    return (turn.branch,) if isinstance(turn.branch, str) else turn.branch


def remarks_of(model: Model) -> list[Remark]:
    found = ((step_of(model, note), note.text) for note in model.lesson.step_notes)
    return [Remark(step, text, index) for index, (step, text) in enumerate(found) if step]


def set_aside(model: Model) -> dict[int, StepNote]:
    """The lesson's notes that have no step in this tree, by index. They wait for one that has."""
    notes = enumerate(model.lesson.step_notes)
    return {index: note for index, note in notes if step_of(model, note) is None}


def set_aside_notes(model: Model) -> list[str]:
    """What Python and the commands say of them."""
    return [
        f"The note {quote(note.text)} is not shown, as this tree lacks its step. "
        f"It is for: {written_for(note, model.lesson.target)}."
        for note in set_aside(model).values()
    ]


def written_for(note: StepNote, target: str) -> str:
    """'The split at Outlook = Sunny'."""
    said = _DOING[note.phase] + (f" {note.column}" if note.column else "")
    if note.phase not in ("question", "done"):
        said += f" at {words.listed([_branch(turn) for turn in note.at]) or 'the root'}"
    return said if note.target == target else f"{said}, predicting {note.target}"


def _branch(turn: Turn) -> str:
    if turn.threshold is None:
        return f"{turn.column} = {words.listed(_values(turn), 'or', 4)}"
    lower = turn.branch == "<="
    if turn.threshold == BLANKS_ONLY:
        return f"{turn.column} is {'not blank' if lower else 'blank'}"
    value = turn.threshold if isinstance(turn.threshold, str) else f"{turn.threshold:.10g}"
    return f"{turn.column} {'≤' if lower else '>'} {value}"


def by_number(steps: Steps, remarks: Iterable[Remark]) -> dict[int, list[Remark]]:
    """Each step's notes, in the order of the fullest story."""
    found, fullest = defaultdict(list), Steps(steps.model, steps.order, "candidate", ask=True)
    for remark in sorted(remarks, key=lambda remark: fullest.number(remark.step)):
        found[_number(steps, remark.step)].append(remark)
    return dict(found)


def _number(steps: Steps, step: Step) -> int:
    """Where this level of detail lacks the step, another of the same node stands in for it."""
    model, node = steps.model, step.node
    if step.phase in ("weigh", "cut"):
        if steps.detail == "split" and model.cuts[step.index].action == "keep":
            step = Step("split", node)
    elif step.growing and node and model.grown.is_leaf(node) and node not in model.checks:
        step = Step("leaf", node)
    elif step.phase == "candidate" and steps.detail != "candidate":
        step = Step("compare", node)
    return steps.showing(step)


def text_at(model: Model, step: Step, remarks: Iterable[Remark]) -> str:
    """A step's notes as one text. One about something else than the step says what."""

    def subject(own: Step) -> str:
        if own.node != step.node:
            return f"{condition(model, model.grown.path(own.node), SHORT)}: "
        if own.phase == "candidate" and own != step:
            return f"{_candidates(model, own.node)[own.index]}: "
        return "Pruning: " if step.growing and not own.growing else ""

    return " ".join(subject(remark.step) + remark.text for remark in remarks)


def rewritten(model: Model, texts: Mapping[Step, str], others: Mapping[int, str]) -> list[StepNote]:
    """The lesson's notes with new texts on these steps, and for the notes of these indices."""
    steps = {remark.index: remark.step for remark in remarks_of(model)}
    notes = [
        replace(note, text=others.get(index, note.text))
        for index, note in enumerate(model.lesson.step_notes)
        if steps.get(index) not in texts
    ]
    return notes + [note_on(model, step, as_note(text)) for step, text in texts.items()]


def numbered(steps: Steps, texts: Mapping[Any, str]) -> dict[Step, str]:
    """From notes by the numbers that the player shows. The last step is also -1."""
    for number in texts:
        if not isinstance(number, Integral) or not -len(steps) <= int(number) <= len(steps):
            raise InputError(
                f"There is no step {quote(str(number))} for a note. The steps run from 0 to "
                f"{len(steps)}, and the last is also -1."
            )
    return {steps.at(int(number) % (len(steps) + 1)): text for number, text in texts.items()}
