"""A practice run as HTML, which never gives away an answer."""

from typing import Any

from markupsafe import Markup

from dtviz.charts.palette import Colours
from dtviz.explain import sentences, words
from dtviz.explain.conditions import condition
from dtviz.stage import markup
from dtviz.teach.practice import Practice
from dtviz.teach.questions.question import Question

MOST_LEAVES = 3  # named between two nodes

render = markup.renderer(__package__)


def card(run: Practice) -> dict[str, Any]:
    """The parts of the question card: see web/practise.js."""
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
        return {"above": _summary(run) + below, "below": "", "asking": False}
    options = question.options if choosing else []
    above = render("question.html", number=run.number, question=question, options=options)
    board = render("board.html", board=question.board) if question.board and not worked else ""
    placeholder = "Its number or name" if choosing else "A number, or arithmetic"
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


def _summary(run: Practice) -> str:
    return render(
        "summary.html",
        title="The tree is finished" if run.is_whole else "You stopped here",
        score=run.score,
        topics={words.capital(topic): count for topic, count in run.score.topics.items()},
    )


def evidence(run: Practice, question: Question, height: int) -> str:
    colours = Colours(run.model)
    return render("evidence.html", tables=question.evidence, colours=colours, height=height)
