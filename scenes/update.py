"""A step downhill, for one weight and then for all, and what the size of the step does."""

from nnlecture.maths import Edge, Neuron, WorkedStep, descent
from nnlecture.scenes import pixels
from nnlecture.scenes.pictures.changes import Changes
from nnlecture.scenes.pictures.slope import LossSlope
from nnlecture.scenes.race import race
from nnlecture.stage.layout import MEDIUM, Layout
from nnlecture.stage.motion import appear, stress
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.widgets.bars import Bars
from nnlecture.stage.your_turn import your_turn


class Update(LectureScene):
    opens_in = Layout.INSET
    phase = "update"

    def construct(self) -> None:
        after, edge = descent.after_update(self.step), self.step.last_edge
        self.step_downhill(edge, after)
        if self.lesson.data.image:
            pixels.stamp_the_weights(self, self.step.path[1], after)
        self.ask_for(Layout.BESIDE)
        if self.derivations and self.step.biased:
            self.update_a_bias(edge.neuron, after)
        self.update_everything(after)
        self.run_again(after)
        race(self)
        if self.derivations:
            self.name_the_two_jobs()

    def step_downhill(self, edge: Edge, after: WorkedStep) -> None:
        picture, below = self.layout.work.split(4.6, gap=0.1)
        slope = LossSlope(self.pen, edge, edge.within(after).weight.value, picture)
        (line,) = self.work_out(descent.new_weight(edge, after), area=below, slow=0)
        gradient = edge.gradient.value
        with self.beat("update.tangent"):
            self.play(self.diagram.light(edge), slope.draw(), run_time=1.5)
            self.play(slope.add_tangent(), run_time=0.6)
            self.play(slope.roll(), until=END)
        with self.beat("update.rule", rate=descent.rate_of(self.step)):
            self.play(slope.zoom(), line.write(), until="rate")
            self.play(stress(*line.terms("rate")), until=END)
        if gradient:
            your_turn(self, "up" if gradient < 0 else "down", weight=edge.weight.symbol.words)
        case = "rises" if gradient < 0 else "falls" if gradient > 0 else "stays"
        with self.beat("update.step", case, value=line.result):
            self.play(slope.step(), line.substitute(), until="result")
            self.play(line.resolve())

    def update_a_bias(self, neuron: Neuron, after: WorkedStep) -> None:
        (line,) = self.work_out(descent.new_bias(neuron, after))
        with self.beat("update.bias"):
            self.start_afresh(neuron)
            self.play(self.signals.tag({neuron: neuron.bias}), run_time=0.4)
            self.run_through(line, pace=1.2)
            self.play(self.signals.tag({neuron: line.result}), run_time=0.6)

    def update_everything(self, after: WorkedStep) -> None:
        edges = self.diagram.edges_into(self.step.neurons)
        weights = {edge: descent.new_weight(edge, after) for edge in edges}
        biases = [descent.new_bias(n, after) for n in self.diagram.drawn(self.step.biased)]
        updates = [*weights.values(), *biases]
        changes = Changes(self.pen, updates, self.step.parameter_count, self.layout.work)
        is_still = any(not edge.gradient.value for edge in edges)
        with self.beat("update.together", "all" if biases else "weights", is_still and "still"):
            self.start_afresh()
            self.play(self.signals.weights(edges), appear(*changes.old))
            tags = self.signals.tag({edge: weights[edge].result for edge in edges})
            self.play(changes.apply(), self.diagram.weigh(after.network), tags, until=END)

    def run_again(self, after: WorkedStep) -> None:
        old, new = descent.told_apart(self.step.loss, after.loss)
        words = (self.pen.script(key) for key in ("label.loss-before", "label.loss-after"))
        names = [self.pen.label(each, size=MEDIUM) for each in words]
        bars = Bars(self.pen, names, [old, new], self.layout.work.padded(-0.2))
        trend = "falls" if new.value < old.value else "rises" if new.value > old.value else "stays"
        self.phrases |= {"old": old, "new": new}
        with self.beat(f"update.loss-{trend}"):
            self.start_afresh()
            values = self.diagram.hold({neuron: neuron.a for neuron in after.neurons})
            self.play(self.signals.sweep(), values, run_time=1.2)
            self.play(bars.draw(), run_time=1.2)
            self.play(stress(bars.numbers[-1]), until=END)

    def name_the_two_jobs(self) -> None:
        self.ask_for(Layout.NETWORK)
        with self.beat("update.two-jobs"):
            self.start_afresh()
            self.play(
                self.header.mark("backward"), self.signals.sweep(True), run_time=1.5, until="use"
            )
            weights = stress(*self.diagram.lines.values(), lag=0.3)
            self.play(self.header.mark("update"), weights, until=END)
