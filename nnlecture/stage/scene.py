"""The base of every scene: the lesson, the diagram, and the working area beside it."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from typing import Any, ClassVar

from manim import Animation, Camera, FadeOut, ImageMobject, ManimColor, Mobject, config
from manim.utils.exceptions import EndSceneEarlyException

from nnlecture.lesson import Lesson
from nnlecture.lesson.findings import Finding
from nnlecture.maths import Derivation, Edge, Neuron, Quantity, Wording, WorkedStep
from nnlecture.maths.descent import after_update
from nnlecture.maths.expression import NUMBER
from nnlecture.script.outline import Chapter, chapters_of
from nnlecture.stage.header import Header
from nnlecture.stage.layout import WORK, Box
from nnlecture.stage.motion import leaves, stress, together, vanish
from nnlecture.stage.narrated import NarratedScene
from nnlecture.stage.network.diagram import Diagram
from nnlecture.stage.network.signals import Signals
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


class Progress(IntEnum):
    """How much of the worked step the diagram shows."""

    NOTHING = 0
    INPUTS = 1
    FIRST_SUMS = 2
    HIDDEN_OUTPUTS = 3
    PREDICTION = 4
    UPDATED = 5


class LectureScene(NarratedScene):
    opens_with: ClassVar[Progress] = Progress.PREDICTION
    phase: ClassVar[str | None] = None  # its place in the cycle; see `header.PHASES`

    def __init__(
        self, lesson: Lesson | None = None, narrator: Narrator | None = None, **options: Any
    ) -> None:
        lesson = lesson or Lesson.load(os.environ.get("NNLECTURE_LESSON"))
        own = Chapter.named_after(type(self))
        self.chapter = next((c for c in chapters_of(lesson.script) if c.slug == own.slug), own)
        lesson = lesson.part_for(self.chapter)
        super().__init__(lesson, narrator or narrator_for(lesson, voiced=True), **options)
        style = lesson.settings.style
        self.derivations: bool = style.derivations
        self.step = WorkedStep(lesson)
        self.wording = Wording(lesson)
        self.phrases = {"row": self.wording.row, "rows": self.wording.rows}
        self.pen = Pen(lesson.theme, formula_outline)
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
        self.diagram = Diagram(self.pen, self.step)
        self.signals = Signals(self.pen, self.diagram, self.step)
        if self.opens_with > Progress.NOTHING:
            self._restore_diagram()
            self.add(*self.diagram.parts, *self.header.marker)
            self.play(self.header.announce(), self.header.mark(self.phase), run_time=0.4)

    def tear_down(self) -> None:
        """End on the diagram alone, which is how the next scene opens."""
        header = self.header
        with suppress(EndSceneEarlyException):  # from `manim -n`
            self.play(self.wipe(), self.diagram.light(), header.mark(None), vanish(header.title))
            self.hold(1 / config.frame_rate)

    def _note_formulas(self, beat: Beat) -> None:
        shown = (piece.formula for piece in pieces_of(self._passing()))
        lines = (formula.latex for formula in shown if formula and STATES.search(formula.latex))
        beat.formulas = list(dict.fromkeys(lines))

    def _leave_time_to_read(self) -> None:
        written = {piece for piece in pieces_of(self.mobjects) if piece.formula} - self._written
        self._written |= written
        if any(WORK.overlaps(Box.of(piece)) for piece in written):
            self.allow_reading(TIME_TO_READ)

    def work_out(self, *derivations: Derivation, area: Box = WORK, slow: int = 1) -> list[Working]:
        """Lay derivations out, ready to `write`, `substitute` and `resolve`."""
        return lay_out(self.pen, derivations, area, slow, self.locate)

    def run_through(self, line: Working, pace: float = 1) -> None:
        """All three stages of a derivation, briskly."""
        self.play(line.write(), run_time=0.7 / pace)
        self.play(line.substitute(), run_time=1.3 / pace)
        self.play(line.resolve(), run_time=0.6 / pace)

    def work(self, line: Working, numbers_at: str, result_at: str) -> None:
        """All three stages of a derivation, in step with two cues."""
        self.play(line.write(), until=numbers_at)
        self.play(line.substitute(), run_time=1.3, until=result_at)
        self.play(line.resolve())

    def spotlight(self, neuron: Neuron) -> Animation:
        """Light the edges into a neuron, and label them and its bias."""
        signals = self.signals
        tags = signals.untag(), signals.tag({neuron: neuron.bias}), signals.weights(neuron.incoming)
        return together(self.diagram.light(*neuron.incoming), *tags)

    def pulse(self, *neurons: Neuron) -> Animation:
        return stress(*map(self.diagram.neuron, self.diagram.drawn(neurons)))

    def affected(
        self, kind: str, neurons: Sequence[Neuron], findings: Sequence[Finding] | None = None
    ) -> list[Neuron]:
        """The drawn ones that are dead, saturated or twins: at the start, or by other findings."""
        findings = self.lesson.findings if findings is None else findings
        places = {(f.layer, index) for f in findings if f.kind == kind for index in f.neurons}
        return [n for n in self.diagram.drawn(neurons) if (n.layer, n.index) in places]

    def on_stage(self, area: Box) -> list[Mobject]:
        """What is centred in `area`, apart from the diagram."""
        drawn = [leaf for leaf in self._passing() if len(leaf.points)]
        return [
            leaf for leaf in drawn if area.padded(0.12).holds(Box.around(Box.of(leaf).centre, 0, 0))
        ]

    def deliver(self, line: Working, neuron: Neuron) -> Animation:
        """A line's result flies into its neuron."""
        return self.diagram.hold({neuron: line.result}, [line.answer])

    def start_afresh(self, *lit: Edge | Neuron, keep: Sequence[Mobject] = ()) -> None:
        """Clear the working area, and light these parts of the diagram, or else all of it."""
        self.play(self.wipe(keep), self.diagram.light(*lit), run_time=0.35)

    def wipe(self, keep: Sequence[Mobject] = ()) -> Animation:
        """Fade out all that is not the diagram, the header or in `keep`."""
        spared = set(leaves(keep))
        self.signals.forget(unless=spared)
        images = [FadeOut(m, run_time=0.45) for m in self.mobjects if isinstance(m, ImageMobject)]
        return together(vanish(*(m for m in self._passing() if m not in spared)), *images)

    def locate(self, name: str) -> Box | None:
        """Where a number stands now: as a figure if one is on screen, else in the diagram."""
        shown = [p for p in pieces_of(leaves(self.mobjects)) if p.key == name + NUMBER]
        leftmost = min(map(Box.of, shown), key=lambda box: box.left, default=None)
        return leftmost or self.diagram.locate(name)

    def _passing(self) -> list[Mobject]:
        fixed = {*self.diagram.parts, *self.header.marker, self.header.title}
        return [leaf for leaf in leaves(self.mobjects) if leaf not in fixed]

    def _restore_diagram(self) -> None:
        progress = self.opens_with
        step = after_update(self.step) if progress == Progress.UPDATED else self.step
        values: dict[Neuron, Quantity] = {neuron: neuron.a for neuron in step.inputs}
        if progress >= Progress.FIRST_SUMS:
            values |= {neuron: neuron.z for neuron in step.columns[1]}
        if progress >= Progress.HIDDEN_OUTPUTS:
            values |= {neuron: neuron.a for column in step.hidden for neuron in column}
        if progress >= Progress.PREDICTION:
            values |= {neuron: neuron.a for neuron in step.outputs}
        self.diagram.set(values, step.network if progress >= Progress.FIRST_SUMS else None)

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

    def perform(self) -> None:
        """Run the scene, without the logging and file handling of `render`."""
        self.setup()
        self.construct()
        self.tear_down()
