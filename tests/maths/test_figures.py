import pytest
from calculator import calculate, last_digit
from hypothesis import given
from hypothesis import strategies as st

from nnlecture.maths.rounding import alike, figure, percent

values = st.floats(allow_nan=False, allow_infinity=False, min_value=-1e300, max_value=1e300)


@given(values.filter(lambda value: abs(value) > 1e-300), st.integers(0, 6), st.integers(0, 3))
def test_a_figure_is_its_value_rounded_and_never_zero(value, decimals, extra):
    latex = figure(value, decimals, extra).latex
    shown = calculate(latex)
    assert abs(shown - value) <= last_digit(latex) * 0.5001 + abs(value) * 1e-14
    assert shown == pytest.approx(value, rel=0.05)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"),
        (0.6, "0.60"),
        (0.4172, "0.42"),
        (0.125, "0.125"),
        (0.05, "0.05"),
        (-0.0031416, "−0.0031"),
        (-3.14e-7, "−3.1×10⁻⁷"),
        (2e-9, "2×10⁻⁹"),
        (122, "122"),
        (4201.754, "4202"),
        (1.234e9, "1.2×10⁹"),
    ],
)
def test_how_numbers_are_written(value, text):
    assert figure(value, 2).text == text


def test_a_column_shares_its_places():
    assert alike([8, 6.4, -7.25]) == ["8.00", "6.40", "−7.25"]


def test_a_chance_is_never_rounded_to_a_certainty():
    texts = [percent(share).text for share in (0, 0.001, 0.417, 0.999, 1)]
    assert texts == ["0%", "<1%", "42%", ">99%", "100%"]
