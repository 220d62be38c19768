"""From a nudge to the chain rule, and from the chain rule to every gradient."""

from nnlecture.maths import Edge, Neuron, backward
from nnlecture.maths.experiments import NUDGE, check_gradient, nudged
from nnlecture.maths.matrices import Layer
from nnlecture.scenes.derivations import hidden_weight, output_weight, whole_layer
from nnlecture.scenes.pictures.nudge import DependencyGraph, LinkedLines
from nnlecture.script.words import only_if
from nnlecture.stage.layout import MEDIUM, NORMAL, ROOMY, WORK, Box
from nnlecture.stage.morph import morph
from nnlecture.stage.motion import appear, grow, stress, together, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.text import Formula
from nnlecture.stage.widgets.bars import gradient_bars

LINES, UNDER_LINES = WORK.split(4.1)


class BackwardPass(LectureScene):
    phase = "backward"

    def construct(self) -> None:
        step = self.step
        chain = self.find_the_chain_rule(step.last_edge, self.nudge(step.last_edge))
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
            if step.hidden and len(layer.neurons) > 1:
                whole_layer.signals_as_matrices(self, layer)
            if layer.is_grid:
                whole_layer.gradients_as_matrices(self, layer)
        self.check(step.first_edge)
        self.show_every_gradient()
        self.explain_trouble()

    def nudge(self, edge: Edge) -> LinkedLines:
        graph = DependencyGraph(self.pen, edge, WORK)
        lines = LinkedLines(self.pen, edge, LINES)
        with self.say(
            "backward-pass.depends",
            "A network learns from being wrong. But which way should each weight move? "
            "The loss depends on the prediction, which depends on z, which depends on this weight.",
        ):
            self.play(self.signals.sweep(backward=True), until="But")
            self.play(
                self.signals.weights(self.diagram.edges_into(self.step.neurons)), until="The loss"
            )
            self.play(graph.draw(), self.signals.untag(), until="this weight")
            self.play(self.diagram.light(edge), appear(*graph.feeders))
        change = nudged(edge, NUDGE)[-1].value
        with self.say(
            "backward-pass.nudge",
            "So let's nudge that weight up. The nudge runs down the chain, and the loss {moves}.",
            moves="falls" if change < 0 else "rises" if change > 0 else "stays where it is",
        ):
            self.play(lines.take_over(graph), run_time=1.4)
            self.play(lines.nudge(1), self.signals.glow([edge], "weight"), until=END)
        return lines

    def find_the_chain_rule(self, edge: Edge, lines: LinkedLines) -> Formula:
        ratios = self.pen.fitted(lines.ratios, UNDER_LINES, ROOMY)
        derivatives = self.pen.fitted(lines.derivatives, UNDER_LINES, ROOMY)
        with self.say(
            "backward-pass.ratios",
            "Every link in the chain scales the nudge by some ratio, "
            "so the whole effect is their product.",
        ):
            self.play(morph(lines.names, ratios.pieces, keep=True, lag=0.5), until="so the")
            self.play(lines.nudge(-0.6, 1), until=END)
        with self.say(
            "backward-pass.chain-rule",
            "For a tiny nudge, the ratios become derivatives, written with a curly D. "
            "This is the chain rule. "
            "Its result, the gradient, says how the loss responds to this weight.",
        ):
            self.play(lines.nudge(0.1), until="derivatives")
            self.play(morph(ratios.pieces, derivatives.pieces), until="This is")
            self.play(stress(*derivatives.right_side, run_time=1.5))
            self.at("the gradient")
            self.play(grow(self.pen.wash(*derivatives.left_side, role="gradient")))
            self.play(lines.nudge(0.5, 0.1), until=END)
        return derivatives

    def define_the_error_signal(self, edge: Edge) -> None:
        output = edge.neuron
        is_simple = self.step.loss_name == "cross-entropy"
        siblings = self.diagram.drawn(output.siblings)[:2] if is_simple else []
        lines = *map(backward.error_signal, [output, *siblings]), backward.gradient(edge)
        top, below = WORK.split(1.2)
        definition = self.pen.fitted(backward.signal_defined(output), top, NORMAL)
        signal, *others, gradient = self.work_out(*lines, area=below, slow=1 if siblings else 2)
        with self.say(
            "backward-pass.error-signal",
            "Every weight into this neuron shares the links from the loss back to z. "
            "We call their product the neuron's error signal, δ. {note} {rest}",
            note=only_if(
                is_simple, "With cross-entropy, it simplifies to prediction minus target."
            ),
            rest=only_if(
                siblings and output.function == "softmax",
                "The outputs share one total, so raising another class takes from the true one. "
                "Each of them also gets prediction minus target.",
            ),
        ):
            self.start_afresh(*output.incoming)
            glow = self.signals.glow(output.incoming, "gradient", backward=True)
            self.play(write(definition), glow, until="We call")
            self.play(signal.write(), run_time=0.7)
            self.play(signal.substitute(), run_time=1.3)
            self.play(signal.resolve(), run_time=0.6)
            self.play(
                self.signals.tag({output: output.delta}, Box.of(signal.answer)), until="{rest}"
            )
            if siblings:
                self.play(self.diagram.light(*output.column), self.pulse(*siblings))
            for line in others:
                self.run_through(line, pace=0.8)
            if output.siblings:
                self.play(self.signals.tag({each: each.delta for each in output.siblings}))
        with self.say(
            "backward-pass.rule",
            "Then any gradient is just error signal times incoming activation.",
        ):
            self.play(gradient.write(), self.diagram.light(edge))
            self.play(gradient.substitute(), run_time=1.6)
            self.play(gradient.resolve())
        if self.derivations:
            output_weight.reuse_the_signal(self, edge, gradient)

    def pass_the_blame(self, neuron: Neuron) -> None:
        lines = [backward.blame(neuron), backward.slope(neuron), backward.error_signal(neuron)]
        if self.derivations:
            blame, slope, signal = self.work_out(*lines, slow=3)
        else:
            blame, signal = self.work_out(*lines[::2], slow=2)
        edges = self.diagram.edges_into(self.step.outputs)
        lit = edges if len(edges) <= 4 else neuron.outgoing
        shares = [backward.share_of_blame(edge) for edge in edges]
        with self.say(
            "backward-pass.blame",
            "{meaning} Now the blame flows backward to the hidden neurons, "
            "split in proportion to the weights.",
            meaning=only_if(
                self.derivations,
                "How strongly does the loss respond to a hidden neuron's output? "
                "Call that its blame.",
            ),
        ):
            self.start_afresh(*lit, keep=self.signals.tags_on(self.step.outputs))
            if self.derivations:
                self.play(self.pulse(neuron), run_time=2)
                self.play(blame.write(), until="Now the")
            flow = self.signals.glow(edges, "gradient", True, shares)
            self.play(
                flow,
                self.signals.weights(lit),
                *([] if self.derivations else [blame.write()]),
                until="split",
            )
            self.play(blame.substitute(), self.signals.glow(edges, "gradient", True, shares))
            self.play(blame.resolve(), run_time=0.6)
        if self.derivations:
            hidden_weight.explain_the_blame(self, neuron, blame)
            hidden_weight.find_the_slope(self, neuron, slope)
        with self.say(
            "backward-pass.hidden-signal",
            "Blame times the neuron's own slope is its error signal, "
            "and the same rule then gives its gradients.",
        ):
            self.run_through(signal)
            deltas = {each: each.delta for each in [neuron, *neuron.siblings]}
            self.play(self.signals.tag(deltas, Box.of(signal.answer)), self.diagram.light())
            self.play(self.signals.sweep(backward=True), run_time=1.3, until=END)
        if self.derivations and neuron.siblings:
            hidden_weight.blame_a_sibling(
                self, max(self.diagram.drawn(neuron.siblings), key=lambda n: n.delta.value != 0)
            )

    def go_on_back(self, first: Neuron) -> None:
        blame, signal = self.work_out(backward.blame(first), backward.error_signal(first), slow=2)
        with self.say(
            "backward-pass.deeper",
            "Those two steps repeat, layer by layer, "
            "until the blame reaches the first hidden layer.",
        ):
            self.start_afresh()
            self.play(self.signals.sweep(backward=True))
            self.play(self.diagram.light(*first.outgoing), run_time=0.3)
            self.run_through(blame)
            self.run_through(signal)
            self.play(self.signals.tag({first: first.delta}, Box.of(signal.answer)))

    def check(self, edge: Edge) -> None:
        check = check_gradient(edge)
        claimed, measured = self.work_out(backward.gradient(edge), check.measured, slow=2)
        self.start_afresh(edge)
        with self.say(
            "backward-pass.check",
            "To test all this, really nudge one weight, "
            "run the network again, and measure the slope.",
            nudge=check.nudge,
        ):
            self.play(self.signals.weights([edge]), run_time=0.3)
            self.run_through(claimed, pace=1.4)
            tag = self.signals.tag({edge: check.weight})
            self.play(measured.write(), tag, self.signals.sweep(), run_time=1.4)
            self.play(measured.substitute(), run_time=1.2, until=END)
        with (
            self.say("backward-pass.agrees", "It matches.")
            if check.agrees
            else self.say(
                "backward-pass.cannot-measure",
                "Here they differ: the loss is too flat, "
                "or too sharply bent, for a nudge to measure.",
            )
        ):
            self.play(measured.resolve(), run_time=0.7)
            answers = [
                self.pen.wash(piece, role="gradient")
                for piece in claimed.answers + measured.answers
            ]
            self.play(grow(*answers), until=END)

    def show_every_gradient(self) -> None:
        top, below = WORK.split(0.4, gap=0.1)
        edges = self.diagram.edges_into(self.step.neurons)
        bars, listed = gradient_bars(self.pen, self.step, edges, below.padded(-0.4, 0))
        complete = len(bars.bars) == len(self.step.edges + self.step.biased)
        title = "the gradient of each parameter" if complete else "some of the gradients"
        with self.say(
            "backward-pass.all",
            "One sweep backward gives every weight and bias its gradient. That is backpropagation.",
        ):
            self.start_afresh()
            heading = appear(self.pen.label(title, top.centre, MEDIUM, "gradient"))
            self.play(heading, bars.draw(), self.signals.sweep(backward=True), until="its gradient")
            self.play(self.signals.tag({edge: edge.gradient for edge in listed}), until=END)
        if self.derivations:
            with self.say(
                "backward-pass.read-the-bars",
                "A negative gradient asks for a larger value, and a positive one for a smaller. "
                "The longer the bar, the more the loss cares.",
            ):
                self.play(stress(*bars.signed(-1)), until="and a")
                self.play(stress(*bars.signed(1)), until="The longer")
                self.play(stress(bars.longest), until=END)

    def explain_trouble(self) -> None:
        if dead := self.affected("dead", self.step.neurons):
            with self.say(
                "backward-pass.dead",
                "A dead ReLU has a slope of 0, so no blame gets through it. "
                "Its gradients are all 0, and it cannot learn.",
            ):
                self.single_out(dead)
        if saturated := self.affected("saturated", self.step.neurons):
            with self.say(
                "backward-pass.saturated",
                "A saturated neuron has almost no slope, "
                "so it shrinks the blame that passes through.",
            ):
                self.single_out(saturated)
        if twins := self.affected("twins", self.step.neurons):
            with self.say(
                "backward-pass.twins",
                "These neurons are twins: they have equal weights, so they get equal gradients. "
                "They will never part, which is why weights should start out different.",
            ):
                self.single_out(twins)

    def single_out(self, neurons: list[Neuron]) -> None:
        edges = self.diagram.edges_into(neurons)
        self.play(self.diagram.light(*edges), self.signals.untag())
        self.play(self.signals.tag({edge: edge.gradient for edge in edges}))
        onward = [edge for n in neurons if not n.is_output for edge in n.outgoing] or edges
        glows = (self.signals.glow(onward, "gradient", backward=True) for _ in range(3))
        self.play(self.pulse(*neurons), together(*glows, lag=1), until=END)
