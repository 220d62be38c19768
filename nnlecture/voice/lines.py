"""The lecture's lines, in the lecturer's own words where [narration] gives them."""

import ast
import hashlib
import string
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from nnlecture.errors import print_notes, suggestion
from nnlecture.faults import Faults
from nnlecture.lesson import Lesson
from nnlecture.script.catalogue import built_in
from nnlecture.script.outline import chapters_of
from nnlecture.script.template import fill, placeholder_faults
from nnlecture.script.words import Words
from nnlecture.timeline import Beat

Rehearsal = Callable[[Lesson], list[Beat]]


@dataclass(frozen=True)
class Line:
    id: str
    text: str
    template: str
    placeholders: dict[str, str]

    @property
    def recording(self) -> str:
        return f"{recording_name(self.id, self.text)}.wav"


def recording_name(beat_id: str, text: str) -> str:
    """A file name, less its suffix, that changes whenever the words or the numbers do.

    Lecturers' recordings are found by it, so it must stay the same in every release.
    """
    words = unicodedata.normalize("NFC", text)
    return f"{beat_id}-{hashlib.sha256(words.encode()).hexdigest()[:6]}"


def lines_of(lesson: Lesson, rehearse: Rehearsal) -> list[Line]:
    """Every line in order. All the faults in [narration] are raised together."""
    own_words = lesson.settings.narration
    # Rehearsed in the stock words, since a scene would stop at the first fault in the lecturer's.
    beats = rehearse(lesson.changed(["narration={}"]) if own_words else lesson)
    if own_words:
        _check(lesson, beats)
    return [_line(beat, own_words.get(beat.id, beat.template)) for beat in beats]


def _line(beat: Beat, template: str) -> Line:
    values = {name: Words.of(text) for name, text in beat.placeholders.items()}
    text = " ".join(sentence.text for sentence in fill(template, values, say={}))
    return Line(beat.id, text, template, beat.placeholders)


def _check(lesson: Lesson, beats: list[Beat]) -> None:
    own_words = lesson.settings.narration
    played = {beat.id for beat in beats}
    known = played | set(_ids_in_scenes())
    faults = Faults()
    faults.messages += [
        f'narration."{beat_id}": there is no such beat.{suggestion(beat_id, known)} '
        "`nnlecture script` lists the ids."
        for beat_id in own_words
        # The source has only the start of an id that ends in the number of a layer.
        if not known & {beat_id, beat_id.rstrip(string.digits)}
    ]
    faults.messages += [
        f'narration."{beat.id}": {fault}'
        for beat in beats
        for fault in placeholder_faults(own_words.get(beat.id, ""), list(beat.placeholders))
    ]
    if faults.messages:
        raise faults.report(str(lesson.files[0]))
    scenes_played = {scene_of(beat_id) for beat_id in played}
    print_notes(
        f'narration."{beat_id}" is not spoken: '
        "this lesson's numbers and settings don't call for that beat."
        for beat_id in own_words
        if beat_id not in played and scene_of(beat_id) in scenes_played
    )


def scene_of(beat_id: str) -> str:
    return beat_id.partition(".")[0]


def _ids_in_scenes() -> Iterator[str]:
    """Read from the source, since no one lesson plays every beat."""
    prefixes = tuple(f"{chapter.slug}." for chapter in chapters_of(built_in("en")))
    for source in Path(str(files("nnlecture.scenes"))).rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Constant) and str(node.value).startswith(prefixes):
                yield str(node.value)
