"""Times nnlecture against plain Manim, side by side. docs/speed.md explains each row."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil

from nnlecture import limits
from nnlecture.script.catalogue import built_in
from nnlecture.script.outline import Chapter, chapters_of

CHAPTERS = chapters_of(built_in("en"))
from nnlecture.rendering.result import read_timeline

CHECKOUT = Path(__file__).parent.parent
NNLECTURE = [sys.executable, "-m", "nnlecture"]
MANIM_AT_ITS_BEST = ["--encoder-option", "preset=ultrafast", "--max-inflight-encoders", "4"]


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


def default(folder: Path) -> None:
    run([*NNLECTURE, "init", folder])


def small(folder: Path) -> None:
    """One neuron, in the short form."""
    run([*NNLECTURE, "init", folder, "--example", "perceptron"])
    with (folder / "lesson.toml").open("a") as lesson:
        lesson.write("\n[style]\nderivations = false\n")


def largest(folder: Path) -> None:
    """The most features, layers, neurons and classes that a lesson may have."""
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


LESSONS = {lesson.__name__: lesson for lesson in (default, small, largest)}


class Bench:
    """One lesson, with a cache of its own. Each row gives its work, its target and its result."""

    def __init__(
        self, folder: Path, write_lesson: Callable[[Path], object], raced: list[str]
    ) -> None:
        self.raced = {chapter.slug: chapter for chapter in CHAPTERS if chapter.slug in raced}
        self.folder, self.lesson = folder, folder / "lesson" / "lesson.toml"
        self.cache = str(folder / "cache")
        write_lesson(self.lesson.parent)
        self.render("--scenes", "loss", "-q", "l", into="first")  # fetches the voice if need be
        run([*NNLECTURE, "cache", "--clear"], NNLECTURE_CACHE=self.cache)
        self._cold = self.render()
        self.timeline = read_timeline(folder / "out")
        self.length = self.timeline.frames / self.timeline.fps
        self.bit_rate = (folder / "out" / "lecture.mp4").stat().st_size * 8 / self.length

    def render(self, *options: str, into: str = "out") -> Run:
        command = [*NNLECTURE, "render", self.lesson, "-o", self.folder / into, *options]
        return run(command, NNLECTURE_CACHE=self.cache)

    @cached_property
    def fresh(self) -> Run:
        return self.render("--fresh")

    @cached_property
    def our_lap(self) -> Run:
        if len(self.raced) == len(CHAPTERS):
            return self.fresh
        return self.render("--fresh", "--scenes", ",".join(self.raced), into="raced")

    def against_manim(self, at_once: int, *options: str) -> str:
        def draw(chapter: Chapter) -> None:
            file = f"scenes/{chapter.module.rpartition('.')[2]}.py"
            quiet = ["--progress_bar", "none", "--media_dir", self.folder / "media"]
            command = [sys.executable, "-m", "manim", "-qh", *quiet, *options, file]
            variables = {"NNLECTURE_CACHE": self.cache, "NNLECTURE_LESSON": str(self.lesson)}
            run([*command, chapter.class_name], **variables)

        ours, began = self.our_lap.seconds, time.perf_counter()
        with ThreadPoolExecutor(at_once) as threads:
            list(threads.map(draw, (self.raced[slug] for slug in self.raced)))
        theirs = time.perf_counter() - began
        return f"{theirs / ours:.1f}x ({ours:.0f} s against {theirs:.0f} s)"

    def after_change(self, override: str) -> str:
        spoken_before = len(list(Path(self.cache, "speech").iterdir()))
        changed = self.render("--set", override, into="changed")
        spoken = len(list(Path(self.cache, "speech").iterdir())) - spoken_before
        return f"{changed.printed.rpartition(': ')[2].strip()}; sentences spoken: {spoken}"

    def manim(self) -> tuple[str, ...]:
        return "`--fresh` against `manim -qh`", "10x", self.against_manim(1)

    def best(self) -> tuple[str, ...]:
        return "The same against Manim at its best", "3x", self.against_manim(2, *MANIM_AT_ITS_BEST)

    def cold(self) -> tuple[str, ...]:
        seconds = self._cold.seconds
        share = f"1/{self.length / seconds:.1f} ({seconds:.0f} s)"
        return "Everything cold, speech included", "1/8 of its running time", share

    def unchanged(self) -> tuple[str, ...]:
        return "Nothing changed", "2 s", f"{self.render().seconds:.1f} s"

    def rate(self) -> tuple[str, ...]:
        rate = self.timeline.lesson["training"]["learning_rate"] * 0.8
        result = self.after_change(f"training.learning_rate={rate}")
        return "A new learning rate", "3 scenes", result

    def reworded(self) -> tuple[str, ...]:
        beat = next(scene for scene in self.timeline.scenes if scene.slug == "loss").beats[0]
        result = self.after_change(f'narration.{beat.id}="How wrong were we, then?"')
        return "One reworded line", "1 scene", result

    def scene(self) -> tuple[str, ...]:
        seconds = self.render("--scenes", "loss", "-q", "l", "--fresh", into="scene").seconds
        return "One scene at `-q l`", "5 s", f"{seconds:.1f} s"

    def memory(self) -> tuple[str, ...]:
        return "Memory, all processes, cold", "1.5 GB", f"{self._cold.memory:.2f} GB"

    def uhd(self) -> tuple[str, ...]:
        uhd = self.render("-q", "k", into="uhd")
        return "Memory at 4K", "3 GB", f"{uhd.memory:.2f} GB ({uhd.seconds:.0f} s)"

    def ours(self) -> tuple[str, ...]:
        result = f"{self.fresh.seconds:.0f} s, {self.bit_rate / 1e6:.2f} Mbit/s"
        return "`--fresh`, and the file's bit rate", "3 Mbit/s", result


ROWS = {
    row.__name__: row
    for row in (
        Bench.ours,
        Bench.manim,
        Bench.best,
        Bench.cold,
        Bench.unchanged,
        Bench.rate,
        Bench.reworded,
        Bench.scene,
        Bench.memory,
        Bench.uhd,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", nargs="+", choices=LESSONS, default=list(LESSONS))
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    slugs = [chapter.slug for chapter in CHAPTERS]
    parser.add_argument(
        "--scenes", nargs="+", choices=slugs, default=slugs, help="those to time against Manim"
    )
    chosen = parser.parse_args()
    for name in chosen.lessons:
        with TemporaryDirectory() as folder:
            bench = Bench(Path(folder), LESSONS[name], chosen.scenes)
            print(f"\nThe {name} lesson, {bench.length / 60:.1f} minutes long\n")
            print("| Work | Target | Result |\n|---|---|---|", flush=True)
            for row in chosen.rows:
                print("|", " | ".join(ROWS[row](bench)), "|", flush=True)


if __name__ == "__main__":
    main()
