"""The thumbnail: the title or the question, and one real gradient on its way back."""

from nnlecture.lesson import Lesson
from nnlecture.lesson.settings import Settings
from nnlecture.maths import Wording, WorkedStep
from nnlecture.maths.rounding import figure
from nnlecture.publish.plain import shortened
from nnlecture.publish.print.diagrams import network_drawing, number
from nnlecture.publish.print.documents import Maths, compile_document
from nnlecture.publish.youtube.description import byline

TITLE_LENGTH = 80  # any more would not read at the size of a search result


def headlines(lesson: Lesson) -> list[str]:
    """The small lines, and last the large one. The stock title names no topic, so it goes small."""
    title, wording = lesson.settings.title, Wording(lesson)
    lines = [shortened(byline(lesson), 45), title]
    if title == Settings.model_fields["title"].default:
        fits = len(wording.question) <= TITLE_LENGTH
        lines.append(wording.question if fits else f"Predicting {wording.target}")
    return [shortened(line, TITLE_LENGTH) for line in lines if line]


def thumbnail(step: WorkedStep) -> bytes:
    *above, title = headlines(step.lesson)
    data = {
        "title": title,
        "above": above,
        "colours": step.lesson.theme.colours,
        "network": network_drawing(
            step, inside=lambda neuron: Maths(figure(neuron.a.value, 2).latex)
        ),
        "gradient": Maths(step.first_edge.gradient.symbol.latex),
        "value": number(step.first_edge.gradient),
    }
    return bytes(compile_document(["thumbnail.typ"], data, "png"))
