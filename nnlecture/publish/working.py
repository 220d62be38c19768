"""The lines of working that go on paper, and the places where a long one may break."""

import re

from nnlecture.maths import SceneWorking, WorkedStep, sections

MOST_EDGES = 12  # beyond this, a step is too long to work or to read in full

SIGN = re.compile(r"(?:[=+-]|\\leftarrow|\\approx|\\neq?) ")
_TOKEN = re.compile(rf"(?P<open>[({{\[]|\\begin)|(?P<close>[)}}\]]|\\end)| {SIGN.pattern}")


def is_small(step: WorkedStep) -> bool:
    return sum(weights.size for weights in step.network.weights) <= MOST_EDGES


def worked_sections(step: WorkedStep) -> list[SceneWorking]:
    """The whole step of a small network, or the worked path of a large one."""
    return sections(step, path_only=not is_small(step))


def sides(latex: str) -> list[list[str]]:
    """A formula cut before each outermost relation, and each side before each outermost + or −."""
    cut: list[list[str]] = [[]]
    depth = start = 0
    for token in _TOKEN.finditer(latex):
        depth += bool(token["open"]) - bool(token["close"])
        if depth == 0 and token.lastgroup is None:
            cut[-1].append(latex[start : token.start()])
            start = token.start() + 1
            if token[0].strip() not in "+-":
                cut.append([])
    cut[-1].append(latex[start:])
    return cut
