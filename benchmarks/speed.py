"""Times renders, edits and previews, and prints the table of docs/speed.md, which explains it."""

import argparse
import io
import json
import os
import subprocess
import sys
import time
import wave
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil

from nnlecture import Lesson, Rendered, limits, render
from nnlecture.rendering.jobs.previews import beat_still, script_of
from nnlecture.rendering.jobs.workers import Workers
from nnlecture.voice.recordings import Recordings

CHECKOUT = Path(__file__).parent.parent
NNLECTURE = [sys.executable, "-m", "nnlecture"]
EXTRA = "That is worth a second look."

type Row = tuple[str, str, str]  # the work, its target and its result


class Run(NamedTuple):
    seconds: float
    memory: float  # GB at the peak, all processes together
    printed: str


def run(command: Sequence[object], **variables: str) -> Run:
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)),
        cwd=CHECKOUT,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    while True:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(subprocess.TimeoutExpired):
            printed, _ = process.communicate(timeout=0.5)
            break
    if process.returncode:
        sys.exit(f"{printed}\nFailed: {command}")
    return Run(time.perf_counter() - began, peak / 1e9, printed)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def default(folder: Path) -> None:
    run([*NNLECTURE, "init", folder])


def small(folder: Path) -> None:
    """One neuron, in the short form."""
    run([*NNLECTURE, "init", folder, "--example", "perceptron"])
    with (folder / "lesson.toml").open("a") as lesson:
        lesson.write("\n[style]\nderivations = false\n")


def digits(folder: Path) -> None:
    run([*NNLECTURE, "init", folder, "--example", "digits"])


def largest(folder: Path) -> None:
    """A table with the most features, layers, neurons and classes that a lesson may have."""
    rng = np.random.default_rng(0)
    labels = np.arange(1000) % limits.OUTPUTS
    centres = rng.normal(size=(limits.OUTPUTS, limits.FEATURES))
    rows = (centres[labels] + rng.normal(size=(len(labels), limits.FEATURES))).round(2)
    lines = [[*(f"measure {i + 1}" for i in range(limits.FEATURES)), "kind"]]
    lines += [[*map(str, row), f"kind {label}"] for row, label in zip(rows, labels, strict=True)]
    folder.mkdir()
    (folder / "data.csv").write_text("\n".join(map(",".join, lines)))
    hidden = [limits.WIDTH] * limits.HIDDEN_LAYERS
    (folder / "lesson.toml").write_text(
        f'[data]\nfile = "data.csv"\ntarget = "kind"\n[network]\nhidden = {hidden}\n'
    )


LESSONS = {lesson.__name__: lesson for lesson in (default, small, digits, largest)}


