"""What the description, the page and the notes say of a lecture as a whole."""

from collections.abc import Iterator

from nnlecture.lesson import Lesson
from nnlecture.lesson.dataset import Category, Column, Dataset
from nnlecture.lesson.score import Marks
from nnlecture.maths import Wording
from nnlecture.maths.functions import title_of
from nnlecture.maths.real_test import can_be_scored, misses
from nnlecture.maths.rounding import Figure
from nnlecture.publish.plain import shortened
from nnlecture.script.outline import chapters_of

MOST_NAMED = 12  # columns in the settings
NAME_LENGTH = 60


def summary(lesson: Lesson) -> str:
    """The question, the network, and the plan unless scenes are cut from it."""
    script, wording = lesson.script, Wording(lesson)
    inputs, *hidden, outputs = lesson.network.sizes
    network = script(
        "summary.network",
        inputs=inputs,
        layers=len(hidden),
        neurons=sum(hidden),
        outputs=outputs,
        all_rows=wording.all_rows,
    )
    is_whole = lesson.outline.chapters == chapters_of(script)
    return " ".join([wording.question, network, *([script("summary.plan")] if is_whole else [])])


def verdict(lesson: Lesson) -> str:
    """What came of training, and the scores beside that of always guessing."""
    opening = lesson.script(f"outcome.verdicts.{lesson.verdict}")
    return " ".join([opening, *(_scores(lesson) if can_be_scored(lesson) else [])])


def _scores(lesson: Lesson) -> Iterator[str]:
    script, score, data = lesson.script, lesson.score, lesson.data
    kind, target = "classes" if data.classes else "amounts", data.targets[0]

    def marked(case: str, marks: Marks, miss: Figure) -> str:
        return script(
            f"outcome.{kind}.{case}",
            count=marks.rows,
            right=marks.right,
            miss=Wording(lesson).amount(miss, target),
            target=target.name,
            commonest="" if score.commonest is None else data.classes[score.commonest],
            **nouns(lesson),
        )

    if len(data.x) > 1:
        tested, guessed = misses(score.on_unseen or score.on_all, score.guessing)
        yield marked("training", score.on_all, misses(score.on_all, score.guessing)[0])
        if score.on_unseen:
            yield marked(
                "held-back" if data.further is None else "further", score.on_unseen, tested
            )
        yield marked("guessing", score.guessing, guessed)
    if not score.on_unseen:
        yield script("outcome.untested")


def byline(lesson: Lesson) -> str:
    cards = lesson.settings.cards
    return " · ".join(shortened(text, 100) for text in (cards.course, cards.lecturer) if text)


def setting_rows(lesson: Lesson) -> list[tuple[str, str]]:
    """What a viewer needs in order to follow the same numbers."""
    script, settings, data = lesson.script, lesson.settings, lesson.data
    training = settings.training
    inputs = _named(lesson, [column.name for column in columns_of(data)])
    if data.image:
        inputs = script("settings.pixels", rows=data.image[0], columns=data.image[1])
    batch = 0 if isinstance(training.batch, str) else training.batch
    return [
        (script("settings.inputs"), inputs),
        (script("settings.target"), _named(lesson, [column.name for column in data.targets])),
        (script("settings.network"), shape_of(lesson)),
        (script("settings.scaling"), script(f"settings.scales.{settings.data.scale}")),
        (script("settings.loss"), script(f"settings.losses.{training.loss}")),
        (script("settings.rate"), f"{training.learning_rate:g}"),
        (script("settings.epochs"), script("settings.count", count=training.epochs)),
        (script("settings.batch"), script("settings.batch-size", count=batch)),
        (
            script("settings.biases"),
            script("settings.trained") if training.train_biases else script("settings.fixed"),
        ),
        (script("settings.seed"), str(settings.seed)),
    ]


def nouns(lesson: Lesson) -> dict[str, str]:
    """The values that any sentence about the lesson's rows may use."""
    wording = Wording(lesson)
    return {"row": wording.row, "rows": wording.rows}


def columns_of(data: Dataset) -> list[Column | Category]:
    """The inputs as the table has them, where a category is one column."""
    return list(dict.fromkeys(column.category or column for column in data.features))


def shape_of(lesson: Lesson) -> str:
    network = lesson.settings.network
    return lesson.script(
        "settings.shape",
        sizes="–".join(map(str, lesson.network.sizes)),
        layers=len(network.hidden),
        hidden=title_of(network.activation, lesson.script),
        output=title_of(network.output, lesson.script),
    )


def _named(lesson: Lesson, names: list[str]) -> str:
    first = ", ".join(shortened(name, NAME_LENGTH) for name in names[:MOST_NAMED])
    return lesson.script("settings.names", names=first, more=max(0, len(names) - MOST_NAMED))
