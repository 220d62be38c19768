"""The cycle, repeated until the network has learnt; then the first row again, and a recap."""

from nnlecture.maths import WorkedStep
from nnlecture.maths.replay import Replay
from nnlecture.maths.results import before_and_after, score_of
from nnlecture.scenes.pictures.cycle import Cycle
from nnlecture.scenes.pictures.dashboard import Dashboard
from nnlecture.script.words import only_if
from nnlecture.stage.layout import WORK
from nnlecture.stage.motion import dim, grow, stress, together, trace, vanish
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene, Progress
from nnlecture.stage.widgets.predictions import DecisionRegions

MOST_LINES = 6
UNUSUAL = 3  # times the average loss


class TrainingOverTime(LectureScene):
    opens_with = Progress.UPDATED

    def construct(self) -> None:
        replay = Replay(self.lesson)
        self.repeat_the_cycle()
        dashboard = Dashboard(self.pen, self.step, replay, self.diagram, WORK)
        self.train(replay, dashboard)
        if replay.succeeds and isinstance(dashboard.learnt, DecisionRegions):
            self.show_the_features(self.step.through(replay.training.final), dashboard.learnt)
        self.explain_trouble()
        if "diverged" not in replay.troubles:
            self.return_to_the_first_row(replay, dashboard)
        self.recap()

    def repeat_the_cycle(self) -> None:
        cycle = Cycle(self.pen, self.step, WORK)
        with self.say(
            "training-over-time.cycle",
            "Training repeats this cycle, {how}. One pass through the data is an epoch.",
            how=self.wording.batches,
        ):
            self.play(together(*map(cycle.add, cycle.cards), lag=0.3), run_time=1.3)
            self.play(cycle.spin(laps=5), self.signals.to_and_fro(laps=5), until=END)

    def train(self, replay: Replay, dashboard: Dashboard) -> None:
        self.phrases |= replay.phrases
        with self.say("training-over-time.picture", "{key}.", key=dashboard.learnt.how_to_read):
            self.start_afresh()
            self.play(dashboard.draw(), run_time=1)
            self.play(dashboard.run_to(0.2), run_time=2, until=END)
        if "diverged" in replay.troubles:
            beat = self.say(
                "training-over-time.diverges",
                "The learning rate is too high. The steps overshoot, and the loss climbs. "
                "We stop after {epochs}: the cure is a smaller rate.",
            )
        elif "stalled" in replay.troubles:
            beat = self.say(
                "training-over-time.stalls",
                "The average loss starts at {first}, and after {epochs} it is {last}. "
                "The network has learnt little: it needs another rate, "
                "more time, or a different network.",
            )
        else:
            self.learn(dashboard)
            return
        with beat:
            self.play(dashboard.run_to(1), run_time=9, until=END)

    def learn(self, dashboard: Dashboard) -> None:
        score, is_table = score_of(self.lesson), len(self.lesson.data.x) > 1
        with self.say(
            "training-over-time.learns",
            "{unaided} Small steps downhill reshape the weights, "
            "and in {epochs}, the average loss falls to {last}. {score} {caveat}",
            unaided=only_if(
                self.derivations,
                "Nobody tells it the pattern. "
                "It only knows how wrong it is, and which way is down.",
            ),
            score=only_if(is_table, score.sentence),
            caveat=only_if(
                is_table and self.derivations,
                f"But it learnt from these very {self.wording.rows}, "
                "so the real test would be new ones.",
            ),
        ):
            self.play(dashboard.run_to(1), run_time=7, until="{score}")
            if is_table:
                self.play(dashboard.report(score.reading))
            if is_table and self.derivations:
                self.at("{caveat}")
                self.play(self.signals.sweep(), until=END)

    def show_the_features(self, trained: WorkedStep, regions: DecisionRegions) -> None:
        neurons = [neuron for column in trained.hidden[:1] for neuron in column]
        lines = {neuron: regions.dividing_line(neuron) for neuron in neurons}
        lines = {neuron: line for neuron, line in lines.items() if len(line.points)}
        if not 2 <= len(lines) <= MOST_LINES:
            return
        spotted = self.wording.specialities(list(lines))
        with self.say(
            "training-over-time.features",
            "{finding}. The rest of the network blends them into this boundary.",
            finding=f"The hidden neurons have learnt to spot {spotted}"
            if spotted
            else "Each of these hidden neurons has found one straight dividing line",
        ):
            for neuron, line in lines.items():
                self.play(
                    self.diagram.light(*neuron.incoming), trace(line), run_time=3.6 / len(lines)
                )
            self.at("The rest")
            self.play(self.diagram.light(), self.signals.sweep(), until=END)
        self.play(vanish(*lines.values()))

    def explain_trouble(self) -> None:
        neurons, findings = self.step.neurons, self.lesson.training_findings
        if dead := self.affected("dead", neurons, findings):
            with self.say(
                "training-over-time.dead",
                "A dead ReLU, like this one, gets no gradient, and adds nothing to the answer.",
            ):
                self.play(self.diagram.light(*self.diagram.edges_into(dead)))
                self.play(self.pulse(*dead), until=END)
        if twins := self.affected("twins", neurons, findings):
            with self.say(
                "training-over-time.twins",
                "These twins never parted, so together they only do the work of one neuron.",
            ):
                self.play(self.diagram.light(*self.diagram.edges_into(twins)))
                self.play(self.pulse(*twins), until=END)

    def return_to_the_first_row(self, replay: Replay, dashboard: Dashboard) -> None:
        output = self.step.path[-1]
        trained = output.within(self.step.through(replay.training.final))
        before, now, target = before_and_after(output, trained)
        self.phrases |= {
            "before": self.wording.guess(output),
            "after": self.wording.guess(trained),
            "truth": only_if(
                self.lesson.data.task != "binary",
                f", and the true answer is {self.wording.answer(output)}",
            ),
        }
        with (
            self.say(
                "training-over-time.first-row",
                "For the {row} we began with, the true answer is {answer}. "
                "At first, its chance was {first_chance}. Now it is {chance}.",
                answer=self.wording.answer(output),
                first_chance=before.value,
                chance=now.value,
            )
            if self.lesson.data.task == "classes"
            else self.say(
                "training-over-time.first-row",
                "For the {row} we began with, it first predicted {before}. "
                "Now it says {after}{truth}.",
            )
        ):
            ring = dashboard.learnt.ring(self.step.row)
            crowd = [dashboard.learnt.scatter.cloud] if dashboard.learnt.scatter else []
            self.play(self.diagram.light(), dim(*crowd, to=0.45), grow(ring))
            self.play(stress(ring), until="first")
            self.play(dashboard.report(before))
            self.at("Now")
            self.play(self.signals.sweep(), dashboard.report(now, 1))
            self.play(dashboard.report(target, 2))
            self.play(self.pulse(output), until=END)
        if replay.succeeds and trained.step.loss.value > self.step.loss.value:
            with self.say(
                "training-over-time.outlier",
                "That is further off than before. Training lowers the average loss, so {cause}.",
                cause=f"an unusual {self.wording.row} can lose out"
                if trained.step.loss.value > UNUSUAL * replay.training.history[-1]
                else f"it cannot suit every {self.wording.row}",
            ):
                self.play(stress(ring), until="Training")
                self.play(stress(ring), self.pulse(output), until=END)

    def recap(self) -> None:
        cycle, mark, sweep = Cycle(self.pen, self.step, WORK), self.header.mark, self.signals.sweep
        with self.say(
            "training-over-time.recap",
            "Go forward to predict. Measure the loss. Go backward for the gradients, "
            "and update the weights. That is how a neural network learns.",
        ):
            self.start_afresh()
            self.play(cycle.add("forward"), mark("forward"), sweep(), run_time=1.2, until="Measure")
            self.play(
                cycle.add("loss"), mark("loss"), self.pulse(*self.step.outputs), until="Go back"
            )
            self.play(
                cycle.add("backward"), mark("backward"), sweep(True), run_time=1.2, until="and up"
            )
            self.play(cycle.add("update"), mark("update"), until="That is")
            self.play(cycle.spin(laps=2), mark(None), self.signals.to_and_fro(laps=2), until=END)
