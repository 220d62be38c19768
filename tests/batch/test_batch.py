import json
import re
from html import unescape
from urllib.parse import unquote

import numpy as np
import openpyxl
import pytest
from pypdf import PdfReader

from nnlecture.cache import digests_in
from nnlecture.errors import InputError, LectureError
from nnlecture.lesson import Lesson

QUICKLY = ["-q", "l", "--no-voice", "--jobs", "1"]
WORKSHEETS = ["--worksheets", "--jobs", "1"]
NAMES = ["=1+1", "007", "{=A1}", "<script>alert(1)</script>", "../up #1?", "mailto:a", "Зоя", "007"]


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def marking_rows(out):
    header, *rows = openpyxl.load_workbook(out / "answers.xlsx").active.rows
    return [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]


def linked_files(out):
    addresses = re.findall(r'<a href="([^"#?]*)"', (out / "index.html").read_text("utf-8"))
    return [out / unquote(unescape(address)) for address in addresses]


def written_at(out):
    return {path: path.stat().st_mtime_ns for path in out.glob("*/*.pdf")}


def test_each_student_gets_a_worksheet_and_a_row_of_its_answers(batch, write_roster, out):
    rows = "".join(f"{name},{seed}\n" for seed, name in enumerate(NAMES))
    printed = batch("--roster", write_roster(f"name,seed\n{rows}"), "--worksheets", "--jobs", "2")
    assert "8 made, 0 up to date, 0 failed" in printed.out
    assert "same answers" not in printed.err
    assert {path.name for path in out.parent.iterdir()} == {"course", "out", "roster.csv"}

    marking = marking_rows(out)
    assert [(row["name"].value, row["name"].data_type) for row in marking] == [
        (name, "s") for name in NAMES
    ]
    for row in marking:
        pages = PdfReader(out / row["folder"].value / "answers.pdf").pages
        text = " ".join(page.extract_text() for page in pages)
        worked = {float(figure) for figure in re.findall(r"\d+(?:\.\d+)?", text)}
        figures = [cell.value for cell in list(row.values())[3:]]
        assert len(figures) > 10
        assert {abs(figure) for figure in figures} <= worked

    page = (out / "index.html").read_text("utf-8")
    assert [unescape(name) for name in re.findall(r"<h2.*?>([^<]*)</h2>", page)] == NAMES
    assert len(set(linked_files(out))) == 1 + 2 * len(NAMES)
    assert all(path.is_file() for path in linked_files(out))


def curves_in(out):
    """Each variant's own, as points whose x and y run from 0 to 1,000."""
    paths = re.findall(r'class="own" d="([^"]*)"', (out / "index.html").read_text("utf-8"))
    steps = [np.array(re.findall(r"-?\d+", path), int).reshape(-1, 2) for path in paths]
    return [each.cumsum(axis=0) * [1, -1] + [0, 1000] for each in steps]


def test_the_index_draws_each_variant_s_own_training_on_common_scales(
    batch, write_roster, lesson_file, out
):
    roster = write_roster("name,training.learning_rate,training.epochs\nA,0.1,20\nB,3,10\n")
    batch("--roster", roster, *WORKSHEETS)
    histories = [
        Lesson.load(
            lesson_file, [f"training.learning_rate={rate}", f"training.epochs={epochs}"]
        ).training.history
        for rate, epochs in ((0.1, 20), (3, 10))
    ]
    curves = curves_in(out)
    scale = curves[0][0, 1] / histories[0][0]
    for history, curve in zip(histories, curves, strict=True):
        assert curve[:, 0] == pytest.approx(50 * np.arange(len(history)))
        assert curve[:, 1] == pytest.approx(scale * history, abs=2)


def test_a_run_that_diverges_does_not_flatten_the_others(batch, out):
    linear = ["--set", "network.activation=linear", "--set", "network.output=linear"]
    batch("--vary", "training.learning_rate=0.05,5", *linear, *WORKSHEETS)
    calm, wild = curves_in(out)
    assert 300 < calm[:, 1].max() < 1000 < wild[:, 1].max()
    assert (out / "index.html").read_text("utf-8").count("leaves the top") == 1


