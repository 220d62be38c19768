"""A whole layer at once: its sums and gradients as matrices, in LaTeX with named terms."""

from collections.abc import Callable, Sequence

from nnlecture.maths import backward, forward
from nnlecture.maths.derivation import MOST_EXTRA_DIGITS, Derivation, extra_digits
from nnlecture.maths.expression import Quantity
from nnlecture.maths.functions import form_of
from nnlecture.maths.step import Edge, Neuron, WorkedStep
from nnlecture.terms import GOOD_BREAK, POOR_BREAK, term

MOST_ROWS = 3
_EACH = term("each", "muted", r"\odot")
Grid = list[list[Quantity | None]]  # None stands for dots
Show = Callable[[Quantity], str]


def symbol(quantity: Quantity) -> str:
    return quantity.term


def window(neurons: Sequence[Neuron]) -> list[Neuron | None]:
    return [*neurons] if len(neurons) <= MOST_ROWS else [*neurons[: MOST_ROWS - 1], None]


def column_of(neurons: list[Neuron | None], pick: Callable[[Neuron], Quantity]) -> Grid:
    return [[pick(neuron) if neuron else None] for neuron in neurons]


def transposed(grid: Grid) -> Grid:
    return [list(row) for row in zip(*grid, strict=True)]


def bracketed(grid: Grid, show: Show = symbol) -> str:
    def dots(row: list[Quantity | None], column: int) -> str:
        return r"\cdots" if any(row) else r"\vdots" if grid[0][column] else r"\ddots"

    cells = [[show(q) if q else dots(row, column) for column, q in enumerate(row)] for row in grid]
    return r"\begin{bmatrix}" + r" \\ ".join(map(" & ".join, cells)) + r"\end{bmatrix}"


def _numbers(lines: Sequence[Derivation]) -> Show:
    """Shows operands with the digits that all these lines need."""
    extra, results = extra_digits(lines), [line.result for line in lines]
    extra = MOST_EXTRA_DIGITS if extra is None else extra
    return lambda quantity: quantity.number(quantity.figure(0 if quantity in results else extra))


