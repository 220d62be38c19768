"""A checked lesson, and the numbers that follow from it."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from nnlecture.engine import Network, Step, Training, backpropagate, descend, train
from nnlecture.lesson.cuts import notes_on_cuts
from nnlecture.lesson.dataset import Dataset
from nnlecture.lesson.examples import DEFAULT_EXAMPLE
from nnlecture.lesson.findings import Finding, at_start, in_training
from nnlecture.lesson.parameters import network_of
from nnlecture.lesson.resolve import resolve
from nnlecture.lesson.schedule import descent_of
from nnlecture.lesson.settings import Section, Settings
from nnlecture.lesson.source import Source
from nnlecture.script.catalogue import Catalogue
from nnlecture.script.outline import CLOSING_CARD, TITLE_CARD, Chapter, Outline, chapters_of
from nnlecture.theme import Theme, load_theme

# These scenes come before any learning, so they get a lesson with no rate, epochs or batch.
BEFORE_TRAINING = ("weighted-sum", "hidden-outputs", "final-output", "loss", "backward-pass")


@dataclass(frozen=True, eq=False, repr=False)
class Lesson:
    settings: Settings
    data: Dataset
    logo: bytes | None
    script: Catalogue
    outline: Outline
    _source: Source | None  # None in the part of a lesson that a scene gets

    @classmethod
    def load(cls, path: Path | str | None = None, overrides: Sequence[str] = ()) -> Lesson:
        """A lesson file, or the default lesson, with overrides such as "training.epochs=50"."""
        if path is None:
            return cls.example(DEFAULT_EXAMPLE, overrides)
        return cls._of(Source.of_file(Path(path)).changed(overrides))

    @classmethod
    def example(cls, name: str, overrides: Sequence[str] = ()) -> Lesson:
        return cls._of(Source.of_example(name).changed(overrides))

    def changed(self, overrides: Sequence[str]) -> Lesson:
        """The lesson as if it had been loaded with these overrides too."""
        return self._of(self._whole_source().changed(overrides))

    @classmethod
    def _of(cls, source: Source) -> Lesson:
        return cls(*resolve(source), source)

    @property
    def files(self) -> tuple[Path, ...]:
        """The lesson file, and the data, logo and recordings that it names."""
        source, settings = self._whole_source(), self.settings
        named = [settings.data.file, settings.cards.logo, settings.voice.recordings]
        named += [beat.image for beat in settings.outline.add]
        return (source.path, *(source.locate(path) for path in map(str, filter(None, named))))

    def _whole_source(self) -> Source:
        if self._source is None:
            raise AttributeError("a scene's part of a lesson has no files, and cannot be changed")
        return self._source

    @cached_property
    def theme(self) -> Theme:
        return load_theme(self.settings.style.theme).recoloured(self.settings.style.colours)

    @cached_property
    def network(self) -> Network:
        """The network before any learning."""
        return network_of(self.settings.network)

    @cached_property
    def step(self) -> Step:
        """The worked step: forward and backward on the example row."""
        return self._on_example(self.network)

    @cached_property
    def updated(self) -> Network:
        training = self.settings.training
        return descend(self.step, training.learning_rate, training.train_biases)

    @cached_property
    def step_after(self) -> Step:
        """The example row again, through the updated network."""
        return self._on_example(self.updated)

    @cached_property
    def training(self) -> Training:
        """Training on every row, from the weights that the worked step leaves."""
        descent = descent_of(self.settings.training, self.settings.seed)
        return train(self.updated, self.data.x, self.data.y, descent, self.settings.training.epochs)

    def _on_example(self, network: Network) -> Step:
        x, y = self.data.x[self.data.example], self.data.y[self.data.example]
        with np.errstate(over="ignore", invalid="ignore"):  # a diverging step's next gradients
            return backpropagate(network, self.settings.training.loss, x, y)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return at_start(self.step, self.settings.training.loss, self.data.x)

    @cached_property
    def training_findings(self) -> tuple[Finding, ...]:
        loss = self.settings.training.loss
        return in_training(self.step, self.step_after, self.training, loss, self.data)

    def notes(self) -> list[str]:
        """What the lecturer should know before the lecture is made."""
        distinct: dict[object, str] = {}
        for finding in (*self.findings, *self.training_findings):
            distinct.setdefault((finding.kind, finding.layer, finding.neurons), finding.message)
        cuts = notes_on_cuts(self.settings.outline, self.script)
        return [*self.data.notes, *distinct.values(), *cuts]

    def part_for(self, chapter: Chapter) -> Lesson:
        """Only what this scene may read, so that a change to the rest cannot change its picture."""
        outline, training = self.outline.part_for(chapter), self.settings.training
        hidden = ["youtube", "outline"]
        if chapter in chapters_of(self.script) and TITLE_CARD not in outline.cards:
            hidden += ["title"] if CLOSING_CARD in outline.cards else ["title", "cards"]
        trains = chapter.slug not in BEFORE_TRAINING
        if not trains:
            hidden.append("seed")  # it has drawn the weights already, and only shuffles from here
            training = training.without("learning_rate", "epochs", "batch")
        narration = {
            beat: words
            for beat, words in self.settings.narration.items()
            if self.outline.scene_of(beat) == chapter.slug
        }
        settings = self.settings.model_copy(update={"training": training, "narration": narration})
        logo = None if "cards" in hidden else self.logo
        part = Lesson(settings.without(*hidden), self.data, logo, self.script, outline, None)
        if trains and "training" in vars(self):
            vars(part)["training"] = self.training
        return part

    def fingerprint(self) -> str:
        """A hash of all that the lesson holds, wherever its files lie."""
        settings = vars(self.settings).copy()
        voice = self.settings.voice
        settings["data"] = self.settings.data.without("file", "sheet", "rows", "columns", "decimal")
        settings["voice"] = [Path(voice.name).name, bool(voice.recordings), voice.mix, voice.speed]
        if "cards" in settings:
            settings["cards"] = self.settings.cards.without("logo")
        held = [settings, replace(self.data, numbers=(), notes=()), self.logo, self.script]
        held.append(self.outline)
        return _digest(json.dumps(held, default=_plain).encode())


def _plain(value: object) -> object:
    """What JSON should hold for a value that it has no form for."""
    if isinstance(value, Section):
        return vars(value)
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, np.ndarray):
        return [value.shape, _digest(value.tobytes())]
    if isinstance(value, bytes):
        return _digest(value)
    raise TypeError(f"{type(value).__name__} has no fingerprint")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
