"""How wrong the prediction is: the gap, its square, and the curve of the loss."""

from nnlecture.maths import Neuron, forward
from nnlecture.maths.experiments import loss_curve
from nnlecture.script.words import only_if
from nnlecture.stage.layout import WORK
from nnlecture.stage.motion import appear, dim, fade_in, grow, stress, vanish
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.widgets.curves import CurvePlot
from nnlecture.stage.widgets.number_line import Gap

PICTURE, BELOW = WORK.split(4, gap=0.15)


class Loss(LectureScene):
    phase = "loss"

    def construct(self) -> None:
        output = self.step.path[-1]
        gap = Gap(self.pen, output, PICTURE)
        self.measure(gap, output)
        if self.step.loss_name == "cross-entropy":
            self.take_the_logarithm()
        else:
            self.square(gap, output)
        self.follow_the_curve(output)

    def measure(self, gap: Gap, output: Neuron) -> None:
        (line,) = self.work_out(forward.error(output), area=BELOW)
        with self.say(
            "loss.gap",
            "How wrong is that? The true answer is {truth}, so the target, y, is {target}{which}. "
            "The gap from prediction to target is the error.",
            truth=self.wording.answer(output),
            target=output.target,
            which=" for this class, and 0 for any other"
            if self.lesson.data.task == "classes"
            else only_if(forward.is_rescaled(output), " once scaled")
            + only_if(output.siblings, " here"),
        ):
            self.play(self.diagram.light(output), appear(gap.line))
            self.play(gap.enter(self.locate(output.a.name)), until="so the")
            if forward.is_rescaled(output):
                (scaling,) = self.work_out(forward.scaling(output), area=BELOW, slow=0)
                self.run_through(scaling)
                line.displaced.append(scaling)
            self.play(grow(*gap.target))
            self.at("The gap")
            self.play(gap.span(), line.write(), run_time=0.8)
            self.play(line.substitute(), run_time=1.2)
            self.play(line.resolve(), run_time=0.6)

    def square(self, gap: Gap, output: Neuron) -> None:
        (line,) = self.work_out(forward.loss(self.step), area=BELOW)
        summed = only_if(output.siblings, "add up over the outputs, ")
        halved = only_if(self.step.loss_name == "half-squared", "halve it to keep the slope tidy, ")
        with self.say(
            "loss.square",
            "We square the gap, {then}and get a loss of {loss}. Learning means shrinking it.",
            then=summed + halved,
            loss=self.step.loss,
        ):
            finished = vanish(*self.on_stage(BELOW))
            self.play(finished, self.diagram.light(*output.column), run_time=0.25)
            self.play(gap.to_square(), line.write(), run_time=1.3)
            self.play(line.substitute(), run_time=1.2, until="{loss}")
            self.play(line.resolve())
            self.at("Learning")
            self.play(stress(line.answer), until=END)

    def take_the_logarithm(self) -> None:
        (line,) = self.work_out(forward.loss(self.step), area=BELOW)
        with self.say(
            "loss.cross-entropy",
            "To score it we use cross-entropy: minus the logarithm of the probability "
            "that we gave to {answer}. That makes a loss of {loss}.",
            answer="the true answer"
            if self.lesson.data.classes
            else "each answer, weighted by its target and added up",
            loss=self.step.loss,
        ):
            self.play(vanish(*self.on_stage(BELOW)))
            self.work(line, numbers_at="that we", result_at="{loss}")

    def follow_the_curve(self, output: Neuron) -> None:
        curve, now, target = loss_curve(output), output.a.value, output.target.value
        view = CurvePlot(self.pen, curve, "loss", PICTURE, margin=0.3)
        rider = view.rider(output.a, self.step.loss, start=now)
        with self.say(
            "loss.curve",
            "Near the target, the loss is at its smallest, "
            "and it grows ever faster as we move away.",
        ):
            self.play(vanish(*self.on_stage(PICTURE)), dim(*self.on_stage(BELOW)), run_time=0.3)
            self.play(view.draw(), fade_in(rider), run_time=0.7)
            self.play(rider.slide(target), run_time=1, until="and it")
            self.play(rider.slide(curve.span[0] if now < target else curve.span[1]), until=END)
        with self.say(
            "loss.error-or-loss",
            "So the error says which way we missed, "
            "while the loss, never negative, says how badly.",
        ):
            self.play(rider.slide(now), run_time=0.8)
            self.play(view.measure_gap(target), until="while")
            self.play(view.measure_height(), until=END)
