import shutil
import subprocess
import unicodedata

import numpy as np
import pytest
from chapters import CHAPTERS
from PIL import Image, ImageColor
from pypdf import PdfReader
from random_lessons import random_lesson
from timelines import timeline_saying

from nnlecture import publish
from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.maths import WorkedStep, forward
from nnlecture.publish.handouts import made_from
from nnlecture.publish.passages import passages_of
from nnlecture.publish.print.latex import derivations_tex
from nnlecture.publish.print.training_panels import loss_over_time
from nnlecture.publish.working import sides
from nnlecture.publish.youtube.thumbnail import headline

PDFS = ["notes.pdf", "worksheet.pdf", "answers.pdf"]
TITLE = r'R&D: 100% "Ünï" <b>#1</b> $5_000 \input{x}'
NAMES = ["score_%", "a^2 {b}", '#read("x") b', "Größe ≥ 5"]
AWKWARD = f"""
title = '{TITLE}'
[data]
columns = {NAMES}
rows = [[12, 0.5, -3, 0], [48, 0.1, 2, 1], [33, 0.9, 0, 1], [7, 0.4, -1, 0]]
target = "Größe ≥ 5"
[training]
epochs = 20
[cards]
lecturer = "*A* // B"
"""
DIVERGING = """
[data]
columns = ["size", "price"]
rows = [[1, 3], [2, 5], [3, 7], [4, 9]]
target = "price"
scale = "none"
[network]
hidden = []
[training]
learning_rate = 1.5
epochs = 5000
"""


def timeline_of(lesson, chapters=CHAPTERS):
    timeline = timeline_saying(*[[f"This is {c.title}."] for c in chapters], lesson=lesson)
    for scene, chapter in zip(timeline.scenes, chapters, strict=True):
        scene.slug, scene.title = chapter.slug, chapter.title
    return timeline


def published(lesson, folder):
    publish.check(lesson)
    publish.write_from_lesson(lesson, folder)
    publish.write_from_timeline(lesson, timeline_of(lesson), folder)
    return folder


def lesson_from(text, folder):
    (folder / "lesson.toml").write_text(text, "utf-8")
    return Lesson.load(folder / "lesson.toml")


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").split())


def text_of(pdf):
    return squeezed("".join(page.extract_text() for page in PdfReader(pdf).pages))


def latex_log(folder):
    program = shutil.which("pdflatex") or pytest.skip("LaTeX is not installed")
    command = [program, "-no-shell-escape", "-halt-on-error", "derivations.tex"]
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stdout
    return done.stdout.decode(errors="replace")


@pytest.fixture(scope="module")
def default(tmp_path_factory):
    return published(Lesson.load(), tmp_path_factory.mktemp("default"))


def test_the_files_named_are_written_and_repeat_byte_for_byte(
    default, tmp_path, tmp_path_factory, monkeypatch
):
    monkeypatch.setenv("NNLECTURE_CACHE", str(tmp_path_factory.mktemp("empty")))
    published(Lesson.load(), tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == set(publish.FILES)
    for name in publish.FILES:
        assert (tmp_path / name).read_bytes() == (default / name).read_bytes(), name


def test_the_notes_hold_the_words_and_the_engines_gradients(default):
    notes, source = text_of(default / "notes.pdf"), (default / "derivations.tex").read_text()
    assert all(squeezed(f"This is {chapter.title}.") in notes for chapter in CHAPTERS)
    for layer in Lesson.load().step.layers:
        for gradient in layer.grad_weights.flat:
            assert f"{gradient:.2g}".replace("-", "−") in notes
            assert f"= {gradient:.2g}" in source


def test_a_reworded_line_makes_no_handout_again_and_a_new_title_does():
    kept = made_from(Lesson.load())
    assert made_from(Lesson.load(overrides=["narration.loss.square=Mine."])) == kept
    assert made_from(Lesson.load(overrides=["title=Mine"])) != kept


@pytest.mark.parametrize("name", PDFS[1:])
def test_pages_use_only_black_and_grey(default, name):
    for page in PdfReader(default / name).pages:
        operations = page.get_contents().operations
        inks = [ink for ink, operator in operations if operator.lower() in (b"g", b"rg", b"scn")]
        assert inks and all(len(set(ink)) == 1 for ink in inks)


def test_the_thumbnail_is_large_words_beside_a_large_picture(default):
    theme = Lesson.load().theme
    with Image.open(default / "thumbnail.png") as image:
        assert image.size == (1280, 720)
        small = np.asarray(image.convert("RGB").resize((320, 180)), int)

    def near(role, within):
        return np.abs(small - ImageColor.getrgb(theme[role])).max(axis=-1) < within

    assert near("text", 30)[:, :140].mean() > 0.03
    assert (~near("background", 50))[:, 160:].mean() > 0.4 and near("gradient", 40).any()


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ([], "Will this student get a job placement?"),
        (["title=Backprop"], "Backprop"),
        ([f"words.question={'Will they ' * 9}"], "How a neural network learns"),
        ([f"title={'Long title ' * 9}"], "Long title Long title Long title Long title…"),
    ],
)
def test_the_thumbnail_names_the_topic_in_a_few_words(overrides, expected):
    assert headline(Lesson.load(overrides=overrides)) == expected


