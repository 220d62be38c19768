"""Keeps the picture in step with the speech, in whole frames."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from manim import Animation, Mobject, Scene, Wait, config

from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.maths import Quantity
from nnlecture.script.outline import AddedBeat
from nnlecture.script.stock import Cued, StockLine, stock_line
from nnlecture.script.template import fill
from nnlecture.script.words import Words
from nnlecture.stage.cuts import DISSOLVE, jump, photograph
from nnlecture.stage.motion import driven_by, vanish
from nnlecture.stage.painted import Bitmap, PaintingCamera
from nnlecture.timeline import Beat
from nnlecture.voice import PAUSE, Narrator
from nnlecture.voice.cues import letters_in, time_at
from nnlecture.voice.lines import own_words

type Phrase = Words | Quantity | str | int
END = ""  # as a cue: the end of the beat's speech
LEAD = 0.15  # seconds by which the picture anticipates its word
TIME_TO_LOOK = 0.6  # seconds by which a beat's picture settles before its last word ends
# Manim rounds animations up to whole frames and waits down, so ask for a hair less or more.
HAIR = 1e-3


class NarratedScene(Scene):
    """A run of beats, each as long as its speech.

        with self.beat("update.step", "rises", value=new):
            self.play(slope.step(), until="result")

    A skipped beat still runs, with every animation jumping to its end, so that the next one starts
    from the picture that it expects. The viewer sees one picture dissolve into the other.
    """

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
        self._share_at: Callable[[str], float] | None = None  # of a cue; None outside a beat
        self._last_seen: Bitmap | None = None  # the picture before a cut

    def beat(self, beat_id: str, *cases: object, **phrases: Phrase) -> AbstractContextManager[None]:
        """Say these cases of the script's beat, or its only one. A false case is left out."""
        values = self._values(phrases)
        choosers = {name: words.text for name, words in values.items()} | {
            name: count for name, count in phrases.items() if isinstance(count, int)
        }
        said = [str(case) for case in cases if case]
        return self._beat(beat_id, stock_line(self.lesson.script, beat_id, said, choosers), values)

    def say(self, beat_id: str, template: str, **phrases: Phrase) -> AbstractContextManager[None]:
        """A beat with its words given here. Its cues are any of those words."""
        return self._beat(beat_id, StockLine([], Cued(template, {}), None), self._values(phrases))

    def at(self, cue: str) -> None:
        """Wait until the narration reaches a cue."""
        self.hold(self._seconds_to(cue) - LEAD)

    def allow_reading(self, seconds: float) -> None:
        """Let the beat end no sooner than this from now."""
        self._read_by = self.frames + seconds * self._fps

    def play(self, *animations: Any, until: str | None = None, **options: Any) -> None:
        """As in Manim. With `until`, slow down to last until the narration reaches that cue."""
        compiled: list[Animation] = self.compile_animations(*animations, **options)
        if self._is_cutting:
            jump(self, compiled)
            return
        natural = max(animation.run_time for animation in compiled)
        lead = TIME_TO_LOOK if until == END else LEAD
        seconds = natural if until is None else max(natural, self._seconds_to(until) - lead)
        frames = max(2, round(seconds * self._fps))
        for animation in compiled:
            animation.run_time *= (frames - HAIR) / self._fps / natural
        if self._last_seen is not None:
            fading = min(DISSOLVE, (frames - HAIR) / self._fps)
            compiled.append(vanish(self._last_seen, run_time=fading))
            self._last_seen = None
        super().play(*compiled)
        self.frames += frames
        for watcher in self.after_play:
            watcher()

    def tidy(self, *animations: Any, **options: Any) -> None:
        """Clear up after the last beat: unseen, if that beat was skipped."""
        if self._last_seen is None:
            self.play(*animations, **options)
        else:
            jump(self, self.compile_animations(*animations))

    def hold(self, seconds: float) -> None:
        end = self.frames + math.ceil(seconds * self._fps - HAIR)
        if self._is_cutting or end <= self.frames:
            return
        self.end_cut()
        if (frames := end - self.frames) > 0:
            super().play(Wait((frames + HAIR) / self._fps, frozen_frame=True))
            self.frames += frames

    def wait(self, duration: float = 1, *_: Any, **__: Any) -> None:
        self.hold(duration)

    def cut(self) -> None:
        """Nothing is seen from here until a beat plays, which dissolves from this picture."""
        if self._last_seen is None:
            self._last_seen = photograph(self)

    def end_cut(self) -> None:
        if self._last_seen is not None:
            last_seen, self._last_seen = self._last_seen, None
            self.play(vanish(last_seen, run_time=DISSOLVE))

    @contextmanager
    def showing(self, added: AddedBeat) -> Iterator[None]:
        """Puts up what a beat of the lecturer's own shows, round its speech."""
        yield

    def begin_animations(self) -> None:
        super().begin_animations()
        if not self.moving_mobjects:  # Manim then draws everything again, over the static picture
            self.static_mobjects = []
        updating = self.updaters or any(m.get_family_updaters() for m in self.mobjects)
        self.driven = None if updating else driven_by(self.animations or [])

    def update_mobjects(self, dt: float) -> None:
        if self.driven is None:
            super().update_mobjects(dt)

    @property
    def _is_cutting(self) -> bool:
        return self._last_seen is not None and self._share_at is None

    def _values(self, phrases: Mapping[str, Phrase]) -> dict[str, Words]:
        return {
            name: phrase.figure().words if isinstance(phrase, Quantity) else Words.of(phrase)
            for name, phrase in (self.phrases | dict(phrases)).items()
        }

    @contextmanager
    def _beat(self, beat_id: str, line: StockLine, values: dict[str, Words]) -> Iterator[None]:
        outline = self.lesson.outline
        if outline.plays(beat_id):
            with self._speaking(beat_id, line, values):
                yield
        else:
            self.cut()
            yield
        for added in outline.added_after(beat_id):
            own = StockLine([], Cued(added.say, {}), None)
            with self.showing(added), self._speaking(added.id, own, values):
                pass

    @contextmanager
    def _speaking(self, beat_id: str, line: StockLine, values: dict[str, Words]) -> Iterator[None]:
        """The words start now, and the beat lasts until both they and its animations end."""
        settings, stock = self.lesson.settings, line.spoken
        own = own_words(self.lesson, beat_id)
        wording = stock if own is None else Cued.of(own, known=stock.cues)

        def filled(template: str) -> list[Words]:
            try:
                return fill(template, values, settings.words.say, self.lesson.script)
            except InputError as error:
                raise InputError(f"{beat_id}: {error}") from None

        def share_at(cue: str) -> float:
            """In a lecturer's own words with no cues, each falls the same share of the way in."""
            cued = wording if cue in wording.cues else stock
            place = cued.cues[cue] if line.cases or cue in cued.cues else cued.template.index(cue)
            before, whole = filled(cued.template[:place]), filled(cued.template)
            return letters_in(before) / (letters_in(whole) or 1)

        beat = Beat(
            id=beat_id,
            start=self.frames,
            end=self.frames,
            template=wording.template,
            placeholders={name: words.text for name, words in values.items()},
            sentences=[],
            formulas=[],
            cases=line.cases,
        )
        beat.sentences = self.narrator.speak(beat_id, filled(wording.template), beat)
        for sentence in beat.sentences:
            if sentence.audio:
                self.add_sound(str(sentence.audio), time_offset=sentence.offset)
        if line.paper is not None and own is None:
            beat.paper = " ".join(sentence.text for sentence in filled(line.paper))
        self.beats.append(beat)
        self._share_at = share_at
        yield
        reading = (self._read_by - self.frames) / self._fps
        self.hold(max(self._seconds_to(END) + PAUSE, reading, 0.25))
        beat.end, self._share_at = self.frames, None
        for watcher in self.after_beat:
            watcher(beat)

    def _seconds_to(self, cue: str) -> float:
        if self._share_at is None:
            return 0
        beat, share = self.beats[-1], 1.0 if cue == END else self._share_at(cue)
        return time_at(beat.sentences, share) - (self.frames - beat.start) / self._fps
