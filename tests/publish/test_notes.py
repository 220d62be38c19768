"""The notes, made from the beats of the real scenes."""

import functools
import io
import re
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

from nnlecture import scenes
from nnlecture.lesson import Lesson
from nnlecture.maths import WorkedStep, backward, descent, forward
from nnlecture.preview.rehearsal import rehearse
from nnlecture.publish.passages import passages_of
from nnlecture.publish.print.data_figures import data_table
from nnlecture.publish.print.illustrations import figures_of
from nnlecture.publish.print.notes import notes_pdf
from nnlecture.publish.print.predictions import learnt_figure
from nnlecture.publish.prose import ON_PAPER
from nnlecture.timeline import Timeline

OWN_WORDS = "Watch the *shading* #move."
SHORT = ("style.derivations=false", f'narration.training-over-time.picture="{OWN_WORDS}"')
ON_SCREEN_ONLY = r"like this|colour|The shading|the bar|Slide along|Rewind|Here each dot|teaching"


@functools.cache
def lecture(*overrides):
    lesson = Lesson.load(overrides=list(overrides))
    timeline = Timeline(
        fps=15, width=16, height=9, voice="none", lesson={}, scenes=rehearse(lesson)
    )
    step = WorkedStep(lesson)
    return step, passages_of(step, timeline)


def text_of(step, passages):
    pages = PdfReader(io.BytesIO(notes_pdf(step, passages))).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def wide_lesson(folder, answers):
    """Three features, of which the first decides the answer."""
    rows = [[n / 2, n * 7 % 5, n * 3 % 4, answer] for n, answer in enumerate(answers)]
    text = f"[data]\ncolumns = ['a', 'b', 'c', 'y']\nrows = {rows}\ntarget = 'y'\nexample = 9"
    (folder / "lesson.toml").write_text(text)
    return Lesson.load(folder / "lesson.toml")


def test_the_notes_speak_only_of_what_is_printed():
    text = text_of(*lecture())
    assert not re.findall(ON_SCREEN_ONLY, text)
    for words in ("8 of the 60 students", "shade of each region", "standard deviation"):
        assert words in text


def test_a_lecturers_own_words_are_printed_where_the_stock_ones_are_not():
    assert OWN_WORDS in text_of(*lecture(*SHORT))


def test_every_reworded_beat_is_in_a_scene():
    source = "".join(path.read_text("utf-8") for path in Path(scenes.__file__).parent.rglob("*.py"))
    assert [beat for beat in ON_PAPER if f'"{beat}"' not in source] == []


def test_each_line_stands_beside_the_beat_that_speaks_of_it():
    step, passages = lecture()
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


@pytest.mark.parametrize("rate", [1e-4, 0.5, 5])
def test_the_two_ends_of_the_step_are_drawn_apart(rate):
    [scene] = [passage.scene for passage in lecture()[1] if passage.scene.slug == "update"]
    step = WorkedStep(Lesson.load(overrides=[f"training.learning_rate={rate}"]))
    [figure] = figures_of(step, scene)["update.tangent"]
    plot = figure["panels"][-1]["plot"]
    [(start, high)], [(end, low)] = plot["hollow"], plot["solid"]
    assert abs(end - start) >= 0.05 and low < high


def test_the_table_holds_the_worked_row(tmp_path):
    table = data_table(wide_lesson(tmp_path, range(100, 130)))["table"]
    assert table["rows"][0] == ("a", "b", "c", "y")
    assert table["rows"][table["worked"]] == ("4.0", "1", "0", "108")


def test_the_confusion_matrix_has_a_row_for_each_true_class(tmp_path):
    lesson = wide_lesson(tmp_path, ["p"] * 5 + ["q"] * 10 + ["r"] * 15)
    counts = np.array(learnt_figure(lesson.changed(["training.epochs=1"]))["tally"]["counts"])
    assert counts.sum(axis=1).tolist() == [5, 10, 15] and counts.trace() < 30
    assert np.trace(learnt_figure(lesson)["tally"]["counts"]) >= 28


def test_good_predictions_lie_near_the_diagonal(tmp_path):
    [dots] = learnt_figure(wide_lesson(tmp_path, range(100, 130)))["plot"]["dots"]
    assert len(dots) == 30 and all(abs(true - predicted) < 0.1 for true, predicted in dots)
