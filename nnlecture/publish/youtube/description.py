"""The text under the video: a summary, the chapters and the lesson's settings."""

from nnlecture.lesson import Lesson
from nnlecture.maths import Wording
from nnlecture.publish.plain import shortened, without_angles
from nnlecture.timeline import Timeline

DESCRIPTION_BYTES = 5000
SHORTEST_CHAPTER = 10  # seconds; one shorter chapter makes YouTube drop them all


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute:02}:{second:02}"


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
    contents = "\n".join(f"{clock(start)} {title}" for start, title in _chapters(timeline))
    summary = lesson.settings.youtube.description or _summary(lesson)
    essentials = without_angles(f"{summary.strip()}\n\nChapters\n{contents}\n")
    facts = "".join(f"{name}: {value}\n" for name, value in setting_rows(lesson))
    whole = without_angles(f"{essentials}\nSettings\n{facts}")
    return whole if len(whole.encode()) <= DESCRIPTION_BYTES else essentials


def setting_rows(lesson: Lesson) -> list[tuple[str, str]]:
    """What a viewer needs in order to follow the same numbers."""
    settings, data = lesson.settings, lesson.data
    network, training = settings.network, settings.training
    shape = "–".join(map(str, lesson.network.sizes))
    hidden = f"{network.activation} hidden, " if network.hidden else ""
    return [
        ("Inputs", ", ".join(shortened(column.name, 60) for column in data.features)),
        ("Target", ", ".join(shortened(column.name, 60) for column in data.targets)),
        ("Network", f"{shape}, {hidden}{network.output} output"),
        ("Scaling", settings.data.scale),
        ("Loss", training.loss),
        ("Learning rate", f"{training.learning_rate:g}"),
        ("Epochs", f"{training.epochs:,}"),
        ("Batch", "1 row" if training.batch == 1 else f"{training.batch} rows"),
        ("Biases", "trained" if training.train_biases else "fixed"),
        ("Seed", str(settings.seed)),
    ]


def byline(lesson: Lesson) -> str:
    cards = lesson.settings.cards
    return " · ".join(shortened(text, 100) for text in (cards.course, cards.lecturer) if text)


def _summary(lesson: Lesson) -> str:
    about = shortened(f"{Wording(lesson).summary} {lesson.settings.words.source or ''}", 900)
    return f"{about}\n\n{byline(lesson)}"