def test_text_stays_text(tmp_path):
    published(lesson_from(AWKWARD, tmp_path), tmp_path)
    for name in PDFS:
        text = text_of(tmp_path / name)
        assert [typed for typed in [TITLE, *NAMES, "*A* // B"] if squeezed(typed) not in text] == []
    assert "Output written" in latex_log(tmp_path)


def test_text_that_no_font_has_is_refused_by_character():
    with pytest.raises(InputError, match=r"U\+16FE1"):
        publish.check(Lesson.load(overrides=['words.names.iq="\U00016fe1"']))


def test_a_diverging_lesson_is_called_so_and_its_loss_stays_on_the_chart(tmp_path):
    lesson = lesson_from(DIVERGING, tmp_path)
    assert lesson.training.diverged
    assert "Trainingdiverges" in text_of(published(lesson, tmp_path) / "notes.pdf")
    [curve] = loss_over_time(lesson)["chart"]["curves"]
    assert curve.min() >= 0 and 0.9 < curve[-1, 1] <= 1


@pytest.mark.parametrize(
    ("seed", "chapters"),
    [*((seed, CHAPTERS) for seed in range(3)), (3, CHAPTERS[-1:])],
    ids=range(4),
)
def test_any_lessons_latex_compiles_within_the_margins(seed, chapters, tmp_path):
    lesson = Lesson.load(random_lesson(seed, tmp_path))
    passages = passages_of(WorkedStep(lesson), timeline_of(lesson, chapters))
    (tmp_path / "derivations.tex").write_text(derivations_tex("Title", passages, "en"), "utf-8")
    assert "Overfull \\hbox" not in latex_log(tmp_path)


def test_each_formula_on_screen_is_printed_once_and_labels_are_not():
    step = WorkedStep(Lesson.load())
    timeline = timeline_saying(["First.", "Second."])
    [scene] = timeline.scenes
    scene.slug = "loss"
    worked, idea = forward.loss(step).latex, r"\mathbf{z} = \mathbf{W} \mathbf{x}"
    scene.beats[0].formulas = ["y = 1", r"L = (y - \hat{y})^{2}", idea]
    scene.beats[1].formulas = [idea, worked]
    [passage] = passages_of(step, timeline)
    assert list(passage.beside.values()) == [[idea], [worked]]
    assert passage.formulas == [(worked, "loss"), (idea, "text")]


def test_a_formula_is_cut_only_outside_its_brackets():
    matrix = r"\begin{bmatrix} a + b \\ c = d \end{bmatrix}"
    assert sides(rf"L = (y - a)^{{2}} + \frac{{1}}{{1 + e}} = {matrix} = -3") == [
        ["L"],
        ["= (y - a)^{2}", r"+ \frac{1}{1 + e}"],
        [f"= {matrix}"],
        ["= -3"],
    ]
