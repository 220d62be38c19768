"""Times the studio's answers in Chromium, from the click until the answer is on screen.

    python benchmarks/studio.py [TABLE TARGET]

It takes the default lesson, the digits, and a lesson on any table that is given, each from an empty
cache. It prints wall seconds, and in brackets the CPU seconds of the studio and its workers.
"""

import os
import re
import shutil
import subprocess
import sys
import time
import wave
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

SCENES = ("Weighted Sum", "Backward Pass", "Training Over Time")
RATE = 48_000


class Visit:
    """One lecturer's way through the steps."""

    def __init__(self, page: Page, studio: psutil.Process) -> None:
        self.page, self.studio = page, studio
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    def cpu_seconds(self) -> float:
        return sum(sum(p.cpu_times()[:2]) for p in (self.studio, *self.studio.children()))

    def settle(self) -> None:
        """As the lecturer reads the page, the studio finishes what it does ahead of time."""
        before = -1.0
        while (now := self.cpu_seconds()) - before > 0.03:
            before = now
            self.page.wait_for_timeout(200)

    def time(self, row: str, act: Callable[[], object], is_shown: str) -> None:
        """`is_shown` is a JavaScript condition."""
        self.settle()
        self.page.evaluate(
            """() => {
                for (const type of ["click", "change", "keydown"]) {
                    addEventListener(type, () => (window.began = performance.now()), true);
                }
                window.$ = (selector) => document.querySelector(selector);
            }"""
        )
        before = self.cpu_seconds()
        act()
        taken = self.page.wait_for_function(f"() => ({is_shown}) && performance.now() - began")
        self.times[row].append((taken.json_value() / 1000, self.cpu_seconds() - before))
        print(f"{row}: {cell(self.times[row][-1:])}", file=sys.stderr)

    def button(self, name: str) -> Callable[[], None]:
        return self.page.get_by_role("button", name=name, exact=True).click

    def go_to(self, step: str) -> None:
        self.page.get_by_role("navigation", name="Steps").get_by_role("link", name=step).click()

    def start(self, tile: str, table: Path | None) -> None:
        if table:
            self.page.locator("input[type=file]").set_input_files(table)
        choice = self.page.locator(".tile").filter(has=self.page.get_by_text(tile, exact=True))
        choice.wait_for()
        self.time("Start: pick, and see the columns", choice.click, "$('.columns .choices')")

    def tune(self) -> None:
        self.go_to("Tune")
        for act in (
            self.button("More neurons in layer 1"),
            self.page.get_by_label("tanh", exact=True).check,
            self.button("Another seed"),
        ):
            self.page.locator("[aria-busy=false] .verdict").evaluate("it => it.id = 'old'")
            self.time("Tune: a change", act, "!$('#old') && $('.outcome[aria-busy=false]')")

    def edit(self) -> None:
        self.go_to("Edit")
        for scene in SCENES:
            is_drawn = "$('.screen[aria-busy=false] > img')?.naturalWidth"
            is_open = f"$('.beat-name code')?.textContent.startsWith('{scene.split()[0].lower()}')"
            row = "Edit: open a scene, and see its first still"
            self.time(row, self.button(scene), f"{is_open} && {is_drawn}")
            self.time(
                "Edit: another beat's still", self.page.locator(".beat").nth(3).click, is_drawn
            )
            is_playing = "$('video').currentTime > 0"
            self.time("Edit: play a beat with sound", self.button("Play"), is_playing)
            self.button("Stop")()
        self.time(
            "Edit: the still in another theme",
            self.page.get_by_label("Light").check,
            f"document.documentElement.style.colorScheme === 'light' && {is_drawn}",
        )

    def record(self) -> None:
        self.go_to("Record")
        self.page.get_by_role("heading", name=re.compile(r"0 of \d+ lines")).wait_for()
        self.button("Record")()
        self.page.locator(".booth.live").wait_for()
        self.page.wait_for_timeout(2000)
        is_saved = "$('.where .status').textContent === 'Recorded'"
        self.time("Record: stop, and see the take saved", self.button("Stop"), is_saved)


@contextmanager
def visit(browser: Browser) -> Iterator[Visit]:
    with TemporaryDirectory() as folder:
        studio = psutil.Popen(
            [sys.executable, "-m", "nnlecture", "studio", "--no-browser"],
            cwd=folder,
            env=os.environ | {"NNLECTURE_CACHE": f"{folder}/cache"},
            stdout=subprocess.PIPE,
            text=True,
        )
        try:
            with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
                page.set_default_timeout(300_000)
                page.goto(studio.stdout.readline().strip())
                yield Visit(page, studio)
        finally:
            studio.terminate()
            studio.wait()


def fake_microphone(path: Path) -> list[str]:
    times = np.arange(RATE) / RATE
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes((9000 * np.sin(1400 * times) * (times < 0.7)).astype("<i2").tobytes())
    flags = [f"--use-fake-{part}-for-media-stream" for part in ("device", "ui")]
    return [*flags, f"--use-file-for-fake-audio-capture={path}"]


def cell(times: list[tuple[float, float]]) -> str:
    walls, cpus = zip(*times, strict=True)
    worst = f", at most {max(walls):.2f}" if len(walls) > 1 else ""
    return f"{median(walls):.2f} ({median(cpus):.2f}){worst}"


def main(arguments: list[str]) -> None:
    lessons: dict[str, tuple[str, Path | None]] = {
        "default": ("How a neural network learns", None),
        "digits": ("How a neural network reads a digit", None),
    }
    if arguments:
        table, target = arguments
        lessons[Path(table).stem] = target, Path(table)
    results = []
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        flags = ["--disable-background-networking", *fake_microphone(Path(scratch, "tone.wav"))]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for name, choice in lessons.items():
            began = time.monotonic()
            with visit(browser) as lecturer:
                lecturer.start(*choice)
                lecturer.tune()
                lecturer.edit()
                lecturer.record()
            results.append(lecturer.times)
            print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    print(f"| Median seconds (CPU) | {' | '.join(lessons)} |\n|{'---|' * (len(lessons) + 1)}")
    for row in results[0]:
        print(f"| {row} | {' | '.join(cell(times[row]) for times in results)} |")


if __name__ == "__main__":
    main(sys.argv[1:])
