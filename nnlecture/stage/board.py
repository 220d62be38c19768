"""A scene with a pen, a header and cards. It knows nothing of networks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, ClassVar

from manim import Animation, Camera, FadeOut, ImageMobject, ManimColor, Mobject, config
from manim.utils.exceptions import EndSceneEarlyException

from nnlecture.lesson import Lesson
from nnlecture.maths import Derivation
from nnlecture.maths.expression import NUMBER
from nnlecture.script.outline import CLOSING_CARD, TITLE_CARD, AddedBeat, Chapter, chapters_of
from nnlecture.stage.cards import card, exhibit
from nnlecture.stage.header import Header
from nnlecture.stage.layout import HUGE, LARGE, STAGE, Box, Layout
from nnlecture.stage.motion import leaves, together, vanish
from nnlecture.stage.narrated import NarratedScene
from nnlecture.stage.pen import Pen
from nnlecture.stage.silent import SilentRenderer
from nnlecture.stage.text import Piece, pieces_of
from nnlecture.stage.working import Working, lay_out
from nnlecture.timeline import Beat, SceneRecord
from nnlecture.typeset.builtin import formula_outline
from nnlecture.typeset.outline import GlyphRun
from nnlecture.typeset.tex import TexTypesetter
from nnlecture.voice import Narrator, narrator_for

STATES = re.compile(r"=|\\leftarrow")  # a formula without either is only a label
TIME_TO_READ = 2.0  # seconds for which the last thing written outlasts its animation


class BoardScene(NarratedScene):
    """Derivations and pictures, between a header and the captions.

    (line,) = self.work_out(derivation)
    with self.beat("loss.square", loss=line.result):
        self.work(line, numbers_at="numbers", result_at="result")
    """

    phase: ClassVar[str | None] = None  # its place in the cycle; see `header.PHASES`

    def __init__(self, lesson: Lesson, narrator: Narrator | None = None, **options: Any) -> None:
        own = Chapter.named_after(type(self))
        self.chapter = next((c for c in chapters_of(lesson.script) if c.slug == own.slug), own)
        lesson = lesson.part_for(self.chapter)
        super().__init__(lesson, narrator or narrator_for(lesson, voiced=True), **options)
        self.derivations: bool = lesson.settings.style.derivations
        self.pen = Pen(lesson.theme, formula_outline, lesson.script)
        self.layout = Layout.PICTURE
        self._written: set[Piece] = set()
        self.after_beat.append(self._note_formulas)
        if self.derivations:  # the short form is an overview, which nobody copies out
            self.after_play.append(self._leave_time_to_read)

    @property
    def record(self) -> SceneRecord:
        chapter = self.chapter
        return SceneRecord(
            slug=chapter.slug, title=chapter.title, frames=self.frames, beats=self.beats
        )

    def setup(self) -> None:
        if self.lesson.settings.style.typesetter == "tex" and self.pen.typeset is formula_outline:
            self.pen.typeset = self._batched_tex()
        assert isinstance(self.camera, Camera), "the scenes need Manim's Cairo renderer"
        self.camera.background_color = ManimColor(self.pen.colour("background"))
        self.header = Header(self.pen, self.chapter.title)
        if TITLE_CARD in self.lesson.outline.cards:
            title = self.lesson.settings.title
            with self.beat(TITLE_CARD, title=title):
                self.play(card(self.pen, self.lesson, title, HUGE, STAGE))
                self.allow_reading(1)
            self.cut()
            self.clear()
        self.open()

    def tear_down(self) -> None:
        with suppress(EndSceneEarlyException):  # from `manim -n`
            closes = CLOSING_CARD in self.lesson.outline.cards
            if closes and (closing := self.lesson.settings.cards.closing):
                self.cut()
                self.clear()
                with self.beat(CLOSING_CARD, closing=closing):
                    self.play(card(self.pen, self.lesson, closing, LARGE, STAGE))
                    self.allow_reading(2)
            elif not closes:
                self.close()
            self.end_cut()
            self.hold(1 if closes else 1 / config.frame_rate)

    def open(self) -> None:
        """From the picture on which the last scene closed."""
        self.tidy(self.header.announce(), run_time=0.4)

    def close(self) -> None:
        """To the picture on which the next scene opens."""
        self.tidy(self.wipe(), vanish(self.header.title))

    def perform(self) -> None:
        """Run the scene, without the logging and file handling of `render`."""
        self.setup()
        self.construct()
        self.tear_down()

    def work_out(
        self, *derivations: Derivation, area: Box | None = None, slow: int = 1
    ) -> list[Working]:
        """Lay derivations out, ready to `write`, `substitute` and `resolve`."""
        return lay_out(self.pen, derivations, area or self.layout.work, slow, self.locate)

    def run_through(self, line: Working, pace: float = 1) -> None:
        """All three stages of a derivation, briskly."""
        self.play(line.write(), run_time=0.7 / pace)
        self.play(line.substitute(), run_time=1.3 / pace)
        self.play(line.resolve(), run_time=0.6 / pace)

    def work(self, line: Working, numbers_at: str = "numbers", result_at: str = "result") -> None:
        """All three stages of a derivation, in step with two cues."""
        self.play(line.write(), until=numbers_at)
        self.play(line.substitute(), run_time=1.3, until=result_at)
        self.play(line.resolve())

    def on_stage(self, area: Box) -> list[Mobject]:
        """What is centred in `area`, apart from the fixtures."""
        drawn = [leaf for leaf in self._passing() if len(leaf.points)]
        return [
            leaf for leaf in drawn if area.padded(0.12).holds(Box.around(Box.of(leaf).centre, 0, 0))
        ]

    def wipe(self, keep: Sequence[Mobject] = ()) -> Animation:
        """Fade out all that is not a fixture or in `keep`."""
        spared = set(leaves(keep))
        images = [FadeOut(m, run_time=0.45) for m in self.mobjects if isinstance(m, ImageMobject)]
        return together(vanish(*(m for m in self._passing() if m not in spared)), *images)

    def locate(self, name: str) -> Box | None:
        """Where a number stands on screen."""
        shown = [p for p in pieces_of(leaves(self.mobjects)) if p.key == name + NUMBER]
        return min(map(Box.of, shown), key=lambda box: box.left, default=None)

    @property
    def fixtures(self) -> list[Mobject]:
        """What stays when the board is wiped."""
        return [*self.header.parts, *self.header.stand_in]

    @contextmanager
    def showing(self, added: AddedBeat) -> Iterator[None]:
        if added.formula is None and added.image is None:
            yield
            return
        self.cut()
        before = list(self.mobjects)
        self.clear()
        self.add(*(thing for thing in self.header.parts if thing in before))
        self.add(*exhibit(self.pen, added, STAGE))
        self.allow_reading(2 * TIME_TO_READ)
        yield
        self.beats[-1].formulas = [added.formula] if added.formula else []
        self.cut()
        self.clear()
        self.add(*before)

    def _passing(self) -> list[Mobject]:
        fixed = set(self.fixtures)
        return [leaf for leaf in leaves(self.mobjects) if leaf not in fixed]

    def _note_formulas(self, beat: Beat) -> None:
        shown = (piece.formula for piece in pieces_of(self._passing()))
        lines = (formula.latex for formula in shown if formula and STATES.search(formula.latex))
        beat.formulas = list(dict.fromkeys(lines))

    def _leave_time_to_read(self) -> None:
        written = {piece for piece in pieces_of(self._passing()) if piece.formula} - self._written
        self._written |= written
        if any(self.layout.work.overlaps(Box.of(piece)) for piece in written):
            self.allow_reading(TIME_TO_READ)

    def _batched_tex(self) -> TexTypesetter:
        """Rehearse with the built-in typesetter to learn the formulas, so that TeX runs once."""
        sources: set[str] = set()

        def noting(source: str) -> GlyphRun:
            sources.add(source)
            return formula_outline(source)

        understudy = type(self)(
            self.lesson, narrator_for(self.lesson, False), renderer=SilentRenderer()
        )
        understudy.pen.typeset = noting
        understudy.perform()
        typesetter = TexTypesetter(self.lesson.settings.style.preamble)
        typesetter.prepare(sources)
        return typesetter
