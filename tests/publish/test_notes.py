"""The notes, made from the beats of the real scenes."""

import functools
import io
import re

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from nnlecture.lesson import Lesson
from nnlecture.maths import WorkedStep, backward, descent, forward
from nnlecture.preview.rehearsal import rehearse
from nnlecture.publish import passages as reading
from nnlecture.publish.handouts import cached_illustrations
from nnlecture.publish.passages import passages_of
from nnlecture.publish.print import picture_panels, step_panels, training_panels
from nnlecture.publish.print.data_panels import data_scatter, data_table
from nnlecture.publish.print.illustrations import OF_PICTURES, OF_TABLES
from nnlecture.publish.print.notes import notes_pdf
from nnlecture.timeline import Timeline

SHORT = ("style.derivations=false",)
ON_SCREEN_ONLY = (
    r"like this|colour|The shading|the bar|Rewind|glows|[Hh]ollow|on the (?:left|right)"
)


def passages_for(lesson):
    scenes = rehearse(lesson)
    timeline = Timeline(fps=15, width=16, height=9, voice="none", lesson={}, scenes=scenes)
    return passages_of(WorkedStep(lesson), timeline)


@functools.cache
def lecture(*overrides):
    lesson = Lesson.load(overrides=list(overrides))
    return lesson, passages_for(lesson)


def pages_of(lesson, passages):
    return PdfReader(io.BytesIO(notes_pdf(lesson, passages, cached_illustrations(lesson)))).pages


