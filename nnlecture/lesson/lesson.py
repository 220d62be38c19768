"""A checked lesson, and the numbers that follow from it."""

import hashlib
import json
from collections.abc import Buffer, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nnlecture.engine import Network, Step, Training, backpropagate, descend, train
from nnlecture.lesson.choice import columns_of
from nnlecture.lesson.cuts import notes_on_cuts
from nnlecture.lesson.dataset import Dataset
from nnlecture.lesson.document import Document
from nnlecture.lesson.examples import DEFAULT_EXAMPLE
from nnlecture.lesson.findings import Finding, at_start, in_training
from nnlecture.lesson.parameters import network_of
from nnlecture.lesson.resolve import resolve
from nnlecture.lesson.schedule import descent_of
from nnlecture.lesson.score import Score, Verdict, verdict_on
from nnlecture.lesson.settings import Section, Settings
from nnlecture.lesson.source import Source
from nnlecture.lesson.unseen import Split, UnseenTest, split_of
from nnlecture.script.catalogue import Catalogue
from nnlecture.script.outline import CLOSING_CARD, TITLE_CARD, Chapter, Outline, chapters_of
from nnlecture.script.translation import built_in_languages
from nnlecture.tables.cells import folded
from nnlecture.tables.columns import Cells
from nnlecture.theme import Theme, load_theme

# These scenes come before any learning, so they get a lesson with no rate, epochs or batch.
BEFORE_TRAINING = ("weighted-sum", "hidden-outputs", "final-output", "loss", "backward-pass")
_READING = ("file", "sheet", "rows", "columns", "decimal", "missing")
_RUNS = ("training", "_second_run")
_PATHS = (
    ("data", "file"),
    ("data", "test"),
    ("cards", "logo"),
    ("voice", "name"),
    ("voice", "recordings"),
)


class Runs(NamedTuple):
    """All of a lesson that takes long to compute."""

    training: Training
    second: Training | None  # on the seen rows alone


