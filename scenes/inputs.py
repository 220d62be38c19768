"""The question, the data, and one row of it entering the network."""

from nnlecture.maths import forward
from nnlecture.maths.functions import title_of
from nnlecture.scenes import pixels
from nnlecture.scenes.hook import hook
from nnlecture.scenes.pictures.forward_chain import ForwardChain
from nnlecture.scenes.pictures.scaling import Scaling
from nnlecture.scenes.pictures.table import Table, categories_of
from nnlecture.stage.layout import Layout
from nnlecture.stage.motion import appear, dim, grow, stress, together
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress
from nnlecture.stage.widgets.scatter import Scatter


class Inputs(LectureScene):
    opens_with = Progress.NOTHING

    def construct(self) -> None:
        hook(self)
        if self.lesson.data.image:
            pixels.show_the_pictures(self)
        else:
            self.show_the_data()
            if self.lesson.settings.data.scale != "none":
                self.scale_the_row()
        self.build_the_network()
        self.name_the_forward_pass()

    def show_the_data(self) -> None:
        left, right = self.ask_for(Layout.PICTURE).cut(6.3, gap=0.4)
        table, scatter = (
            Table(self.pen, self.step, left),
            Scatter(self.pen, self.lesson.data, right),
        )
        source = self.lesson.settings.words.source or ""
        with self.beat(
            "inputs.data",
            "say" if len(self.lesson.data.x) > 1 else "one",
            self.lesson.settings.data.fill and "filled",
            source and "source",
            count=self.wording.all_rows,
            features=self.wording.features,
            source=source,
        ):
            self.start_afresh(also=[self.header.announce()])
            self.play(appear(table.head, *table.rows, lag=0.75), run_time=1.5, until="answers")
            answers = stress(*table.answers, lag=0.7, run_time=2)
            self.play(
                answers, together(appear(scatter.frame), appear(scatter.cloud), lag=1), until=END
            )
        self.encode_a_category(table)
        with self.beat("inputs.example"):
            ring = self.pen.ring(scatter.spot(self.step.row))
            frame = self.pen.frame(table.worked_box, "text")
            self.play(dim(*table.others, scatter.cloud, to=0.45), grow(frame, ring))
            self.play(stress(ring, table.worked))

    def encode_a_category(self, table: Table) -> None:
        for place in categories_of(self.lesson.data)[:1]:
            column = self.lesson.data.features[place]
            if (category := column.category) and column.value and table.shows(category.name):
                case = "two" if len(category.values) == 2 else "more"
                with self.beat("inputs.categories", case, name=category.name, value=column.value):
                    self.at("numbers")
                    self.play(table.encode(category.name, place), until=END)

    def scale_the_row(self) -> None:
        picture, below = self.layout.work.split(3.7, gap=0.3)
        features = forward.worked_features(self.step)
        view = Scaling(self.pen, features, picture)
        if pair := forward.drowned_out(self.step):
            large, small = (self.lesson.data.features[neuron.index].name for neuron in pair)
            raw, curve = (
                forward.raw_value(pair[0]),
                title_of(self.step.path[1].function, self.lesson.script),
            )
            beat = self.beat("inputs.too-large", name=large, other=small, value=raw, curve=curve)
        else:
            beat = self.beat("inputs.sizes")
        with beat:
            self.start_afresh()
            self.play(view.draw(), until="ours")
            self.play(view.point_out(), until=END)
        lines = [
            line
            for feature, area in zip(features, below.columns(len(features)), strict=True)
            for line in self.work_out(forward.scaling(feature), area=area, slow=0)
        ]
        with self.beat("inputs.scale", self.lesson.settings.data.scale):
            self.play(view.scale(), together(*(line.write() for line in lines), lag=0.5))
            self.play(*(line.substitute() for line in lines), run_time=1.4)
            self.play(*(line.resolve() for line in lines))

    def build_the_network(self) -> None:
        hidden = [neuron for column in self.step.hidden for neuron in column]
        explains = self.derivations and hidden
        with self.beat(
            "inputs.network", "say", explains and "hidden", architecture=self.wording.architecture
        ):
            self.ask_for(Layout.NETWORK)
            self.tidy(self.wipe(), run_time=0.35)
            self.play(self.diagram.build(), until="values")
            self.play(self.diagram.hold({n: n.a for n in self.step.inputs}), until="hidden")
            if explains:
                self.play(self.diagram.light(*hidden))
                self.play(self.pulse(*hidden), until=END)

    def name_the_forward_pass(self) -> None:
        chain = ForwardChain(self.pen, self.header)
        with self.beat("inputs.forward"):
            self.start_afresh()
            self.play(chain.draw(), self.signals.sweep(), until="name")
            self.play(chain.become_the_marker(self), self.signals.sweep())
            self.play(self.header.mark("forward"))
