"""Parts of the lecture, without rendering it: its words, its stills, and one beat at a time.

Each function takes the caller's `Workers`, which then stay warm for the next call.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from nnlecture import publish, voice
from nnlecture.cache import Entry, atomic_write, key_of
from nnlecture.lesson import Lesson
from nnlecture.lesson.lesson import BEFORE_TRAINING
from nnlecture.preview.beats import no_such_beat
from nnlecture.rendering.encode.movie import Part, join
from nnlecture.rendering.jobs import tasks
from nnlecture.rendering.jobs.drawing import Drawing
from nnlecture.rendering.jobs.plan import Plan
from nnlecture.rendering.jobs.scene_job import SceneJob, stock_of
from nnlecture.rendering.jobs.shift import Shift, shift_for
from nnlecture.rendering.jobs.speech import rehearsals_of
from nnlecture.rendering.jobs.training import train_once
from nnlecture.rendering.jobs.workers import Workers
from nnlecture.rendering.quality import QualityName
from nnlecture.script.outline import chapters_of
from nnlecture.timeline import Beat
from nnlecture.voice.lines import Line, lines_of


def script_of(
    lesson: Lesson, workers: Workers | None = None, scenes: Sequence[str] | None = None
) -> list[Line]:
    plan = Plan(lesson, "l", scenes, voiced=False)
    with shift_for(plan, workers) as shift:
        return lines_of(lesson, partial(rehearse, plan.jobs, shift))


def draw_storyboard(lesson: Lesson, folder: Path, workers: Workers | None = None) -> list[str]:
    """Write every scene's sheets into the folder. Returns the layout faults."""
    train_once(lesson)
    plan = Plan(lesson, "l", voiced=False)
    with shift_for(plan, workers) as shift:
        voice.prepare(lesson, False, partial(rehearse, plan.jobs_to_check, shift))
        sketches = [(job.name, partial(tasks.sketch, job, folder.absolute())) for job in plan.jobs]
        return [fault for faults in shift.each(sketches) for fault in faults]


def beat_still(
    lesson: Lesson, beat_id: str, *, quality: QualityName = "h", workers: Workers | None = None
) -> bytes:
    """The picture on which a beat ends, as a PNG. A beat that is skipped has one too."""
    return _stills(lesson, _scene_with(lesson, beat_id), beat_id, quality, workers)[beat_id]


def scene_stills(
    lesson: Lesson, slug: str, *, quality: QualityName = "l", workers: Workers | None = None
) -> dict[str, bytes]:
    """The still of each of a scene's beats, by id, from one run through the scene."""
    return _stills(lesson, slug, None, quality, workers)


def _stills(
    lesson: Lesson, slug: str, only: str | None, quality: QualityName, workers: Workers | None
) -> dict[str, bytes]:
    plan = _plan_for(lesson, slug, quality, voiced=False)
    (job,) = plan.jobs
    added = [replace(b, say="") for b in job.lesson.outline.added if only in (None, b.id)]
    job = replace(job, lesson=stock_of(job.lesson, *added))
    entry = Entry.of("stills", key_of(job.picture_key, only, job.exhibits))
    with shift_for(plan, workers) as shift:
        (stills,) = tasks.results_of(partial(tasks.photograph, beat_id=only), [(job, entry)], shift)
    return stills


def beat_video(
    lesson: Lesson,
    beat_id: str,
    target: Path,
    *,
    quality: QualityName = "l",
    voiced: bool = True,
    workers: Workers | None = None,
    cancel: Event | None = None,
) -> Beat:
    """Write one beat and its sound as an MP4. A render at this quality will not draw it again."""
    plan = _plan_for(lesson, _scene_with(lesson, beat_id), quality, voiced)
    job = replace(plan.jobs[0], solo=beat_id)
    with shift_for(plan, workers, cancel) as shift:
        (whole,) = tasks.results_of(tasks.break_down, [(job, job.entry)], shift)
        beat = next((beat for beat in whole.record.beats if beat.id == beat_id), None)
        if beat is None:
            raise no_such_beat(beat_id, [beat.id for beat in whole.record.beats])
        pieces = [piece for piece in whole.pieces if beat.start <= piece.frames.start < beat.end]
        drawing = Drawing([(job, replace(whole, pieces=pieces))], shift)
        delay = -beat.start / job.quality.fps
        sound = [passage.delayed(delay) for passage in whole.sound]
        part = Part(beat.id, beat.end - beat.start, drawing.packets_of(pieces), sound)
        with atomic_write(target) as temporary:
            join(temporary, [part], job.quality)
    return beat


def rehearse(jobs: Sequence[SceneJob], shift: Shift | Workers, lesson: Lesson) -> list[Beat]:
    """These scenes' beats in this lesson, in the script's words. Their times mean nothing.

    Skipped beats are rehearsed too and then dropped, so that a cut takes no new rehearsal.
    """
    if any(job.chapter.slug not in BEFORE_TRAINING for job in jobs):
        train_once(lesson)
    if isinstance(shift, Workers):
        shift = Shift(shift, Event(), ())
    parts = [lesson.part_for(job.chapter) for job in jobs]
    whole = [
        replace(job, lesson=stock_of(part, *part.outline.added))
        for job, part in zip(jobs, parts, strict=True)
    ]
    beats = (beat for beats in rehearsals_of(whole, shift) for beat in beats)
    return [beat for beat in beats if lesson.outline.plays(beat.id)]


def _scene_with(lesson: Lesson, beat_id: str) -> str:
    slug = lesson.outline.scene_of(beat_id)
    if slug not in {chapter.slug for chapter in chapters_of(lesson.script)}:
        raise no_such_beat(beat_id, lesson.script.beats)
    return slug


def _plan_for(lesson: Lesson, slug: str, quality: QualityName, voiced: bool) -> Plan:
    publish.check(lesson)
    if slug not in BEFORE_TRAINING:
        train_once(lesson)
    return Plan(lesson, quality, [slug], voiced)
