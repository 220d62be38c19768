"""The Edit and Record steps: a scene's beats with their words, and the state of their takes."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.preview.beats import no_such_beat
from nnlecture.rendering.jobs.plan import Plan
from nnlecture.rendering.jobs.previews import rehearse
from nnlecture.rendering.jobs.workers import Workers
from nnlecture.script.outline import AddedBeat
from nnlecture.voice.lines import Line, lines_of, own_words
from nnlecture.voice.recordings import EARLIER, Recordings


def beats_of(lesson: Lesson, slug: str, workers: Workers) -> dict[str, Any]:
    """The skipped ones too. With a fault in the lecturer's words they are still listed, to mend."""
    whole, fault = uncut(lesson), None
    try:
        lines = _lines(whole, slug, workers)
    except InputError as error:
        unsaid = [replace(beat, say="") for beat in whole.outline.added]
        lines, fault = _lines(_with_own(whole, {}, unsaid), slug, workers), str(error)
    recordings, added = _recordings(lesson), [beat.id for beat in lesson.outline.added]
    beats = [
        asdict(line)
        | {
            "own": own_words(lesson, line.id),
            "skipped": not lesson.outline.plays(line.id),
            "added": added.index(line.id) if line.id in added else None,
            "status": recordings.status(line) if recordings else "missing",
            "takes": [path.stat().st_mtime_ns for path in _takes(recordings, line)],
        }
        for line in lines
    ]
    return {"beats": beats, "fault": fault}


def line_of(lesson: Lesson, beat_id: str, workers: Workers) -> Line:
    lines = _lines(uncut(lesson), lesson.outline.scene_of(beat_id), workers)
    if line := next((line for line in lines if line.id == beat_id), None):
        return line
    raise no_such_beat(beat_id, [line.id for line in lines])


def takes_of(lesson: Lesson, line: Line) -> list[Path]:
    return _takes(_recordings(lesson), line)


def keep_take(lesson: Lesson, line: Line, sound: bytes) -> None:
    if folder := lesson.settings.voice.recordings:
        folder.mkdir(parents=True, exist_ok=True)
    Recordings(lesson).save(line, sound)


def uncut(lesson: Lesson) -> Lesson:
    return replace(lesson, outline=replace(lesson.outline, skipped=()))


def check_own_words(before: Lesson, after: Lesson, workers: Workers) -> None:
    """Only the words that have changed, so that two faults can be mended one at a time."""
    old = before.settings.narration
    narration = {
        key: text for key, text in after.settings.narration.items() if old.get(key) != text
    }
    added = [beat for beat in after.outline.added if beat not in before.outline.added]
    kept = [beat if beat in added else replace(beat, say="") for beat in after.outline.added]
    changed = _with_own(uncut(after), narration, kept)
    for slug in set(map(after.outline.scene_of, [*narration, *(beat.id for beat in added)])):
        _lines(changed, slug, workers)


def _with_own(lesson: Lesson, narration: dict[str, str], added: list[AddedBeat]) -> Lesson:
    settings = lesson.settings.model_copy(update={"narration": narration})
    return replace(lesson, settings=settings, outline=replace(lesson.outline, added=tuple(added)))


def _lines(lesson: Lesson, slug: str, workers: Workers) -> list[Line]:
    jobs = Plan(lesson, "l", [slug], voiced=False).jobs
    # `lines_of` rehearses a lesson with own words afresh from its file, which has the cuts.
    return lines_of(lesson, lambda stock: rehearse(jobs, workers, uncut(stock)))


def _recordings(lesson: Lesson) -> Recordings | None:
    folder = lesson.settings.voice.recordings
    return Recordings(lesson) if folder and folder.is_dir() else None


def _takes(recordings: Recordings | None, line: Line) -> list[Path]:
    """The one in use, and then those that it replaced, the newest first."""
    if not recordings or not (found := recordings.find(line)):
        return []
    earlier = (recordings.folder / EARLIER).glob(f"*/{line.recording}")
    return [found.take.path, *sorted(earlier, key=lambda path: -path.stat().st_mtime_ns)]
