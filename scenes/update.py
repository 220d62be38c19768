"""A step downhill, for one weight and then for all, and what the size of the step does."""

from manim import Animation

from nnlecture.maths import Edge, Neuron, WorkedStep, descent
from nnlecture.maths.experiments import Valley
from nnlecture.scenes.pictures.changes import Changes
from nnlecture.scenes.pictures.slope import LossSlope
from nnlecture.scenes.pictures.strides import Strides
from nnlecture.script.words import only_if
from nnlecture.stage.layout import MEDIUM, WORK, Box
from nnlecture.stage.motion import appear, stress, together, vanish
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.widgets.bars import Bars
from nnlecture.stage.widgets.chain import Chain

PICTURE, BELOW = WORK.split(3.95, gap=0.1)
JOBS = [("backpropagation", "gradient"), ("gradients", "text"), ("gradient descent", "weight")]


class Update(LectureScene):
    phase = "update"

    def construct(self) -> None:
        after, edge = descent.after_update(self.step), self.step.last_edge
        self.step_downhill(edge, after)
        if self.step.biased:
            self.update_a_bias(edge.neuron, after)
        self.update_everything(after)
        self.run_again(after)
        self.try_other_rates(edge)
        self.name_the_two_jobs(after)

    def step_downhill(self, edge: Edge, after: WorkedStep) -> None:
        slope = LossSlope(self.pen, edge, edge.within(after).weight.value, PICTURE)
        (line,) = self.work_out(descent.new_weight(edge, after), area=BELOW)
        with self.say(
            "update.tangent",
            "Plot the loss against one weight, and its gradient is the slope of this tangent.",
        ):
            tag = self.signals.weights([edge])
            self.play(self.diagram.light(edge), tag, slope.draw(), run_time=1.5)
            self.play(slope.add_tangent(), run_time=0.6)
            self.play(slope.roll(), until=END)
        with self.say(
            "update.rule",
            "To go downhill, we subtract the gradient, times a learning rate, η, which we choose.",
            rate=descent.rate_of(self.step),
        ):
            self.play(slope.zoom(), line.write(), until="a learning")
            self.play(line.substitute(), until=END)
        with self.say(
            "update.step",
            "The slope is {moves} {value}. That is gradient descent.",
            moves="negative, so the weight rises to"
            if edge.gradient.value < 0
            else "positive, so the weight falls to"
            if edge.gradient.value > 0
            else "flat, so the weight stays at",
            value=line.result,
        ):
            self.play(slope.step(), until="{value}")
            self.play(line.resolve())
            self.play(self.signals.tag({edge: line.result}, Box.of(line.answer)))

    def update_a_bias(self, neuron: Neuron, after: WorkedStep) -> None:
        (line,) = self.work_out(descent.new_bias(neuron, after))
        with self.say("update.bias", "Biases follow the same rule."):
            finished = vanish(*self.on_stage(WORK))
            self.play(finished, self.signals.tag({neuron: neuron.bias}), run_time=0.4)
            self.run_through(line, pace=1.2)
            self.play(self.signals.tag({neuron: line.result}), run_time=0.6)

    def update_everything(self, after: WorkedStep) -> None:
        edges = self.diagram.edges_into(self.step.neurons)
        weights = {edge: descent.new_weight(edge, after) for edge in self.step.edges}
        biases = [descent.new_bias(neuron, after) for neuron in self.step.biased]
        changes = Changes(self.pen, [*weights.values(), *biases], WORK)
        with self.say(
            "update.together",
            "{which} change together, each by its own gradient. {still}",
            still=only_if(
                any(not edge.gradient.value for edge in edges), "A gradient of 0 means no change."
            ),
            which="All the weights and biases"
            if biases
            else "The biases stay fixed, but all the weights",
        ):
            self.start_afresh()
            self.play(self.signals.weights(edges), appear(*changes.old))
            tags = self.signals.tag({edge: weights[edge].result for edge in edges})
            self.play(changes.apply(), self.diagram.weigh(after.network), tags, until=END)

    def run_again(self, after: WorkedStep) -> None:
        old, new = descent.told_apart(self.step.loss, after.loss)
        names = [self.pen.label(words, size=MEDIUM) for words in ("loss before", "loss after")]
        bars = Bars(self.pen, names, [old, new], WORK.padded(-0.2))
        self.phrases |= {"old": old, "new": new}
        if new.value < old.value:
            beat = self.say(
                "update.loss-falls", "Run forward again, and this {row}'s loss has fallen to {new}."
            )
        elif new.value > old.value:
            beat = self.say(
                "update.loss-rises",
                "Run forward again, and the loss has risen, to {new}. "
                "Taken together, the steps were so long that they overshot.",
            )
        else:
            beat = self.say(
                "update.loss-stays", "Run forward again, and the loss has not moved at all."
            )
        with beat:
            self.start_afresh()
            values = self.diagram.hold({neuron: neuron.a for neuron in after.neurons})
            self.play(self.signals.sweep(), values, run_time=1.2)
            self.play(bars.draw(), run_time=1.2)
            self.play(stress(bars.numbers[-1]), until=END)

    def try_other_rates(self, edge: Edge) -> None:
        valley = Valley(edge)
        large = valley.too_large()
        if large is None:
            return
        strides = Strides(self.pen, edge, valley, large, WORK)
        rate = descent.rate_of(self.step).value
        walk = valley.descent(rate) if self.derivations else []
        with self.say(
            "update.rates",
            "The rate matters. Rewind{averaged}. {turn} "
            "Too small, and we barely move. Too large, and we {overshoot}. {ours}",
            turn=only_if(
                valley.slope * edge.gradient.value < 0,
                f"Taken over all {self.wording.rows}, downhill is the other way.",
            ),
            ours=only_if(len(walk) > 1, "Our own rate walks down in small, safe steps."),
            averaged=only_if(len(self.lesson.data.x) > 1, ", and average the loss over our data"),
            overshoot="leap over the valley, and land higher than we began"
            if valley.overshoots(large)
            else "are flung out onto the flat, with hardly any slope left to learn from",
        ):
            self.start_afresh(edge)
            self.play(self.turn_diagram_to(self.step), strides.draw(), until="Too small")
            small = descent.timid_rate(self.step, large)
            self.play(strides.hop(small, "activation", "too small", 0.14))
            self.at("Too large")
            self.play(strides.hop(large, "gradient", "too large", 0.86), until="{ours}")
            if len(walk) > 1:
                self.play(strides.walk(rate, walk), until=END)

    def turn_diagram_to(self, step: WorkedStep) -> Animation:
        edges = self.diagram.weigh(step.network)
        return together(edges, self.diagram.hold({neuron: neuron.a for neuron in step.neurons}))

    def name_the_two_jobs(self, after: WorkedStep) -> None:
        chain = Chain(self.pen, JOBS, WORK)
        with self.say(
            "update.two-jobs",
            "Backpropagation finds the gradients, and gradient descent uses them.",
        ):
            self.start_afresh()
            self.play(chain.draw(), self.signals.sweep(backward=True), until="uses")
            self.play(stress(chain.boxes[-1]), self.turn_diagram_to(after), run_time=1)
