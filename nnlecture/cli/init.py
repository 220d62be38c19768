"""`nnlecture init`: a lesson to start from."""

from pathlib import Path
from typing import Annotated

import typer

from nnlecture.cli.options import Overrides
from nnlecture.errors import InputError


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the lesson.")],
    example: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="placement (the default), digits, textbook, mazur, xor, perceptron, "
            "linear-regression or three-classes.",
        ),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own table, in place of an example.")
    ] = None,
    target: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of that table to predict.")
    ] = None,
    overrides: Overrides = None,
) -> None:
    """Write a commented lesson.toml and its data. Nothing is overwritten."""
    from nnlecture.lesson.examples import DEFAULT_EXAMPLE, copy_example
    from nnlecture.lesson.starter import write_lesson_for

    if data and target and not example:
        written = write_lesson_for(data, target, folder, overrides or ())
    elif data or target or overrides:
        raise InputError(
            "For your own table, give both --data FILE and --target COLUMN, and no --example. "
            "--set goes only with those."
        )
    else:
        written = copy_example(example or DEFAULT_EXAMPLE, folder)
    for path in written:
        print(f"Wrote {path}")
