"""How far a render has got."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from rich.console import Console
from rich.progress import BarColumn, TaskProgressColumn, TimeRemainingColumn
from rich.progress import Progress as Bars

type Stage = Literal["speaking", "rehearsing", "drawing", "writing"]


class Progress(NamedTuple):
    """The stages come in the order above, and one with nothing to do is left out."""

    stage: Stage
    share: float  # of this stage, from 0 to 1


type Listener = Callable[[Progress], None]


@contextmanager
def progress_bar() -> Iterator[Listener]:
    """On a terminal or in a notebook; elsewhere nothing is shown."""
    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), "left"
    shown = console.is_terminal or console.is_jupyter
    with Bars(
        *columns, console=console, transient=True, refresh_per_second=4, disable=not shown
    ) as bars:
        bar = bars.add_task("", total=1, visible=False)

        def show(progress: Progress) -> None:
            if progress.share == 0:
                bars.reset(bar, visible=True, description=progress.stage.capitalize())
            bars.update(bar, completed=progress.share)

        yield show
