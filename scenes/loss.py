"""How wrong the prediction is: the gap, its square, and the curve of the loss."""

from nnlecture.maths import Neuron, forward
from nnlecture.maths.experiments import cross_entropy_curve, loss_curve
from nnlecture.stage.layout import Layout
from nnlecture.stage.motion import appear, fade_in, grow, stress, vanish
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.widgets.curves import CurvePlot
from nnlecture.stage.widgets.number_line import Gap


class Loss(LectureScene):
    opens_in = Layout.NETWORK
    phase = "loss"

    def construct(self) -> None:
        output = self.step.path[-1]
        self.picture, self.beside = Layout.PICTURE.work.cut(7.4, gap=0.4)
        is_squared = self.step.loss_name != "cross-entropy"
        # A square needs the room over the gap.
        gap = Gap(
            self.pen, output, self.picture, foot=1.1 if is_squared else self.picture.height / 2
        )
        curve = loss_curve(output)
        view = CurvePlot(self.pen, curve, self.pen.script("label.loss"), self.picture, margin=0.2)
        self.rider = view.rider(output.a, self.step.loss, start=output.a.value)
        self.measure(gap, output)
        if is_squared:
            self.square(gap, output)
        else:
            self.take_the_logarithm(view)
        if self.derivations:
            self.follow_the_curve(output, view)

    def measure(self, gap: Gap, output: Neuron) -> None:
        (line,) = self.work_out(forward.error(output), area=self.beside)
        is_scaled = forward.is_rescaled(output)
        case = "class" if self.lesson.data.task == "classes" else "scaled" if is_scaled else "plain"
        truth = self.wording.answer(output)
        with self.beat("loss.gap", case, "error", truth=truth, target=output.target):
            self.play(self.diagram.light(output), self.pulse(output), until="line")
            origin = self.locate(output.a.name)
            self.ask_for(Layout.PICTURE)
            self.start_afresh()
            self.play(appear(gap.line), gap.enter(origin), until="target")
            if is_scaled:
                (scaling,) = self.work_out(forward.scaling(output), area=self.beside)
                self.run_through(scaling)
                line.displaced.append(scaling)
            self.play(grow(*gap.target))
            self.at("gap")
            self.play(gap.span(), line.write(), run_time=0.8)
            self.play(line.substitute(), run_time=1.2)
            self.play(line.resolve(), run_time=0.6)

    def square(self, gap: Gap, output: Neuron) -> None:
        (line,) = self.work_out(forward.loss(self.step), area=self.beside)
        case = self.step.loss_name + ("-sum" if output.siblings else "")
        with self.beat("loss.square", case, "aim", loss=self.step.loss):
            self.tidy(vanish(*self.on_stage(self.beside)), run_time=0.25)
            self.play(gap.to_square(), line.write(), run_time=1.3)
            self.play(line.substitute(), run_time=1.2, until="result")
            self.play(line.resolve())
            self.at("aim")
            self.play(stress(line.answer), until=END)

    def take_the_logarithm(self, view: CurvePlot) -> None:
        (line,) = self.work_out(forward.loss(self.step), area=self.beside)
        case = "classes" if self.lesson.data.classes else "shares"
        with self.beat("loss.cross-entropy", case, loss=self.step.loss):
            self.start_afresh()
            self.play(view.draw(), fade_in(self.rider))
            self.work(line)

    def follow_the_curve(self, output: Neuron, view: CurvePlot) -> None:
        rider, now, target = self.rider, output.a.value, output.target.value
        with self.beat("loss.curve"):
            if rider.dot not in self.mobjects:
                self.tidy(vanish(*self.on_stage(self.picture)), run_time=0.3)
                self.play(view.draw(), fade_in(rider), run_time=0.7)
            self.play(rider.slide(target), run_time=1, until="away")
            self.play(rider.slide(view.plot.across[now >= target]), until=END)
        with self.beat("loss.error-or-loss"):
            self.play(rider.slide(now), run_time=0.8)
            self.play(view.measure_gap(target), until="loss")
            self.play(view.measure_height(), until=END)
        if other := cross_entropy_curve(output):
            with self.beat("loss.other-losses"):
                name = self.pen.script("label.cross-entropy")
                self.play(view.compare_with(other, name, target), until=END)