@dataclass(frozen=True, eq=False, repr=False)
class Lesson:
    """A lesson's settings and data, and every number that follows from them.

    >>> lesson = Lesson.example("xor", ["training.epochs=3000"])
    >>> lesson.verdict, lesson.score.training
    ('learnt', 1.0)
    """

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

    @classmethod
    def of_document(
        cls, document: Document, path: Path, overrides: Sequence[str] = (), name: str = ""
    ) -> Lesson:
        """The lesson that the file at `path` would be, if it held this parsed TOML."""
        source = Source(name or str(path), path.absolute(), document, path.absolute().parent)
        return cls._of(source.changed(overrides))

    def with_document(self, document: Document) -> Lesson:
        """The same, without reading again the files that this lesson has read."""
        return self._of(replace(self._whole_source().changed(()), document=document))

    def changed(self, overrides: Sequence[str]) -> Lesson:
        """The lesson as if it had been loaded with these overrides too."""
        return self._of(self._whole_source().changed(overrides))

    @classmethod
    def _of(cls, source: Source) -> Lesson:
        return cls(*resolve(source), source)

    @property
    def files(self) -> tuple[Path, ...]:
        """The lesson file, and every file that it names."""
        source, settings = self._whole_source(), self.settings
        named = [settings.data.file, settings.cards.logo, settings.voice.recordings]
        named += [settings.data.test] if isinstance(settings.data.test, str) else []
        named += [] if settings.language.lower() in built_in_languages() else [settings.language]
        named += [beat.image for beat in settings.outline.add]
        return (source.path, *(source.locate(path) for path in map(str, filter(None, named))))

    @cached_property
    def columns(self) -> list[Cells]:
        """Every column of the table, used or not."""
        return columns_of(self._whole_source().table(self.settings.data), self.settings.data)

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
        return self._run_on(self.data)

    @cached_property
    def test(self) -> UnseenTest | None:
        """A second run from the same start, with some rows hidden. Too few rows have none."""
        split, second = self._split, self._second_run
        if not split or not second:
            return None
        loss = self.settings.training.loss
        return UnseenTest(split.seen, split.unseen, split.unseen_rows, second, loss)

    @cached_property
    def score(self) -> Score:
        return Score.of(self.data, self.training, self.test)

    @cached_property
    def verdict(self) -> Verdict:
        """What came of training. Every output that says so follows this."""
        loss = self.settings.training.loss
        return verdict_on(self.data, self.network, self.training, loss, self.score)

    @property
    def runs(self) -> Runs:
        return Runs(self.training, self._second_run)

    def adopt(self, runs: Runs) -> None:
        """Takes the runs of an equal lesson, in place of training again."""
        vars(self).update(training=runs.training, _second_run=runs.second)

    @cached_property
    def _split(self) -> Split | None:
        return split_of(self.data, self.settings.data.test, self.settings.seed)

    @cached_property
    def _second_run(self) -> Training | None:
        if not self._split:
            return None
        return self.training if self._split.seen is self.data else self._run_on(self._split.seen)

    def _run_on(self, data: Dataset) -> Training:
        """The worked step, then training."""
        descent = descent_of(self.settings.training, self.settings.seed)
        step = backpropagate(self.network, descent.loss, data.x[data.example], data.y[data.example])
        start = descend(step, descent.rate, descent.train_biases)
        return train(start, data.x, data.y, descent, self.settings.training.epochs)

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
        return in_training(self.step, self.step_after, self.training, loss, self.data, self.verdict)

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
        data, data_settings = self.data, self.settings.data
        trains = chapter.slug not in BEFORE_TRAINING
        if not trains:
            hidden.append("seed")  # it has drawn the weights already, and only shuffles from here
            training = training.without("learning_rate", "epochs", "batch")
            data_settings = data_settings.without("test")
            data = replace(data, further=None) if data.further else data
        narration = {
            beat: words
            for beat, words in self.settings.narration.items()
            if self.outline.scene_of(beat) == chapter.slug
        }
        changes = {"data": data_settings, "training": training, "narration": narration}
        settings = self.settings.model_copy(update=changes)
        logo = None if "cards" in hidden else self.logo
        part = Lesson(settings.without(*hidden), data, logo, self.script, outline, None)
        if trains:
            vars(part).update({k: v for k, v in vars(self).items() if k in _RUNS})
        return part

    def published_settings(self) -> dict[str, Any]:
        """The settings for others to read: no rows, no unused column, and no folder's name."""
        settings = self.settings.model_dump(mode="json", exclude={"data": {"rows", "columns"}})
        columns = [column.category or column for column in self.data.features]
        used = {folded(column.key) for column in (*columns, *self.data.targets)}
        words = settings["words"]
        for table in ("names", "units"):
            words[table] = {key: text for key, text in words[table].items() if folded(key) in used}
        paths = [(settings[table], key) for table, key in _PATHS]
        paths += [(settings, "language"), *((beat, "image") for beat in settings["outline"]["add"])]
        for table, key in paths:
            if isinstance(table[key], str):
                table[key] = Path(table[key]).name
        return settings

    def fingerprint(self) -> str:
        """A hash of all that the lesson holds, wherever its files lie."""
        settings = vars(self.settings).copy()
        voice = self.settings.voice
        settings["data"] = self.settings.data.without(*_READING)
        if self.data.further:
            settings["data"] = settings["data"].without("test")
        settings["voice"] = [Path(voice.name).name, bool(voice.recordings), voice.mix, voice.speed]
        if "cards" in settings:
            settings["cards"] = self.settings.cards.without("logo")
        data = replace(self.data, numbers=(), notes=(), left_out={})
        held = [settings, data, self.logo, self.script, self.outline]
        return _digest(json.dumps(held, default=_plain).encode())


def _plain(value: object) -> object:
    """What JSON should hold for a value that it has no form for."""
    if isinstance(value, Section):
        return vars(value)
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, np.ndarray):
        return [value.shape, _digest(np.ascontiguousarray(value).data)]
    if isinstance(value, bytes):
        return _digest(value)
    raise TypeError(f"{type(value).__name__} has no fingerprint")


def _digest(content: Buffer) -> str:
    return hashlib.sha256(content).hexdigest()
