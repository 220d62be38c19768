"""From a nudge to the chain rule, and from the chain rule to every gradient."""

from nnlecture.maths import Edge, Neuron, backward
from nnlecture.maths.direction import Direction
from nnlecture.maths.experiments import NUDGE, check_gradient, nudged
from nnlecture.maths.matrices import Layer
from nnlecture.scenes import pixels
from nnlecture.scenes.derivations import hidden_weight, output_weight, whole_layer
from nnlecture.scenes.pictures.direction import GradientArrow
from nnlecture.scenes.pictures.nudge import DependencyGraph, LinkedLines
from nnlecture.stage.layout import MEDIUM, NORMAL, Box, Layout
from nnlecture.stage.morph import morph
from nnlecture.stage.motion import appear, grow, stress, together, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.text import Formula
from nnlecture.stage.widgets.bars import gradient_bars
from nnlecture.stage.your_turn import your_turn


class BackwardPass(LectureScene):
    opens_in = Layout.NETWORK
    phase = "backward"

    def construct(self) -> None:
        step, is_picture = self.step, self.lesson.data.image is not None
        lines = self.nudge(step.last_edge)
        chain = self.find_the_chain_rule(lines)
        self.ask_for_the_sign(step.last_edge, lines)
        if self.derivations:
            output_weight.work_the_chain(self, step.last_edge, chain)
        self.define_the_error_signal(step.last_edge)
        if step.hidden:
            self.pass_the_blame(step.path[-2])
        if len(step.hidden) > 1:
            self.go_on_back(step.path[1])
        if self.derivations:
            if step.hidden:
                hidden_weight.work_a_hidden_weight(self, step.first_edge)
            whole_layer.work_the_biases(self)
            layer = Layer(step, 0)
            if step.hidden and len(layer.neurons) > 1 and not is_picture:
                whole_layer.signals_as_matrices(self, layer)
            if layer.is_grid and not is_picture:
                whole_layer.gradients_as_matrices(self, layer)
            self.check(step.first_edge)
        if is_picture:
            pixels.show_the_gradient(self, step.path[1])
        self.explain_trouble()
        self.show_every_gradient()

    def nudge(self, edge: Edge) -> LinkedLines:
        area = Layout.INSET.work
        graph = DependencyGraph(self.pen, edge, area)
        lines = LinkedLines(self.pen, edge, area.split(4.2)[0])
        with self.beat("backward-pass.depends"):
            weights = self.signals.weights(self.diagram.edges_into(self.step.neurons))
            self.play(self.signals.sweep(backward=True), weights, until="one")
            self.play(self.diagram.light(edge), self.signals.glow([edge], "weight"), until="graph")
            self.ask_for(Layout.INSET)
            self.start_afresh(edge)
            self.play(graph.draw(), until="weight")
            self.play(appear(*graph.feeders))
        change = nudged(edge, NUDGE)[-1].value
        case = "falls" if change < 0 else "rises" if change > 0 else "stays"
        with self.beat("backward-pass.nudge", case):
            self.play(lines.take_over(graph), run_time=1.4)
            self.play(lines.nudge(1), self.signals.glow([edge], "weight"), until=END)
        return lines

    def find_the_chain_rule(self, lines: LinkedLines) -> Formula:
        below = self.layout.work.split(4.2)[1]
        ratios = self.pen.fitted(lines.ratios, below)
        derivatives = self.pen.fitted(lines.derivatives, below)
        with self.beat("backward-pass.ratios"):
            self.play(morph(lines.names, ratios.pieces, keep=True, lag=0.5), until="product")
            self.play(lines.nudge(-0.6, 1), until=END)
        with self.beat("backward-pass.chain-rule"):
            self.play(lines.nudge(0.1), until="derivatives")
            self.play(morph(ratios.pieces, derivatives.pieces), until="name")
            self.play(stress(*derivatives.right_side, run_time=1.5))
            self.at("gradient")
            self.play(grow(self.pen.wash(*derivatives.left_side, role="gradient")))
            self.play(lines.nudge(0.5, 0.1), until=END)
        return derivatives

    def ask_for_the_sign(self, edge: Edge, lines: LinkedLines) -> None:
        """Only where the nudge on screen tells the answer."""
        if edge.gradient.value * nudged(edge, NUDGE)[-1].value > 0:
            your_turn(
                self,
                "positive" if edge.gradient.value > 0 else "negative",
                hint=lambda: self.play(lines.nudge(1)),
                proof=lambda: self.play(lines.nudge(0, 1), until=END),
                weight=edge.weight.symbol.words,
            )

    def define_the_error_signal(self, edge: Edge) -> None:
        top, below = self.ask_for(Layout.MIRRORED).split(1.2)
        output = edge.neuron
        is_simple = self.step.loss_name == "cross-entropy"
        siblings = self.diagram.drawn(output.siblings)[:2] if is_simple else []
        lines = *map(backward.error_signal, [output, *siblings]), backward.gradient(edge)
        definition = self.pen.fitted(backward.signal_defined(output), top, NORMAL)
        signal, *others, gradient = self.work_out(*lines, area=below, slow=1 if siblings else 2)
        cases = "say", is_simple and "simple", siblings and "softmax"
        with self.beat("backward-pass.error-signal", *cases):
            self.start_afresh(*output.incoming)
            glow = self.signals.glow(output.incoming, "gradient", backward=True)
            self.play(write(definition), glow, until="name")
            self.run_through(signal)
            tag = self.signals.tag({output: output.delta}, Box.of(signal.answer))
            self.play(tag, until="others")
            if siblings:
                self.play(self.diagram.light(*output.column), self.pulse(*siblings))
            for line in others:
                self.run_through(line)
            if output.siblings:
                self.play(self.signals.tag({each: each.delta for each in output.siblings}))
        with self.beat("backward-pass.rule"):
            self.play(gradient.write(), self.diagram.light(edge))
            self.play(gradient.substitute(), run_time=1.6)
            self.play(gradient.resolve())
        if self.derivations:
            output_weight.reuse_the_signal(self, edge, gradient)

    def pass_the_blame(self, neuron: Neuron) -> None:
        self.ask_for(Layout.NETWORK)
        edges = self.diagram.edges_into(self.step.outputs)
        lit = edges if len(edges) <= 4 else neuron.outgoing
        blamed = neuron.column if lit is edges else [neuron]
        shares = [backward.share_of_blame(edge) for edge in edges]
        with self.beat("backward-pass.blame", "say", self.derivations and "meaning"):
            self.start_afresh(*lit)
            self.play(self.signals.tag({n: n.delta for n in self.step.outputs}), until="weight")
            flow = self.signals.glow(edges, "gradient", True, shares)
            self.play(flow, self.signals.weights(lit), until="name")
            self.play(self.signals.tag({n: backward.blame_by_name(n) for n in blamed}))
            self.play(self.signals.glow(edges, "gradient", True, shares), until=END)
        self.ask_for(Layout.MIRRORED)
        lines = [backward.blame(neuron), backward.slope(neuron), backward.error_signal(neuron)]
        if self.derivations:
            blame, slope, signal = self.work_out(*lines, slow=3)
            hidden_weight.explain_the_blame(self, neuron, blame)
            hidden_weight.find_the_slope(self, neuron, slope)
        else:
            (signal,) = self.work_out(backward.error_signal_in_full(neuron))
        with self.beat("backward-pass.hidden-signal"):
            if not self.derivations:
                self.start_afresh(*neuron.outgoing)
            self.run_through(signal)
            deltas = {each: each.delta for each in [neuron, *neuron.siblings]}
            self.play(self.signals.tag(deltas, Box.of(signal.answer)), self.diagram.light())
            self.play(self.signals.sweep(backward=True), run_time=1.3, until=END)

    def go_on_back(self, first: Neuron) -> None:
        blame, signal = self.work_out(backward.blame(first), backward.error_signal(first), slow=2)
        with self.beat("backward-pass.deeper"):
            self.start_afresh()
            self.play(self.signals.sweep(backward=True))
            self.play(self.diagram.light(*first.outgoing), run_time=0.3)
            self.run_through(blame)
            self.run_through(signal)
            self.play(self.signals.tag({first: first.delta}, Box.of(signal.answer)))

    def check(self, edge: Edge) -> None:
        self.ask_for(Layout.MIRRORED)
        check = check_gradient(edge)
        claimed, measured = self.work_out(backward.gradient(edge), check.measured, slow=2)
        with self.beat("backward-pass.check", nudge=check.nudge):
            self.start_afresh(edge)
            self.play(self.signals.weights([edge]), run_time=0.3)
            self.run_through(claimed, pace=1.4)
            tag = self.signals.tag({edge: check.weight})
            self.play(measured.write(), tag, self.signals.sweep(), run_time=1.4)
            self.play(measured.substitute(), run_time=1.2, until=END)
        with self.beat("backward-pass.agrees" if check.agrees else "backward-pass.cannot-measure"):
            self.play(measured.resolve(), run_time=0.7)
            answers = claimed.answers + measured.answers
            self.play(grow(*(self.pen.wash(each, role="gradient") for each in answers)), until=END)

    def explain_trouble(self) -> None:
        for kind in ("dead", "saturated", "twins"):
            if neurons := self.affected(kind, self.step.neurons):
                self.ask_for(Layout.NETWORK)
                edges = self.diagram.edges_into(neurons)
                onward = [e for n in neurons if not n.is_output for e in n.outgoing] or edges
                with self.beat(f"backward-pass.{kind}"):
                    self.start_afresh(*edges)
                    self.play(self.signals.tag({edge: edge.gradient for edge in edges}))
                    glows = (self.signals.glow(onward, "gradient", True) for _ in range(3))
                    self.play(self.pulse(*neurons), together(*glows, lag=1), until=END)

    def show_every_gradient(self) -> None:
        area = self.ask_for(Layout.MIRRORED)
        top, below = area.cut(area.width - 1.2)[0].split(0.4, gap=0.1)
        edges = self.diagram.edges_into(self.step.neurons)
        bars, listed = gradient_bars(self.pen, self.step, edges, below)
        complete = len(bars.bars) == self.step.parameter_count
        title = self.pen.script("label.every-gradient" if complete else "label.some-gradients")
        heading = self.pen.label(title, top.centre, MEDIUM, "gradient", width=area.width)
        with self.beat("backward-pass.all"):
            self.start_afresh()
            self.play(appear(heading), bars.draw(), self.signals.sweep(True), until="tags")
            self.play(self.signals.tag({edge: edge.gradient for edge in listed}), until=END)
        if direction := Direction.of(self.step, listed):
            beside = self.ask_for(Layout.PICTURE).cut(below.width, gap=0.7)[1]
            arrow = GradientArrow(self.pen, direction, beside)
            rows = [bars.row_of(gradient) for gradient in direction.gradients]
            with self.beat("backward-pass.direction", "say" if self.derivations else "brief"):
                self.start_afresh(keep=[heading, *bars.parts])
                self.play(stress(*bars.bars), arrow.draw(), until="plane")
                washes = grow(*(self.pen.wash(row, role="gradient") for row in rows))
                self.play(washes, arrow.add_parts(), until="arrow")
                self.play(arrow.add_sum(), run_time=1.4)
                self.at("down")
                self.play(arrow.turn_round(), until=END)
