"""Slides and Moodle questions, from an output folder alone."""

import html
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from calculator import calculate
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader
from random_lessons import random_lesson
from timelines import timeline_saying
from videos import write_video

from nnlecture import publish
from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.publish.export import export
from nnlecture.publish.quiz import QUIZ, quiz_of
from nnlecture.timeline import Question, Sentence

TITLE = r"R&D/AI: <b>#1</b> ]]> \(x\) $$5$$ ______"
SAID = ["First <b>one</b> & all.", "Up or down?", "Last, {x}."]


@pytest.fixture
def folder(tmp_path):
    timeline = timeline_saying(SAID[:2], SAID[2:], fps=10)
    timeline.lesson = {"title": TITLE, "cards": {"lecturer": None}}
    asking = timeline.scenes[0].beats[1]
    pause = asking.start + 8
    asking.question = Question(prompt=SAID[1], choices=["up", "down"], right=0, why="", pause=pause)
    asking.sentences.append(Sentence(text="Up.", spoken="Up.", offset=1, seconds=0.2))
    (tmp_path / "timeline.json").write_text(timeline.model_dump_json())
    write_video(tmp_path / "lecture.mp4", timeline.frames, timeline.fps)
    return tmp_path


def grey_of(picture):
    return np.asarray(picture.convert("L")).mean()


def test_each_beat_has_its_settled_picture_and_a_question_has_one_before(folder, cli):
    printed = cli("export", folder, "--to", "slides").stdout.split()
    assert printed == [str(folder / "slides.pptx"), str(folder / "slides.pdf")]
    frames, notes = [22, 31, 37, 51], [SAID[0], SAID[1], "Up.", SAID[2]]
    deck = Presentation(folder / "slides.pptx")
    pictures = [Image.open(io.BytesIO(slide.shapes[-1].image.blob)) for slide in deck.slides]
    assert [*map(grey_of, pictures)] == pytest.approx(frames, abs=2)
    assert [slide.notes_slide.notes_text_frame.text for slide in deck.slides] == notes
    assert (deck.core_properties.title, deck.core_properties.author) == (TITLE, "")
    document = PdfReader(folder / "slides.pdf")
    assert [grey_of(p.images[0].image) for p in document.pages] == pytest.approx(frames, abs=2)
    assert [page.annotations[0].get_object()["/Contents"] for page in document.pages] == notes
    assert [entry.title for entry in document.outline] == ["Scene 1", "Scene 2"]


def test_slides_are_made_again_but_edited_ones_are_kept(folder):
    export(folder, "slides")
    [deck, _] = export(folder, "slides")
    deck.write_bytes(b"my own changes")
    (folder / "timeline.json").write_text(
        (folder / "timeline.json").read_text().replace("First", "Other")
    )
    with pytest.raises(InputError, match=r"slides\.pptx"):
        export(folder, "slides")
    assert deck.read_bytes() == b"my own changes"


@pytest.mark.parametrize(
    ("to", "spoil", "message"),
    [
        ("slides", lambda f: (f / "lecture.mp4").unlink(), r"no lecture\.mp4 here"),
        ("slides", lambda f: (f / "lecture.mp4").write_text("?"), r"lecture\.mp4 is damaged"),
        ("slides", lambda f: write_video(f / "lecture.mp4", 30, 10), r"lecture\.mp4 is damaged"),
        ("slides", lambda f: (f / "timeline.json").write_text("{}"), r"timeline\.json is damaged"),
        ("moodle", lambda f: None, r"no answers\.json here.*render"),
        ("moodle", lambda f: (f / QUIZ).write_text("["), r"answers\.json is damaged"),
    ],
)
def test_a_folder_that_lacks_something_is_refused_by_name(folder, to, spoil, message):
    spoil(folder)
    with pytest.raises(InputError, match=message):
        export(folder, to)
    assert not [*folder.glob("slides.*"), *folder.glob("*.xml")]


