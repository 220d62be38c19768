"""The base of every scene of the lecture: a board, with the lesson's network on it."""

import os
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, ClassVar

from manim import Animation, Mobject

from nnlecture.lesson import Lesson
from nnlecture.lesson.findings import Finding
from nnlecture.maths import Edge, Neuron, Quantity, Wording, WorkedStep
from nnlecture.maths.descent import after_update
from nnlecture.stage.board import BoardScene
from nnlecture.stage.layout import Box, Layout
from nnlecture.stage.motion import leaves, stress, together, vanish
from nnlecture.stage.network.diagram import Diagram
from nnlecture.stage.network.pixel_diagram import PixelDiagram
from nnlecture.stage.network.signals import Signals
from nnlecture.stage.working import Working
from nnlecture.voice import Narrator


class Progress(IntEnum):
    """How much of the worked step the diagram shows."""

    NOTHING = 0
    INPUTS = 1
    FIRST_SUMS = 2
    HIDDEN_OUTPUTS = 3
    PREDICTION = 4
    UPDATED = 5


class LectureScene(BoardScene):
    """Each opens and closes on the network alone, so that scenes are drawn apart.

    area = self.ask_for(Layout.PICTURE)
    view = CurvePlot.of_activation(self.pen, neuron, area)
    with self.beat("hidden-outputs.choice"):
        self.start_afresh()  # the diagram makes way
        self.play(view.draw(), until=END)
    """

    opens_with: ClassVar[Progress] = Progress.PREDICTION
    opens_in: ClassVar[Layout] = Layout.BESIDE

    def __init__(
        self, lesson: Lesson | None = None, narrator: Narrator | None = None, **options: Any
    ) -> None:
        lesson = lesson or Lesson.load(os.environ.get("NNLECTURE_LESSON"))
        super().__init__(lesson, narrator, **options)
        self.step = WorkedStep(self.lesson)
        self.wording = Wording(self.lesson)
        self.phrases = {"row": self.wording.row, "rows": self.wording.rows}

    def setup(self) -> None:
        self.diagram = (PixelDiagram if self.lesson.data.image else Diagram)(self.pen, self.step)
        self.signals = Signals(self.pen, self.diagram, self.step)
        super().setup()

    def open(self) -> None:
        if self.opens_with == Progress.NOTHING:
            return
        self.ask_for(Layout.NETWORK)
        self._restore_diagram()
        self.diagram.stand()
        self.add(*self.diagram.parts, *self.header.marker)
        self.ask_for(self.opens_in)
        self.tidy(self.header.announce(), self.header.mark(self.phase), self.diagram.move())

    def close(self) -> None:
        self.ask_for(Layout.NETWORK)
        header = self.header
        self.start_afresh(also=[header.mark(None), vanish(header.title), header.show_marker(self)])

    def ask_for(self, layout: Layout) -> Box:
        """The working area of this layout. The diagram goes to its place in `start_afresh`."""
        if layout != self.layout:
            self.layout = layout
            self.diagram.lay_out(layout)
        return layout.work

    def start_afresh(
        self, *lit: Edge | Neuron, keep: Sequence[Mobject] = (), also: Sequence[Animation] = ()
    ) -> None:
        """Clear the working area, and light these parts of the diagram, or else all of it."""
        if self.diagram.is_in_place:
            self.tidy(self.wipe(keep), self.diagram.light(*lit), *also, run_time=0.35)
        else:
            tags = set(leaves(self.signals.tags))  # they would be left behind
            wipe = self.wipe([part for part in leaves(keep) if part not in tags])
            self.tidy(together(wipe, self.diagram.move(*lit), lag=0.5), *also)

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

    def deliver(self, line: Working, neuron: Neuron) -> Animation:
        """A line's result flies into its neuron."""
        return self.diagram.hold({neuron: line.result}, [line.answer])

    def wipe(self, keep: Sequence[Mobject] = ()) -> Animation:
        self.signals.forget(unless=set(leaves(keep)))
        return super().wipe(keep)

    def locate(self, name: str) -> Box | None:
        return super().locate(name) or self.diagram.locate(name)

    @property
    def fixtures(self) -> list[Mobject]:
        return [*super().fixtures, *self.diagram.parts, *self.diagram.standing]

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
