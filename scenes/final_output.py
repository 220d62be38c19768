"""The last sum, the prediction, and the whole pass as one expression."""

import itertools

from nnlecture.maths import Neuron, forward
from nnlecture.maths.functions import title_of
from nnlecture.maths.matrices import nested
from nnlecture.stage.layout import HUGE, LARGE, MEDIUM, Layout
from nnlecture.stage.morph import morph
from nnlecture.stage.motion import appear, dim, stress, trace, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress
from nnlecture.stage.widgets.bars import Bars
from nnlecture.stage.widgets.curves import CurvePlot
from nnlecture.stage.working import Working

FEW_BARS = 4


class FinalOutput(LectureScene):
    opens_with = Progress.HIDDEN_OUTPUTS
    phase = "forward"

    def construct(self) -> None:
        output = self.step.path[-1]
        if self.step.hidden:
            self.add_up(output)
        if output.function == "softmax":
            self.share_out(output)
        else:
            picture, beside = self.ask_for(Layout.PICTURE).cut(8, gap=0.4)
            view = CurvePlot.of_activation(self.pen, output, picture)
            (line,) = self.work_out(forward.activation(output), area=beside)
            if self.wording.gives_chances:
                self.step_or_sigmoid(view, line)
            else:
                self.give_a_number(output, view, line)
            self.read_off(output, view, line)
        self.diagram.set({neuron: neuron.a for neuron in output.column})
        self.predict(output)
        if self.derivations:
            self.collapse()

    def add_up(self, output: Neuron) -> None:
        (line,) = self.work_out(forward.weighted_sum(output))
        with self.beat("final-output.sum", "several" if output.siblings else "only", z=output.z):
            self.play(self.spotlight(output), line.write(), self.signals.glow(output.incoming))
            self.play(line.substitute(), until="result")
            self.play(line.resolve())
            self.play(self.deliver(line, output))
            if output.siblings:
                sums = self.diagram.hold({neuron: neuron.z for neuron in output.siblings})
                self.play(self.signals.untag(), sums, self.diagram.light(*output.column))

    def step_or_sigmoid(self, view: CurvePlot, line: Working) -> None:
        step, name = view.step_function()
        with self.beat("final-output.step"):
            self.start_afresh()
            self.play(view.plot.draw(), trace(step), until="name")
            self.play(appear(name), run_time=0.6)
        if self.step.network.output == "step":
            with self.beat("final-output.step-has-no-slope"):
                self.play(stress(name))
                self.at("flat")
                self.play(trace(step), until="smooth")
                self.play(view.add_curve(), line.write(), dim(step, name, to=0.5), until=END)
        else:
            with self.beat("final-output.sigmoid"):
                self.play(view.add_curve(), line.write(), dim(step, name, to=0.5), until=END)

    def give_a_number(self, output: Neuron, view: CurvePlot, line: Working) -> None:
        curve = title_of(output.function, self.lesson.script)
        with self.beat("final-output.function", output.function, curve=curve):
            self.start_afresh()
            self.play(view.draw(), line.write(), until=END)

    def read_off(self, output: Neuron, view: CurvePlot, line: Working) -> None:
        with self.beat("final-output.value", value=output.a):
            rider = view.rider(output.z, output.a)
            self.play(rider.slide(output.z.value), run_time=1.1)
            self.play(line.substitute(), run_time=1.2)
            self.play(line.resolve(), run_time=0.6)

    def share_out(self, output: Neuron) -> None:
        area, column = self.ask_for(Layout.PICTURE), output.column
        # Many bars need the whole height, so the working goes beside them.
        bars, rest = area.split(3) if len(column) <= FEW_BARS else area.cut(8.2, gap=0.3)
        left, right = bars.cut(0.52 * bars.width, gap=0.5)
        names = self.wording.output_names
        labels = [self.pen.label(name, size=MEDIUM, width=0.45 * left.width) for name in names]
        scores = Bars(self.pen, labels, [neuron.z for neuron in column], left)
        chances = Bars.of(self.pen, [neuron.a for neuron in column], right, full=1)
        (line,) = self.work_out(forward.activation(output), area=rest)
        with self.beat("final-output.scores"):
            self.start_afresh(*output.column)
            self.play(scores.draw(), until="largest")
            self.play(stress(scores.largest))
        with self.beat("final-output.softmax"):
            self.play(line.write(), until="numbers")
            self.play(line.substitute(), until="result")
            self.play(line.resolve(), chances.draw(), until="name")
            self.play(stress(*chances.numbers))

    def predict(self, output: Neuron) -> None:
        area = self.ask_for(Layout.BESIDE)
        above, below = area.split(3.2)
        words = self.wording.prediction(output.record.a)
        banner = self.pen.label(words, above.at(0.5, 0.35), LARGE, "activation", 0.5, area.width, 3)
        self.start_afresh(*output.column)
        if self.step.network.output == "step" and self.lesson.data.classes:
            is_above = output.z.value >= 0
            verdict = self.lesson.data.classes[is_above]
            with self.beat(
                "final-output.verdict", "above" if is_above else "below", verdict=verdict
            ):
                self.play(self.pulse(output), self.signals.tag({output: output.z}), until=END)
        if forward.is_rescaled(output):
            (line,) = self.work_out(forward.in_own_units(output), area=below)
            with self.beat("final-output.unscale"):
                self.run_through(line, pace=0.8)
        with self.beat("final-output.prediction", words=words):
            if self.wording.gives_chances:
                top = max(output.column, key=lambda neuron: neuron.a.value)
                gauge = Bars.of(self.pen, [top.a], below.split(1)[0].padded(-0.6, 0), full=1)
                self.play(appear(banner), gauge.draw(), until=END)
            else:
                self.play(appear(banner), self.pulse(*output.column), until=END)

    def collapse(self) -> None:
        area = self.ask_for(Layout.INSET)
        stages = [self.pen.fitted(source, area, HUGE) for source in nested(self.step)]
        with self.beat("final-output.nested", "nested" if self.step.hidden else "single"):
            self.start_afresh()
            self.play(write(stages[0]), until="nest")
            for old, new in itertools.pairwise(stages):
                self.play(morph(old.pieces, new.pieces))
            self.play(self.signals.sweep(), run_time=1.2)