class Bench:
    """One lesson, with an empty cache of its own. Each of `ROWS` yields rows of the table."""

    def __init__(self, folder: Path, file: Path, quality: str, every: int) -> None:
        os.environ["NNLECTURE_CACHE"] = str(folder / "cache")
        self.folder, self.file, self.quality, self.every = folder, file, quality, every
        self.out, self.lesson = folder / "out", Lesson.load(file)
        self.wordings = 0

    def command(self, *overrides: str) -> Run:
        options = [f"--set={override}" for override in overrides]
        return run([*NNLECTURE, "render", self.file, "-o", self.out, "-q", self.quality, *options])

    def call(self, *overrides: str, **options: object) -> Rendered:
        lesson = Lesson.load(self.file, overrides)
        return render(lesson, self.out, quality=self.quality, progress=False, **options)

    @cached_property
    def first_run(self) -> Run:
        return self.command()

    @cached_property
    def fresh_run(self) -> tuple[float, Rendered]:
        assert self.first_run
        began = time.perf_counter()
        rendered = self.call(fresh=True)
        return time.perf_counter() - began, rendered

    @cached_property
    def costs(self) -> dict[str, float]:
        """The CPU seconds that each beat takes to draw, in the lecture's order."""
        _, rendered = self.fresh_run
        costs = {beat.id: 0.0 for scene in rendered.timeline.scenes for beat in scene.beats}
        for piece in rendered.drawn:
            if piece.beat:
                costs[piece.beat] += piece.seconds
        return costs

    @cached_property
    def trials(self) -> list[str]:
        """The beat of median cost, the one that takes longest to reach, and the costliest."""
        by_cost = sorted(self.costs, key=self.costs.__getitem__)
        longest = max(self.fresh_run[1].timeline.scenes, key=lambda scene: len(scene.beats))
        by_cost.remove(last := longest.beats[-1].id)  # tried twice, it would come from the cache
        return [by_cost[len(by_cost) // 2], last, by_cost[-1]]

    def reworded(self, beat_id: str) -> str:
        """A last sentence is added: new words each time, so that nothing of it is cached."""
        self.wordings += 1
        timeline = self.fresh_run[1].timeline
        beat = next(b for scene in timeline.scenes for b in scene.beats if b.id == beat_id)
        words = f"{beat.template} That is worth a look{', and another' * self.wordings}."
        return f'narration."{beat_id}"={json.dumps(words, ensure_ascii=False)}'

    def on_trials(self, seconds_for: Callable[[str], float], digits: int = 1) -> str:
        return ", ".join(f"{seconds_for(beat):.{digits}f} s" for beat in self.trials)

    def whole(self) -> Iterator[Row]:
        seconds, rendered = self.fresh_run
        cold, length = self.first_run, rendered.timeline.frames / rendered.timeline.fps
        yield "Running time", "", f"{length / 60:.1f} min"
        share = f"1/{length / cold.seconds:.1f} ({cold.seconds:.0f} s)"
        yield "Cold, speech included", "1/8 of the running time", share
        yield "`--fresh`", "", f"{seconds:.0f} s"
        yield "Nothing changed", "", f"{self.command().seconds:.1f} s"
        pieces = [piece.seconds for piece in rendered.drawn]
        longest = f"{max(pieces) / sum(pieces):.1%} of {sum(pieces):.0f} CPU s"
        yield f"The longest of {len(pieces)} pieces", "5%", longest
        yield "Memory, all processes, cold", "1.5 GB", f"{cold.memory:.2f} GB"
        yield "`lecture.mp4`", "250 MB", f"{rendered.video.stat().st_size / 1e6:.0f} MB"

    def edits(self) -> Iterator[Row]:
        def edit(override: Callable[[str], str]) -> str:
            return self.on_trials(lambda beat: self.command(override(beat)).seconds)

        target = f"3 s, and {self.fresh_run[0] / 20:.1f} s (1/20 of `--fresh`)"
        yield "The three beats tried", "", ", ".join(f"`{beat}`" for beat in self.trials)
        yield "Reword one", target, edit(self.reworded)
        yield "Skip one", "The same", edit(lambda beat: f'outline.skip=["{beat}"]')
        added = 'outline.add=[{{after = "{}", say = "{}", formula = "y = x^2"}}]'
        yield "Add one after it", "The same", edit(lambda beat: added.format(beat, EXTRA))

    def recordings(self) -> Iterator[Row]:
        (folder := self.folder / "takes").mkdir()
        mixed = [f"voice.recordings={json.dumps(str(folder))}", "voice.mix=true"]
        lesson = Lesson.load(self.file, mixed)
        lines = {line.id: line for line in script_of(lesson)}
        self.call(*mixed)

        def record(beat_id: str) -> float:
            Recordings(lesson).save(lines[beat_id], _take(len(lines[beat_id].text) / 14))
            return self.command(*mixed).seconds

        yield "Record one", "The same", self.on_trials(record)

    def warm(self) -> Iterator[Row]:
        with Workers() as workers:
            workers.warm_up(workers.count)
            self.call(self.reworded(self.trials[0]), workers=workers)

            def reword(beat_id: str) -> float:
                return timed(lambda: self.call(self.reworded(beat_id), workers=workers))

            def still(beat_id: str) -> float:
                return timed(lambda: beat_still(self.lesson, beat_id, quality="m", workers=workers))

            yield "Reword one, from Python with warm workers", "The same", self.on_trials(reword)
            yield "A beat's still, with warm workers", "0.5 s", self.on_trials(still, digits=2)

        def command(beat_id: str) -> float:
            still = self.folder / "still.png"
            return run(
                [*NNLECTURE, "storyboard", self.file, "--beat", beat_id, "-o", still]
            ).seconds

        yield "`storyboard --beat`", "3 s", self.on_trials(command)

    def watch(self) -> Iterator[Row]:
        """From saving the lesson to the line that says that the lecture is made."""
        saved = self.file.read_text("utf-8")
        command = [*NNLECTURE, "render", self.file, "-o", self.out, "-q", self.quality, "--watch"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watch:

            def save(beat_id: str) -> float:
                self.file.write_text(f"{self.reworded(beat_id)}\n{saved}", "utf-8")
                return timed(watch.stdout.readline)

            try:
                watch.stdout.readline()
                save(self.trials[0])
                yield "Reword one, under `--watch`", "The same", self.on_trials(save)
            finally:
                watch.kill()
                self.file.write_text(saved, "utf-8")

    def rate(self) -> Iterator[Row]:
        fresh, rendered = self.fresh_run
        rate = self.lesson.settings.training.learning_rate * 0.8
        seconds = self.command(f"training.learning_rate={rate}").seconds
        by_scene: Counter[str] = Counter()
        for piece in rendered.drawn:
            by_scene[piece.scene] += piece.seconds
        training = fresh * by_scene["training-over-time"] / by_scene.total()
        beyond = f"{seconds:.0f} s, or {(seconds - training) / fresh:.2f} of `--fresh` beyond it"
        yield "A new learning rate", "1/4 of `--fresh` beyond the last scene", beyond

    def manim(self) -> Iterator[Row]:
        """Our time for the sample is its share of the drawing, times the whole of `--fresh`."""
        fresh, rendered = self.fresh_run
        sample = list(self.costs)[self.every // 2 :: self.every]
        command = [
            sys.executable,
            Path(__file__).with_name("plain_manim.py"),
            self.quality,
            *sample,
        ]
        raced = run(command, NNLECTURE_LESSON=str(self.file))
        theirs = sum(json.loads(raced.printed.splitlines()[-1]).values())
        share = sum(map(self.costs.__getitem__, sample)) / sum(p.seconds for p in rendered.drawn)
        result = f"{theirs / (fresh * share):.1f}x ({fresh * share:.1f} s against {theirs:.0f} s)"
        yield f"Against Manim, on {len(sample)} of {len(self.costs)} beats", "20x", result


def _take(seconds: float) -> bytes:
    """A stand-in for a recording: a tone that swells and fades like syllables."""
    times = np.arange(0, seconds, 1 / 48000)
    samples = 9000 * np.sin(2 * np.pi * 180 * times) * np.abs(np.sin(np.pi * 3 * times))
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 48000, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return content.getvalue()


SHORT = Bench.whole, Bench.edits, Bench.warm, Bench.manim
ROWS = {rows.__name__: rows for rows in (*SHORT, Bench.recordings, Bench.watch, Bench.rate)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", nargs="+", choices=LESSONS, default=["default"])
    parser.add_argument(
        "--rows", nargs="+", choices=[*ROWS, "all"], default=[rows.__name__ for rows in SHORT]
    )
    parser.add_argument("--every", type=int, default=16, help="race every Nth beat against Manim")
    parser.add_argument("--quality", choices="lmhk", default="h")
    chosen = parser.parse_args()
    for name in chosen.lessons:
        with TemporaryDirectory() as scratch:
            LESSONS[name](Path(scratch, "lesson"))
            file = Path(scratch, "lesson", "lesson.toml")
            bench = Bench(Path(scratch), file, chosen.quality, chosen.every)
            print(f"\n| Work, on the {name} lesson | Target | Result |\n|---|---|---|", flush=True)
            for rows in ROWS if "all" in chosen.rows else chosen.rows:
                for row in ROWS[rows](bench):
                    print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
