"""A practice run: the questions in turn, the help after a wrong answer, and the score."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from dtviz.errors import InputError
from dtviz.explain import sentences, words
from dtviz.explain.arithmetic import Worked
from dtviz.explain.steps import Order
from dtviz.learn.candidates import Candidate
from dtviz.lesson import Choice, Model, fit
from dtviz.teach.questions.asking import (
    asked_leaves,
    closing_questions,
    questions_at,
    without_manual_splits,
)
from dtviz.teach.questions.private import without_rows
from dtviz.teach.questions.question import Question, Range, Tone
from dtviz.teach.questions.splitting import asked_candidates, is_worked
from dtviz.teach.written import readings

MOST_TRIES = 3
Move = tuple[str, str]  # what was done, and any answer
Outcome = Literal["first", "later", "shown", "wrong"]


@dataclass(frozen=True)
class Feedback:
    tone: Tone
    text: str
    hint: str = ""
    worked: Worked | None = None


@dataclass
class Results:
    """How each question has gone so far, and the mistakes that could be named."""

    outcomes: dict[int, tuple[str, Outcome]] = field(default_factory=dict)  # with their topics
    mistakes: Counter[str] = field(default_factory=Counter)

    @property
    def total(self) -> Counter[Outcome]:
        return Counter(outcome for _, outcome in self.outcomes.values())

    @property
    def topics(self) -> dict[str, Counter[Outcome]]:
        topics: dict[str, Counter[Outcome]] = {}
        for topic, outcome in self.outcomes.values():
            topics.setdefault(topic, Counter())[outcome] += 1
        return topics


class Practice:
    """After `most_nodes` nodes have been worked out, it goes on to the grown tree."""

    def __init__(
        self,
        model: Model,
        moves: Iterable[Move] = (),
        with_rows: bool = True,
        most_nodes: float = math.inf,
    ):
        self.model = without_manual_splits(model)
        self.order, self.score = Order(self.model), Results()
        self.feedback: Feedback | None = None
        self.leaves: list[int] = []  # those passed on the way to this question
        self.number = 0  # of the question
        self.done = 0  # the nodes that are dealt with, in their order of growth
        self.is_whole = False  # every question has been asked
        self.moves: list[Move] = []
        self.question: Question | None = None  # None once the run is over
        self.revealed = False  # the working is on show
        self._tried, self._hinted = dict[float, Feedback](), False
        self._questions = self._ask(most_nodes)
        if not with_rows:
            self._questions = filter(None, (without_rows(self.model, q) for q in self._questions))
        self._advance()
        for move in moves:
            self.play(*move)

    def play(self, do: str, text: str = "") -> None:
        """Any move, and it is recorded: playing them again gives back the same run."""
        self.moves.append((do, text))
        actions = {"hint": self.hint, "reveal": self.reveal, "finish": self.finish}
        if do in actions:
            actions[do]()
        else:
            self.answer(text)

    def answer(self, text: str) -> None:
        """Once the working is on show, any answer moves on."""
        if (question := self.question) is None:
            return
        if self.revealed:
            self.feedback = None
            self._advance()
            return
        try:
            base = self.model.settings.base
            numbers = [_option(question, text)] if question.options else readings(text, base)
        except InputError as error:  # not an attempt
            self.feedback = Feedback("note", str(error))
            return
        found = question.mark(*numbers)
        if found is None or found.tone == "wrong":
            self._wrong(question, numbers[0], found)
        elif found.tone == "note":
            self.feedback = Feedback("note", found.text)
        else:
            self._count(question, "later" if self._tried or self._hinted else "first")
            tie = self._tie(question.node, int(found.low)) if question.kind == "choice" else ""
            self.feedback = Feedback("right", tie or found.text)
            self._advance()

    def hint(self) -> None:
        if self.question and not self.revealed:
            self._hinted, self.feedback = True, Feedback("note", "", self.question.hint)

    def reveal(self, said: str = "") -> None:
        if (question := self.question) and not self.revealed:
            self._count(question, "shown")
            self.revealed = True
            text = f"{said} Here is the working.".strip()
            self.feedback = Feedback("wrong" if said else "note", text, worked=question.worked)

    def finish(self) -> None:
        """End the run here. The tree stays as far as it got."""
        self.question, self.leaves, self.feedback = None, [], None

    def _tie(self, node: int, option: int) -> str:
        """Takes the student's side of a tie, unless the tree is pruned: no cut undoes a choice."""
        model, settings = self.model, self.model.settings
        best = model.candidates(node).best
        if len(best) < 2 or model.grown.is_leaf(node):
            return ""
        if settings.prune != "none" or settings.collapse:
            return ""
        chosen = asked_candidates(model, node)[option - 1]
        rivals = [sentences.name(model, node, c) for c in best if c.column != chosen.column]
        if chosen.column != best[0].column:
            self._follow(node, chosen)
        tie = f"{sentences.name(model, node, chosen)} ties with {words.listed(rivals, most=3)}"
        return f"Right: {tie}. The tree follows your choice."

    def _follow(self, node: int, chosen: Candidate) -> None:
        """Grow the tree again with the other side of a tie."""
        model, lesson = self.model, self.model.lesson
        choice = Choice(model.turns(node), model.encoded.features[chosen.column].name)
        overrides = dict(lesson.overrides)
        if (limit := model.settings.max_leaves) and chosen.split:  # a manual split would be free
            spent = chosen.split.branch_count(model.data.categories) - 1
            overrides["max_leaves"] = max(limit - spent, 1)
        self.model = fit(replace(lesson, overrides=overrides, choices=(*lesson.choices, choice)))
        self.order = Order(self.model)
        self.done = int(self.order.rank[self.model.applied[choice]])

    def _wrong(self, question: Question, answer: float, found: Range | None) -> None:
        if answer in self._tried:  # as after a double click: the same answer is the same try
            self.feedback = self._tried[answer]
            return
        self._count(question, "wrong")
        given = question.options[int(answer) - 1] if question.options else f"{answer:.6g}"
        given = f"“{given}”" if " " in given else given
        advice, mistake = (found.text, found.mistake) if found else ("", "")
        said = f"Not {given}. {advice}".strip()
        if mistake:
            self.score.mistakes[mistake] += 1
        self.feedback = Feedback("wrong", said, "" if mistake else question.hint)
        self._tried[answer] = self.feedback
        if len(self._tried) >= MOST_TRIES or (self._hinted and not mistake):
            self.reveal(said)
        self._hinted |= not mistake

    def _count(self, question: Question, outcome: Outcome) -> None:
        self.score.outcomes[self.number] = question.topic, outcome

    def _advance(self) -> None:
        self.number, self.leaves = self.number + 1, []
        self.question = next(self._questions, None)
        self.revealed, self._tried, self._hinted = False, {}, False

    def _ask(self, most_nodes: float) -> Iterator[Question]:
        """As `questions_of`, but a tie may change the model between two nodes."""
        model, leaves = None, set[int]()
        while self.done < len(self.order.nodes) and most_nodes > 0:
            if model is not self.model:
                model, leaves = self.model, asked_leaves(self.model, self.order)
            node, number = int(self.order.nodes[self.done]), self.number
            yield from questions_at(self.model, node, node in leaves)
            if number == self.number:
                self.leaves.append(node)
            self.done += 1
            most_nodes -= is_worked(self.model, node)
        self.done = len(self.order.nodes)
        yield from closing_questions(self.model)
        self.is_whole = True


def _option(question: Question, text: str) -> int:
    """By its number, its name, the start of its name, or a word in it."""
    typed, names = text.strip().casefold(), [name.casefold() for name in question.options]
    for fits in (
        [typed == str(number + 1) for number in range(len(names))],
        [typed == name for name in names],
        [name.startswith(f"{typed} ") for name in names],
        [name.startswith(typed) for name in names],
        [typed in name.split() for name in names],
    ):
        if sum(fits) == 1:
            return fits.index(True) + 1
    raise InputError(f"Type a number from 1 to {len(names)}, or click a choice.")