def test_a_missing_folder_is_not_made(tmp_path):
    with pytest.raises(InputError, match="not a folder"):
        export(tmp_path / "typo", "moodle")
    assert not list(tmp_path.iterdir())


def moodle(lesson, folder):
    """The category, and the questions."""
    (folder / QUIZ).write_text(quiz_of(lesson).model_dump_json(), "utf-8")
    [path] = export(folder, "moodle")
    assert path.read_bytes().startswith(b"<?xml")
    category, *questions = ElementTree.parse(path).getroot()
    assert all(question.get("type") == "numerical" for question in questions)
    return category.findtext("category/text"), questions


def formulas_in(question, tag):
    text = html.unescape(question.findtext(f"{tag}/text"))
    return re.findall(r"\\\(\\displaystyle (.*?)\\\)", text)


def graded(question, response):
    """As Moodle grades: by the first answer that the response is within the tolerance of."""
    for answer in question.iter("answer"):
        if abs(response - float(answer.findtext("text"))) <= float(answer.findtext("tolerance")):
            return int(answer.get("fraction")), answer.findtext("feedback/text")
    return 0, None


def by_calculator(question):
    """The hint's formula, on the question's own givens."""
    shown = formulas_in(question, "questiontext")
    givens = dict(f.split(" = ") for f in shown if re.fullmatch(r"[^=]* = -?[\d.]+(\{.*)?", f))
    formula = re.split(r" = | \\leftarrow ", formulas_in(question, "hint")[0])[1]
    if r"\cdots" in formula:
        givens[r"\cdots"] = shown[-3]
    names = "|".join(map(re.escape, sorted(givens, key=len, reverse=True)))
    formula = formula.replace(r"\text{step}", "step")
    return calculate(re.sub(names, lambda name: f"({givens[name[0]]})", formula))


@pytest.mark.parametrize("seed", range(9))
def test_a_calculator_gets_full_marks_from_what_each_question_gives(seed, tmp_path):
    _, questions = moodle(Lesson.load(random_lesson(seed, tmp_path)), tmp_path)
    assert len(questions) >= 6
    for question in questions:
        value = by_calculator(question)
        assert graded(question, value)[0] == 100
        assert graded(question, value + 3 * float(question.findtext("answer/tolerance")))[0] == 0


def test_the_usual_slips_are_named(tmp_path):
    _, questions = moodle(Lesson.load(), tmp_path)
    [signal] = [q for q in questions if q.findtext("name/text").endswith("δ₁₁")]
    blame, slope = (float(f.split(" = ")[1]) for f in formulas_in(signal, "questiontext")[:2])
    assert graded(signal, blame * slope)[0] == 100
    assert graded(signal, blame) == (0, "<p>The slope of the activation is left out.</p>")
    assert "sign is wrong" in graded(signal, -blame * slope)[1]


def test_no_question_gives_away_another_or_the_worksheet(tmp_path):
    lesson = Lesson.load(overrides=["style.decimals=6"])
    _, questions = moodle(lesson, tmp_path)
    asked = [float(question.findtext("answer/text")) for question in questions]
    asked += [
        float(a.replace("−", "-")) for a in publish.answers_of(lesson).values() if "×" not in a
    ]
    for question, own in zip(questions, asked, strict=False):
        for given in re.findall(r"= (-?0\.\d{7,})\\\)", question.findtext("questiontext/text")):
            assert all(abs(float(given) - other) > 1e-6 for other in asked if other is not own)


def test_the_title_stays_text(tmp_path):
    category, [question, *_] = moodle(Lesson.load(overrides=[f"title='{TITLE}'"]), tmp_path)
    *parents, name = re.split("(?<!/)/(?!/)", category)  # as Moodle parts a path
    assert parents == ["$course$", "top"] and name.startswith(" R&D//AI: ＜b＞")
    text = question.findtext("questiontext/text")
    assert TITLE in html.unescape(text).replace("\N{WORD JOINER}", "")
    assert not re.search(r"<b>|\\\(x|\$\$|_{5}", text)
