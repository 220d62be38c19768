import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnlecture.script.catalogue import built_in
from nnlecture.script.spelling import spell_out

ENGLISH = built_in("en")
DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("It is 0.42.", "It is zero point four two."),
        ("−0.031", "minus zero point zero three one"),
        ("from -3 to -.5", "from minus three to minus zero point five"),
        ("3.1×10⁻⁴", "three point one times ten to the minus four"),
        ("1.2e-05", "one point two times ten to the minus five"),
        ("a 42% chance", "a forty-two percent chance"),
        ("3,750 g", "three thousand seven hundred and fifty grams"),
        ("1, 2,3", "one, two, three"),
        ("$1,200.50", "one thousand two hundred point five zero dollars"),
        ("a 2-2-1 network", "a two two one network"),
        ("10–14", "ten to fourteen"),
        (
            "aged 18-25, or 2.5-3.5.",
            "aged eighteen to twenty-five, or two point five to three point five.",
        ),
        ("2024-01", "two thousand and twenty-four zero one"),
        ("A+, A- or AB-.", "A plus, A minus or AB minus."),
        ("an X-ray", "an X-ray"),
        ("<=50K, >=3", "at most fifty K, at least three"),
        (
            "12,34,567",
            "one million two hundred and thirty-four thousand five hundred and sixty-seven",
        ),
        ("0.0500", "zero point zero five zero zero"),
        ("5 - 3", "five minus three"),
        ("the 3rd row", "the third row"),
        ("(y − ŷ)²", "y minus y hat squared"),
        ("∂L/∂W²₁₂", "d L by d W two one two"),
        ("W11", "W one one"),
        ("z = Wᵀx + b", "z equals W transpose x plus b"),
        ("2 g′(z)", "two g prime z"),
        ("ηδ, σ and λ", "eta delta, sigma and lambda"),
        ("bill_length_mm", "bill length millimetres"),
        ("body_mass_g", "body mass grams"),
        ("SepalLength and Sepal.Width", "Sepal Length and Sepal Width"),
        ("i1 and o2", "i one and o two"),
        ("a^2 {b}", "A squared b"),
        ("Größe ≥ 5", "Grosse at least five"),
        ("βάρος, рост, 身長", "varos, rost, Shen Zhang"),
        ("it’s a “cross-entropy” loss — really", "it's a cross-entropy loss, really"),
        ("[[həlˈoʊ]]", "hel'ou"),
    ],
)
def test_written_forms_become_words(written, spoken):
    assert spell_out(written, {}, ENGLISH) == spoken


@given(st.text() | st.text("0123456789.,-−e^²⁻₁×%$ aW_[]"))
def test_only_words_and_punctuation_are_left_of_any_text(text):
    assert re.fullmatch(r"[A-Za-z '.,;:?!-]*", spell_out(text, {}, ENGLISH))


@given(st.decimals("-9.9999", "9.9999", places=4))
def test_a_decimal_can_be_written_down_again_from_its_words(number):
    signs = {"minus": "-", "point": "."} | {word: str(n) for n, word in enumerate(DIGITS)}
    assert "".join(signs[word] for word in spell_out(str(number), {}, ENGLISH).split()) == str(
        number
    )


def test_a_very_long_number_is_read_digit_by_digit():
    assert spell_out("7" * 400, {}, ENGLISH) == " ".join(["seven"] * 400)


def test_the_lecturer_decides_how_whole_words_are_said():
    say = {"cgpa": "grade average", "cgpa 2": "2nd grade", "a+b": r"\1 sum"}
    assert (
        spell_out("CGPA, cgpa 2, mycgpa, old_cgpa, a+b", say, ENGLISH)
        == "grade average, second grade, mycgpa, old grade average, one sum"
    )
