"""questions.xml: the quiz in Moodle's XML format, as numerical questions."""

import html
import re
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from nnlecture.folder import output_folder
from nnlecture.publish.export.source import read, require
from nnlecture.publish.phrases import Maths, Phrase
from nnlecture.publish.plain import shortened, without_angles
from nnlecture.publish.quiz import QUIZ, Answer, Exercise, Quiz
from nnlecture.script.numerals import Numerals, numerals_of

QUESTIONS = "questions.xml"
LONGEST_NAME = 200  # Moodle's columns hold 255 characters
# Moodle reads \( and $$ as maths, and a run of underscores as the place for the answer's box.
_MEANS_MORE = re.compile(r"[\\$]|_(?=_)")


def write_moodle(folder: Path) -> list[Path]:
    require(folder, QUIZ)
    document = ElementTree(quiz_element(read(folder / QUIZ, Quiz)))
    with output_folder(folder, "moodle") as output:
        document.write(output.staging / QUESTIONS, "UTF-8", xml_declaration=True)
        output.commit()
    return [folder / QUESTIONS]


def quiz_element(quiz: Quiz) -> Element:
    root = Element("quiz")
    # Slashes part a category's path, and one in a name is doubled.
    path = f"$course$/top/ {_name(quiz.title).replace('/', '//')} "
    _holding(SubElement(root, "question", type="category"), "category", path)
    root.extend(_question(exercise, numerals_of(quiz.locale)) for exercise in quiz.exercises)
    indent(root)
    return root


def _question(exercise: Exercise, numerals: Numerals) -> Element:
    question = Element("question", type="numerical")
    _holding(question, "name", _name(exercise.name))
    _holding(question, "questiontext", _html(numerals, *exercise.question), format="html")
    _holding(question, "generalfeedback", _html(numerals, exercise.solution), format="html")
    SubElement(question, "defaultgrade").text = "1"
    SubElement(question, "penalty").text = "0.3333333"
    # Moodle takes the first answer that fits.
    for answer in (exercise.right, *exercise.slips):
        _answer(question, numerals, answer, 100 if answer is exercise.right else 0)
    _holding(question, "hint", _html(numerals, exercise.hint), format="html")
    return question


def _answer(question: Element, numerals: Numerals, answer: Answer, fraction: int) -> None:
    element = _holding(question, "answer", repr(answer.value), fraction=str(fraction))
    SubElement(element, "tolerance").text = repr(answer.tolerance)
    _holding(element, "feedback", _html(numerals, [answer.feedback]), format="html")


def _holding(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _name(text: str) -> str:
    """Moodle strips from a name whatever looks like a tag."""
    return without_angles(shortened(text, LONGEST_NAME))


def _html(numerals: Numerals, *paragraphs: Phrase) -> str:
    def piece(part: str | Maths) -> str:
        if isinstance(part, Maths):
            return html.escape(rf"\(\displaystyle {numerals.in_latex(part.latex)}\)")
        return html.escape(_MEANS_MORE.sub("\\g<0>\N{WORD JOINER}", part))

    return "".join(f"<p>{''.join(map(piece, paragraph))}</p>" for paragraph in paragraphs)