class Layer:
    def __init__(self, step: WorkedStep, layer: int) -> None:
        self._step, self._layer, self._notation = step, layer, step.notation
        self._sources, self._neurons = (
            window(step.leading(c)) for c in step.columns[layer : layer + 2]
        )
        self.neurons = [neuron for neuron in self._neurons if neuron]
        self.sources = [source for source in self._sources if source]
        self.is_grid = len(self._sources) * len(self._neurons) > 1  # else matrices add nothing
        self._deltas = column_of(self._neurons, lambda neuron: neuron.delta)
        self._function = form_of(self.neurons[0].function).latex

    def vector(self, letter: str, role: str, offset: int = 0) -> str:
        layer = self._layer + offset
        return term(f"{letter}{layer}", role, self._notation.vector(letter, layer))

    @property
    def inputs(self) -> str:
        role = "activation" if self._layer else "input"
        return self.vector(self._notation.output_letter, role, offset=-1)

    @property
    def outputs(self) -> str:
        if self.neurons[0].is_output:
            return term("prediction", "activation", r"\hat{y}")
        return self.vector(self._notation.output_letter, "activation")

    def weights(self, flipped: bool, offset: int = 0) -> str:
        layer = self._layer + offset
        latex = self._notation.vector("W", layer)
        return term(f"W{layer}", "weight", rf"({latex})^{{\top}}" if flipped else latex)

    def grid(self, pick: Callable[[Edge], Quantity], source_first: bool) -> Grid:
        rows: Grid = [
            [pick(Edge(i, j)) if i and j else None for j in self._neurons] for i in self._sources
        ]
        return rows if source_first else transposed(rows)

    def weight_matrix(self, source_first: bool) -> str:
        name = self.weights(flipped=source_first != self._notation.source_first)
        return f"{name} = {bracketed(self.grid(lambda edge: edge.weight, source_first))}"

    def sum_of(self, inputs: str) -> str:
        weights = self.weights(flipped=self._notation.source_first and self.is_grid)
        return rf"{weights}\,{POOR_BREAK}{inputs} {GOOD_BREAK}+ {self.vector('b', 'weight')}"

    def output_of(self, inputs: str) -> str:
        function = term(f"f{self._layer}", "text", self._function)
        if self.neurons[0].function == "linear":
            return self.sum_of(inputs) if self.neurons[0].is_output else f"({self.sum_of(inputs)})"
        return f"{function}({self.sum_of(inputs)})"

    @property
    def sum(self) -> str:
        return f"{self.vector('z', 'z')} = {self.sum_of(self.inputs)}"

    def sum_in_full(self, numbers: bool) -> str:
        show = _numbers([forward.weighted_sum(n) for n in self.neurons]) if numbers else symbol
        z = bracketed(column_of(self._neurons, lambda neuron: neuron.z), show)
        biases = bracketed(column_of(self._neurons, lambda neuron: neuron.bias), show)
        weights = bracketed(self.grid(lambda edge: edge.weight, source_first=False), show)
        inputs = bracketed(column_of(self._sources, lambda source: source.a), show)
        return f"{z} = {weights} {POOR_BREAK}{inputs} {GOOD_BREAK}+ {biases}"

    @property
    def error_signals(self) -> str:
        """For a hidden layer."""
        weights = self.weights(flipped=not self._notation.source_first, offset=1)
        blame = rf"{weights}\,{self.vector('delta', 'gradient', offset=1)}"
        slopes = f"{self._function}'({self.vector('z', 'z')})"
        return rf"{self.vector('delta', 'gradient')} = ({blame}) \,{_EACH}\, {slopes}"

    def error_signals_in_full(self) -> str:
        onward = Layer(self._step, self._layer + 1)
        lines = [backward.error_signal_in_full(neuron) for neuron in self.neurons]
        show = _numbers(lines)
        weights = bracketed(onward.grid(lambda edge: edge.weight, source_first=True), show)
        later = bracketed(onward._deltas, show)
        slopes = bracketed(column_of(self._neurons, backward.slope_of), show)
        deltas = bracketed(self._deltas, show)
        blame = f"{weights} {POOR_BREAK}{later}"
        return rf"{blame} {GOOD_BREAK}\,{_EACH}\, {slopes} {GOOD_BREAK}= {deltas}"

    @property
    def gradients(self) -> str:
        weights = self._notation.vector("W", self._layer)
        name = term("gradients", "gradient", rf"\frac{{\partial L}}{{\partial {weights}}}")
        column, row = self.inputs, self.vector("delta", "gradient")
        if not self._notation.source_first:
            column, row = row, column
        return rf"{name} = {column}\,({row})^{{\top}}"

    def gradients_in_full(self) -> str:
        show = _numbers([backward.gradient(Edge(i, j)) for i in self.sources for j in self.neurons])
        column = column_of(self._sources, lambda source: source.a)
        row = self._deltas
        if not self._notation.source_first:
            column, row = row, column
        result = self.grid(lambda edge: edge.gradient, self._notation.source_first)
        factors = f"{bracketed(column, show)} {POOR_BREAK}{bracketed(transposed(row), show)}"
        return f"{factors} {GOOD_BREAK}= {bracketed(result, show)}"


def nested(step: WorkedStep) -> list[str]:
    """The prediction from the last layer alone, then from one layer more, back to the inputs."""
    layers = [Layer(step, layer) for layer in range(len(step.columns) - 1)]
    stages = []
    for first in reversed(range(len(layers))):
        inner = layers[first].inputs
        for layer in layers[first:]:
            inner = layer.output_of(inner)
        stages.append(f"{layers[-1].outputs} = {inner}")
    return stages


def general_layer(step: WorkedStep) -> str:
    """Any layer of the forward pass."""
    names = (r"\mathbf{O}", r"\mathbf{W}^{\top}", r"\mathbf{x}", r"\mathbf{b}")
    if not step.notation.source_first:
        names = ("A^{[l]}", "W", "A^{[l-1]}", "B")
    if not step.hidden:
        names = (r"\hat{y}", *names[1:])
    roles = ("activation", "weight", "input", "weight")
    output, weights, inputs, biases = map(term, names, roles, names, strict=False)
    functions = {neuron.function for neuron in step.path[1:]}
    function = form_of("sigmoid").latex if functions == {"sigmoid"} else "f"
    return f"{output} = {function}({weights}{inputs} {GOOD_BREAK}+ {biases})"
