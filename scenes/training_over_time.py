"""The cycle, repeated until the network has learnt; then the first row again, and a recap."""

from nnlecture.maths.replay import Replay
from nnlecture.maths.rounding import percent
from nnlecture.scenes.pictures.cycle import Cycle, Epochs
from nnlecture.scenes.pictures.example import Example
from nnlecture.scenes.pictures.pixel_example import PixelExample
from nnlecture.scenes.training.bend import bent_plane
from nnlecture.scenes.training.landscape import landscape
from nnlecture.scenes.training.maps import neuron_maps
from nnlecture.scenes.training.real_test import real_test
from nnlecture.scenes.training.weights import weight_pictures
from nnlecture.stage.header import PHASES
from nnlecture.stage.layout import Box, Layout
from nnlecture.stage.motion import Drive, fade_in, stress, together
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress

UNUSUAL = 3  # times the average loss


class TrainingOverTime(LectureScene):
    opens_with = Progress.UPDATED
    opens_in = Layout.NETWORK

    def construct(self) -> None:
        replay = Replay(self.lesson)
        has_diverged = self.lesson.verdict == "diverged"
        self.phrases |= {
            "epochs": self.lesson.script("count.epochs", count=replay.training.epochs),
            "first": replay.loss_at(0).text,
            "last": replay.loss_at(-1).text,
        }
        self.repeat_the_cycle(replay)
        (weight_pictures if self.lesson.data.image else neuron_maps)(self, replay)
        if self.step.hidden and len(self.lesson.data.x) > 1 and not has_diverged:
            bent_plane(self, replay)
        self.tidy(together(self.wipe(), self.header.show(), lag=1), run_time=0.5)
        landscape(self)
        real_test(self)
        if not has_diverged:
            self.return_to_the_first_row(replay)
        self.recap(replay)

    def repeat_the_cycle(self, replay: Replay) -> None:
        epochs = Epochs(self.pen, self.step, replay, self.ask_for(Layout.PICTURE))
        count, batch = len(self.lesson.data.x), self.lesson.settings.training.batch
        size = count if isinstance(batch, str) else min(batch, count)
        case = {count: "all", 1: "each"}.get(size, "batches") if count > 1 else "one-row"
        with self.beat(
            "training-over-time.cycle", case if self.derivations else "in-short", count=size
        ):
            self.start_afresh()
            self.play(epochs.draw())
            self.play(epochs.spin(), until=END)

    def return_to_the_first_row(self, replay: Replay) -> None:
        output, task = self.step.path[-1], self.lesson.data.task
        trained = output.within(self.step.through(replay.training.final))
        kind = PixelExample if self.lesson.data.image else Example
        example = kind(self.pen, output, self.ask_for(Layout.PICTURE).padded(-0.5, -0.1))

        def train(share: float) -> None:
            example.show(replay.network_at(replay.epoch_at(share)) if share else self.step.network)

        self.phrases |= {"before": self.wording.guess(output), "after": self.wording.guess(trained)}
        with self.beat(
            "training-over-time.first-row",
            "binary-in-short" if task == "binary" and not self.derivations else task,
            answer=self.wording.answer(output),
            first_chance=percent(output.a.value),
            chance=percent(trained.a.value),
        ):
            self.start_afresh()
            self.play(example.enter(self.step.network), run_time=0.7)
            self.play(example.answer(self.step.network), example.truth(), until="before")
            self.at("now")
            self.play(Drive(example.live, train, 2.2), until=END)
        if replay.succeeds and trained.step.loss.value > self.step.loss.value:
            is_unusual = trained.step.loss.value > UNUSUAL * replay.training.history[-1]
            with self.beat("training-over-time.outlier", "unusual" if is_unusual else "ordinary"):
                self.play(stress(example.result))
                self.at("why")
                self.play(example.answer(replay.training.final))

    def recap(self, replay: Replay) -> None:
        area = self.ask_for(Layout.PICTURE)
        network = replay.training.final if replay.succeeds else self.step.network
        size, margin = ((6.2, 3.8), area) if self.derivations else ((8.6, 4.8), None)
        cycle = Cycle(self.pen, self.step, network, Box.around(area.centre, *size))
        with self.beat("training-over-time.recap"):
            self.start_afresh()
            self.play(fade_in(cycle.network), run_time=0.3)
            for phase, cue in zip(PHASES, [*list(PHASES)[1:], "again"], strict=True):
                self.play(cycle.explain(phase, margin), self.header.mark(phase), until=cue)
            self.play(cycle.spin(laps=5), self.header.mark(None), until=END)