def test_a_second_run_makes_only_what_is_missing_or_changed(batch, write_roster, out):
    batch("--roster", write_roster("name,seed\nA,1\nB,2\nC,3\n"), *WORKSHEETS)
    before = written_at(out)
    (out / "B" / "worksheet.pdf").unlink()
    printed = batch("--roster", write_roster("name,seed\nD,1\nA,1\nB,2\nC,4\n"), *WORKSHEETS)
    assert "3 made, 1 up to date" in printed.out
    assert "1 of the worksheets have the same answers" in printed.err
    untouched = {path for path, _ in before.items() & written_at(out).items()}
    assert untouched == {out / "A/worksheet.pdf", out / "A/answers.pdf", out / "B/answers.pdf"}
    assert [len(row) > 10 for row in marking_rows(out)] == [True] * 4


def test_one_failure_does_not_stop_the_rest(batch, out, capsys):
    (out / "seed=2").mkdir(parents=True)
    (out / "seed=2" / "worksheet.pdf").write_text("my own")
    with pytest.raises(LectureError) as raised:
        batch("--vary", "seed=1,2,3", *WORKSHEETS)
    assert raised.value.exit_status == 1
    assert "seed=2 failed" in capsys.readouterr().err
    assert (out / "seed=2" / "worksheet.pdf").read_text() == "my own"
    assert (out / "index.html").read_text("utf-8").count("This variant failed.") == 1

    (out / "seed=2" / "worksheet.pdf").unlink()
    assert "1 made, 2 up to date, 0 failed" in batch("--vary", "seed=1,2,3", *WORKSHEETS).out


def test_marks_typed_into_the_table_are_never_lost(batch, out):
    batch("--vary", "seed=1", *WORKSHEETS)
    (out / "answers.xlsx").write_text("with marks")
    batch("--vary", "seed=1", *WORKSHEETS)
    with pytest.raises(InputError, match=r"answers\.xlsx"):
        batch("--vary", "seed=1,2", *WORKSHEETS)
    assert (out / "answers.xlsx").read_text() == "with marks"


def test_every_lesson_is_checked_before_any_is_made(batch, write_roster, out):
    roster = write_roster(
        "name,training.epochs,youtube.title,sede\nA,5\nB,many\nC,5,a < b\nD,5,,1\nE,6,,2\n"
    )
    with pytest.raises(InputError) as raised:
        batch("--roster", roster, *QUICKLY)
    epochs, title, key = str(raised.value).splitlines()
    assert re.match(r"roster.csv line 3: .*training.epochs", epochs)
    assert re.match(r"roster.csv line 4: youtube.title", title)
    assert re.match(r'roster.csv line 5 and 1 more: .*sede.*"seed"', key)
    assert not out.exists()


def test_missing_recordings_are_found_before_any_is_made(batch, lesson_file, out):
    (lesson_file.parent / "takes").mkdir()
    with pytest.raises(InputError, match=r"seed=1: .*lacks these recordings"):
        batch("--vary", "seed=1", "--set", "voice.recordings=takes", "--scenes", "loss")
    assert not out.exists()


def test_a_shared_scene_is_drawn_once(batch, out, tmp_path, monkeypatch):
    monkeypatch.setenv("NNLECTURE_CACHE", str(tmp_path / "cache"))
    batch("--vary", "training.learning_rate=0.1", "--scenes", "loss", *QUICKLY)
    drawn = set((tmp_path / "cache").glob("pieces/*/*.json"))
    options = ["--vary", "training.learning_rate=0.1,3", "--scenes", "loss", *QUICKLY]
    assert "1 made, 1 up to date" in batch(*options).out
    assert drawn and set((tmp_path / "cache").glob("pieces/*/*.json")) == drawn
    for rate in (0.1, 3):
        folder = out / f"learning_rate={rate}" / "excerpt"
        timeline = json.loads((folder / "timeline.json").read_bytes())
        assert timeline["lesson"]["training"]["learning_rate"] == rate
    assert all(path.is_file() for path in linked_files(out))
    assert "0 made, 2 up to date" in batch(*options).out


def test_worksheets_never_part_from_the_lecture_beside_them(batch, out, capsys):
    batch("--vary", "seed=1", *WORKSHEETS)
    (out / "seed=1" / "timeline.json").write_text("{}")  # as a render leaves
    before = digests_in(out / "seed=1")
    batch("--vary", "seed=1", "--set", "training.epochs=5", *WORKSHEETS)  # the same worksheet
    with pytest.raises(LectureError):
        batch("--vary", "seed=1", "--set", "training.learning_rate=2", *WORKSHEETS)
    assert "holds a lecture that these worksheets do not match" in capsys.readouterr().err
    assert digests_in(out / "seed=1") == before
