"""A student's calculator: works out a line of LaTeX numbers, knowing nothing of how it was made."""

import math
import re

FUNCTIONS = {
    "ln": math.log,
    "exp": math.exp,
    "tanh": math.tanh,
    "max": max,
    "step": lambda z: float(z > 0),
}
_GROUP = r"\{([^{}]*)\}"
_REWRITES = [
    (r"\{\\times\}10\^" + _GROUP, r"e\1"),
    (r"\\(?:operatorname|text)" + _GROUP, r"\1"),
    (r"(?<![\d.])e\^" + _GROUP, r"exp(\1)"),
    (r"\^" + _GROUP, r"**(\1)"),
    (r"\\frac" + _GROUP + _GROUP, r"((\1)/(\2))"),
    (r"\\cdot", "*"),
    (r"\\(ln|tanh|max)", r"\1"),
]


def calculate(latex):
    before = None
    while latex != before:
        before = latex
        for pattern, python in _REWRITES:
            latex = re.sub(pattern, python, latex)
    return eval(latex, {"__builtins__": {}}, FUNCTIONS)


def last_digit(latex):
    """What one unit in the last digit of a written number is worth."""
    digits, _, power = latex.partition(r"{\times}10^")
    return 10.0 ** (int(power.strip("{}") or 0) - len(digits.partition(".")[2]))
