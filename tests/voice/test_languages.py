"""A made-up language: English in «guillemets», with German's numbers and no voice."""

import re

import pytest
import tomlkit

from nnlecture import Lesson
from nnlecture.errors import InputError
from nnlecture.lesson.language import in_its_language, with_gender
from nnlecture.preview.rehearsal import cast
from nnlecture.script.catalogue import built_in, source_of
from nnlecture.script.numerals import numerals_of
from nnlecture.script.spelling import spell_out
from nnlecture.script.template import fill
from nnlecture.script.translation import built_in_languages, translation
from nnlecture.script.words import Words
from nnlecture.voice import prepare

ENGLISH = built_in("en")


def written(entries):
    """A script file with these entries. None leaves one out."""
    return tomlkit.dumps({key: text for key, text in entries.items() if text is not None})


def language(code, **changes):
    usual = {"language.code": code, "speech.number": "{number, spellout}"}
    return translation(written(ENGLISH.entries | usual | changes), "mine.toml")


@pytest.fixture
def made_up(tmp_path):
    beats = tuple(f"{beat}." for beat in ENGLISH.beats)
    marked = {k: f"«{v}»" for k, v in ENGLISH.entries.items() if v and k.startswith(beats)}
    own = {"language.code": "de", "voice.name": "", "speech.number": "{number, spellout}"}
    backwards = dict(reversed((ENGLISH.entries | marked | own).items()))
    (tmp_path / "mine.toml").write_text(written(backwards), "utf-8-sig")
    return Lesson.load(None, [f"language='{tmp_path}/mine.toml'"])


@pytest.mark.parametrize("code", built_in_languages())
def test_each_built_in_language_has_every_entry(code):
    assert translation(source_of(code), code).locale.startswith(code)


def test_the_script_is_written_out_whole_and_never_over_a_file(cli, tmp_path):
    cli("script", "--catalogue", "mine.toml", cwd=tmp_path)
    assert Lesson.load(None, [f"language='{tmp_path}/mine.toml'"]).script.entries == ENGLISH.entries
    (tmp_path / "mine.toml").write_text("my work")
    cli("script", "--catalogue", "mine.toml", cwd=tmp_path, status=2)
    assert (tmp_path / "mine.toml").read_text() == "my work"


def test_a_language_of_ones_own_is_one_file(made_up):
    slugs = [chapter.slug for chapter in made_up.outline.chapters]
    assert slugs == list(ENGLISH.table("scenes"))
    scene = cast(made_up, made_up.outline.chapters[slugs.index("loss")])
    typeset, formulas = scene.pen.typeset, []
    scene.pen.typeset = lambda source: formulas.append(source) or typeset(source)
    scene.perform()
    assert all(beat.text.startswith("«") for beat in scene.beats)
    (square,) = (beat for beat in scene.beats if beat.id == "loss.square")
    loss = f"{made_up.step.loss:.2f}"
    assert loss.replace(".", ",") in square.text
    assert " null " in " ".join(sentence.spoken for sentence in square.sentences)
    assert loss.replace(".", "{,}") in " ".join(formulas)
    assert not re.search(r"\d\.\d", " ".join(formulas))


def test_a_language_with_no_voice_has_captions_or_recordings(made_up, tmp_path):
    assert prepare(made_up, False, beats=None) == "none"
    recorded = made_up.changed([f"voice.recordings='{tmp_path}'"])
    assert prepare(recorded, True, lambda _: []) == "recorded"
    with pytest.raises(InputError, match=r"no synthetic voice.*--no-voice"):
        prepare(made_up, True, beats=None)


