"""The lecturer's own voice: a folder of takes, and which of them says each line."""

import itertools
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from nnlecture.cache import atomic_write, digest_of, key_of
from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.script.template import sentences_of
from nnlecture.script.words import Words
from nnlecture.timeline import Beat, Sentence
from nnlecture.voice import released, sound
from nnlecture.voice.lines import Line, own_words, successor
from nnlecture.voice.narrator import Narrator
from nnlecture.voice.recorded import clip_of, heard_in, samples_of
from nnlecture.voice.takes import Take, Transcript

EARLIER = "earlier"  # the folder for takes that a newer one has replaced


@dataclass(frozen=True)
class Recording:
    """A take that is true of the lesson, and its words, which may not be the script's."""

    take: Take
    words: str


class Recordings:
    """The folder that a lesson's voice.recordings names.

    recordings = Recordings(lesson)
    for line in recordings.missing(script_of(lesson)):
        recordings.save(line, record(line.text))
    """

    def __init__(self, lesson: Lesson) -> None:
        folder = lesson.settings.voice.recordings
        if folder is None or not folder.is_dir():
            raise InputError(
                f"voice.recordings: there is no folder {folder or 'named'}. "
                "Make it, and record the lines that `nnlecture script` lists."
            )
        self.lesson, self.folder = lesson, folder
        self.takes = self._listed()

    @property
    def files(self) -> list[Path]:
        paths = (path for take in self.takes for path in (take.path, take.transcript_file))
        return [path for path in paths if path.is_file()]

    def find(self, line: Line) -> Recording | None:
        """A take of the line's very words comes first, and one from version 0.1 last."""
        takes = self._takes_of(line.id)
        for take in sorted(takes, key=lambda t: (not t.was_named_for(line.text), t.is_released)):
            if words := self._words_if_true(take, line):
                if twins := [t.path.name for t in takes if t.name == take.name and t != take]:
                    names = " and ".join([take.path.name, *twins])
                    raise InputError(f"{self.folder}: {names} are the same line. Keep one of them.")
                return Recording(take, words)
        return None

    def status(self, line: Line) -> Literal["recorded", "out-of-date", "missing"]:
        if not line.text or self.find(line):
            return "recorded"
        return "out-of-date" if self._takes_of(line.id) else "missing"

    def missing(self, lines: list[Line]) -> list[Line]:
        """Those that are out of date too."""
        return [line for line in lines if self.status(line) != "recorded"]

    def save(self, line: Line, content: bytes) -> Path:
        """Keeps a new take of the line's words, given as a sound file of any kind.

        The take that it replaces moves into the folder `earlier`. If it is refused, nothing moves.
        """
        with TemporaryDirectory() as scratch:
            given = Path(scratch, "take")
            given.write_bytes(content)
            sound.write_clip(samples_of(given, "The recording"), Path(scratch))
            path = self.folder / line.recording
            with atomic_write(path) as draft:
                shutil.copyfile(Path(scratch, sound.CLIP), draft)
                for take in self._takes_of(line.id):
                    if take.name == path.stem.lower():
                        self._set_aside(take)
        self.takes = self._listed()
        self.transcribe([line])
        return path

    def transcribe(self, lines: list[Line]) -> None:
        """Puts its words beside each take that lacks them, so that it outlives a rewording."""
        for line in lines:
            found = self.find(line)
            if found and not found.take.transcript_file.exists():
                with suppress(OSError):  # in a read-only folder, they are found afresh each time
                    found.take.write(self._transcript(line, found.words))

    def faults(self, lines: list[Line]) -> list[str]:
        """What is wrong with the recordings that there are. The rest go into the cache."""
        faults = []
        for line in lines:
            try:
                if found := self.find(line):
                    clip_of(found.take.path)
            except InputError as error:
                faults.append(str(error))
        return faults

    def to_do(self, missing: list[Line]) -> str:
        """The lines to record, each under its file name."""
        stale = "  (the recording there has other words or numbers)"
        entries = [
            f"  {line.recording}{stale if self._takes_of(line.id) else ''}\n    {line.text}"
            for line in missing
        ]
        if any(take.is_released for line in missing for take in self._takes_of(line.id)):
            entries.append(
                "Version 0.1 worked through the first complete row, unless data.example named "
                "another. If the lesson has not changed, set data.example to that row, usually 1."
            )
        return "\n".join(dict.fromkeys(entries))

    def newer_beats(self) -> list[str]:
        """In a folder from version 0.1: the beats added since, that nobody has recorded yet."""
        if not any(take.is_released for take in self.takes):
            return []
        known = {
            *released.released_beats(),
            *(successor(self.lesson, name) for name in self.lesson.settings.narration),
        }
        known |= {self.lesson.script.entry_for(self._beat_of(take)) for take in self.takes}
        return [beat for beat in self.lesson.script.beats if beat not in known]

    def retired(self) -> list[str]:
        """The beats that have a take, but are no longer in the lecture."""
        beats = dict.fromkeys(map(self._beat_of, self.takes))
        return [beat for beat in beats if f"retired.{beat}" in self.lesson.script]

    def fingerprint(self, slug: str) -> str:
        """Covers a transcript only once it has been edited, so that writing it redraws nothing."""
        parts = {}
        for take in self.takes:
            if self.lesson.outline.scene_of(self._beat_of(take)) == slug:
                transcript = take.transcript()
                edited = (
                    transcript and not take.was_named_for(transcript.words) and transcript.words
                )
                parts[take.path.name] = digest_of(take.path), edited or None
        return key_of(parts)

    def _listed(self) -> list[Take]:
        takes = map(Take.at, sorted(self.folder.iterdir()))
        return [take for take in takes if take and take.path.is_file()]

    def _beat_of(self, take: Take) -> str:
        return successor(self.lesson, take.beat_id)

    def _takes_of(self, beat_id: str) -> list[Take]:
        takes = [take for take in self.takes if self._beat_of(take) == beat_id]
        return [take for take in takes if take.beat_id == beat_id] or takes

    def _words_if_true(self, take: Take, line: Line) -> str | None:
        transcript, own = take.transcript(), own_words(self.lesson, line.id)
        if take.was_named_for(line.text):
            words = line.text
        elif take.is_released and self.lesson.script.locale.startswith("en"):
            texts = released.wordings(self.lesson, take.beat_id, line.placeholders, own)
            words = next(filter(take.was_named_for, texts), "")
        else:
            words = transcript.words if transcript and self._holds(transcript, line) else ""
        return transcript.words if words and transcript else words

    def _holds(self, transcript: Transcript, line: Line) -> bool:
        """Only the script may be reworded: whoever changes their own words wants the new ones."""
        now = self._transcript(line, line.text)
        return (
            transcript.is_stock
            and now.is_stock
            and (transcript.language, transcript.cases) == (now.language, now.cases)
            and transcript.values.items() <= line.placeholders.items()
        )

    def _transcript(self, line: Line, words: str) -> Transcript:
        script, own = self.lesson.script, own_words(self.lesson, line.id)
        entries = script.table(script.entry_for(line.id))
        source = " ".join([line.template, *(entries.get(case, "") for case in line.cases)])
        used = re.findall(r"\{\s*(\w+)", source if own is None else own)
        return Transcript(
            words=words,
            language=script.locale,
            is_stock=own is None,
            cases=line.cases,
            values={name: value for name, value in line.placeholders.items() if name in used},
        )

    def _set_aside(self, take: Take) -> None:
        folders = (self.folder / EARLIER / str(number) for number in itertools.count(1))
        folder = next(folder for folder in folders if not any(folder.glob(f"{take.name}.*")))
        folder.mkdir(parents=True, exist_ok=True)
        for path in filter(Path.exists, (take.path, take.transcript_file)):
            path.move_into(folder)


class RecordedNarrator:
    def __init__(self, recordings: Recordings, stand_in: Narrator | None) -> None:
        self.recordings = recordings
        self.stand_in = stand_in

    def speak(
        self, beat_id: str, sentences: list[Words], beat: Beat | None = None
    ) -> list[Sentence]:
        if not sentences:
            return []
        text = " ".join(words.text for words in sentences)
        line = Line.of(beat, text) if beat else Line(beat_id, text, text, {}, [])
        if found := self.recordings.find(line):
            if found.words != text:
                sentences = sentences_of(found.words, self.recordings.lesson.script)
            return heard_in(found.take.path, sentences)
        if self.stand_in is None:
            raise InputError(
                f"{self.recordings.folder} has no {line.recording}. "
                "`nnlecture script --missing` lists the lines to record."
            )
        return self.stand_in.speak(beat_id, sentences)
