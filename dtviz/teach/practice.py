"""A practice run: the questions in turn, the help after a wrong answer, and the score."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from dtviz.errors import InputError
from dtviz.explain import sentences, words
from dtviz.explain.arithmetic import Worked
from dtviz.explain.steps import Order
from dtviz.learn.candidates import Candidate
from dtviz.lesson import Choice, Model, fit
from dtviz.teach.mistakes import Mistake, diagnose
from dtviz.teach.questions import (
    Question,
    asked_candidates,
    is_worked,
    questions_at,
    without_manual_splits,
)
from dtviz.teach.rounding import carries_rounding
from dtviz.teach.written import readings

LEAF = "No split: a leaf"
MOST_TRIES = 3
Move = tuple[str, str]  # what was done, and any answer
Outcome = Literal["first", "later", "shown", "wrong"]


@dataclass(frozen=True)
class Feedback:
    tone: Literal["right", "wrong", "note"]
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
    def __init__(self, model: Model, moves: Iterable[Move] = ()):
        self.model = without_manual_splits(model)
        self.order, self.score = Order(self.model), Results()
        self.feedback: Feedback | None = None
        self.leaves: list[int] = []  # those passed on the way to this node
        self.number = 1  # of the question
        self.questions: list[Question] = []  # of the node at hand
        self.revealed = False  # the working is on show
        self.moves: list[Move] = []
        self._enter(0)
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

    @property
    def question(self) -> Question | None:
        """None once the run is over."""
        return self.questions[self.index] if self.index < len(self.questions) else None

    @property
    def options(self) -> list[tuple[str, Candidate | None]]:
        """What a choice is between."""
        node = self.questions[0].node
        named = [
            (sentences.name(self.model, node, c), c) for c in asked_candidates(self.model, node)
        ]
        return [*named, (LEAF, None)]

    def answer(self, text: str) -> None:
        """Once the working is on show, any answer moves on."""
        if (question := self.question) is None:
            return
        if self.revealed:
            self.feedback = None
            self._advance()
            return
        try:
            if question.kind == "choice":
                self._choose(question, self._option(text))
            else:
                self._check(question, text)
        except InputError as error:  # not an attempt
            self.feedback = Feedback("note", str(error))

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
        self.questions, self.leaves, self.feedback = [], [], None

    def _check(self, question: Question, text: str) -> None:
        written, figure = readings(text), words.figure(question.value)
        fits = {each.fit(question.value, question.scale) for each in written}
        said, exact = f"Right: the {question.subject} is {figure}.", f"{question.value:.6g}"
        if "rounded" in fits:
            self._right(question, said)
        elif "truncated" in fits:
            self._right(question, f"{said} Like some books, you cut {exact} short; we round it.")
        elif "coarse" in fits:
            raise InputError("That is close, but too rough to tell. Give more digits.")
        elif carries_rounding(question, written):
            self._right(question, f"{said} Your last digit differs from rounding on the way.")
        else:
            mistake = diagnose(question, written)
            self._wrong(question, written[0].value, f"Not {words.clip(text, 20)}.", mistake)

    def _option(self, text: str) -> Candidate | None:
        """By its number, or by the start of its name."""
        options, typed = self.options, text.strip().casefold()
        for number, (_, candidate) in enumerate(options, 1):
            if typed == str(number):
                return candidate
        columns = [self.model.encoded.features[c.column].name if c else "leaf" for _, c in options]
        names = [{name.casefold(), options[i][0].casefold()} for i, name in enumerate(columns)]
        found = [i for i, own in enumerate(names) if typed in own]
        found = found or [i for i, own in enumerate(names) if any(n.startswith(typed) for n in own)]
        if len(found) != 1:
            raise InputError(f"Type a number from 1 to {len(options)}, or click a choice.")
        return options[found[0]][1]

    def _choose(self, question: Question, chosen: Candidate | None) -> None:
        model, node = self.model, question.node
        is_leaf, best = model.grown.is_leaf(node), model.candidates(node).best
        name = sentences.name(model, node, chosen) if chosen else "a leaf"
        if chosen is None and is_leaf:
            self._right(question, f"Right: {sentences.leaf_sentence(model, node)}")
        elif chosen is None or is_leaf or not chosen.best:
            why = sentences.ruled_out(model, node, chosen) if chosen else ""
            answer = chosen.column if chosen else None
            self._wrong(question, answer, f"Not {name}. {why}".strip(), None)
        elif len(best) == 1:
            self._right(question, f"Right: {sentences.comparison(model, node)}")
        else:
            rivals = [sentences.name(model, node, c) for c in best if c.column != chosen.column]
            if chosen.column != best[0].column:
                self._follow(node, chosen)
            tie = f"{name} ties with {words.listed(rivals, most=3)}"
            self._right(question, f"Right: {tie}. The tree follows your choice.")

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

    def _right(self, question: Question, said: str) -> None:
        self._count(question, "later" if self._tried or self._hinted else "first")
        self.feedback = Feedback("right", said)
        self._advance()

    def _wrong(
        self, question: Question, answer: object, said: str, mistake: Mistake | None
    ) -> None:
        if answer in self._tried:  # as after a double click: the same answer is the same try
            self.feedback = self._tried[answer]
            return
        self._count(question, "wrong")
        if mistake:
            self.score.mistakes[mistake.name] += 1
            said = f"{said} {mistake.advice}"
        self.feedback = Feedback("wrong", said, "" if mistake else question.hint)
        self._tried[answer] = self.feedback
        if len(self._tried) >= MOST_TRIES or (self._hinted and not mistake):
            self.reveal(said)
        self._hinted |= not mistake

    def _count(self, question: Question, outcome: Outcome) -> None:
        self.score.outcomes[self.number] = question.topic, outcome

    def _advance(self) -> None:
        self.number += 1
        later = range(self.index + 1, len(self.questions))
        index = next((i for i in later if not self.questions[i].is_given), None)
        if index is not None:
            self.leaves = []
            self._ask(index)
            return
        nodes, start = self.order.nodes, self.done + 1
        worked = (i for i in range(start, len(nodes)) if is_worked(self.model, nodes[i]))
        done = next(worked, len(nodes))
        self.leaves = nodes[start:done].tolist()
        self._enter(done)

    def _enter(self, done: int) -> None:
        """`done` counts the nodes that are dealt with, in their order of growth."""
        self.done, nodes = done, self.order.nodes
        self.questions = questions_at(self.model, int(nodes[done])) if done < len(nodes) else []
        self._ask(0)

    def _ask(self, index: int) -> None:
        self.index, self.revealed = index, False
        self._tried, self._hinted = dict[object, Feedback](), False