def test_every_missing_or_broken_entry_is_named_at_once(tmp_path):
    missing = [key for key in ENGLISH.entries if key.startswith("speech.symbols.")]
    cued = next(key for key, text in ENGLISH.entries.items() if re.search(r"\w \[[a-z]+\]", text))
    broken = {
        "count.epochs": "{count, plural, one {an epoch}}",
        "speech.range": "{low} to {hi}",
        "speech.decimal": "{whole, plural, other {#}} point {decimals}",
        "speech.other-letters": "z-a",
        "speech.magnitudes": 3,
        "language.code": "German",
        "scenes.los": "Loss",
        cued: "A [stray] cue.",
    }
    (tmp_path / "mine.toml").write_text(written(ENGLISH.entries | dict.fromkeys(missing) | broken))
    with pytest.raises(InputError) as refusal:
        Lesson.load(None, [f"language='{tmp_path}/mine.toml'"])
    assert len(missing) > 20
    for name in (*missing, *broken, "{hi}", "[stray]", "lacks cues", "needs `other`"):
        assert name in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "fault"), [(b"a = ", "is not TOML"), (b'a = "\xe9"', "is not UTF-8")]
)
def test_a_file_that_is_no_script_is_refused(tmp_path, content, fault):
    (tmp_path / "mine.toml").write_bytes(content)
    with pytest.raises(InputError, match=fault):
        Lesson.load(None, [f"language='{tmp_path}/mine.toml'"])


def test_an_unknown_code_says_how_to_add_the_language():
    with pytest.raises(InputError, match=r'"tlh" is not one of en.*--catalogue'):
        Lesson.load(None, ["language=tlh"])


def test_an_entry_follows_the_gender_of_a_row_and_keeps_its_apostrophes():
    entry = "{gender, select, feminine {toute} other {tout}} l'{low}, qu'il {high}"
    french = language("fr", **{"speech.range": entry})
    assert french("speech.range", low="a", high="b") == "tout l’a, qu'il b"
    assert with_gender(french, "feminine")("speech.range", low="a", high="b").startswith("toute ")


@pytest.mark.parametrize(
    ("code", "count"),
    [("es", "120\u202f000"), ("fr", "120\u202f000"), ("hi", "1,20,000"), ("mr", "1,20,000")],
)
def test_thousands_never_pass_for_decimals(code, count):
    assert language(code)("count.epochs", count=120_000) == f"{count} epochs"


def test_numbers_take_the_comma_and_names_do_not():
    values = {"loss": Words.of("−0.05"), "name": Words.of("v1.2"), "at": Words.of("(0.5, 2)")}
    (sentence,) = fill("{name}: {loss} {at}", values, {}, language("fr"))
    assert sentence.text == "v1.2: −0,05 (0,5; 2)"
    formula = r"\max(0, 1.5)\, \text{v1.2}"
    assert numerals_of("fr").in_latex(formula) == r"\max(0; 1{,}5)\, \text{v1.2}"
    assert numerals_of("es-MX").in_latex(formula) == formula


@pytest.mark.parametrize(
    ("code", "letters", "point", "text", "spoken"),
    [
        (
            "es",
            "á-ü",
            "coma",
            "¿Son 2\u202f900 o 0,23?",
            "Son dos mil novecientos o cero coma veintitrés?",
        ),
        (
            "fr",
            "à-ü",
            "virgule",
            "0,042 à 1,5-2,5",
            "zéro virgule zéro quarante-deux à un virgule cinq to deux virgule cinq",
        ),
        ("hi", "ऀ-ॣ", "दशमलव", "हानि 1,20,000.5 है।", "हानि एक लाख बीस हज़ार दशमलव पाँच है."),
    ],
)
def test_numbers_are_read_as_the_language_reads_them(code, letters, point, text, spoken):
    changes = {
        "speech.other-letters": letters,
        "speech.decimal": f"{{whole}} {point} {{decimals}}",
        "speech.decimals-together": "2",
    }
    assert spell_out(text, {}, language(code, **changes)) == spoken


def test_a_lesson_brings_its_own_words_for_each_language():
    lesson = {"title": "Jobs", "words": {"row": "student", "names": {"iq": "IQ", "cgpa": "CGPA"}}}
    spanish = {"title": "Empleo", "words": {"names": {"iq": "CI"}}}
    document = lesson | {"translations": {"es": spanish}}
    assert in_its_language(document) == lesson
    assert in_its_language(document | {"language": "es"}) == {
        "language": "es",
        "title": "Empleo",
        "words": {"row": "student", "names": {"iq": "CI", "cgpa": "CGPA"}},
    }
