"""The lesson file, its overrides, and the messages for what is wrong with them."""

import io

import numpy as np
import pytest
from PIL import Image

from nnlecture.engine import ACTIVATIONS, Activation
from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.script.catalogue import source_of

INLINE = """title = "Größe"
[data]
columns = ["a", "b"]
rows = [[1, 2.5], [2, 4.5], [3, 7]]
target = "b"
"""


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("training.learning_rat=1", 'Did you mean "learning_rate"?'),
        ("epochs=5", 'Did you mean "training.epochs"?'),
        ("trainig.epochs=5", 'Did you mean "training"?'),
        ("network.activation=sigmod", 'Did you mean "sigmoid"?'),
        ("network.activation=softmax", "network.activation"),
        ("data.target=place", 'Did you mean "placed"?'),
        ("data.features=[iq, placed]", "used twice"),
        ("data.file=date.csv", 'Did you mean "data.csv"?'),
        ("data.rows=[[1, 2]]", "either file"),
        ("data.example=6", "data.example is 6, but the data has 5 rows"),
        ("training.epochs=2.5", "training.epochs must be a whole number, not 2.5"),
        ("training.epochs=true", "training.epochs must be a whole number"),
        ("training.epochs=1000000", "at most 100,000"),
        ("training.learning_rate=0", "more than 0"),
        ("training.learning_rate=nan", "finite"),
        ("training.batch=0", "training.batch"),
        ("network.hidden=[2, 33]", "network.hidden (item 2) must be at most 32"),
        ("network.hidden=[2, 2, 2, 2, 2]", "at most 4"),
        ("network.weights=[[[1, 2]], [[1], [2]]]", "2×2, then 2×1"),
        ("network.biases=[[1, 2], [1, 2]]", "lengths [2, 1]"),
        ("style=dark", "style must be a table"),
        ("cards.logo=data.csv", "cards.logo: data.csv is not a whole PNG or JPEG"),
        ("training.epochs", "table.key=value"),
    ],
)
def test_a_fault_is_named(refusal, table, override, expected):
    assert expected in refusal(table, override)


def test_all_faults_are_listed_together(refusal, table):
    faults = {
        "colour=1": "colour",
        "style.theme=drak": '"dark"',
        "data.scael=none": '"scale"',
        "data.example=9": "data.example",
        "training.loss=cross-entropy": "training.loss",
        "network.weights=[[[1]]]": "network.weights",
        "cards.logo=absent.png": "absent.png",
    }
    message = refusal(table, "network.output=linear", *faults)
    assert "lesson.toml has 7 faults" in message
    assert all(named in message for named in faults.values())


def test_a_fault_brings_no_false_ones_with_it(refusal, table):
    message = refusal(table, "network.hiden=[1]", "network.weights=[[[1]]]")
    assert "network.weights" not in message


def test_a_first_step_that_overflows_is_refused(refusal):
    keys = ["network.hidden=[4, 4, 4, 4]", "network.activation=linear", "data.scale=none"]
    table = "a,placed\n1e15,2.5\n2,3"
    assert "overflows" in refusal(table, *keys, "training.learning_rate=1000")


def test_a_file_from_a_windows_editor(tmp_path):
    path = tmp_path / "lesson.toml"
    path.write_text(INLINE, encoding="utf-8-sig", newline="\r\n")
    lesson = Lesson.load(path)
    assert (lesson.settings.title, lesson.data.raw_y.tolist()) == ("Größe", [[2.5], [4.5], [7]])


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (INLINE.encode("cp1252"), "line 1 is not UTF-8"),
        (INLINE.replace('"b"\n', "“b”\n").encode(), "line 5"),
        (INLINE.replace("[2, 4.5]", "[2]").encode(), "data.rows row 2 has 1 cell"),
        (b"", "data is missing"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, expected):
    (path := tmp_path / "mine.toml").write_bytes(content)
    with pytest.raises(InputError, match=f"mine.toml.*{expected}"):
        Lesson.load(path)


def test_overrides_are_toml_or_bare_words(load, table):
    overrides = [
        "title=R&D = fun",
        "network.hidden=[4, 2]",
        "style.theme=Light",
        "cards.course=101",
    ]
    settings = load(table, *overrides, "words.names.iq=I.Q.").settings
    assert (settings.title, settings.network.hidden) == ("R&D = fun", (4, 2))
    assert (settings.style.theme, settings.cards.course) == ("light", "101")
    assert settings.words.names == {"iq": "I.Q."}


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_line_ends_give_the_same_lesson(tmp_path, line_end):
    (clean := tmp_path / "clean.toml").write_bytes(INLINE.encode())
    (other := tmp_path / "other.toml").write_bytes(INLINE.replace("\n", line_end).encode())
    assert Lesson.load(other).fingerprint() == Lesson.load(clean).fingerprint()


