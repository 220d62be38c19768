"""The engine's numbers as quantities and derivations that can be drawn, said and printed."""

from nnlecture.maths.derivation import Derivation
from nnlecture.maths.expression import Quantity
from nnlecture.maths.sections import SceneWorking, sections
from nnlecture.maths.step import Edge, Neuron, WorkedStep
from nnlecture.maths.wording import Wording

__all__ = [
    "Derivation",
    "Edge",
    "Neuron",
    "Quantity",
    "SceneWorking",
    "Wording",
    "WorkedStep",
    "sections",
]
