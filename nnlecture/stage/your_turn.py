"""A pause in which the viewer tries first: a question over the picture, a timer, the answer."""

import math
from collections.abc import Callable, Sequence

from manim import Animation, VGroup

from nnlecture.stage import geometry
from nnlecture.stage.board import BoardScene
from nnlecture.stage.layout import HEADER, MEDIUM, NORMAL, Box, point
from nnlecture.stage.motion import Drive, appear, change, dim, grow, together, vanish
from nnlecture.stage.narrated import END, Phrase
from nnlecture.stage.pen import Pen
from nnlecture.timeline import Question

SECONDS = 5
ACCENT = "gradient"


class QuestionBar:
    """It takes the header's place, so that it covers nothing of the picture."""

    def __init__(self, pen: Pen, prompt: str, choices: Sequence[str]) -> None:
        self._pen, self._clock = pen, HEADER.at(0, 0.5) + point(0.3, 0)
        self._ring = pen.ring(self._clock, ACCENT, 0.3)
        self._count = pen.counter(self._clock, ACCENT, NORMAL).display("?")
        self._choices: list[VGroup] = []
        right = HEADER.right
        for choice in reversed(choices):
            label = pen.label(choice, point(right - 0.22, self._clock[1]), MEDIUM, across=1)
            room = Box.around(point(Box.of(label).centre[0], self._clock[1]), 0, 0.36)
            frame = pen.frame(room.padded(Box.of(label).width / 2 + 0.12, 0), "muted")
            self._choices.insert(0, VGroup(frame, label))
            right = Box.of(frame).left - 0.2
        start = self._clock + point(0.55, 0)
        self._prompt = pen.label(prompt, start, NORMAL, across=0)
        if Box.of(self._prompt).right > right:
            self._prompt = pen.label(prompt, start, MEDIUM, "text", 0, right - start[0], lines=2)
        self.parts = VGroup(self._ring, self._count, self._prompt, *self._choices)

    def draw(self) -> Animation:
        clock = grow(VGroup(self._ring, self._count), run_time=0.5)
        return together(clock, appear(self._prompt, *self._choices, by=point(0.3, 0)), lag=0.4)

    def count_down(self) -> Animation:
        def update(alpha: float) -> None:
            left = 1 - alpha
            self._ring.points = geometry.arc(self._clock, 0.3, math.pi / 2, 2 * math.pi * left, 8)
            self._count.display(str(math.ceil(SECONDS * left)) if left else "")

        return Drive([self._ring, self._count], update, SECONDS)

    def reveal(self, right: int) -> Animation:
        frame, label = self._choices[right]
        colour = self._pen.colour(ACCENT)

        def light() -> None:
            frame.set_stroke(colour, 5).set_fill(colour, 0.2)
            label.set_fill(colour)

        wrong = [choice for place, choice in enumerate(self._choices) if place != right]
        return together(change([frame, label], light, 0.5), dim(*wrong), vanish(self._ring))


def your_turn(
    scene: BoardScene,
    right: str,
    hint: Callable[[], object] = lambda: None,
    proof: Callable[[], object] = lambda: None,
    **phrases: Phrase,
) -> None:
    """Play the scene's beats `your-turn` and `your-answer`, whose cases are the choices.

    `hint` sets the stage for the question, and `proof` plays while the answer is given.
    """
    slug, script, header = scene.chapter.slug, scene.lesson.script, scene.header
    asking, answering = f"{slug}.your-turn", f"{slug}.your-answer"
    if not (scene.lesson.outline.questions and scene.lesson.outline.plays(asking)):
        return
    choices = script.table(f"question.{slug}.choices")
    place = list(choices).index(right)
    with scene.beat(asking, **phrases):
        beat = scene.beats[-1]
        bar = QuestionBar(scene.pen, script(f"question.{slug}.prompt"), list(choices.values()))
        hint()
        scene.play(together(header.hide(bar.parts), bar.draw(), lag=0.8))
        scene.at(END)
        pause = scene.frames
        scene.play(bar.count_down())
    with scene.beat(answering, right, **phrases):
        scene.play(bar.reveal(place))
        proof()
    why = scene.beats[-1].text if scene.beats[-1].id.startswith(answering) else ""
    prompt = script(f"question.{slug}.paper", **beat.placeholders)  # with no picture to point at
    beat.question = Question(
        prompt=prompt, choices=list(choices.values()), right=place, why=why, pause=pause
    )
    scene.tidy(header.show())
