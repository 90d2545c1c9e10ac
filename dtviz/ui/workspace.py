"""One viewer's work: the lesson, the screen, and the way back. No Streamlit here."""

import re
import secrets
import sys
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from msgspec.structs import replace as changed

from dtviz.charts.views import Views
from dtviz.errors import InputError
from dtviz.explain.changes import compare, nearest_step
from dtviz.learn.progress import Progress, quiet
from dtviz.lesson import Lesson, Model, Screen, fit
from dtviz.lesson.model import dropped_note
from dtviz.lesson.saved import open_pinned
from dtviz.lesson.screen import Pinned
from dtviz.stage.stage import TOY_GUIDE, Stage
from dtviz.tables import EXAMPLES, Table
from dtviz.tables.examples import example_of
from dtviz.teach.coursework import Coursework
from dtviz.teach.guides import GUIDES
from dtviz.ui.lesson_changes import RowShift, follow_table, opening_lesson, with_target
from dtviz.ui.size import Reach

FIRST_STEP = Screen().step
MOST_UNDOS = 100
MOST_UNDO_CELLS = 5_000_000  # of older tables; the one before this is always kept


@dataclass(eq=False)
class Origin:
    """Where a table came from. Its edits share the one origin."""

    example: str | None = None
    file: bytes | None = None  # kept so that it can be read another way
    reading: Mapping[str, Any] = field(default_factory=dict)  # the options that the user set
    guessed_target: str | None = None

    @staticmethod
    def of(table: Table) -> "Origin":
        """Of a table that came with a lesson, and may be a built-in example's."""
        example = example_of(table)
        return Origin(example.key if example else None)


@dataclass(frozen=True)
class Awaited:
    """A file too large for the tab's storage, to be asked for again after a reload."""

    name: str
    settings: bytes
    reading: Mapping[str, Any]


@dataclass(frozen=True)
class Unread:
    """A file that was refused, and may yet be read with other options."""

    name: str
    file: bytes
    why: str


class Revision(NamedTuple):
    """What Undo and Redo bring back."""

    lesson: Lesson
    screen: Screen
    origin: Origin


