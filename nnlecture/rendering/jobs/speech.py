"""Has the script spoken a sentence at a time, so that all the workers share a long scene's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from nnlecture.cache import Entry
from nnlecture.rendering.jobs import tasks
from nnlecture.rendering.jobs.capacity import default_jobs
from nnlecture.rendering.jobs.scene_job import SceneJob, stock_of
from nnlecture.rendering.jobs.shift import Shift
from nnlecture.rendering.quality import QUALITIES
from nnlecture.script.words import Words
from nnlecture.timeline import Beat
from nnlecture.voice.lines import own_words
from nnlecture.voice.synthetic import SyntheticNarrator

SENTENCES_OF_AN_EDIT = 30


def rehearsals_of(jobs: Sequence[SceneJob], shift: Shift) -> list[list[Beat]]:
    """Each scene's beats, without a voice."""
    silent = [replace(job, quality=QUALITIES["l"], voiced=False) for job in jobs]
    entries = [(job, Entry.of("rehearsals", job.script_key)) for job in silent]
    return tasks.results_of(tasks.rehearse, entries, shift)


def speak_ahead(jobs: Sequence[SceneJob], shift: Shift) -> None:
    """Only the script's own words, which take no new rehearsal to find after an edit.

    Any others are spoken as their scene is broken down.
    """
    jobs = [job for job in jobs if job.voiced and not job.is_own and not job.entry.is_whole()]
    if not jobs or jobs[0].lesson.settings.voice.recordings:
        return
    stock = rehearsals_of([replace(job, lesson=stock_of(job.lesson)) for job in jobs], shift)
    sentences = [
        Words(sentence.text, sentence.spoken)
        for job, beats in zip(jobs, stock, strict=True)
        for beat in beats
        if job.lesson.outline.plays(beat.id) and own_words(job.lesson, beat.id) is None
        for sentence in beat.sentences
    ]
    lesson = min((job.lesson for job in jobs), key=lambda part: "training" in vars(part))
    narrator = SyntheticNarrator.of(lesson)
    due = sorted(narrator.unspoken(sentences), key=lambda words: -len(words.spoken))
    if is_long := len(due) > SENTENCES_OF_AN_EDIT:  # then no worker holds both Manim and the voice
        shift.workers.dismiss_idle()
    shift.each(
        [("The voice", partial(tasks.speak, lesson, words)) for words in due],
        "speaking",
        at_once=default_jobs(jobs[0].quality, voice=narrator.memory),
    )
    if is_long:
        shift.workers.dismiss_idle()
