"""The narration: its words, and the voice, synthetic or recorded, that times the picture."""

import json
from dataclasses import replace
from typing import Literal

from nnlecture.cache import key_of
from nnlecture.errors import InputError, print_notes
from nnlecture.lesson import Lesson
from nnlecture.voice.lines import Line, Rehearsal, lines_of
from nnlecture.voice.narrator import PAUSE, Narrator, SilentNarrator
from nnlecture.voice.recordings import RecordedNarrator, Recordings
from nnlecture.voice.synthetic import SyntheticNarrator

__all__ = ["PAUSE", "Narrator", "as_recorded", "fingerprint", "narrator_for", "prepare"]


def narrator_for(lesson: Lesson, voiced: bool) -> Narrator:
    voice = lesson.settings.voice
    if not voiced:
        return SilentNarrator(voice.speed, lesson.script)
    if voice.recordings is None:
        return SyntheticNarrator.of(lesson)
    return RecordedNarrator(Recordings(lesson), SyntheticNarrator.of(lesson) if voice.mix else None)


def as_recorded(lesson: Lesson, voiced: bool) -> Lesson:
    """A lecture that was recorded with version 0.1 leaves out the newer beats that it lacks."""
    voice = lesson.settings.voice
    if not voiced or voice.mix or not voice.recordings:
        return lesson
    skip = lesson.settings.outline.skip
    newer = [beat for beat in Recordings(lesson).newer_beats() if lesson.outline.plays(beat)]
    if not newer:
        return lesson
    print_notes(
        [
            f"the lecture has gained lines since {voice.recordings.name} was recorded. Each is "
            "left out until you record it: `nnlecture script --missing` lists them."
        ]
    )
    cut = lesson.changed([f"outline.skip={json.dumps([*skip, *newer])}"])
    return replace(cut, settings=lesson.settings)  # the lecturer gets no notes on cuts of ours


def prepare(
    lesson: Lesson, voiced: bool, beats: Rehearsal
) -> Literal["synthetic", "recorded", "mixed", "none"]:
    """Checks the lecturer's words and recordings, and fetches the voice, before any slow work."""
    voice = lesson.settings.voice
    recordings = Recordings(lesson) if voiced and voice.recordings else None
    is_own = recordings or lesson.settings.narration or lesson.outline.added
    lines = lines_of(lesson, beats) if is_own else []
    if not voiced:
        return "none"
    missing = _check_recordings(recordings, lines, voice.mix) if recordings else lines
    if recordings and not missing:
        return "recorded"
    SyntheticNarrator.of(lesson).prepare()
    return "mixed" if any(line.text and line not in missing for line in lines) else "synthetic"


def fingerprint(lesson: Lesson, voiced: bool, slug: str) -> str:
    """Covers the files that a scene's sound comes from, which the lesson only names."""
    voice = lesson.settings.voice
    parts = []
    if voiced and voice.recordings:
        parts.append(Recordings(lesson).fingerprint(slug))
    if voiced and (voice.mix or not voice.recordings):
        parts.append(SyntheticNarrator.of(lesson).fingerprint())
    return key_of(parts)


def _check_recordings(recordings: Recordings, lines: list[Line], mix: bool) -> list[Line]:
    """Returns the lines that are left to the synthetic voice."""
    if faults := recordings.faults(lines):
        raise InputError("\n".join(faults))
    recordings.transcribe(lines)
    missing = recordings.missing(lines)
    if missing and not mix:
        raise InputError(
            f"{recordings.folder} lacks these recordings:\n{recordings.to_do(missing)}\n"
            "Record them, or set voice.mix = true to give them to the synthetic voice."
        )
    if unused := recordings.retired():
        print_notes([f"these beats are gone, so their recordings don't play: {', '.join(unused)}."])
    if missing:
        share = f"the synthetic voice says {len(missing)} of the {len(lines)} lines."
        print_notes([f"{share} `nnlecture script --missing` lists them."])
    return missing