def text_of(pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def wide_lesson(folder, answers):
    """Three features, of which the first decides the answer."""
    rows = [[n / 2, n * 7 % 5, n * 3 % 4, answer] for n, answer in enumerate(answers)]
    text = f"[data]\ncolumns = ['a', 'b', 'c', 'y']\nrows = {rows}\ntarget = 'y'\nexample = 9"
    text += "\nfeatures = ['a', 'b', 'c']"
    (folder / "lesson.toml").write_text(text)
    return Lesson.load(folder / "lesson.toml")


def test_the_notes_have_every_illustration_and_speak_only_of_what_is_printed():
    lesson, passages = lecture()
    pages = pages_of(lesson, passages)
    text = text_of(pages)
    assert not re.findall(ON_SCREEN_ONLY, text)
    played = {beat for passage in passages for beat in passage.beside}
    assert [beats for beats in OF_TABLES if not played & set(beats.split("|"))] == []
    big_pictures = ["Each map is darker", "hand them on", "The height is the mean loss", "unseen"]
    for words in ("8 of the 60 students", "standard deviation", *big_pictures):
        assert words in text
    assert text.count("Your turn.") == 3
    for page in pages:
        operations = page.get_contents().operations
        inks = [ink for ink, operator in operations if operator.lower() in (b"g", b"rg", b"scn")]
        assert inks and all(len(set(ink)) == 1 for ink in inks), "only black and grey"


def test_every_beat_that_the_notes_name_is_in_the_script():
    named = [beat for beats in OF_PICTURES for beat in beats.split("|")]
    named += [*reading._HELD_UNTIL, *reading._HELD_UNTIL.values(), *reading._SUMMING_UP]
    assert set(named) <= set(Lesson.load().script.beats)


def test_the_notes_follow_the_lecturers_cuts_additions_and_words(tmp_path):
    Image.new("RGB", (30, 20), "red").save(tmp_path / "mine.png")
    others = [c.slug for c in Lesson.load().outline.chapters if c.slug != "loss"]
    shown = f"formula='q = 77', image='{tmp_path / 'mine.png'}'"
    lesson = Lesson.load(
        overrides=[
            f"outline.skip={[*others, 'loss.curve']}",
            f"outline.add=[{{after='loss.square', say='Mine #1.', {shown}}}]",
            "narration.loss.gap='Watch the *shading*.'",
        ]
    )
    [page] = pages_of(lesson, passages_for(lesson))
    text = text_of([page])
    assert "Watch the *shading*." in text and re.search(r"Mine #1\. . ?= ?77", text)
    assert [image.image.convert("RGB").getpixel((5, 5)) for image in page.images] == [(255, 0, 0)]
    for cut in ("Backward Pass", "with ours marked", "watch the network train"):
        assert cut not in text


def test_each_line_stands_beside_the_beat_that_speaks_of_it():
    lesson, passages = lecture()
    step = WorkedStep(lesson)
    beside = {beat: lines for passage in passages for beat, lines in passage.beside.items()}
    assert forward.weighted_sum(step.path[1]).latex in beside["weighted-sum.sum"]
    assert backward.blame(step.path[-1]).latex in beside["backward-pass.loss-link"]
    assert backward.chain_rule(step.last_edge).latex in beside["backward-pass.product"]
    update = descent.new_weight(step.first_edge, descent.after_update(step))
    assert update.latex in beside["update.together"]
    *others, rule = beside["training-over-time.recap"]
    assert len(others) == 3 and rule.startswith(r"W \leftarrow W - \eta")


@pytest.mark.parametrize("overrides", [(), SHORT], ids=["in full", "short"])
def test_all_the_working_is_printed_once_and_before_it_is_used(overrides):
    for passage in lecture(*overrides)[1]:
        printed = [latex for lines in passage.beside.values() for latex in lines]
        assert all(printed.count(line.latex) == 1 for line in passage.working)
        places = {line.result.name: printed.index(line.latex) for line in passage.working}
        for line in passage.working:
            assert all(places.get(o.name, -1) < places[line.result.name] for o in line.operands)


@pytest.mark.parametrize("rate", [1e-3, 0.5, 5])
def test_the_two_ends_of_the_step_are_drawn_apart(rate):
    lesson = Lesson.load(overrides=[f"training.learning_rate={rate}"])
    plot = (step_panels.close_up(lesson) or step_panels.tangent(lesson))["chart"]
    [(start, high)], [(end, low)] = plot["hollow"], plot["solid"]
    assert abs(end - start) >= 0.05 and low < high


def test_the_table_holds_the_worked_row(tmp_path):
    table = data_table(wide_lesson(tmp_path, range(100, 130)))["table"]
    assert table["rows"][0] == ("a", "b", "c", "y")
    assert table["rows"][table["worked"]] == ("4.0", "1", "0", "108")


def test_the_confusion_matrix_has_a_row_for_each_true_class(tmp_path):
    lesson = wide_lesson(tmp_path, ["p"] * 5 + ["q"] * 10 + ["r"] * 15)
    counts = np.array(
        training_panels.learnt(lesson.changed(["training.epochs=1"]))["tally"]["counts"]
    )
    assert counts.sum(axis=1).tolist() == [5, 10, 15] and counts.trace() < 30
    assert np.trace(training_panels.learnt(lesson)["tally"]["counts"]) >= 28


def test_good_predictions_lie_near_the_diagonal(tmp_path):
    [dots] = training_panels.learnt(wide_lesson(tmp_path, range(100, 130)))["chart"]["dots"]
    assert len(dots) == 30 and all(abs(true - predicted) < 0.1 for true, predicted in dots)


def test_a_category_is_one_column_and_its_axis_has_names(tmp_path):
    rows = [[["red", "blue"][n % 2], "xyz"[n % 3], n * 7 % 11, n % 2 and n > 2] for n in range(24)]
    text = "\n".join(",".join(map(str, [*row[:3], int(row[3])])) for row in rows)
    (tmp_path / "t.csv").write_text(f"colour,site,size,y\n{text}")
    (tmp_path / "lesson.toml").write_text("[data]\nfile = 't.csv'\ntarget = 'y'\nexample = 1")
    lesson = Lesson.load(tmp_path / "lesson.toml")
    assert [row[:3] for row in data_table(lesson)["table"]["rows"][:2]] == [
        ("colour", "site", "size"),
        ("red", "x", "0"),
    ]
    across, _ = data_scatter(lesson)["chart"]["ticks"]
    assert {name for _, name in across} == {"red", "blue"}


def test_a_picture_lesson_shows_each_class_and_its_gradient_is_the_picture():
    lesson = Lesson.example("digits", ["training.epochs=2"])
    wall = picture_panels.examples(lesson)["tiles"]
    assert {tile["note"] for tile in wall} == set("0123456789")
    digit, gradient = (
        np.asarray(tile["picture"]).ravel() for tile in picture_panels.gradient(lesson)["tiles"]
    )
    assert abs(np.corrcoef(digit, gradient)[0, 1]) > 0.999
    wrong = lesson.score.on_unseen.rows - lesson.score.on_unseen.right
    mistakes = picture_panels.mistakes(lesson)
    assert f"of the {wrong} mistakes" in mistakes["caption"]
    assert all(len(set(tile["note"].split(" → "))) == 2 for tile in mistakes["tiles"])
