"""The four steps of training, as a loop of cards."""

from manim import Animation, VGroup

from nnlecture.maths import WorkedStep
from nnlecture.maths.forward import general_loss
from nnlecture.maths.matrices import general_layer
from nnlecture.stage import geometry
from nnlecture.stage.header import PHASES
from nnlecture.stage.layout import MEDIUM, NORMAL, Box, point, put
from nnlecture.stage.motion import Drive, appear, grow, together
from nnlecture.stage.network.signals import QUICKENING
from nnlecture.stage.pen import Pen
from nnlecture.terms import term

CARD = (3.2, 1.9)
RESTING = 0.05  # how strongly a card is tinted when its step is not running


class Cycle:
    def __init__(self, pen: Pen, step: WorkedStep, area: Box) -> None:
        inner = Box.around(area.centre, area.width - CARD[0], CARD[1] + 1.0)
        centres = [inner.at(0, 1), inner.at(1, 1), inner.at(1, 0), inner.at(0, 0)]
        weight = term("weight", "weight", step.notation.weight_letter)
        gradient = rf"\frac{{\partial L}}{{\partial {step.notation.weight_letter}}}"
        gradient, delta = term("gradient", "gradient", gradient), term("d", "gradient", r"\delta")
        incoming = term("incoming", "activation", r"\text{input}")
        formulas = [
            general_layer(step),
            general_loss(step),
            rf"{gradient} = {delta} \cdot {incoming}",
            rf"{weight} \leftarrow {weight} - \eta\,{gradient}",
        ]
        self._frames, self.cards = [], {}
        for place, ((phase, role), centre) in enumerate(zip(PHASES.items(), centres, strict=True)):
            box = Box.around(centre, *CARD)
            self._frames.append(pen.shape(geometry.rounded(box, 0.18), role, 3, RESTING))
            formula = pen.formula(formulas[place], MEDIUM * 0.95, width=CARD[0] - 0.3, indent=0)
            start, end = centre, centres[(place + 1) % 4]
            reach = (CARD[0] if start[1] == end[1] else CARD[1]) / 2 + 0.12
            along = (end - start) / abs(end - start).max() * reach
            self.cards[phase] = VGroup(
                self._frames[-1],
                pen.label(phase, centre + point(0, 0.58), NORMAL, role),
                put(formula, centre - point(0, 0.3)),
                pen.arrow(start + along, end - along),
            )

    def add(self, phase: str) -> Animation:
        *card, arrow = self.cards[phase]
        return together(appear(*card, lag=0.3, run_time=0.8), grow(arrow, from_start=True), lag=0.4)

    def spin(self, laps: int) -> Animation:
        """Light each step in turn, faster and faster."""

        def update(alpha: float) -> None:
            running = 4 * laps * alpha**QUICKENING
            calm = min(1, 8 * alpha, 8 * (1 - alpha))
            for place, frame in enumerate(self._frames):
                glow = calm * max(0, 1 - abs((running - place + 1.5) % 4 - 2))
                frame.fill_rgbas[0, 3] = RESTING + 0.25 * glow
                frame.stroke_width = 3 + 6 * glow

        return Drive(self._frames, update, 3)
