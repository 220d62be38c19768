"""Checking a lesson's [outline] against the script."""

from collections import Counter

from nnlecture import limits
from nnlecture.errors import suggestion
from nnlecture.faults import Faults, listed
from nnlecture.lesson.logo import check_logo
from nnlecture.lesson.settings import AddedBeatSettings, OutlineSettings
from nnlecture.lesson.source import Source
from nnlecture.script.catalogue import Catalogue
from nnlecture.script.outline import AddedBeat, Outline, chapters_of


def outline_of(
    settings: OutlineSettings, script: Catalogue, source: Source, faults: Faults
) -> Outline:
    scenes = [chapter.slug for chapter in chapters_of(script)]
    retired = script.table("retired")
    skip = tuple(name for name in map(_beat_id, settings.skip) if name not in retired)
    for name in skip:
        if name not in scenes and not script.has_beat(name):
            faults.add(f"outline.skip: {_unknown(name, [*scenes, *script.beats])}")
    if set(scenes) <= set(skip):
        faults.add("outline.skip: this skips every scene. Keep at least one.")
        skip = ()
    added: list[AddedBeat] = []
    earlier: Counter[str] = Counter()
    for place, beat in enumerate(settings.add, start=1):
        key, after = f"outline.add (item {place})", _beat_id(beat.after)
        after = retired.get(after, after)
        if not script.has_beat(after):
            faults.add(f"{key}: {_unknown(after, list(script.beats))}")
        earlier[after] += 1
        name = f"{after}-added" + (f"-{earlier[after]}" if earlier[after] > 1 else "")
        with faults.gathered():
            added.append(AddedBeat(name, after, beat.say, beat.formula, _image(beat, key, source)))
    return Outline.of(script, skip, tuple(added), settings.questions)


def notes_on_cuts(settings: OutlineSettings, script: Catalogue) -> list[str]:
    """The beats that are gone, and the terms that would be used without having been defined."""
    skip, retired = set(map(_beat_id, settings.skip)), script.table("retired")
    afters = {_beat_id(beat.after) for beat in settings.add}
    gone = [
        f"outline: {beat} is no longer a beat. {retired[beat]} has taken its place."
        for beat in retired
        if beat in skip | afters
    ]
    terms = {
        name: dict.fromkeys(
            script(f"{beat}.defines")
            for beat in script.beats
            if f"{beat}.defines" in script and name in (beat, beat.partition(".")[0])
        )
        for name in sorted(skip)
    }
    return gone + [
        f"outline.skip: {name} defines {listed([*lost])}, which later beats use."
        for name, lost in terms.items()
        if lost
    ]


def _beat_id(typed: str) -> str:
    return typed.strip().lower()


def _image(beat: AddedBeatSettings, key: str, source: Source) -> bytes | None:
    if beat.image is None:
        return None
    content = source.read(f"{key}: image", beat.image, limits.LOGO_BYTES)
    check_logo(content, f"{key}: {beat.image}")
    return content


def _unknown(name: str, known: list[str]) -> str:
    return f'there is no "{name}".{suggestion(name, known)} `nnlecture script` lists the beats.'
