"""The command line. Each command imports its work when it runs, so that `--help` is instant."""

import os
import sys
from io import TextIOWrapper

import typer

from nnlecture.cli import (
    batch,
    cache,
    export,
    init,
    numbers,
    render,
    script,
    storyboard,
    studio,
    upload,
)
from nnlecture.errors import LectureError, cause_of

app = typer.Typer(
    description="Make a narrated lecture on how a neural network learns, from a small lesson file.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    studio.studio,
    init.init,
    numbers.numbers,
    storyboard.storyboard,
    script.script,
    render.render,
    batch.batch,
    export.export,
    upload.upload,
    cache.cache,
):
    app.command()(command)


def main() -> None:
    # Our matrices are small, and BLAS threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):  # a pipe on Windows has no ŷ or → otherwise
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        app(prog_name="nnlecture")
    except LectureError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:  # a full disk, or a folder that cannot be written
        sys.exit(cause_of(error))
