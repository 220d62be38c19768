"""The two ways to write a network. Layers and neurons count from 0 here, and from 1 on screen."""

from abc import ABC, abstractmethod

from nnlecture.maths.expression import Symbol
from nnlecture.maths.rounding import LOWERED, RAISED
from nnlecture.script.words import Words

# Each letter in LaTeX, and as plain text.
_LETTERS = {"delta": (r"\delta", "δ"), "yhat": (r"\hat{y}", "ŷ"), "eta": (r"\eta", "η")}
_LATEX_SYNTAX = str.maketrans("", "", "\\{}$&#^_%~@")


def lettered(letter: str, *indices: int, raised: str = "") -> Symbol:
    latex, text = _LETTERS.get(letter, (letter, letter))
    lower = ("," if any(index > 9 for index in indices) else "").join(map(str, indices))
    latex += (f"^{{{raised}}}" if raised else "") + (f"_{{{lower}}}" if lower else "")
    return Symbol(latex, Words.of(text + raised.translate(RAISED) + lower.translate(LOWERED)))


def named(words: str) -> Symbol:
    return Symbol(rf"\text{{{words.translate(_LATEX_SYNTAX)}}}", Words.of(words))


def ratio(top: Symbol, bottom: Symbol) -> Symbol:
    """The partial derivative of one quantity by another."""
    return Symbol(
        rf"\frac{{\partial {top.latex}}}{{\partial {bottom.latex}}}",
        Words.of(f"∂{top.words.text}/∂{bottom.words.text}"),
    )


class Notation(ABC):
    weight_letter: str
    output_letter: str
    source_first: bool  # in a weight's indices, and so as the rows of its matrix

    @abstractmethod
    def layer_mark(self, layer: int) -> str: ...

    @abstractmethod
    def of_neuron(self, letter: str, layer: int, neuron: int) -> Symbol: ...

    @abstractmethod
    def input(self, feature: int) -> Symbol: ...

    @abstractmethod
    def vector(self, letter: str, layer: int) -> str:
        """LaTeX for a whole layer's values. The outputs of layer -1 are the inputs."""

    def weight(self, layer: int, source: int, neuron: int) -> Symbol:
        indices = (source + 1, neuron + 1) if self.source_first else (neuron + 1, source + 1)
        return lettered(self.weight_letter, *indices, raised=self.layer_mark(layer))


class FromTo(Notation):
    weight_letter = "W"
    output_letter = "O"
    source_first = True

    def layer_mark(self, layer: int) -> str:
        return str(layer + 1)

    def of_neuron(self, letter: str, layer: int, neuron: int) -> Symbol:
        return lettered(letter, layer + 1, neuron + 1)

    def input(self, feature: int) -> Symbol:
        return lettered("x", feature + 1)

    def vector(self, letter: str, layer: int) -> str:
        if layer < 0:
            return r"\mathbf{x}"
        bold = r"\boldsymbol{\delta}" if letter == "delta" else rf"\mathbf{{{letter}}}"
        return f"{bold}^{{({layer + 1})}}"


class ToFrom(Notation):
    weight_letter = "w"
    output_letter = "a"
    source_first = False

    def layer_mark(self, layer: int) -> str:
        return f"[{layer + 1}]"

    def of_neuron(self, letter: str, layer: int, neuron: int) -> Symbol:
        return lettered(letter, neuron + 1, raised=self.layer_mark(layer))

    def input(self, feature: int) -> Symbol:
        return self.of_neuron("a", -1, feature)

    def vector(self, letter: str, layer: int) -> str:
        capital = r"\boldsymbol{\delta}" if letter == "delta" else letter.upper()
        return f"{capital}^{{{self.layer_mark(layer)}}}"


NOTATIONS: dict[str, Notation] = {"from-to": FromTo(), "to-from": ToFrom()}
