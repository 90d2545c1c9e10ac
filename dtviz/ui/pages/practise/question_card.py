"""A practice run as HTML, which never gives away an answer."""

from typing import Any

from markupsafe import Markup

from dtviz.charts.palette import Colours
from dtviz.explain import sentences, words
from dtviz.explain.conditions import condition, rule
from dtviz.learn.choose import RuledOut
from dtviz.stage import markup
from dtviz.stage.rows import SMALL_TABLE, rows_table
from dtviz.teach.practice import Practice
from dtviz.teach.questions import Question, asked_candidates

MOST_LEAVES = 3  # named between two nodes

render = markup.renderer(__package__)


def card(run: Practice) -> dict[str, Any]:
    """The parts of the question card: see web/practise.js."""
    question, feedback = run.question, run.feedback
    worked = feedback and feedback.worked
    choosing = bool(question and question.kind == "choice" and not run.revealed)
    below = render(
        "feedback.html",
        feedback=feedback,
        working=Markup(markup.render("working.html", worked=worked)) if worked else "",
        leaves=_leaves(run),
    )
    if question is None:
        return {"above": _summary(run) + below, "below": "", "asking": False}
    model, node = run.model, question.node
    above = render(
        "question.html",
        number=run.number,
        where=", ".join(rule(model, model.grown.path(node))) or "The root",
        rows=words.count(model.grown.summary.weight[node]),
        prompt=question.prompt,
        options=[name for name, _ in run.options] if choosing else [],
    )
    placeholder = "Its number or name" if choosing else "Your answer"
    return {
        "above": above,
        "below": below + _board(run, question),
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


def _board(run: Practice, now: Question) -> str:
    """The node's numbers, each shown once it has been answered."""
    model, node = run.model, now.node
    cells: dict[int, dict[str, tuple[str, bool]]] = {}
    for index, question in enumerate(run.questions):
        known = index < run.index + run.revealed or question.is_given
        column = question.candidate.column if question.candidate else -1
        if question.kind != "choice":
            text = words.figure(question.value) if known else "?" if question is now else ""
            penalty = question.candidate.penalty if question.candidate else 0
            if known and penalty and question.kind == "gain":
                text += f" − {words.figure(penalty)} penalty"
            cells.setdefault(column, {})[question.kind] = (text, question is now)
            # A column that the penalty rules out is asked for no ratio; its gain shows why.
            if question.candidate and question.candidate.ruled_out == RuledOut.PENALTY:
                cells[column]["ratio"] = ("ruled out" if known else "", False)
    shown = [each for each in asked_candidates(model, node) if each.column in cells]
    splittable = len(sentences.splittable(model, node)) if shown else 0
    return render(
        "board.html",
        impurity=(words.capital(run.questions[0].topic), *cells[-1]["impurity"]),
        kinds={"gain": "Gain"}
        | ({"ratio": "Gain ratio"} if model.settings.choose == "gain_ratio" else {}),
        lines=[(sentences.name(model, node, each), cells[each.column]) for each in shown],
        columns=f"{splittable:,}" if splittable > len(shown) else "",
        penalised=any(each.penalty for each in shown),
    )


def _summary(run: Practice) -> str:
    whole = run.done == len(run.order.nodes)
    return render(
        "summary.html",
        title="The tree is grown" if whole else "You stopped here",
        score=run.score,
        topics={words.capital(topic): count for topic, count in run.score.topics.items()},
        pruned=whole and any(cut.action != "keep" for cut in run.model.cuts),
    )


def evidence(question: Question) -> str:
    """The node's rows or, where they are too many to count by hand, their counts."""
    model, node, candidate = question.model, question.node, question.candidate
    if len(model.samples(node)) <= SMALL_TABLE:
        return rows_table(Colours(model), node, candidate.column if candidate else -1)
    summary = model.grown.summary[node]
    groups = [("This node", summary)]
    if candidate:
        partition = question.partition
        path, split = model.grown.path(node), partition.split
        if partition.known_share < 1:
            groups.append(("With a value", partition.scored[0]))
        groups += [
            (condition(model, [*path, (split, side)]), partition.branches[side])
            for side in partition.shares.nonzero()[0].tolist()
        ]
    if model.settings.regression:
        heads = ["Mean", "Σ(y − mean)²"]
        cells = [
            [words.mean(model, of.value[0]), words.figure(of.squared_deviations(model.settings))]
            for _, of in groups
        ]
    else:
        codes = summary.value.nonzero()[0].tolist()
        heads = [words.clip(words.class_name(model, code), 24) for code in codes]
        cells = [[words.weight(of.value[code]) for code in codes] for _, of in groups]
    lines = [
        (label, [words.weight(float(of.weight)), *own])
        for (label, of), own in zip(groups, cells, strict=True)
    ]
    return render("counts.html", heads=["Rows", *heads], lines=lines)
