"""Which inputs tell the most about the answer."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from nnlecture.engine import Array

_SAMPLE = 1000  # rows
_CANDIDATES = 24  # inputs, taken by what each tells alone
_ROWS_FOR_CURVES = 30  # a curve fits fewer rows than this by chance


def telling_inputs(x: Array, y: Array, columns: Sequence[str]) -> tuple[int, ...]:
    """The pair from which a quadratic fits the answers best. `columns` has each input's source."""
    if x.shape[1] <= 2:
        return tuple(range(x.shape[1]))
    sample = np.random.default_rng(0).permutation(len(x))[:_SAMPLE]
    x, y = x[sample], y[sample]
    x = (x - x.mean(axis=0)) / np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1)

    def misfit(*inputs: int) -> float:
        terms = [np.ones(len(x)), *x.T[list(inputs)]]
        if len(x) >= _ROWS_FOR_CURVES:
            terms += [x[:, i] * x[:, j] for i in inputs for j in inputs if i <= j]
        design = np.column_stack(terms)
        fit = design @ np.linalg.lstsq(design, y)[0]
        return float(f"{np.square(fit - y).sum() + 1e-9:.6g}")  # rounded, so that ties are ties

    # Of two that tell the same, one that is a whole column reads better than a category's value.
    ranked = sorted(range(x.shape[1]), key=lambda n: (misfit(n), columns.count(columns[n])))
    ranked = ranked[:_CANDIDATES]
    pairs = combinations(ranked, 2)
    return min(pairs, key=lambda pair: (columns[pair[0]] == columns[pair[1]], misfit(*pair)))
