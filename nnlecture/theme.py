"""The colours of a theme, one for each role that a number can play."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from nnlecture.assets import ASSETS

LEAST_CONTRAST = 3.0  # what WCAG 2 asks of large text and of graphics
LEAST_FOR_RULES = 1.5  # axes and grids are meant to stay back
PANEL_TINT = 0.08  # of the text's colour, in the background


@dataclass(frozen=True)
class Theme:
    """Colours as #RRGGBB, by role.

    >>> load_theme("dark").recoloured({"weight": "#FFCB05"})["weight"]
    '#FFCB05'
    """

    # Roles (input, weight, z, activation, target, loss, gradient), edge signs (positive,
    # negative) and neutrals (background, panel, line, muted, text).
    colours: dict[str, str]
    classes: list[str]

    def __getitem__(self, name: str) -> str:
        return self.colours[name]

    @property
    def named(self) -> dict[str, str]:
        """Every colour, under the name that `style.colours` gives it."""
        return self.colours | {f"class-{n}": colour for n, colour in enumerate(self.classes, 1)}

    def recoloured(self, chosen: Mapping[str, str]) -> Theme:
        named = self.named | dict(chosen)
        if "background" in chosen and "panel" not in chosen:
            panel = (1 - PANEL_TINT) * rgb(named["background"]) + PANEL_TINT * rgb(named["text"])
            named["panel"] = "#" + bytes(np.round(255 * panel).astype(np.uint8)).hex().upper()
        classes = [colour for name, colour in named.items() if name not in self.colours]
        return Theme({name: named[name] for name in self.colours}, classes)

    def faint_colours(self, classes: int) -> Iterator[tuple[str, float, float]]:
        """Those that are hard to see on the background: name, contrast, and the least allowed."""
        for name, colour in list(self.named.items())[: len(self.colours) + classes]:
            least = LEAST_FOR_RULES if name == "line" else LEAST_CONTRAST
            ratio = contrast(colour, self["background"])
            if name not in ("background", "panel") and ratio < least:
                yield name, ratio, least


@cache
def load_theme(name: str) -> Theme:
    return Theme(**tomllib.loads((ASSETS / "themes" / f"{name}.toml").read_text("utf-8")))


def rgb(colour: str) -> NDArray[np.float64]:
    """Red, green and blue, from 0 to 1."""
    return np.array(list(bytes.fromhex(colour.removeprefix("#")))) / 255


def contrast(first: str, second: str) -> float:
    """The contrast ratio of WCAG 2, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    levels = rgb(colour)
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    return float(linear @ [0.2126, 0.7152, 0.0722])
