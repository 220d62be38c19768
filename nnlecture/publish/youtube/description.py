"""The text under the video: a summary, the chapters and the lesson's settings."""

from nnlecture.lesson import Lesson
from nnlecture.publish.plain import clock, shortened, without_angles
from nnlecture.publish.summary import byline, setting_rows, summary, verdict
from nnlecture.timeline import Timeline

DESCRIPTION_BYTES = 5000
SHORTEST_CHAPTER = 10  # seconds; one shorter chapter makes YouTube drop them all


def _chapters(timeline: Timeline) -> list[tuple[int, str]]:
    """A chapter for each scene, except that a scene too short to be one joins its neighbour."""
    finish = timeline.frames // timeline.fps
    chapters: list[tuple[int, list[str]]] = []
    for scene in timeline.scenes:
        start = scene.start // timeline.fps
        if chapters and min(start - chapters[-1][0], finish - start) < SHORTEST_CHAPTER:
            chapters[-1][1].append(scene.title)
        else:
            chapters.append((start, [scene.title]))
    return [(start, " / ".join(titles)) for start, titles in chapters]


def describe(lesson: Lesson, timeline: Timeline) -> str:
    """The settings give way if the lecturer's own summary leaves them no room."""
    script = lesson.script
    contents = "\n".join(f"{clock(start)} {title}" for start, title in _chapters(timeline))
    opening = (lesson.settings.youtube.description or _opening(lesson)).strip()
    essentials = without_angles(f"{opening}\n\n{script('description.chapters')}\n{contents}\n")
    facts = "\n".join(
        script("description.setting", name=name, value=value)
        for name, value in setting_rows(lesson)
    )
    whole = without_angles(f"{essentials}\n{script('description.settings')}\n{facts}\n")
    return whole if len(whole.encode()) <= DESCRIPTION_BYTES else essentials


def _opening(lesson: Lesson) -> str:
    about = shortened(f"{summary(lesson)} {lesson.settings.words.source or ''}", 900)
    return "\n\n".join([about, shortened(verdict(lesson), 600), byline(lesson)])
