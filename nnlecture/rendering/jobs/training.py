"""Keeps a lesson's training in the cache, since a large network takes seconds to train."""

import pickle

from nnlecture.cache import Entry, key_of
from nnlecture.lesson import Lesson
from nnlecture.script.outline import chapters_of
from nnlecture.software import software_fingerprint

FILE = "training.pickle"


def train_once(lesson: Lesson) -> None:
    """Fill in `lesson.training`, which its parts then carry to the workers."""
    part = lesson.part_for(
        next(c for c in chapters_of(lesson.script) if c.slug == "update")
    )  # the least of the lesson that can train
    entry = Entry.of("training", key_of(part.fingerprint(), software_fingerprint()))
    folder = entry.get(lambda draft: (draft / FILE).write_bytes(pickle.dumps(part.training)))
    vars(lesson)["training"] = pickle.loads((folder / FILE).read_bytes())
