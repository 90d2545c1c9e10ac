"""How each criterion of `learn/impurity.py` is named, defined and worked out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

MOST_TERMS = 8


@dataclass(frozen=True)
class Numbers:
    """One node's numbers, in LaTeX."""

    log: str
    shares: Sequence[str] = ()  # each class's fraction of the rows
    largest: str = ""  # the largest of them
    squares: Sequence[str] = ()  # in regression: Σ(y − mean)², as a formula and as a number
    rows: str = ""


@dataclass(frozen=True)
class Wording:
    impurity: str  # in a sentence
    symbol: str  # in a formula
    gain: str
    meaning: str  # {y} stands for the target
    hint: str  # {log} stands for the logarithm, here and in the definition
    definition: str  # LaTeX
    worked: Callable[[Numbers], list[str]]  # the definition's terms, with the numbers in
    mistaken_for: str  # the criterion that students use by mistake


def summed(terms: Sequence[str], sign: str = "+", first: str = "") -> list[str]:
    """The terms of a sum with their signs; a long one loses its middle."""
    if len(terms) > MOST_TERMS:
        terms = [*terms[: MOST_TERMS - 2], r"\cdots", terms[-1]]
    return [f"{sign if i else first}{term}" for i, term in enumerate(terms)]


WORDINGS = {
    "entropy": Wording(
        "entropy",
        "Entropy",
        "information gain",
        "Entropy is 0 for a single class, and highest for an even mix.",
        "Take each class's share p of this node's rows, and add up −p × {log} p.",
        r"-\Sigma\,p\,{log}\,p",
        lambda node: summed([f"{p}{node.log}{p}" for p in node.shares], "-", "-"),
        mistaken_for="gini",
    ),
    "gini": Wording(
        "Gini impurity",
        "Gini",
        "Gini gain",
        "Gini impurity is the chance that two rows drawn at random differ in class.",
        "Square each class's share of this node's rows, and take the sum from 1.",
        r"1-\Sigma\,p^{2}",
        lambda node: ["1", *summed([f"({p})^{{2}}" for p in node.shares], "-", "-")],
        mistaken_for="entropy",
    ),
    "error": Wording(
        "misclassification error",
        "Error",
        "error reduction",
        "Misclassification error is the share of rows outside the largest class.",
        "Find the largest class's share of this node's rows, and take it from 1.",
        r"1-\max\,p",
        lambda node: ["1", f"-{node.largest}"],
        mistaken_for="gini",
    ),
    "variance": Wording(
        "variance",
        "Variance",
        "variance reduction",
        "Variance is the mean squared distance of {y} from its mean.",
        "Average the squared distances from this node's mean, dividing by n.",
        r"\Sigma(y-m)^{2}/n",
        lambda node: summed([rf"\frac{{{top}}}{{{node.rows}}}" for top in node.squares], "="),
        mistaken_for="std",
    ),
    # A root sign cannot stretch over a fraction without a maths font, which many lack.
    "std": Wording(
        "standard deviation",
        "SD",
        "SD reduction",
        "The standard deviation is the typical distance of {y} from its mean.",
        "Average the squared distances from this node's mean, dividing by n. Take the root.",
        r"\surd(\Sigma(y-m)^{2}/n)",
        lambda node: summed([rf"\surd({top}/{node.rows})" for top in node.squares], "="),
        mistaken_for="variance",
    ),
}
