"""The lecture's lines, in the lecturer's own words where the lesson gives them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from nnlecture.errors import print_notes, suggestion
from nnlecture.faults import Faults
from nnlecture.lesson import Lesson
from nnlecture.script.stock import CUE, Cued
from nnlecture.script.template import fill, placeholder_faults, placeholders_in
from nnlecture.script.words import Words
from nnlecture.timeline import Beat
from nnlecture.voice.released import released_beats
from nnlecture.voice.takes import recording_name

type Rehearsal = Callable[[Lesson], list[Beat]]


@dataclass(frozen=True)
class Line:
    """What a beat says in one lesson.

    >>> Line("loss.gap", "ŷ is 0.42.", "ŷ is {value}.", {"value": "0.42"}, ["say"]).recording
    'loss.gap-9e1848af.wav'
    """

    id: str
    text: str
    template: str
    placeholders: dict[str, str]
    cases: list[str]

    @classmethod
    def of(cls, beat: Beat, text: str) -> Line:
        return cls(beat.id, text, beat.template, beat.placeholders, beat.cases)

    @property
    def recording(self) -> str:
        return f"{recording_name(self.id, self.text)}.wav"


def own_words(lesson: Lesson, beat_id: str) -> str | None:
    """The template that [narration] or [[outline.add]] gives a beat."""
    added = {beat.id: beat.say for beat in lesson.outline.added}
    narration = lesson.settings.narration
    inherited = {successor(lesson, old): words for old, words in narration.items()}
    return (added | inherited | narration).get(beat_id)


def successor(lesson: Lesson, beat_id: str) -> str:
    """Today's id for a beat. One that was merged into another has none but its own."""
    new_id = lesson.script.entries.get(f"retired.{beat_id}")
    return new_id if new_id and new_id not in released_beats() else beat_id


def lines_of(lesson: Lesson, rehearse: Rehearsal) -> list[Line]:
    """Every line in order. All the faults in the lecturer's own words are raised together."""
    if not lesson.settings.narration and not lesson.outline.added:
        return [Line.of(beat, beat.text) for beat in rehearse(lesson)]
    # Rehearsed without those words, since a scene would stop at the first fault in them.
    stock = lesson.changed(["narration={}"])
    unsaid = tuple(replace(beat, say="") for beat in stock.outline.added)
    beats = rehearse(replace(stock, outline=replace(stock.outline, added=unsaid)))
    _check(lesson, beats)
    print_notes(_unspoken(lesson, beats))
    return [_line(lesson, beat) for beat in beats]


def _line(lesson: Lesson, beat: Beat) -> Line:
    if (own := own_words(lesson, beat.id)) is None:
        return Line.of(beat, beat.text)
    entries = lesson.script.table(lesson.script.entry_for(beat.id))
    template = Cued.of(own, known=CUE.findall(" ".join(entries.values()))).template
    values = {name: Words.of(text) for name, text in beat.placeholders.items()}
    text = " ".join(sentence.text for sentence in fill(template, values, {}, lesson.script))
    return replace(Line.of(beat, text), template=template)


def _check(lesson: Lesson, beats: list[Beat]) -> None:
    script, narration, faults = lesson.script, lesson.settings.narration, Faults()
    added = [beat.id for beat in lesson.outline.added]
    known = {*(beat.id for beat in beats), *script.beats, *added}
    for beat_id in narration:
        if not (beat_id in known or script.has_beat(beat_id) or f"retired.{beat_id}" in script):
            faults.add(
                f'narration."{beat_id}": there is no such beat.{suggestion(beat_id, known)} '
                "`nnlecture script` lists the ids."
            )
    for beat in beats:
        typed = next((name for name in narration if successor(lesson, name) == beat.id), None)
        if typed or beat.id in added:
            key = (
                f'narration."{typed}"'
                if typed
                else f"outline.add (item {added.index(beat.id) + 1})"
            )
            own = own_words(lesson, beat.id) or ""
            for fault in _faults_in(own, beat, lesson.script.entry_for(typed or "")):
                faults.add(f"{key}: {fault}")
    if faults.messages:
        raise faults.report(str(lesson.files[0]))


def _faults_in(template: str, beat: Beat, released_id: str) -> list[str]:
    """A placeholder of version 0.1 that is no longer offered gets the line to start from."""
    lines = released_beats().get(released_id, {}).get("lines", [])
    offered = list(beat.placeholders)
    gone = [name for name in placeholders_in(template) if name not in offered]
    gone = [name for name in gone if name in placeholders_in(" ".join(lines))]
    faults = placeholder_faults(template, offered, excused=gone)
    if gone:
        names = ", ".join(f"{{{name}}}" for name in gone)
        faults.append(
            f"{names} stood for part of a sentence. Write those words out. The line is now: "
            f"{beat.template}"
        )
    return faults


def _unspoken(lesson: Lesson, beats: list[Beat]) -> Iterator[str]:
    """Notes on own words that the scenes of this rehearsal pass over."""
    outline, played = lesson.outline, {beat.id for beat in beats}
    scenes = set(map(outline.scene_of, played))
    own = {f'narration."{name}"': successor(lesson, name) for name in lesson.settings.narration}
    own |= {f"outline.add (item {n})": beat.id for n, beat in enumerate(outline.added, start=1)}
    for key, beat_id in own.items():
        if beat_id not in played and outline.scene_of(beat_id) in scenes:
            cause = "this lesson's numbers and settings don't call for that beat"
            if not outline.plays(beat_id):
                cause = "outline.skip cuts that beat"
            if place := lesson.script.entries.get(f"retired.{beat_id}"):
                cause = f'that beat is gone. [[outline.add]] can say them, with after = "{place}"'
            yield f"{key} is not spoken: {cause}."
