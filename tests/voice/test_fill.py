import pytest

from nnlecture.errors import InputError
from nnlecture.script.catalogue import built_in
from nnlecture.script.template import fill
from nnlecture.script.words import Words

ENGLISH = built_in("en")


def captions(template, **values):
    placeholders = {name: Words.of(value) for name, value in values.items()}
    return [sentence.text for sentence in fill(template, placeholders, {}, ENGLISH)]


def test_captions_get_the_symbol_and_the_voice_its_name():
    values = {"weight": Words("W¹₁₂", "W 1 2"), "value": Words.of("−0.3")}
    assert fill("Here {weight} is {value}. Why?", values, {}, ENGLISH) == [
        Words("Here W¹₁₂ is −0.3.", "Here W one two is minus zero point three."),
        Words("Why?", "Why?"),
    ]


def test_decimals_and_abbreviations_do_not_end_a_sentence():
    assert captions("Dr. Lee chose 0.5, e.g. here.\n  It works!") == [
        "Dr. Lee chose 0.5, e.g. here.",
        "It works!",
    ]


def test_a_placeholder_may_be_a_sentence_or_a_name_with_a_full_stop():
    assert captions("{question} Take {name} as it is.", question="Who?", name="Roll No.") == [
        "Who?",
        "Take Roll No. as it is.",
    ]


def test_only_the_templates_own_words_are_capitalised():
    assert captions("{name} counts. so does z. z is a sum. η is small.", name="iq") == [
        "iq counts.",
        "So does z.",
        "z is a sum.",
        "η is small.",
    ]


def test_an_empty_placeholder_leaves_no_gap_and_no_sentence():
    assert captions("{source} Look {source} here. {source}", source="") == ["Look here."]
    assert captions("") == []


def test_braces_in_values_and_doubled_braces_stay_text():
    assert captions("Use {{name}} for {name}.", name="a^2 {b}") == ["Use {name} for a^2 {b}."]


def test_unknown_placeholders_are_all_named_with_the_nearest():
    with pytest.raises(InputError, match=r'(?s)\{los\}\. Did you mean "loss".*\{loss:\.2f\}'):
        captions("{los} and {loss:.2f}", loss="0.3")
