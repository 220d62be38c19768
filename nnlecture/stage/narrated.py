"""Keeps the picture in step with the speech, in whole frames."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from manim import Mobject, Scene, Wait, config

from nnlecture.lesson import Lesson
from nnlecture.maths import Quantity
from nnlecture.script.template import fill
from nnlecture.script.words import Words
from nnlecture.stage.motion import driven_by
from nnlecture.stage.painted import PaintingCamera
from nnlecture.timeline import Beat, Sentence
from nnlecture.voice import PAUSE, Narrator
from nnlecture.voice.former import as_recorded

Phrase = Words | Quantity | str | int
END = ""  # as a cue: the end of the beat's speech
LEAD = 0.15  # seconds by which the picture anticipates its word
TIME_TO_LOOK = 0.6  # seconds by which a beat's picture settles before its last word ends
# Manim rounds animations up to whole frames and waits down, so ask for a hair less or more.
HAIR = 1e-3


class NarratedScene(Scene):
    def __init__(self, lesson: Lesson, narrator: Narrator, **options: Any) -> None:
        super().__init__(camera_class=PaintingCamera, **options)
        self.lesson = lesson
        self.narrator = narrator
        self.frames = 0
        self.beats: list[Beat] = []
        self.phrases: dict[str, Phrase] = {}  # placeholders that every beat offers
        # For whoever watches a rehearsal: called when an animation, or a beat, has ended.
        self.after_play: list[Callable[[], None]] = []
        self.after_beat: list[Callable[[Beat], None]] = []
        self.driven: set[Mobject] | None = None  # all that the present play can change, if known
        self._fps = float(config.frame_rate)
        self._read_by = 0.0  # the frame before which no beat may end
        self._template = ""
        self._values: dict[str, Words] = {}

    @contextmanager
    def say(self, beat_id: str, template: str, **phrases: Phrase) -> Iterator[None]:
        """A beat: these words start now, and it lasts until both they and its animations end."""
        self._template = template
        self._values = {name: _words(p) for name, p in (self.phrases | phrases).items()}
        settings = self.lesson.settings
        stock = as_recorded(settings.voice.recordings, beat_id, template, self._fill)
        wording = settings.narration.get(beat_id, stock)
        sentences = self.narrator.speak(beat_id, self._fill(wording))
        for sentence in sentences:
            if sentence.audio:
                self.add_sound(str(sentence.audio), time_offset=sentence.offset)
        beat = Beat(
            id=beat_id,
            start=self.frames,
            end=self.frames,
            template=wording,
            placeholders={name: words.text for name, words in self._values.items()},
            sentences=sentences,
            formulas=[],
        )
        self.beats.append(beat)
        yield
        reading = (self._read_by - self.frames) / self._fps
        self.hold(max(self._seconds_to(END) + PAUSE, reading, 0.25))
        beat.end = self.frames
        for watcher in self.after_beat:
            watcher(beat)

    def at(self, cue: str) -> None:
        """Wait until the narration reaches these words of the beat's template."""
        self.hold(self._seconds_to(cue) - LEAD)

    def allow_reading(self, seconds: float) -> None:
        """Let the beat end no sooner than this from now."""
        self._read_by = self.frames + seconds * self._fps

    def play(self, *animations: Any, until: str | None = None, **options: Any) -> None:
        """As in Manim. With `until`, slow down to last until the narration reaches that cue."""
        compiled = self.compile_animations(*animations, **options)
        natural = max(animation.run_time for animation in compiled)
        lead = TIME_TO_LOOK if until == END else LEAD
        seconds = natural if until is None else max(natural, self._seconds_to(until) - lead)
        frames = max(2, round(seconds * self._fps))
        for animation in compiled:
            animation.run_time *= (frames - HAIR) / self._fps / natural
        super().play(*compiled)
        self.frames += frames
        for watcher in self.after_play:
            watcher()

    def begin_animations(self) -> None:
        super().begin_animations()
        if not self.moving_mobjects:  # Manim then draws everything again, over the static picture
            self.static_mobjects = []
        updating = self.updaters or any(m.get_family_updaters() for m in self.mobjects)
        self.driven = None if updating else driven_by(self.animations or [])

    def update_mobjects(self, dt: float) -> None:
        if self.driven is None:
            super().update_mobjects(dt)

    def hold(self, seconds: float) -> None:
        frames = math.ceil(seconds * self._fps - HAIR)
        if frames > 0:
            super().play(Wait((frames + HAIR) / self._fps, frozen_frame=True))
            self.frames += frames

    def wait(self, duration: float = 1, *_: Any, **__: Any) -> None:
        self.hold(duration)

    def _fill(self, template: str) -> list[Words]:
        return fill(template, self._values, self.lesson.settings.words.say)

    def _seconds_to(self, cue: str) -> float:
        """In a lecturer's own words, a cue falls the same share of the way through the beat."""
        beat, share = self.beats[-1], 1.0
        if cue != END:
            before = self._template[: self._template.index(cue)]
            share = _letters(self._fill(before)) / _letters(self._fill(self._template))
        return _time_at(beat.sentences, share) - (self.frames - beat.start) / self._fps


def _words(phrase: Phrase) -> Words:
    return phrase.figure().words if isinstance(phrase, Quantity) else Words.of(phrase)


def _letters(sentences: list[Words] | list[Sentence]) -> int:
    return sum(letter.isalpha() for sentence in sentences for letter in sentence.spoken)


def _time_at(sentences: list[Sentence], share: float) -> float:
    if not sentences:
        return 0
    lengths = np.array([_letters([sentence]) for sentence in sentences])
    reached = np.cumsum(lengths)
    letters = np.stack([reached - lengths, reached - 0.5], axis=1).ravel()
    times = [time for s in sentences for time in (s.offset, s.offset + s.seconds)]
    return float(np.interp(share * reached[-1], letters, times))