def test_a_no_break_space_from_a_web_page_is_named(tmp_path):
    (path := tmp_path / "lesson.toml").write_text("seed =\u00a03\n" + INLINE, "utf-8")
    with pytest.raises(InputError, match=r"line 1.*invisible character.*U\+00A0"):
        Lesson.load(path)


def test_narration_ids_may_be_dotted_or_quoted(tmp_path):
    path = tmp_path / "lesson.toml"
    path.write_text(INLINE + '[narration]\nloss.gap = "A"\n"loss.curve" = "B"', encoding="utf-8")
    assert Lesson.load(path).settings.narration == {"loss.gap": "A", "loss.curve": "B"}
    changed = Lesson.load(path, ["narration.loss.gap=C", 'narration."loss.curve"=D'])
    assert changed.settings.narration == {"loss.gap": "C", "loss.curve": "D"}


def test_words_name_the_columns_and_classes(load, table):
    keys = ["row=city", "names.IQ=wit", "units.cgpa=points", "classes.1=hired", "names.cpga=x"]
    lesson = load(table, *(f"words.{key}" for key in keys))
    assert [(c.name, c.unit) for c in lesson.data.features] == [("wit", None), ("cgpa", "points")]
    assert (lesson.data.classes, lesson.settings.words.rows) == (("no", "hired"), "cities")
    assert 'Did you mean "cgpa"?' in lesson.notes()[0]


def test_paths_set_on_a_built_in_lesson_start_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 3)).save("logo.png")
    lesson = Lesson.load(None, ["cards.logo=logo.png", "voice.recordings=takes"])
    assert Image.open(io.BytesIO(lesson.logo)).size == (4, 3)
    assert lesson.files[2:] == (tmp_path / "logo.png", tmp_path / "takes")
    assert lesson.files[1].is_file()


def test_a_new_activation_is_one_entry(load, table, monkeypatch):
    monkeypatch.setitem(ACTIVATIONS, "sine", Activation("sine", np.sin, np.cos))
    lesson = load(table, "network.activation=sine")
    assert lesson.step.layers[0].a == pytest.approx(np.sin(lesson.step.layers[0].z))
    assert lesson.training.history[-1] < 0.01


@pytest.mark.parametrize(
    ("override", "named"),
    [
        ("outline.skip=['loss.sqare']", 'Did you mean "loss.square"'),
        ("outline.add={after='loss.sqare', say='Hi.'}", 'outline.add (item 1): there is no "loss'),
        ("outline.add={after='loss.square'}", "needs both after and say"),
        ("outline.add={after='loss.square', say='Hi.', image='none.png'}", "there is no file"),
        ("style.colours={weight='gold'}", 'Write it as "#RRGGBB"'),
        ("style.colours={wieght='#FFCB05'}", 'Did you mean "weight"'),
        ("style.colours={weight='#111'}", "weight (#111111) is hard to see"),
        ("youtube.playlist=' '", "youtube.playlist: is blank"),
        ("language=xx", 'language: "xx" is not one of'),
        ("words.gender=male", "masculine"),
        ("data.fill=[placed]", '"placed" is not an input'),
    ],
)
def test_a_fault_in_the_outline_the_colours_or_the_language_is_named(
    refusal, table, override, named
):
    assert named in refusal(table, override)


def test_skipping_every_scene_is_refused(refusal, table):
    scenes = list(Lesson.load().script.table("scenes"))
    assert "Keep at least one" in refusal(table, f"outline.skip={scenes}")


def test_a_retired_beat_is_accepted_with_a_note():
    retired, successor = next(iter(Lesson.load().script.table("retired").items()))
    lesson = Lesson.load(
        None, [f"outline={{skip='{retired}', add={{after='{retired}', say='Hi.'}}}}"]
    )
    assert (lesson.outline.skipped, lesson.outline.added[0].after) == ((), successor)
    assert successor in lesson.notes()[-1]


def test_the_listing_takes_the_language_of_the_script(load, table, tmp_path):
    (tmp_path / "mine.toml").write_text(
        source_of("en").replace('code = "en"', 'code = "nl"'), "utf-8"
    )
    lesson = load(table, "language=mine.toml")
    assert lesson.published_settings()["youtube"]["language"] == "nl"
    assert tmp_path / "mine.toml" in lesson.files
    assert lesson.changed(["youtube.language=nl-BE"]).settings.youtube.language == "nl-BE"
