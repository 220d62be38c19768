"""Colours stay apart, and readable, for colour-blind viewers too."""

import itertools

import numpy as np
import pytest
from PIL import ImageColor

from nnlecture.theme import load_theme

ROLES = ["input", "weight", "z", "activation", "target", "loss", "gradient"]
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHT = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    rgb = np.array(ImageColor.getrgb(colour)) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def lab(colour, sight):
    x, y, z = np.cbrt(TO_XYZ @ np.clip(SIGHT[sight] @ linear(colour), 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("name", ["dark", "light"])
@pytest.mark.parametrize("sight", SIGHT)
def test_roles_and_signs_are_told_apart(name, sight):
    theme = load_theme(name)
    for first, second in [*itertools.combinations(ROLES, 2), ("positive", "negative")]:
        apart = np.linalg.norm(lab(theme[first], sight) - lab(theme[second], sight))
        assert apart > 15, (first, second)


@pytest.mark.parametrize("name", ["dark", "light"])
def test_text_stands_out_from_the_background(name):
    theme = load_theme(name)
    for role in [*ROLES, "text", "muted"]:
        dark, light = sorted(TO_XYZ[1] @ linear(theme[key]) for key in (role, "background"))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, role


@pytest.mark.parametrize("name", ["dark", "light"])
def test_the_first_classes_have_hues_of_their_own(name):
    theme = load_theme(name)
    for colour, role in itertools.product(theme.classes[:3], [*ROLES, "positive", "negative"]):
        assert np.linalg.norm(lab(colour, "usual") - lab(theme[role], "usual")) > 20, (colour, role)
    for pair, sight in itertools.product(itertools.combinations(theme.classes[:3], 2), SIGHT):
        assert np.linalg.norm(lab(pair[0], sight) - lab(pair[1], sight)) > 25, (pair, sight)
    assert not list(theme.faint_colours(len(theme.classes)))
