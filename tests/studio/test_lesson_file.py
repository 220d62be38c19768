import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnlecture.errors import InputError
from nnlecture.lesson.examples import EXAMPLES, example_file
from nnlecture.studio.keys import in_language, with_values
from nnlecture.studio.lesson_file import Conflict, LessonFile
from nnlecture.studio.rewriting import rewritten

TEXT = """# Mine
seed = 1   # any number

[training]
epochs = 10  # few
# batch = 4

# About the words
[words]
names = { IQ = "I.Q." }

[narration]
loss.square = "Squared."

[[outline.add]]
after = "a.b"  # first
say = "One."

[[outline.add]]
after = "c.d"  # second
say = "Two."

# About the cards
[cards]
"""
SEED, EPOCHS = ("seed",), ("training", "epochs")
ONE, TWO = tomllib.loads(TEXT)["outline"]["add"]


def accept(document):
    pass


@pytest.fixture
def file(tmp_path):
    (tmp_path / "lesson.toml").write_text(TEXT)
    file = LessonFile(tmp_path / "lesson.toml")
    file.read()
    return file


def edit_outside(file, old, new):
    file.path.write_text(file.path.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("key", "value", "old", "new"),
    [
        (SEED, 25, "seed = 1 ", "seed = 25 "),
        (("title",), "T", "number\n", 'number\ntitle = "T"\n'),
        (("training", "loss"), "squared", "4\n", '4\nloss = "squared"\n'),
        (EPOCHS, None, "epochs", "# epochs"),
        (("words", "names", "iq"), "wit", "I.Q.", "wit"),
        (("narration", "loss.square"), "New.", "Squared.", "New."),
        (("outline", "add"), [ONE, TWO | {"say": "2."}], "Two.", "2."),
        (("outline", "add"), [ONE], '[[outline.add]]\nafter = "c.d"  # second\nsay = "Two."\n', ""),
        (("voice", "speed"), 1.5, "[cards]\n", "[cards]\n\n[voice]\nspeed = 1.5\n"),
    ],
)
def test_an_edit_changes_only_its_own_line(file, key, value, old, new):
    file.change({key: value}, accept)
    assert file.path.read_text().replace("\n\n\n", "\n\n") == TEXT.replace(old, new).replace(
        "\n\n\n", "\n\n"
    )
    file.undo(accept)
    assert file.path.read_text() == TEXT


WORDS = st.text(max_size=8)
BEATS = st.lists(st.fixed_dictionaries({"after": st.sampled_from("ab"), "say": WORDS}), max_size=3)
CHANGES = st.one_of(
    st.tuples(st.sampled_from([SEED, EPOCHS, ("voice", "speed")]), st.none() | st.integers(0, 9)),
    st.tuples(st.sampled_from([("title",), ("narration", "loss.gap")]), st.none() | WORDS),
    st.tuples(st.tuples(st.just("words"), st.just("names"), WORDS), st.none() | WORDS),
    st.tuples(st.just(("style", "colours", "z")), st.none() | WORDS),
    st.tuples(st.just(("network", "hidden")), st.lists(st.integers(1, 3), max_size=4)),
    st.tuples(st.just(("outline", "skip")), st.none() | st.lists(WORDS, max_size=3)),
    st.tuples(st.just(("outline", "add")), st.none() | BEATS),
)


@settings(max_examples=40)
@given(st.sampled_from(EXAMPLES), st.lists(CHANGES, max_size=6))
def test_any_edits_to_an_example_keep_its_comments_in_order(name, changes):
    text = original = example_file(name).read_text("utf-8")
    for key, value in changes:
        document = with_values(tomllib.loads(text), {key: value})
        text = rewritten(text, document)
        assert tomllib.loads(text) == document
    place = 0
    for comment in re.findall(r"# .*", original):
        place = text.index(comment, place)


def test_line_endings_mode_and_a_link_are_kept(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "lesson.toml"
    real.write_bytes(b"\xef\xbb\xbfseed = 1\r\n")
    real.chmod(0o640)
    link.symlink_to(real)
    LessonFile(link).change({("title",): "T"}, accept)
    assert real.read_bytes() == b'\xef\xbb\xbfseed = 1\r\ntitle = "T"\r\n'
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o640


def test_a_refused_value_is_never_saved(file):
    def refuse(document):
        raise InputError("No.")

    with pytest.raises(InputError):
        file.change({SEED: 2}, refuse)
    assert file.path.read_text() == TEXT
    assert not file.done


def test_undo_and_redo_leave_an_outside_edit_alone(file):
    file.change({SEED: 2}, accept)
    edit_outside(file, "10  # few", "99  # many")
    file.undo(accept)
    assert file.path.read_text() == TEXT.replace("10  # few", "99  # many")
    file.redo(accept)
    assert file.path.read_text() == TEXT.replace("10  # few", "99  # many").replace("= 1 ", "= 2 ")


def test_a_key_that_was_changed_outside_is_neither_overwritten_nor_undone(file):
    file.change({SEED: 2}, accept)
    edit_outside(file, "seed = 2", "seed = 3")
    with pytest.raises(Conflict):
        file.change({SEED: 4}, accept, seen=0)
    with pytest.raises(Conflict):
        file.undo(accept)
    file.change({EPOCHS: 5}, accept, seen=0)
    assert (file.read()["seed"], file.read()["training"]["epochs"]) == (3, 5)


def test_a_save_from_outside_during_the_check_wins(file):
    with pytest.raises(Conflict):
        file.change({SEED: 2}, lambda _: edit_outside(file, "Mine", "Theirs"))
    assert file.path.read_text() == TEXT.replace("Mine", "Theirs")


def test_a_stale_editor_is_found_to_have_taken_an_edit_back(file):
    file.change({SEED: 2}, accept)
    file.path.write_text(TEXT.replace("= 10", "= 99"))
    file.read()
    assert file.overwritten() == {SEED: 2}
    file.change(file.overwritten(), accept)
    assert file.overwritten() == {}
    assert file.read()["training"]["epochs"] == 99


def test_one_undo_takes_back_a_run_of_typing(file):
    for typed in ("A", "Ab", "Abc"):
        file.change({("title",): typed}, accept, joins=typed != "A")
    file.undo(accept)
    assert file.path.read_text() == TEXT


def test_words_go_to_the_translation_that_is_in_force():
    document = {"language": "es", "translations": {"es": {"title": "Hola"}}}
    values = {("title",): "Adiós", SEED: 2}
    assert in_language(document, values) == {("translations", "es", "title"): "Adiós", SEED: 2}
    assert in_language(document | {"language": "en"}, values) == values
