"""Readers that take our files as Moodle and Canvas do, and share nothing with the writers.

docs/quizzes.md names the source files whose behaviour these follow.
"""

import html
import io
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal
from html.parser import HTMLParser
from xml.etree import ElementTree

NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
TAGS = {"p", "br", "div", "span", "h4", "ul", "li", "strong", "em"}
TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}


class Page(HTMLParser):
    """What a browser shows of some HTML: its text, and its tables as lists of dictionaries."""

    def __init__(self, markup):
        super().__init__()
        self.runs, self._grids, self._cell = [], [], False
        self.feed(markup)
        self.close()
        self.text = " ".join("".join(self.runs).split())
        self.tables = [[dict(zip(g[0], row, strict=True)) for row in g[1:]] for g in self._grids]
        assert not re.search(r"\$\$|\\[(\[]", "\0".join(self.runs)), "a filter would typeset this"

    def handle_starttag(self, tag, attrs):
        assert tag in TAGS
        if tag == "table":
            self._grids.append([])
        elif tag == "tr":
            self._grids[-1].append([])
        elif tag in ("td", "th"):
            self._grids[-1][-1].append("")
            self._cell = True

    def handle_endtag(self, tag):
        self._cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.runs.append(data)
        if self._cell:
            self._grids[-1][-1][-1] += data


@dataclass
class Asked:
    """One thing to answer. Each of `answers` is (an option or a pair of bounds, right, said)."""

    prompt: Page
    rows: list
    solution: str
    answers: list = field(default_factory=list)
    if_wrong: str = ""

    @property
    def options(self):
        return [answer for answer, *_ in self.answers if isinstance(answer, str)]

    def mark(self, given):
        """The first answer that fits decides."""
        for answer, is_right, said in self.answers:
            if given == answer if self.options else answer[0] <= Decimal(given) <= answer[1]:
                return is_right, said
        return False, self.if_wrong


def _unquoted(text):
    return Page(html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")).text


def _alternative(kind, text):
    """`=` or `%n%`, the answer, and any feedback after the first # that has no backslash."""
    mark, rest = re.fullmatch(r"(=|%-?\d+%)(.+)", text, re.S).groups()
    answer, said = [*re.split(r"(?<!\\)#", rest, maxsplit=1), ""][:2]
    if kind != "NUMERICAL":
        answer = _unquoted(answer)
    elif answer == "*":
        answer = Decimal("-inf"), Decimal("inf")
    else:
        value, tolerance = map(Decimal, re.fullmatch(f"({NUMBER}):({NUMBER})", answer).groups())
        answer = value - tolerance, value + tolerance
    return answer, mark in ("=", "%100%"), _unquoted(said)


def moodle(data):
    """The category's path, and each cloze question's gaps."""
    category, *questions = ElementTree.fromstring(data).findall("question")
    assert category.get("type") == "category"
    variants = {}
    for question in questions:
        assert question.get("type") == "cloze"
        assert question.find("questiontext").get("format") == "html"
        text, solution = (
            question.findtext(f"{t}/text") for t in ("questiontext", "generalfeedback")
        )
        *parts, last = re.split(r"\{\d*:([A-Z_]+):(.+?)(?<!\\)\}", text, flags=re.S)
        assert not re.search(r"\{|@@", "".join([*parts[::3], last])), "Moodle would obey this"
        rows, gaps = Page(parts[0]).tables[0], []
        for before, kind, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            assert kind in ("NUMERICAL", "MULTICHOICE_V")
            answers = [_alternative(kind, each) for each in re.split(r"(?<!\\)~", body)]
            assert len(answers) > 1 and any(is_right for _, is_right, _ in answers)
            gaps.append(Asked(Page(before), rows, Page(solution).text, answers))
        variants[question.findtext("name/text")] = gaps
    return re.split("(?<!/)/(?!/)", category.findtext("category/text")), variants


def _bare(data):
    root = ElementTree.fromstring(data)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def canvas(data):
    """Each group's title, with its questions. A student draws one from each."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    (resource,) = _bare(archive.read("imsmanifest.xml")).iter("resource")
    assert resource.get("type") == "imsqti_xmlv1p2"
    root = _bare(archive.read(resource.find("file").get("href")))
    idents = [e.get("ident") for e in root.iter() if e.tag in ("assessment", "section", "item")]
    assert len(set(idents)) == len(idents) and not root.findall("assessment/section/item")
    groups = {}
    for group in root.findall("assessment/section/section"):
        assert group.findtext("selection_ordering/selection/selection_number") == "1"
        groups[group.get("title")] = [_item(item) for item in group.findall("item")]
    return groups


def _item(item):
    def page(element):
        (text,) = element.iter("mattext")
        assert text.get("texttype") == "text/html" and len(text.text) <= 16 * 1024
        return Page(text.text)

    fields = {field[0].text: field[1].text for field in item.iter("qtimetadatafield")}
    said = {each.get("ident"): page(each).text for each in item.findall("itemfeedback")}
    assert {link.get("linkrefid") for link in item.iter("displayfeedback")} == set(said)
    prompt = page(item.find("presentation/material"))
    asked = Asked(prompt, prompt.tables[0], said["general_fb"], [], said["general_incorrect_fb"])
    conditions = item.findall("resprocessing/respcondition")
    if fields["question_type"] == "multiple_choice_question":
        right = {c.findtext("*/varequal") for c in conditions if c.findtext("setvar") == "100"}
        for label in item.iter("response_label"):
            ident = label.get("ident")
            asked.answers.append((page(label).text, ident in right, said.get(f"{ident}_fb", "")))
        return asked
    assert fields["question_type"] == "numerical_question"
    for condition in conditions:  # every one that has bounds is right, whatever it scores
        if (high := condition.findtext(".//varlte")) is not None:
            exact, high = condition.findtext("*/or/varequal"), Decimal(high)
            low = Decimal(condition.findtext(".//vargte"))
            assert condition.findtext("setvar") == "100"
            asked.answers.append(((2 * Decimal(exact) - high if exact else low, high), True, ""))
    return asked
