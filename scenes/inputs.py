"""The question, the data, and one row of it entering the network."""

from nnlecture.maths import forward
from nnlecture.maths.functions import form_of
from nnlecture.maths.replay import MOSTLY_LEARNT_BY, Replay
from nnlecture.scenes.pictures.scaling import OnTheCurve, scaling_view
from nnlecture.scenes.pictures.table import Table
from nnlecture.script.words import only_if
from nnlecture.stage.cards import card
from nnlecture.stage.layout import DIAGRAM, HUGE, LARGE, STAGE, WORK, Layout
from nnlecture.stage.motion import Drive, appear, dim, fade_in, grow, stress, together, vanish
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress
from nnlecture.stage.widgets.chain import Chain
from nnlecture.stage.widgets.predictions import prediction_view
from nnlecture.stage.widgets.scatter import Scatter
from nnlecture.stage.working import Working

FORWARD_PASS = [
    ("input", "input"),
    ("weights", "weight"),
    ("bias", "weight"),
    ("activation", "activation"),
    ("output", "activation"),
]


class Inputs(LectureScene):
    opens_with = Progress.NOTHING

    def construct(self) -> None:
        self.ask_for(Layout.BESIDE)
        scatter = self.ask_the_question()
        self.show_the_data(scatter)
        scaled = [] if self.lesson.settings.data.scale == "none" else self.scale_the_row()
        self.build_the_network(scaled)
        self.name_the_forward_pass()

    def welcome(self) -> None:
        title = self.lesson.settings.title
        with self.say("inputs.title", "{title}", title=title):
            self.play(card(self.pen, self.lesson, title, HUGE, STAGE))
            self.allow_reading(1)

    def ask_the_question(self) -> Scatter | None:
        question, replay = self.wording.question, Replay(self.lesson)
        learnt = prediction_view(self.pen, self.lesson.data, WORK)
        asked = self.pen.label(question, DIAGRAM.centre, LARGE, width=DIAGRAM.width - 0.4, lines=7)

        def train(share: float) -> None:
            # A tally stops changing long before a boundary does.
            reach = 1 if learnt.scatter else MOSTLY_LEARNT_BY
            learnt.show(replay.network_at(replay.epoch_at(share * reach)))

        train(0)
        with self.say("inputs.question", "{question}", question=question):
            self.play(self.wipe(), run_time=0.3)
            self.play(appear(asked, learnt.backdrop, *([] if learnt.scatter else [learnt.model])))
            if learnt.scatter:
                self.play(grow(learnt.ring(self.step.row)), run_time=0.6)
        with (
            self.say(
                "inputs.glimpse",
                "Here is a neural network teaching itself the answer. "
                "{key} We will see exactly how.",
                key="" if learnt.scatter else f"{learnt.how_to_read}.",
            )
            if replay.succeeds
            else self.say(
                "inputs.glimpse-of-failure",
                "Here is a neural network trying to learn the answer. "
                "It fails, and we will see why.",
            )
        ):
            if learnt.scatter:
                self.play(fade_in(learnt.model, run_time=0.4))
            self.play(Drive([learnt.model], train, 4), until=END)
        self.play(self.wipe(keep=[learnt.backdrop] if learnt.scatter else []))
        return learnt.scatter

    def show_the_data(self, shown: Scatter | None) -> None:
        scatter = shown or Scatter(self.pen, self.lesson.data, WORK)
        table = Table(self.pen, self.step, DIAGRAM)
        with self.say(
            "inputs.data",
            "It learns from {count}, where we know {features}, and the true answer. {source}",
            count=self.wording.all_rows,
            features=self.wording.features,
            source=self.lesson.settings.words.source or "",
        ):
            plot = [] if shown else [scatter.frame, scatter.cloud]
            self.play(self.header.announce(), appear(*plot), run_time=0.6)
            self.play(appear(table.head, *table.rows, lag=0.75), until="and the true")
            self.play(stress(*table.answers, lag=0.7), run_time=2.5)
        with self.say("inputs.example", "We will follow this one {row} all the way through."):
            ring = self.pen.ring(scatter.spot(self.step.row))
            frame = self.pen.frame(table.worked_box, "text")
            self.play(dim(*table.others, scatter.cloud, to=0.45), grow(frame, ring))
            self.play(stress(ring, table.worked))

    def scale_the_row(self) -> list[Working]:
        picture, below = WORK.split(3.4, gap=0.4)
        view = scaling_view(self.pen, self.step, picture)
        self.play(vanish(*self.on_stage(WORK)), run_time=0.3)
        with (
            self.say(
                "inputs.too-large",
                "Networks squeeze numbers through curves like this. "
                "But for {name}, a raw {value} lands on the flat, where all {rows} look alike.",
                name=self.lesson.data.features[view.feature.index].name,
                value=forward.raw_value(view.feature),
                curve=form_of(self.step.path[1].function).title,
            )
            if isinstance(view, OnTheCurve)
            else self.say(
                "inputs.sizes",
                "Raw columns come in any range. "
                "But a network learns best when they all lie near zero.",
            )
        ):
            self.play(view.draw(), until="But")
            self.play(view.point_out(), until=END)
        lines = self.work_out(*map(forward.scaling, view.features), area=below, slow=0)
        lines = [line for line in lines if not line.displaced]
        standard = self.lesson.settings.data.scale == "standard"
        with self.say(
            "inputs.scale",
            "So we scale each column: subtract its {offset}, and divide by its {spread}{term}.",
            term=only_if(standard and self.derivations, ", or standard deviation"),
            offset="mean" if standard else "minimum",
            spread="spread" if standard else "range",
        ):
            self.play(view.scale(), together(*(line.write() for line in lines), lag=0.5))
            self.play(*(line.substitute() for line in lines), run_time=1.4)
            self.play(*(line.resolve() for line in lines))
        return lines

    def build_the_network(self, scaled: list[Working]) -> None:
        values = {neuron: neuron.a for neuron in self.step.inputs}
        with self.say(
            "inputs.network",
            "Here is the network: {architecture}. A neuron simply holds a number. {hidden}",
            hidden=only_if(
                self.derivations and self.step.hidden,
                "Those in the middle are called hidden, "
                "because the data never says what they should hold.",
            ),
            architecture=self.wording.architecture,
        ):
            self.play(self.wipe(keep=[piece for line in scaled for piece in line.shown]))
            self.play(self.diagram.build(), until="A neuron")
            self.play(self.diagram.hold(values, [line.answer for line in scaled]), until="{hidden}")
            if self.derivations and self.step.hidden:
                hidden = [neuron for column in self.step.hidden for neuron in column]
                self.play(self.diagram.light(*hidden))
                self.play(self.pulse(*hidden), until=END)

    def name_the_forward_pass(self) -> None:
        chain = Chain(self.pen, FORWARD_PASS, WORK)
        with self.say(
            "inputs.forward",
            "Input, weights, bias, activation, output. "
            "This chain is forward propagation: the network thinking.",
        ):
            self.start_afresh()
            self.play(chain.draw(), until="This chain")
            marker = appear(*self.header.marker[::-1])
            self.play(marker, self.signals.sweep(), stress(*chain.boxes, run_time=2))
            self.play(self.header.mark("forward"), self.signals.sweep())
