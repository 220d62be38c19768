"""Weights and biases, one neuron's sum, and the same sums as matrices."""

from nnlecture.maths import Edge, Neuron, forward
from nnlecture.maths.matrices import Layer
from nnlecture.scenes.pictures.weights import Indices, WeightDial
from nnlecture.script.words import only_if
from nnlecture.stage.layout import NORMAL, ROOMY, WORK, Box, stack
from nnlecture.stage.morph import morph
from nnlecture.stage.motion import appear, grow, stress, together, vanish, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress
from nnlecture.stage.text import Formula, Piece
from nnlecture.stage.widgets.number_line import RunningTotal

ABOVE, BELOW = WORK.split(2.9)
HEADLINE, UNDER_HEADLINE = WORK.split(0.7, gap=0.1)


class WeightedSum(LectureScene):
    opens_with = Progress.INPUTS
    phase = "forward"

    def construct(self) -> None:
        neuron = self.step.path[1]
        self.meet_the_weights(self.step.first_edge)
        self.read_the_indices(self.diagram.edges_into(neuron.column))
        self.add_up(neuron)
        if neuron.siblings:
            self.add_up_the_rest(neuron.siblings)
        if self.derivations:
            self.read_a_neurons_indices(self.diagram.drawn(neuron.column)[:2][-1])
        layer = Layer(self.step, 0)
        if self.derivations and layer.is_grid:
            sums = self.list_the_sums(layer)
            weights = self.gather_the_weights(layer, sums)
            if self.step.notation.source_first:
                weights = self.transpose(layer, weights)
            self.multiply_out(layer, self.write_the_layer(layer, sums + weights.pieces))

    def meet_the_weights(self, edge: Edge) -> None:
        dial = WeightDial(self.pen, self.diagram, edge, WORK)
        with self.say(
            "weighted-sum.weight",
            "Each connection has a weight, which says how much its input counts, for or against.",
        ):
            self.play(self.diagram.weigh(self.step.network), dial.draw(), run_time=0.8)
            self.play(self.diagram.light(edge), run_time=0.4)
            self.play(dial.turn(), until=END)
        with self.say(
            "weighted-sum.arbitrary", "The weights start out arbitrary. Learning will tune them."
        ):
            self.play(self.diagram.light())
            self.play(self.signals.weights(self.diagram.edges_into(self.step.neurons)), until=END)

    def read_the_indices(self, edges: list[Edge]) -> None:
        edge = next((e for e in edges if e.source.index != e.neuron.index), edges[0])
        indices = Indices.of_weight(self.pen, edge, WORK)
        source_first = self.step.notation.source_first
        with self.say(
            "weighted-sum.indices",
            "The raised number is the layer, not a power. "
            "The lower two say at which neuron it {first}, and {second}.",
            first="starts" if source_first else "ends",
            second="ends" if source_first else "starts",
        ):
            self.start_afresh(edge)
            self.play(write(indices.symbol, run_time=0.6), self.signals.weights([edge]))
            self.play(indices.explain("layer"))
            self.at("The lower")
            self.play(
                indices.explain(*indices.lower), self.signals.glow([edge], "weight"), until=END
            )

    def add_up(self, neuron: Neuron) -> None:
        (line,) = self.work_out(forward.weighted_sum(neuron), area=ABOVE)
        total = RunningTotal(self.pen, forward.running_total(neuron), BELOW)
        with self.say(
            "weighted-sum.sum",
            "A neuron multiplies each input by its weight, and adds them up. "
            "Then it adds its bias: a head start, or a handicap, of its own.",
        ):
            self.start_afresh(*neuron.incoming)
            glow = self.signals.glow(neuron.incoming, "input")
            self.play(line.write(), self.signals.weights(neuron.incoming), glow, until="Then")
            self.at("its bias")
            self.play(
                self.signals.tag({neuron: neuron.bias}), stress(*line.terms(neuron.bias.name))
            )
            self.play(line.substitute(), until=END)
        with self.say(
            "weighted-sum.total",
            "Term by term, {dots}the total comes to {z}. We call this weighted sum z.",
            dots=only_if(line.is_elided, "with the dots standing for all the rest, "),
            z=neuron.z,
        ):
            self.play(appear(total.line), run_time=0.3)
            self.play(total.add_products(), run_time=1.8)
            self.play(total.add_bias(), run_time=0.9)
            self.play(line.resolve())
            self.play(self.deliver(line, neuron), until=END)

    def add_up_the_rest(self, siblings: list[Neuron]) -> None:
        neuron, *rest = siblings
        (line,) = self.work_out(forward.weighted_sum(neuron))
        with self.say(
            "weighted-sum.siblings",
            "{others} does the same, with its own weights and bias.",
            others="Every other neuron" if rest else "The other neuron",
        ):
            self.start_afresh(*neuron.incoming)
            self.play(self.spotlight(neuron), run_time=0.5)
            self.run_through(line)
            self.play(self.deliver(line, neuron), run_time=0.8)
            if rest:
                sums = self.diagram.hold({other: other.z for other in rest})
                self.play(sums, self.diagram.light(), self.signals.untag())

    def read_a_neurons_indices(self, neuron: Neuron) -> None:
        indices = Indices.of_neuron(self.pen, neuron, WORK)
        with self.say(
            "weighted-sum.neuron-indices",
            "A neuron's own numbers, such as its bias and its z, are labelled by its layer, "
            "and then by its place in that layer.",
        ):
            self.start_afresh(neuron)
            self.play(
                write(indices.symbol), self.signals.tag({neuron: neuron.bias}), until="are lab"
            )
            self.play(indices.explain("layer"), until="and then")
            self.play(indices.explain("neuron"), self.pulse(neuron), until=END)

    def list_the_sums(self, layer: Layer) -> list[Piece]:
        sums = [forward.weighted_sum(neuron) for neuron in layer.neurons]
        rows = [self.pen.fitted(line.statement, WORK, NORMAL) for line in sums]
        with self.say(
            "weighted-sum.pattern",
            "Real networks have millions of weights, so we need a shorter way to write these sums.",
        ):
            self.start_afresh()
            self.play(write(*stack(rows, ABOVE, gap=0.3)), until="so we")
            self.play(stress(*(term for row in rows for term in row.in_role("weight"))), until=END)
        return [piece for row in rows for piece in row.pieces]

    def gather_the_weights(self, layer: Layer, sums: list[Piece]) -> Formula:
        source_first = self.step.notation.source_first
        matrix = self.pen.fitted(layer.weight_matrix(source_first), BELOW, ROOMY)
        from_one_input, into_one_neuron = layer.sources[0].outgoing, layer.neurons[0].incoming
        with self.say(
            "weighted-sum.matrix",
            "Gather the weights into a grid of numbers, called a matrix. "
            "It has a row for each {rows_are}, and a column for each {columns_are}.",
            rows_are="input" if source_first else "neuron",
            columns_are="neuron" if source_first else "input",
        ):
            terms = [piece for piece in sums if piece.key]
            self.play(morph(terms, matrix.pieces, keep=True, lag=0.6), until="It has")
            self.point_out(matrix, from_one_input if source_first else into_one_neuron)
            self.at("a column")
            self.point_out(matrix, into_one_neuron if source_first else from_one_input)
        return matrix

    def transpose(self, layer: Layer, matrix: Formula) -> Formula:
        flipped = self.pen.fitted(layer.weight_matrix(source_first=False), BELOW, ROOMY)
        with self.say(
            "weighted-sum.transpose",
            "But each sum uses one column, and matrices multiply along their rows. "
            "So we flip the matrix over its diagonal. "
            "This is its transpose, and now each row belongs to one neuron.",
        ):
            self.at("one column")
            self.point_out(matrix, layer.neurons[0].incoming)
            self.at("So we")
            self.play(morph(matrix.pieces, flipped.pieces, bow=0.3), until="This is")
            self.play(stress(flipped.pieces[0]))
            self.at("each row")
            self.point_out(flipped, layer.neurons[0].incoming)
        return flipped

    def point_out(self, matrix: Formula, edges: list[Edge]) -> None:
        wash = self.pen.wash(*matrix.terms(*(edge.weight.name for edge in edges)), role="weight")
        glow = self.signals.glow(edges, "weight")
        self.play(grow(wash, run_time=0.3), self.diagram.light(*edges), glow)
        self.hold(0.3)
        self.play(vanish(wash), run_time=0.3)

    def write_the_layer(self, layer: Layer, pieces: list[Piece]) -> Formula:
        compact = self.pen.fitted(layer.sum, HEADLINE)
        in_full = self.pen.fitted(layer.sum_in_full(numbers=False), UNDER_HEADLINE, ROOMY)
        with self.say(
            "weighted-sum.layer",
            "Stack the inputs in a column, and the biases in another. "
            "Now the whole layer is one short line: the matrix times the inputs, plus the biases.",
        ):
            self.play(morph(pieces, in_full.pieces, lag=0.4), self.diagram.light(), until="Now")
            self.play(write(compact), until="the matrix")
            glow = self.signals.glow(self.diagram.edges_into(layer.neurons), "input")
            self.play(stress(*compact.in_role("weight", "input")), glow, until=END)
        return in_full

    def multiply_out(self, layer: Layer, symbols: Formula) -> None:
        numbers = self.pen.fitted(layer.sum_in_full(numbers=True), UNDER_HEADLINE, ROOMY)
        above, below = UNDER_HEADLINE.split(max(2, Box.of(numbers).height + 0.1), gap=0.15)
        stack([numbers], above)
        first, *others = layer.neurons[:2]
        inputs = self.pen.wash(*numbers.in_role("input"), role="input")

        def row_of(neuron: Neuron) -> list[Piece]:
            return numbers.terms(*(edge.weight.name for edge in neuron.incoming))

        (line,) = self.work_out(forward.weighted_sum(first), area=below)
        row = self.pen.wash(*row_of(first), role="weight")
        with self.say(
            "weighted-sum.multiply",
            "Let's check it with our numbers. "
            "Run along the first row and down the inputs, "
            "multiplying as you go, then add the bias.",
        ):
            self.play(self.spotlight(first), run_time=0.5)
            self.play(morph(symbols.pieces, numbers.pieces, find=self.locate), until="Run")
            highlights = together(grow(row), grow(inputs), lag=0.8)
            self.play(self.signals.untag(), highlights, until="multiplying")
            self.play(line.write())
            self.play(line.substitute(), until=END)
        with self.say(
            "weighted-sum.same", "Out comes {z}: the very same sum as before.", z=first.z
        ):
            self.play(line.resolve())
            self.at("the very")
            self.play(
                stress(line.answer, *numbers.terms(first.z.name)), self.pulse(first), until=END
            )
        for neuron in others:
            (line,) = self.work_out(forward.weighted_sum(neuron), area=below)
            with self.say(
                "weighted-sum.next-row",
                "The next row gives the next neuron's sum. "
                "So a matrix is nothing new: it only does all the sums at once.",
            ):
                self.play(vanish(row, *self.on_stage(below)), self.diagram.light(*neuron.incoming))
                self.play(grow(self.pen.wash(*row_of(neuron), role="weight")), run_time=0.5)
                self.run_through(line)
                self.play(self.diagram.light())
                glow = self.signals.glow(self.diagram.edges_into(neuron.column), "input")
                self.play(glow, stress(*numbers.in_role("z")), until=END)
