from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from chapters import CHAPTERS

from nnlecture import Lesson
from nnlecture.errors import InputError
from nnlecture.preview.rehearsal import cast
from nnlecture.stage.layout import Box
from nnlecture.terms import GOOD_BREAK, TERM, term
from nnlecture.typeset import check_drawable
from nnlecture.typeset.builtin import formula_outline, text_outline
from nnlecture.typeset.tex import TexTypesetter


def extent(outline):
    return np.ptp(np.concatenate([glyph.points for glyph in outline.glyphs]), axis=0)[:2]


def test_real_latex_sets_every_formula_of_the_default_lecture_much_as_we_do():
    lesson, sources = Lesson.load(), set()
    for chapter in CHAPTERS:
        scene = cast(lesson, chapter)
        scene.pen.typeset = lambda source: sources.add(source) or formula_outline(source)
        scene.perform()
    tex = TexTypesetter("")
    tex.prepare(sources)
    assert len(sources) > 200
    for source in sources:
        ours, theirs = formula_outline(source), tex(source)
        terms = set(range(1, len(TERM.findall(source)) + 1))
        for outline in (ours, theirs):
            assert {glyph.ink for glyph in outline.glyphs} - {0} == terms, source
        assert extent(ours) == pytest.approx(extent(theirs), rel=0.3, abs=0.3), source


def test_a_scene_runs_tex_a_few_times_and_uses_the_preamble(monkeypatch):
    from nnlecture.typeset import tex

    runs, run = [], tex._run
    monkeypatch.setattr(tex, "_run", lambda *call: runs.append(call[1]) or run(*call))
    preamble = r"style.preamble='\renewcommand{\hat}[1]{\mathbf{HAT}}'"
    scene = cast(Lesson.load(None, ["style.typesetter=tex", preamble]), CHAPTERS[4])
    scene.perform()
    assert runs.count("latex") <= 3
    assert len(scene.pen.typeset(r"\hat{y}").glyphs) == 3


def test_tex_cannot_run_commands(tmp_path):
    TexTypesetter(rf"\immediate\write18{{touch {tmp_path}/ran}}")("x")
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(InputError, match="shell escape is 0"):
        TexTypesetter(r"\errmessage{shell escape is \the\pdfshellescape}")("x")


def test_terms_keep_their_names_and_colours(pen):
    formula = pen.formula(
        rf"\frac{{{term('top', 'loss', 'L')}}}{{2}} + {term('w', 'weight', 'W_{1}')}"
    )
    (top,), (weight,) = formula.terms("top"), formula.terms("w")
    assert top.get_fill_color().to_hex() == pen.theme["loss"]
    assert Box.of(top).right < Box.of(weight).left


def test_a_long_line_breaks_and_keeps_its_size(pen):
    source = f" {GOOD_BREAK}+ ".join(term(f"t{n}", "z", "123.45") for n in range(12))
    whole, broken = pen.formula(source), pen.formula(source, width=5)
    assert Box.of(broken).width <= 5 < Box.of(whole).width
    assert Box.of(*broken.terms("t11")).width == pytest.approx(Box.of(*whole.terms("t11")).width)


@pytest.mark.parametrize(
    "text",
    ['#read("x")', "a^2{b}", r"\input{x}", "$5_000", "100%<b>&", "Größe≥5", "αβγ", "Жук", "//"],
)
def test_text_is_drawn_as_typed(text):
    check_drawable([text])
    shapes = [glyph.shape for glyph in text_outline(text).glyphs]
    assert shapes == [glyph.shape for letter in text for glyph in text_outline(letter).glyphs]


def test_a_letter_that_no_font_has_is_refused_by_name():
    with pytest.raises(InputError, match=r"U\+12000, CUNEIFORM SIGN A.*fonts-noto"):
        check_drawable(["clay \U00012000"])


def test_devanagari_letters_join_in_text_and_in_formulas():
    # क, a virama and ष are one conjunct, and र with a virama is a hook above the next letter.
    assert len(text_outline("क्ष").glyphs) == 1
    assert len(formula_outline(r"\text{क्ष}").glyphs) == 1
    assert extent(text_outline("र्क"))[0] < 1.2 * extent(text_outline("क"))[0]


@pytest.mark.parametrize(
    "source", [r"\frac{1.25}{0.5}", r"e^{-0.75}", r"\begin{bmatrix}0.5 & -1.25\end{bmatrix}"]
)
def test_a_decimal_comma_takes_the_room_of_a_point(source):
    point, comma = formula_outline(source), formula_outline(source.replace(".", "{,}"))
    assert len(comma.glyphs) == len(point.glyphs)
    assert comma.advance == pytest.approx(point.advance, abs=0.02)


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        ("a #panic(1)", "a #panic(1)"),
        ('*a* _b_ @c <d> ] "e"', '*a* _b_ @c <d> ] "e"'),
        (r"5\% \$ \{ \textbackslash{}", "5% $ { \\"),
    ],
)
def test_words_in_a_formula_are_never_markup(latex, shown):
    drawn = formula_outline(rf"\frac{{\text{{{latex}}}}}{{x_{{\text{{{latex}}}}}}}").glyphs
    assert len(drawn) == 2 * len(shown.replace(" ", "")) + 2  # with the x and the bar


def test_threads_can_typeset_at_once():
    with ThreadPoolExecutor(4) as threads:
        outlines = list(threads.map(text_outline, ["x" * count for count in range(30, 70)]))
    assert [len(outline.glyphs) for outline in outlines] == list(range(30, 70))
