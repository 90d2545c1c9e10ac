"""A practice run as HTML, which never gives away an answer."""

from typing import Any

from markupsafe import Markup

from dtviz.charts.palette import Colours
from dtviz.explain import sentences, words
from dtviz.explain.conditions import condition
from dtviz.stage import markup
from dtviz.teach.practice import Feedback, Practice, Results
from dtviz.teach.questions.question import Question

MOST_LEAVES = 3  # named between two nodes

render = markup.renderer(__package__, capital=words.capital)


def card(run: Practice, typed: str = "A number, or arithmetic") -> dict[str, Any]:
    """The parts of the question card: see card.js. `typed` says what the answer box can read."""
    question, feedback = run.question, run.feedback
    worked = feedback and feedback.worked
    choosing = bool(question and question.options and not run.revealed)
    below = render(
        "feedback.html",
        feedback=feedback,
        working=Markup(markup.render("working.html", worked=worked)) if worked else "",
        leaves=_leaves(run),
    )
    if question is None:
        title = "The tree is finished" if run.is_whole else "You stopped here"
        return {"above": summary(title, run.score) + below, "below": "", "asking": False}
    options = question.options if choosing else []
    above = render("question.html", number=run.number, question=question, options=options)
    board = render("board.html", board=question.board) if question.board and not worked else ""
    placeholder = "Its number or name" if choosing else typed
    return {
        "above": above,
        "below": below + board,
        "asking": True,
        "revealed": run.revealed,
        "placeholder": "Press Enter" if run.revealed else placeholder,
        "choosing": choosing,
        "number": run.number,
    }


def _leaves(run: Practice) -> list[tuple[str, str]]:
    model, more = run.model, len(run.leaves) - MOST_LEAVES
    said = [
        (f"{condition(model, model.grown.path(leaf))}:", sentences.leaf_sentence(model, leaf))
        for leaf in run.leaves[:MOST_LEAVES]
    ]
    if more > 0:
        said.append(("", f"And {words.count(more, 'more leaf', 'more leaves')}."))
    return said


def reply(feedback: Feedback) -> str:
    return render("reply.html", feedback=feedback)


def summary(title: str, score: Results) -> str:
    return render("summary.html", title=title, score=score)


def evidence(run: Practice, question: Question, height: int | None = None) -> str:
    colours = Colours(run.model)
    return render("evidence.html", tables=question.evidence, colours=colours, height=height)
