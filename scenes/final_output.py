"""The last sum, the prediction, and the whole pass as one expression."""

import itertools

from nnlecture.maths import Neuron, forward
from nnlecture.maths.functions import form_of
from nnlecture.maths.matrices import Layer, nested
from nnlecture.script.words import only_if
from nnlecture.stage.layout import LARGE, ROOMY, WORK
from nnlecture.stage.morph import morph
from nnlecture.stage.motion import appear, dim, stress, trace, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress
from nnlecture.stage.widgets.bars import Bars
from nnlecture.stage.widgets.curves import CurvePlot

PICTURE, BELOW = WORK.split(3.65, gap=0.15)
MOST_BARS = 4


class FinalOutput(LectureScene):
    opens_with = Progress.HIDDEN_OUTPUTS
    phase = "forward"

    def construct(self) -> None:
        output = self.step.path[-1]
        if self.step.hidden:
            self.add_up(output)
            layer = Layer(self.step, output.layer)
            if self.derivations and layer.is_grid:
                self.as_matrices(layer)
        if output.function == "softmax":
            self.share_out(output)
        else:
            view = CurvePlot.of_activation(self.pen, output, PICTURE)
            if self.wording.gives_chances:
                self.step_or_sigmoid(output, view)
            else:
                self.give_a_number(output, view)
            self.read_off(output, view)
            if self.step.network.output == "step" and self.lesson.data.classes:
                self.decide(output)
        self.predict(output)
        self.collapse()

    def add_up(self, output: Neuron) -> None:
        (line,) = self.work_out(forward.weighted_sum(output))
        with self.say(
            "final-output.sum",
            "{which} output neuron takes a weighted sum of those features, {dots}and gets {z}.",
            dots=only_if(line.is_elided, "with the dots standing for the rest, "),
            which="This" if output.siblings else "The",
            z=output.z,
        ):
            self.play(self.spotlight(output), line.write(), self.signals.glow(output.incoming))
            self.play(line.substitute(), until="{z}")
            self.play(line.resolve())
            self.play(self.deliver(line, output))
            if output.siblings:
                sums = self.diagram.hold({neuron: neuron.z for neuron in output.siblings})
                self.play(self.signals.untag(), sums, self.diagram.light(*output.column))

    def as_matrices(self, layer: Layer) -> None:
        top, below = WORK.split(1.9, gap=0)
        compact = self.pen.fitted(layer.sum, top)
        symbols = self.pen.fitted(layer.sum_in_full(numbers=False), below, ROOMY)
        numbers = self.pen.fitted(layer.sum_in_full(numbers=True), below, ROOMY)
        edges = self.diagram.edges_into(self.step.outputs)
        with self.say(
            "final-output.matrices",
            "As matrices, this is the same line as before, further along the network. "
            "The hidden outputs simply take the place of the inputs.",
        ):
            self.start_afresh(*edges)
            self.play(write(compact), until="further")
            self.play(write(symbols), until="The hidden")
            inputs = compact.in_role("activation") + symbols.in_role("activation")
            self.play(stress(*inputs), self.signals.glow(edges), until=END)
        with self.say(
            "final-output.matrix-numbers",
            "Put in the numbers, multiply row by column, add the bias, and we get the same answer.",
        ):
            self.play(self.signals.weights(edges))
            self.play(morph(symbols.pieces, numbers.pieces, find=self.locate), until="and we")
            self.play(stress(*numbers.in_role("z")), self.pulse(*layer.neurons))

    def step_or_sigmoid(self, output: Neuron, view: CurvePlot) -> None:
        step, name = view.step_function()
        with self.say("final-output.step", "A step function would turn z into a hard yes or no."):
            self.start_afresh(output)
            self.play(view.plot.draw(), trace(step), until="yes or no")
            self.play(appear(name))
        if self.step.network.output == "step":
            with self.say(
                "final-output.step-has-no-slope",
                "We do decide with the step. "
                "But it is flat everywhere, so it has no slope to learn from, "
                "and we train through a sigmoid.",
            ):
                self.play(stress(name))
                self.at("But")
                self.play(trace(step), until="and we")
                self.play(view.add_curve(), dim(step, name, to=0.5), until=END)
        else:
            with self.say(
                "final-output.sigmoid", "A sigmoid gives a probability, and a slope to learn from."
            ):
                self.play(view.add_curve(), dim(step, name, to=0.5), until=END)

    def give_a_number(self, output: Neuron, view: CurvePlot) -> None:
        form = form_of(output.function)
        with self.say(
            "final-output.function",
            "Last of all, the sum goes through a {curve}, which {effect}.",
            curve=form.title,
            effect=form.effect,
        ):
            self.start_afresh(output)
            self.play(view.draw(), until=END)

    def read_off(self, output: Neuron, view: CurvePlot) -> None:
        (line,) = self.work_out(forward.activation(output), area=BELOW)
        with self.say(
            "final-output.value", "Our prediction, called ŷ, is {value}.", value=output.a
        ):
            rider = view.rider(output.z, output.a)
            self.play(rider.slide(output.z.value), line.write(), run_time=1.1)
            self.play(line.substitute(), run_time=1.2)
            self.play(line.resolve(), run_time=0.6)
            self.play(self.deliver(line, output), run_time=0.8)
            if output.siblings:
                rest = self.diagram.hold({neuron: neuron.a for neuron in output.siblings})
                self.play(rest, self.diagram.light())

    def share_out(self, output: Neuron) -> None:
        likeliest = sorted(output.column, key=lambda n: (n != output, -n.z.value))[:MOST_BARS]
        shown = [neuron for neuron in output.column if neuron in likeliest]
        above, below = WORK.split(2.4)
        left, right = above.columns(2, gap=0.5)
        scores = Bars.of(self.pen, [neuron.z for neuron in shown], left)
        chances = Bars.of(self.pen, [neuron.a for neuron in shown], right, full=1)
        (line,) = self.work_out(forward.activation(output), area=below)
        with self.say(
            "final-output.scores",
            "Each class now has a score, and picking the largest would be all or nothing.",
        ):
            self.start_afresh(*output.column)
            self.play(scores.draw(), until="picking")
            self.play(stress(scores.largest))
        with self.say(
            "final-output.softmax",
            "Softmax gives probabilities instead. "
            "It raises e to each score, and divides by the total, so that they add up to 1. "
            "These are our predictions, called ŷ.",
        ):
            self.play(line.write(), until="It raises")
            self.play(line.substitute(), until="so that")
            self.play(line.resolve(), chances.draw(), until="These")
            origins = [piece for number in chances.numbers for piece in number.pieces]
            self.play(self.diagram.hold({neuron: neuron.a for neuron in output.column}, origins))

    def decide(self, output: Neuron) -> None:
        with self.say(
            "final-output.verdict",
            "Our z is {side} 0, so the step's verdict is “{verdict}”.",
            side="below" if output.z.value < 0 else "not below",
            verdict=self.lesson.data.classes[output.z.value >= 0],
        ):
            self.play(self.pulse(output), self.signals.tag({output: output.z}), until=END)

    def predict(self, output: Neuron) -> None:
        above, below = WORK.split(3.2)
        words = self.wording.prediction(output.record.a)
        banner = self.pen.label(words, above.at(0.5, 0.35), LARGE, "activation", 0.5, WORK.width, 3)
        self.start_afresh(*output.column)
        if forward.is_rescaled(output):
            (line,) = self.work_out(forward.in_own_units(output), area=below)
            with self.say(
                "final-output.unscale", "The answers were scaled like the inputs, so we undo that."
            ):
                self.run_through(line, pace=0.8)
        with self.say("final-output.prediction", "In plain words, that is {words}.", words=words):
            if self.wording.gives_chances:
                top = max(output.column, key=lambda neuron: neuron.a.value)
                gauge = Bars.of(self.pen, [top.a], below.split(1)[0].padded(-0.6, 0), full=1)
                self.play(appear(banner), gauge.draw(), until=END)
            else:
                self.play(appear(banner), self.pulse(*output.column), until=END)

    def collapse(self) -> None:
        stages = [self.pen.fitted(source, WORK) for source in nested(self.step)]
        with self.say(
            "final-output.nested",
            "The whole forward pass is really one expression{nesting}.",
            nesting=only_if(self.step.hidden, ", with each layer nested in the next"),
        ):
            self.start_afresh()
            self.play(write(stages[0]), until="{nesting}")
            for old, new in itertools.pairwise(stages):
                self.play(morph(old.pieces, new.pieces))
            self.play(self.signals.sweep(), run_time=1.2)