class Workspace:
    def __init__(self, lesson: Lesson, screen: Screen, origin: Origin):
        self.lesson, self.screen, self.origin = lesson, screen, origin
        self.token = secrets.token_urlsafe(24)  # lets this viewer's page fetch frames
        self.stage: Stage | None = None  # the last one that could be grown
        self.problem = ""  # why the present lesson cannot be grown
        self.refusal = ""  # why the last request was turned down
        self.comparison = ""  # how the tree differs from the one before, or from the pinned one
        self.notices: list[str] = []  # what the last change had to drop
        self.pinned: Model | None = None  # `screen.pinned`, grown
        self.awaited: Awaited | None = None
        self.unread: Unread | None = None  # the file that `refusal` is about
        self.coursework = Coursework()  # practice runs and the exercise form
        self.version = 0  # rises whenever the player must start afresh
        self.moves = 0  # the player's count of its reports, which may arrive out of order
        self.reach: Reach | None = None  # of the size slider
        self.lock = threading.RLock()  # the slider's route changes the work from another thread
        self._drag: tuple[int, Lesson] | None = None  # the slider's last, and what it made
        self._history: list[Revision] = []
        self._undone: list[Revision] = []
        self._settled: tuple[Lesson, Origin, Model | None, str | None] | None = None
        self._stage_origin: Origin | None = None
        self._left_notes = False  # with the last table, and the viewer is yet to be told

    @staticmethod
    def of_example(key: str) -> "Workspace":
        return Workspace(Lesson.example(key), Screen(), Origin(key))

    @property
    def model(self) -> Model | None:
        return self.stage.model if self.stage and not self.problem else None

    @property
    def news(self) -> list[str]:
        """What the last change did to the tree."""
        return [self.comparison, *self.notices] if self.comparison else self.notices

    @property
    def example(self) -> str | None:
        """The built-in example on show, as long as its table is unedited."""
        key = self.origin.example
        return key if key and self.lesson.table is EXAMPLES[key].table else None

    @property
    def file_stem(self) -> str:
        """The lesson's title or the table's name, fit for a download."""
        name = self.lesson.title or re.sub(r"(\.[A-Za-z]\w{1,6})+$", "", self.lesson.table.name)
        return "-".join(re.findall(r"\w+", name))[:60] or "table"

    @property
    def _wanted(self) -> tuple[Lesson, Origin, Model | None, str | None]:
        return self.lesson, self.origin, self.pinned, self.screen.guide

    @property
    def is_settled(self) -> bool:
        return self._settled == self._wanted

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    @property
    def can_undo_edit(self) -> bool:
        """Whether Undo would stay with this table, and not bring back the one before it."""
        return self.can_undo and self._history[-1].origin is self.origin

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def can_redo_edit(self) -> bool:
        return self.can_redo and self._undone[-1].origin is self.origin

    def change(self, lesson: Lesson) -> None:
        """Other settings, choices or cells; the step is kept. Refuses what cannot work."""
        if lesson != self.lesson:
            lesson.settings  # noqa: B018
            self._remember()
            if lesson.bare != self.lesson.bare:
                self.leave_guide()  # its notes would no longer be true
            self.lesson = lesson

    def change_table(
        self, table: Table, renamed: Mapping[str, str] | None = None, shift: RowShift | None = None
    ) -> None:
        """An edit. `renamed` maps old column names to new."""
        target = (renamed or {}).get(self.lesson.target, self.lesson.target)
        self.change(follow_table(self.lesson, table, renamed or {}, shift))
        if self.lesson.target != target:  # its column was deleted
            self.origin.guessed_target = self.lesson.target

    def pick_target(self, name: str) -> None:
        """The user's own choice, which no guess replaces."""
        self.lesson.table.column(name)  # refuses one that has gone
        if name != self.lesson.target:
            self.change(with_target(self.lesson, name))
        if self.origin.guessed_target is not None:
            self.origin.guessed_target = None
            self.version += 1  # the opening step stops asking

    def resize(self, leaves: int, drag: int) -> None:
        """Grow to this size at once, and show the finished tree. A drag is one change to undo."""
        assert self.reach
        lesson = self.reach.sized(leaves)
        if lesson == self.lesson:
            return
        model = fit(lesson)  # first, so that a failure leaves all as it was
        if self._drag != (drag, self.lesson):
            self._remember()
        elif self._history and self._history[-1].lesson == lesson:  # back where it began
            self._history.pop()
            drag = -1
        self.lesson, self._drag = lesson, (drag, lesson)
        self.screen = changed(self.screen, step=sys.maxsize, candidate=None, guide=None)
        self._put_on_stage(model, None)
        self.notices, self._settled = [], self._wanted

    def start(
        self, lesson: Lesson, screen: Screen | None = None, origin: Origin | None = None
    ) -> None:
        """Another table altogether, from its first step. The lecturer's book stays the same."""
        self._remember()
        if screen is None or screen.guide:  # a saved lesson has its own
            lesson = replace(lesson, notation=lesson.notation or self.lesson.notation)
        self._left_notes = bool(self.lesson.step_notes) and not lesson.step_notes
        self.lesson, self.origin, self.pinned = lesson, origin or Origin(), None
        self.screen = screen or changed(
            self.screen, step=FIRST_STEP, axes=(), candidate=None, guide=None, pinned=None
        )

    def start_table(
        self, table: Table, origin: Origin | None = None, target: str | None = None
    ) -> None:
        """A table that comes without settings. With no target, one is guessed."""
        lesson = replace(opening_lesson(table, target), guessed_target=None)  # the origin knows
        guess = None if target else lesson.target
        self.start(lesson, origin=replace(origin or Origin(), guessed_target=guess))

    def start_example(self, key: str) -> None:
        self.start(Lesson.example(key), origin=Origin(key))

    def start_guide(self, key: str) -> None:
        self._start_part(Screen(view=self.screen.view, guide=key), key)

    def turn_guide(self, forward: bool) -> None:
        """On to the first step of the guide's next part, or back to the last of the one before."""
        guide = GUIDES[self.screen.guide or ""]
        if key := guide.next if forward else guide.previous:
            step = 1 if forward else sys.maxsize  # the question has been asked
            self._start_part(changed(self.screen, guide=key, step=step, candidate=None), key)

    def _start_part(self, screen: Screen, key: str) -> None:
        lesson = GUIDES[key].lesson()
        self.start(lesson, screen, Origin.of(lesson.table))

    def pin(self) -> None:
        self.pinned, self.screen = self.model, changed(self.screen, pinned=None, compare=True)

    def unpin(self) -> None:
        self.pinned, self.screen = None, changed(self.screen, pinned=None)

    def leave_guide(self) -> None:
        self.screen = changed(self.screen, guide=None)

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._revision())
            self._restore(self._history.pop())

    def undo_edit(self) -> None:
        """Undo, but no further back than this table's own first state."""
        if self.can_undo_edit:
            self.undo()

    def redo(self) -> None:
        if self.can_redo:
            self._history.append(self._revision())
            self._restore(self._undone.pop())

    def _revision(self) -> Revision:
        return Revision(self.lesson, self.screen, self.origin)

    def _restore(self, revision: Revision) -> None:
        self.lesson, screen, origin = revision
        # Within one table the step is carried over; another table comes with its own.
        if origin is self.origin and origin is self._stage_origin:
            screen = changed(self.screen, guide=screen.guide)
        elif origin is not self.origin:
            self.pinned = None  # the screen has that table's own
        self.screen, self.origin = screen, origin

    def abandon(self) -> None:
        """Give up a tree that is taking too long: go back, or else grow only its top."""
        if self.is_settled:
            return
        if self._history:
            self.undo()
            self.refusal = "Stopped. The last change was taken back."
        else:
            self.lesson = replace(self.lesson, overrides={**self.lesson.overrides, "max_depth": 1})
            self.refusal = "Stopped. The depth limit is now 1."

    def _remember(self) -> None:
        self.awaited = self._drag = None
        self._history.append(self._revision())
        self._undone.clear()
        tables, cells = set[Table](), 0
        for age, (lesson, _, _) in enumerate(reversed(self._history)):
            if lesson.table not in tables:
                tables.add(lesson.table)
                cells += lesson.table.n_rows * len(lesson.table.kinds)
            if age >= MOST_UNDOS or (len(tables) > 1 and cells > MOST_UNDO_CELLS):
                del self._history[:-age]
                break

    def settle(self, progress: Progress = quiet) -> None:
        """Grow the tree, if anything changed. An exception from `progress` leaves all as it was."""
        if self.is_settled:
            return
        old = self.stage if self._stage_origin is self.origin else None
        try:
            model = self._grown() or fit(self.lesson, progress)
            lost = self._settle_pinned(progress)
        except InputError as error:
            self.problem = str(error)
        else:
            self.problem = ""
            self._put_on_stage(model, old)
            self.notices = [*lost, *map(dropped_note, model.dropped[:2])]
            if self._left_notes:
                self.notices.append("Your notes stay with the last lesson. Undo brings it back.")
            if model.dropped:
                self.lesson = replace(self.lesson, choices=tuple(model.applied))
        self._settled, self._left_notes = self._wanted, False

    def _grown(self) -> Model | None:
        """The tree on stage, if at most the title, the notation or the notes have changed."""
        if not self.stage:
            return None
        model = self.stage.model
        if model.lesson == self.lesson:
            return model
        choices = tuple(model.applied) if model.dropped else model.lesson.choices
        same = replace(model.lesson, choices=choices).bare == self.lesson.bare
        return replace(model, lesson=self.lesson) if same else None

    def _settle_pinned(self, progress: Progress) -> list[str]:
        """Make `pinned` and `screen.pinned` agree. Gives a notice if the pin had to go."""
        held = self.screen.pinned
        if held and not self.pinned:  # from a link, a file or Undo
            try:
                self.pinned = fit(open_pinned(held, self.lesson.table), progress)
            except InputError as error:
                self.unpin()
                return [f"The pinned tree is dropped. {error}"]
        if not self.pinned:
            return []
        lesson, sheet = self.pinned.lesson, None
        if _another_question(lesson, self.lesson):
            self.unpin()
            return ["The pinned tree is dropped, since it predicts another column."]
        if lesson.table is not self.lesson.table:
            sheet = held.table if held and held.table else lesson.table.to_sheet()
        self.screen = changed(self.screen, pinned=Pinned(lesson.bare.keywords(), sheet))
        return []

    def _put_on_stage(self, model: Model, old: Stage | None) -> None:
        screen = self.screen
        if old and _another_question(old.model.lesson, model.lesson):
            old, screen = None, changed(screen, step=FIRST_STEP, candidate=None)
        if old and old.model.tree is model.tree:
            old = None
        against = self.pinned or (old.model if old else None)
        changes = compare(against, model) if against else None
        pinned = Views(self.pinned, compare(model, self.pinned).differs) if self.pinned else None
        notes = GUIDES[screen.guide].notes if screen.guide in GUIDES else {}
        views = Views(model, changes.differs if changes else None)
        stage = Stage(views, True, pinned, notes, toy=screen.guide == TOY_GUIDE)
        steps = stage.steps(screen.detail, screen.ask_first)
        if old:
            was = old.steps(screen.detail, screen.ask_first).at(screen.step)
            now = nearest_step(old.model, model, was)
            screen = changed(screen, step=steps.number(now), candidate=None)
        self.screen = changed(screen, step=min(screen.step, len(steps)))
        self.comparison = changes.sentence if changes else ""
        self.stage, self._stage_origin = stage, self.origin
        self.reach = Reach.of(model, self.reach)
        self.version += 1


def _another_question(old: Lesson, new: Lesson) -> bool:
    """Trees for different targets have nothing to compare. A renamed target is the same one."""
    return old.target != new.target and old.target in new.table.kinds
