"""Why a network needs a bend, which bends there are, and what hidden neurons make."""

from nnlecture.maths import Neuron, forward
from nnlecture.maths.experiments import unnumbered
from nnlecture.maths.functions import title_of
from nnlecture.scenes.pictures.activations import Bending, Gallery
from nnlecture.stage.layout import Layout
from nnlecture.stage.motion import fade_in, vanish
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress
from nnlecture.stage.widgets.curves import CurvePlot


class HiddenOutputs(LectureScene):
    opens_with = Progress.FIRST_SUMS
    opens_in = Layout.PICTURE
    phase = "forward"

    def construct(self) -> None:
        self.show_why_we_bend()
        if self.derivations:
            self.compare_the_bends()
        if not self.step.hidden:
            self.go_without()
            return
        first, *deeper = self.step.path[1:-1]
        self.phrases["curve"] = title_of(first.function, self.lesson.script)
        picture, self.below = self.ask_for(Layout.BESIDE).split(3.9, gap=0.15)
        view = CurvePlot.of_activation(self.pen, first, picture)
        self.bend(first, view)
        if self.derivations and first.siblings:
            self.bend_the_rest(self.diagram.drawn(first.siblings)[0], view)
        self.explain_trouble(first, view)
        if self.derivations:
            self.pass_them_on()
        for neuron in deeper:
            self.repeat_for(neuron)

    def show_why_we_bend(self) -> None:
        bending = Bending(self.pen, self.layout.work.padded(-1, 0))
        bends = any(neuron.function != "linear" for neuron in self.step.path[1:-1])
        with self.beat("hidden-outputs.straight"):
            self.play(bending.draw(), until="vary")
            self.play(bending.vary(), until=END)
        with self.beat("hidden-outputs.bend", "bends" if bends else "straight"):
            self.play(bending.vary(bend=1), until=END)

    def compare_the_bends(self) -> None:
        gallery = Gallery(self.pen, self.layout.work)
        with self.beat("hidden-outputs.gallery"):
            self.start_afresh()
            self.play(gallery.add("relu"), run_time=1.3, until="sigmoid")
            self.play(gallery.add("sigmoid"), run_time=1.3, until="tanh")
            self.play(gallery.add("tanh"), run_time=1.3, until=END)

    def go_without(self) -> None:
        self.ask_for(Layout.NETWORK)
        with self.beat("hidden-outputs.none"):
            self.start_afresh()
            self.at("straight")
            self.play(self.signals.sweep())
            self.play(self.pulse(*self.step.outputs))

    def bend(self, neuron: Neuron, view: CurvePlot) -> None:
        (line,) = self.work_out(forward.activation(neuron), area=self.below)
        self.rider = rider = view.rider(neuron.z, neuron.a)
        with self.beat("hidden-outputs.choice", neuron.function):
            self.start_afresh(neuron)
            self.play(view.draw(), line.write(), run_time=1.3)
        if self.derivations:
            probe = view.rider(*unnumbered(neuron), start=0)
            with self.beat("hidden-outputs.ends", neuron.function):
                self.play(fade_in(probe), run_time=0.3)
                self.play(probe.slide(view.plot.across[1]), until="low")
                self.play(probe.slide(view.plot.across[0]), until=END)
            self.tidy(vanish(probe), run_time=0.25)
        with self.beat(
            "hidden-outputs.slide", self.lesson.settings.style.notation, output=neuron.a
        ):
            self.play(rider.slide(neuron.z.value), line.substitute(), until="result")
            self.play(line.resolve())
            self.play(self.deliver(line, neuron))
            if self.derivations or not neuron.siblings:
                self.play(self.pulse(neuron), until=END)
            else:
                self.play(
                    self.diagram.light(), self.diagram.hold({n: n.a for n in neuron.siblings})
                )

    def bend_the_rest(self, neuron: Neuron, view: CurvePlot) -> None:
        (line,) = self.work_out(forward.activation(neuron), area=self.below)
        with self.beat("hidden-outputs.siblings", output=neuron.a):
            self.turn_to(neuron, view)
            self.play(self.rider.slide(neuron.z.value), line.write(), run_time=0.8)
            self.play(line.substitute(), run_time=1)
            self.play(line.resolve(), run_time=0.5)
            self.play(self.deliver(line, neuron), run_time=0.8)
            if rest := [other for other in neuron.siblings if other != self.step.path[1]]:
                self.play(self.diagram.light(), self.diagram.hold({n: n.a for n in rest}))

    def turn_to(self, neuron: Neuron, view: CurvePlot) -> None:
        finished = vanish(self.rider, *self.on_stage(self.below))
        self.tidy(finished, self.diagram.light(neuron), run_time=0.3)
        self.rider = view.rider(neuron.z, neuron.a, start=self.rider.x)

    def explain_trouble(self, first: Neuron, view: CurvePlot) -> None:
        if first.function == "linear":
            with self.beat("hidden-outputs.linear"):
                self.play(self.rider.slide(*view.plot.across), until=END)
        for kind in ("dead", "saturated"):
            for neuron in self.affected(kind, first.column)[:1]:
                with self.beat(f"hidden-outputs.{kind}"):
                    self.turn_to(neuron, view)
                    self.play(self.rider.wander(neuron.z.value), until=END)

    def pass_them_on(self) -> None:
        self.ask_for(Layout.NETWORK)
        with self.beat("hidden-outputs.features"):
            self.start_afresh()
            self.play(self.pulse(*self.step.hidden[0]), until="onward")
            self.play(self.signals.glow(self.diagram.edges_into(self.step.columns[2])), until=END)

    def repeat_for(self, neuron: Neuron) -> None:
        self.ask_for(Layout.BESIDE)
        lines = forward.weighted_sum(neuron), forward.activation(neuron)
        total, output = self.work_out(*lines, slow=2)
        with self.beat(f"hidden-outputs.layer-{neuron.layer + 1}", number=neuron.layer + 1):
            self.start_afresh(*neuron.incoming)
            self.play(self.spotlight(neuron), run_time=0.5)
            self.run_through(total)
            self.run_through(output, pace=1.5)
            self.play(self.deliver(output, neuron), self.signals.untag(), run_time=0.8)
            rest = self.diagram.hold({n: n.a for n in neuron.siblings})
            self.play(rest, self.diagram.light(), run_time=0.6)
