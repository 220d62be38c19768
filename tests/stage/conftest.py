import pytest

from nnlecture.script.catalogue import built_in
from nnlecture.stage.pen import Pen
from nnlecture.theme import load_theme
from nnlecture.typeset.builtin import formula_outline


@pytest.fixture
def pen():
    return Pen(load_theme("dark"), formula_outline, built_in("en"))
