"""The slow parts of the page, kept in the cache from one wording of a lecture to the next."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from nnlecture.cache import Entry, key_of
from nnlecture.lesson import Lesson
from nnlecture.software import software_fingerprint

FILE = "part.json"


def stored(make: Callable[[Lesson], object], lesson: Lesson, *key: object) -> Any:
    """What `make` gives for the lesson less its narration. `key` covers all else that it reads."""
    script = lesson.script
    words = {
        name: text for name, text in script.entries.items() if not name.startswith(script.beats)
    }
    bare = replace(
        lesson,
        settings=lesson.settings.without("narration", "outline", "title", "cards", "youtube"),
        script=replace(script, entries=words, beats=()),
        outline=replace(lesson.outline, skipped=(), added=()),
        logo=None,
    )

    def write(folder: Path) -> None:
        bare.adopt(lesson.runs)
        (folder / FILE).write_text(json.dumps(make(bare)), "utf-8")

    entry = Entry.of("pages", key_of(bare.fingerprint(), software_fingerprint(), *key))
    return json.loads((entry.get(write) / FILE).read_bytes())
