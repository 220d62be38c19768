"""Narrated lectures on how a neural network learns, from a small lesson file."""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nnlecture.lesson import Lesson
    from nnlecture.rendering.lecture import render
    from nnlecture.rendering.result import Rendered

__all__ = ["Lesson", "Rendered", "render"]

# Manim imports pydub, which warns of its own syntax unless the installer has compiled it.
warnings.filterwarnings("ignore", category=SyntaxWarning, module=".*pydub")

# Imported on first use, since every command imports this package.
_HOMES = {"Lesson": "lesson", "Rendered": "rendering.result", "render": "rendering.lecture"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
