"""Weights and biases, one neuron's sum, and the same sums as matrices."""

from nnlecture.maths import Edge, Neuron, forward
from nnlecture.maths.matrices import Layer
from nnlecture.scenes import pixels
from nnlecture.scenes.derivations.layer_sums import write_as_matrices
from nnlecture.scenes.pictures.weights import Indices, WeightDial, raise_input
from nnlecture.stage.layout import Layout
from nnlecture.stage.motion import appear, stress, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress
from nnlecture.stage.widgets.number_line import RunningTotal
from nnlecture.stage.your_turn import your_turn


class WeightedSum(LectureScene):
    opens_with = Progress.INPUTS
    opens_in = Layout.NETWORK
    phase = "forward"

    def construct(self) -> None:
        neuron = self.step.path[1]
        self.meet_the_weights()
        self.ask_for(Layout.BESIDE)
        if self.derivations:
            self.turn_a_weight(self.step.first_edge)
        self.read_the_indices(self.diagram.edges_into(neuron.column))
        self.add_up(neuron)
        if self.lesson.data.image:
            pixels.weigh_the_picture(self, neuron)
            self.ask_for(Layout.BESIDE)
        if neuron.siblings:
            self.add_up_the_rest(self.diagram.drawn(neuron.siblings)[0])
        if self.derivations:
            self.read_a_neurons_indices(self.diagram.drawn(neuron.column)[:2][-1])
        self.ask_which_way(neuron)
        layer = Layer(self.step, 0)
        if self.derivations and layer.is_grid and not self.lesson.data.image:
            write_as_matrices(self, layer)

    def meet_the_weights(self) -> None:
        with self.beat("weighted-sum.arbitrary"):
            self.play(self.diagram.weigh(self.step.network), until="start")
            self.play(self.signals.weights(self.diagram.edges_into(self.step.neurons)), until=END)

    def turn_a_weight(self, edge: Edge) -> None:
        dial = WeightDial(self.pen, self.diagram, edge, self.layout.work)
        with self.beat("weighted-sum.weight"):
            self.start_afresh(edge)
            self.play(dial.draw(), run_time=0.5)
            self.play(dial.turn(), until=END)

    def read_the_indices(self, edges: list[Edge]) -> None:
        edge = next((e for e in edges if e.source.index != e.neuron.index), edges[0])
        indices = Indices.of_weight(self.pen, edge, self.layout.work)
        with self.beat("weighted-sum.indices", self.lesson.settings.style.notation):
            self.start_afresh(edge)
            self.play(write(indices.symbol, run_time=0.6), self.signals.weights([edge]))
            self.play(indices.explain("layer"))
            self.at("lower")
            glow = self.signals.glow([edge], "weight")
            self.play(indices.explain(*indices.lower), glow, until=END)

    def add_up(self, neuron: Neuron) -> None:
        above, below = self.layout.work.split(2.9)
        (line,) = self.work_out(forward.weighted_sum(neuron), area=above)
        total = RunningTotal(self.pen, forward.running_total(neuron), below)
        with self.beat("weighted-sum.sum"):
            self.start_afresh(*neuron.incoming)
            glow = self.signals.glow(neuron.incoming, "input")
            self.play(line.write(), self.signals.weights(neuron.incoming), glow, until="then")
            self.at("bias")
            bias = stress(*line.terms(neuron.bias.name))
            self.play(self.signals.tag({neuron: neuron.bias}), bias, run_time=0.7)
            self.play(line.substitute(), run_time=1.6, until=END)
        with self.beat("weighted-sum.total", line.is_elided and "dots", "say", z=neuron.z):
            self.play(appear(total.line), run_time=0.3)
            self.play(total.add_products(), run_time=1.8)
            self.play(total.add_bias(), run_time=0.9)
            self.play(line.resolve())
            self.play(self.deliver(line, neuron), until=END)

    def add_up_the_rest(self, neuron: Neuron) -> None:
        rest = [other for other in neuron.siblings if other != self.step.path[1]]
        (line,) = self.work_out(forward.weighted_sum(neuron))
        with self.beat("weighted-sum.siblings", "many" if rest else "one"):
            self.start_afresh(*neuron.incoming)
            self.play(self.spotlight(neuron), run_time=0.5)
            self.run_through(line)
            self.play(self.deliver(line, neuron), run_time=0.8)
            if rest:
                sums = self.diagram.hold({other: other.z for other in rest})
                self.play(sums, self.diagram.light(), self.signals.untag())

    def read_a_neurons_indices(self, neuron: Neuron) -> None:
        indices = Indices.of_neuron(self.pen, neuron, self.layout.work)
        with self.beat("weighted-sum.neuron-indices"):
            self.start_afresh(neuron)
            self.play(write(indices.symbol), until="layer")
            self.play(indices.explain("layer"), until="place")
            self.play(indices.explain("neuron"), self.pulse(neuron), until=END)

    def ask_which_way(self, neuron: Neuron) -> None:
        """A weight that counts against is the more telling, if there is one."""
        self.ask_for(Layout.NETWORK)
        edge = min(self.diagram.edges_into(neuron.column), key=lambda edge: edge.weight.value)
        if not edge.weight.value:
            return

        def hint() -> None:
            self.start_afresh(edge)
            self.play(
                self.signals.weights([edge]), self.pulse(edge.source, edge.neuron), run_time=0.7
            )

        def proof() -> None:
            self.play(raise_input(self.diagram, edge), self.signals.glow([edge], "input"))

        name = self.lesson.data.features[edge.source.index].name
        your_turn(
            self,
            "up" if edge.weight.value > 0 else "down",
            hint,
            proof,
            name=name,
            sum=edge.neuron.z.symbol.words,
        )
