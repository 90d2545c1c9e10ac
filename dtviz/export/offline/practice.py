"""A whole practice run, played ahead: every question with every reply. See `web/run.js`."""

from collections import Counter
from typing import Any

from markupsafe import Markup

from dtviz.charts.figure import Size
from dtviz.lesson import Model
from dtviz.stage.panes import Part
from dtviz.stage.pictures import picture_part
from dtviz.stage.practice import card, partial_tree
from dtviz.teach.practice import MOST_TRIES, Feedback, Practice, Results
from dtviz.teach.questions.evidence import MOST_ROWS
from dtviz.teach.questions.question import Question, Range

# Splits are asked for at this many nodes: in a table that can be counted by hand, and in a larger.
MOST_NODES, MOST_NODES_OF_LARGE = 12, 2
SIZES = {"wide": (620, 290), "narrow": (330, 300)}
LAST_SIZES = SIZES | {"wide": (620, 560)}  # at the end there is no evidence above the tree
NOT_GIVEN = Markup("Not <b data-given></b>. {}")  # the page fills in the student's own answer


def practice_part(model: Model, with_rows: bool) -> Part | None:
    """None if nothing can be asked."""
    most = MOST_NODES if len(model.data.y) <= MOST_ROWS else MOST_NODES_OF_LARGE
    run = Practice(model, with_rows=with_rows, most_nodes=most)
    questions, pictures, mistakes = [], dict[str, Part](), Counter[str]()

    def picture(sizes: dict[str, Size] = SIZES) -> str:
        if (key := f"{partial_tree.state(run)} {sizes}") not in pictures:
            pictures[key] = {
                name: picture_part(partial_tree.picture(run, size), clickable=False)
                for name, size in sizes.items()
            }
        return key

    while question := run.question:
        mistakes.update({each.mistake: 0 for each in question.ranges if each.mistake})
        run.feedback = None
        part = _marking(question) | {"evidence": card.evidence(run, question), "picture": picture()}
        part["asking"] = card.card(run, "A number, or a fraction")
        run.reveal()
        run.feedback = Feedback("note", "", worked=question.worked)
        questions.append(part | {"revealed": card.card(run)})
        run.answer("")
    if not questions:
        return None
    return {
        "questions": questions,
        "mostTries": MOST_TRIES,
        "summary": card.summary("You have finished", Results(run.score.outcomes, mistakes)),
        "picture": picture(LAST_SIZES),
        "pictures": pictures,
    }


def _marking(question: Question) -> Part:
    def reply(found: Range) -> str:
        if found.tone != "wrong":
            return card.reply(Feedback(found.tone, found.text))
        hint = "" if found.mistake else question.hint
        return card.reply(Feedback("wrong", NOT_GIVEN.format(found.text), hint))

    replies: dict[tuple[str, str], str] = {}
    ranges: list[dict[str, Any]] = []
    for each in question.ranges:
        if (said := (each.tone, each.text)) not in replies:
            replies[said] = reply(each)
        bounds = {"low": each.low, "high": each.high}
        ranges.append(bounds | {"tone": each.tone, "mistake": each.mistake, "reply": replies[said]})
    unread = "Type a number, such as 0.25, 0,25 or 1/4."
    if question.options:
        unread = f"Type a number from 1 to {len(question.options)}, or click a choice."
    return {
        "topic": question.topic,
        "options": question.options,
        "ranges": ranges,
        "replies": {
            "missed": reply(Range(0, 0, "wrong", "")),
            "unread": card.reply(Feedback("note", unread)),
            "hint": card.reply(Feedback("note", "", question.hint)),
            "shown": card.reply(Feedback("note", "Here is the working.")),
        },
    }
