"""Keeps a lesson's training in the cache, since a large network takes seconds to train."""

import pickle

from nnlecture.cache import Entry, key_of
from nnlecture.lesson import Lesson
from nnlecture.rendering.jobs.scene_job import stock_of
from nnlecture.script.outline import chapters_of
from nnlecture.software import software_fingerprint

FILE = "runs.pickle"


def train_once(lesson: Lesson) -> None:
    """Fill in `lesson.runs`, which its parts then carry to the workers."""
    update = next(chapter for chapter in chapters_of(lesson.script) if chapter.slug == "update")
    part = stock_of(lesson.part_for(update))  # the least of the lesson that can train
    entry = Entry.of("training", key_of(part.fingerprint(), software_fingerprint()))
    folder = entry.get(lambda draft: (draft / FILE).write_bytes(pickle.dumps(part.runs)))
    lesson.adopt(pickle.loads((folder / FILE).read_bytes()))
