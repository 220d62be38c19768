"""Why a network needs a bend, which bends there are, and what hidden neurons make."""

from nnlecture.maths import Neuron, forward
from nnlecture.maths.experiments import unnumbered
from nnlecture.maths.functions import form_of
from nnlecture.scenes.pictures.activations import Bending, Gallery
from nnlecture.scenes.pictures.features import FeatureSpace
from nnlecture.script.words import only_if
from nnlecture.stage.layout import WORK
from nnlecture.stage.motion import fade_in, grow, vanish
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress
from nnlecture.stage.widgets.curves import CurvePlot

PICTURE, BELOW = WORK.split(3.65, gap=0.15)


class HiddenOutputs(LectureScene):
    opens_with = Progress.FIRST_SUMS
    phase = "forward"

    def construct(self) -> None:
        self.show_why_we_bend()
        self.compare_the_bends()
        if not self.step.hidden:
            self.go_without()
            return
        first, *deeper = self.step.path[1:-1]
        view = CurvePlot.of_activation(self.pen, first, PICTURE)
        self.bend(first, view)
        if first.siblings:
            self.bend_the_rest(first.siblings, view)
        self.explain_trouble(first, view)
        if len(self.lesson.data.x) > 1:
            self.make_features()
        for neuron in deeper:
            self.repeat_for(neuron)

    def show_why_we_bend(self) -> None:
        bending = Bending(self.pen, WORK.padded(-0.3, -0.2))
        bends = any(neuron.function != "linear" for neuron in self.step.path[1:-1])
        with self.say(
            "hidden-outputs.straight",
            "Sums alone {verdict}. "
            "A sum of sums is still one sum, so whatever the weights, we only get a straight line.",
            verdict="are not enough" if bends else "have a limit",
        ):
            self.play(bending.draw(), until="so whatever")
            self.play(bending.vary(), until=END)
        with self.say(
            "hidden-outputs.bend",
            "To make curves, each hidden neuron {does} its sum with an activation function.",
            does="bends" if bends else "would have to bend",
        ):
            self.play(bending.vary(bend=1), until=END)

    def compare_the_bends(self) -> None:
        gallery = Gallery(self.pen, WORK)
        with self.say(
            "hidden-outputs.gallery",
            "ReLU cuts off negatives, and suits deep networks. "
            "Sigmoid runs from 0 to 1{use}. And tanh runs from −1 to 1.",
            use=only_if(self.wording.gives_chances, ", like a probability"),
        ):
            self.start_afresh()
            self.play(gallery.add("relu"), until="Sigmoid")
            self.play(gallery.add("sigmoid"), until="And tanh")
            self.play(gallery.add("tanh"), until=END)

    def go_without(self) -> None:
        with self.say(
            "hidden-outputs.none",
            "Our network has no hidden layer, so it can only find straight-line patterns. "
            "Its sum goes directly to the output.",
        ):
            self.play(self.signals.sweep(), until="so it")
            self.at("Its sum")
            self.play(self.signals.sweep())
            self.play(self.pulse(*self.step.outputs))

    def bend(self, neuron: Neuron, view: CurvePlot) -> None:
        form = form_of(neuron.function)
        (line,) = self.work_out(forward.activation(neuron), area=BELOW)
        self.rider = rider = view.rider(neuron.z, neuron.a)
        with self.say("hidden-outputs.choice", "We will use the {curve}.", curve=form.introduction):
            self.start_afresh(neuron)
            self.play(view.draw(), line.write(), run_time=1.3)
        if self.derivations:
            with self.say(
                "hidden-outputs.ends",
                "Look at its two ends. For a large z, {high}. For a very negative z, {low}.",
                high=form.high_end,
                low=form.low_end,
            ):
                probe = view.rider(*unnumbered(neuron), start=0)
                self.play(fade_in(probe))
                self.at("For a large")
                self.play(probe.slide(view.plot.across[1]), until="For a very")
                self.play(probe.slide(view.plot.across[0]), until=END)
            self.play(vanish(probe), run_time=0.25)
        with self.say(
            "hidden-outputs.slide",
            "Slide along to our z, and the height there, "
            "{output}, is the neuron's output, or activation.",
            output=neuron.a,
        ):
            self.play(rider.slide(neuron.z.value), line.substitute(), until="{output}")
            self.play(line.resolve())
            self.play(self.deliver(line, neuron), until=END)

    def bend_the_rest(self, siblings: list[Neuron], view: CurvePlot) -> None:
        neuron, *rest = siblings
        (line,) = self.work_out(forward.activation(neuron), area=BELOW)
        with self.say("hidden-outputs.siblings", "The next one gives {output}.", output=neuron.a):
            self.turn_to(neuron, view)
            self.play(self.rider.slide(neuron.z.value), line.write(), run_time=1)
            self.play(line.substitute(), run_time=1)
            self.play(line.resolve(), run_time=0.5)
            self.play(self.deliver(line, neuron), run_time=0.8)
            if rest:
                self.play(self.diagram.light(), self.diagram.hold({n: n.a for n in rest}))

    def turn_to(self, neuron: Neuron, view: CurvePlot) -> None:
        finished = vanish(self.rider, *self.on_stage(BELOW))
        self.play(finished, self.diagram.light(neuron), run_time=0.3)
        self.rider = view.rider(neuron.z, neuron.a, start=self.rider.x)

    def explain_trouble(self, first: Neuron, view: CurvePlot) -> None:
        if first.function == "linear":
            with self.say(
                "hidden-outputs.linear",
                "A linear function does not bend at all, so this whole network is still one sum.",
            ):
                self.play(self.rider.slide(*view.plot.across), until=END)
        for neuron in self.affected("dead", first.column)[:1]:
            with self.say(
                "hidden-outputs.dead",
                "For this neuron, z is never above 0, whichever {row} we try. "
                "So it always gives 0: it is a dead ReLU.",
            ):
                self.turn_to(neuron, view)
                self.play(self.rider.wander(neuron.z.value), until=END)
        for neuron in self.affected("saturated", first.column)[:1]:
            with self.say(
                "hidden-outputs.saturated",
                "This neuron sits far out, where the curve is flat. "
                "It is saturated: changing z hardly changes its output.",
            ):
                self.turn_to(neuron, view)
                self.play(self.rider.wander(neuron.z.value), until=END)

    def make_features(self) -> None:
        space = FeatureSpace(self.pen, self.step, WORK)
        with self.say(
            "hidden-outputs.features",
            "{key} Hidden neurons decide nothing. "
            "They make features: new ways to describe each {row}, which flow on to the next layer.",
            key=only_if(self.derivations, f"Here each dot is one {self.wording.row}."),
        ):
            self.start_afresh()
            self.play(fade_in(space.before), grow(space.cloud))
            self.at("They make")
            self.play(space.warp(), until="which flow")
            self.play(self.signals.glow(self.diagram.edges_into(self.step.columns[2])), until=END)

    def repeat_for(self, neuron: Neuron) -> None:
        lines = forward.weighted_sum(neuron), forward.activation(neuron)
        total, output = self.work_out(*lines, slow=2)
        with self.say(
            f"hidden-outputs.layer-{neuron.layer + 1}",
            "Hidden layer {number} treats those as its inputs: a weighted sum, then the {curve}.",
            number=neuron.layer + 1,
            curve=form_of(neuron.function).title,
        ):
            self.start_afresh(*neuron.incoming)
            self.play(self.spotlight(neuron), run_time=0.5)
            self.run_through(total)
            self.run_through(output, pace=1.5)
            self.play(self.deliver(output, neuron), self.signals.untag(), run_time=0.8)
            rest = self.diagram.hold({n: n.a for n in neuron.siblings})
            self.play(rest, self.diagram.light(), run_time=0.6)
