"""One progress bar for all the scenes being drawn."""

from collections.abc import Iterable
from threading import Lock

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

# A scene's length is known only once it is drawn, so the bar and the order of work go by these.
USUAL_SECONDS = {
    "inputs": 70,
    "weighted-sum": 115,
    "hidden-outputs": 70,
    "final-output": 50,
    "loss": 30,
    "backward-pass": 320,
    "update": 60,
    "training-over-time": 75,
}
OTHER_SECONDS = 30


def usual_seconds(slug: str) -> float:
    return USUAL_SECONDS.get(slug, OTHER_SECONDS)


def longest_first(slugs: Iterable[str]) -> list[str]:
    """The order of work in which the workers finish together."""
    return sorted(slugs, key=usual_seconds, reverse=True)


class SceneProgress(Progress):
    def __init__(self, slugs: Iterable[str], *, shown: bool) -> None:
        console = Console(stderr=True)
        super().__init__(
            "{task.description}",
            BarColumn(),
            TaskProgressColumn(),
            TimeRemainingColumn(),
            "left",
            console=console,
            transient=True,
            refresh_per_second=2,
            disable=not (shown and (console.is_terminal or console.is_jupyter)),
        )
        self._drawn = dict.fromkeys(slugs, 0.0)
        self._lengths = {slug: usual_seconds(slug) for slug in self._drawn}
        self._counting = Lock()
        self._bar = self.add_task("Drawing", total=sum(self._lengths.values()))

    def reach(self, slug: str, seconds: float) -> None:
        self._set(slug, seconds, max(self._lengths[slug], seconds + 1))

    def finish(self, slug: str) -> None:
        self._set(slug, self._drawn[slug], self._drawn[slug])

    def _set(self, slug: str, drawn: float, length: float) -> None:
        with self._counting:
            self._drawn[slug], self._lengths[slug] = drawn, length
            # `update` would forget the speed so far whenever the total changes.
            self.tasks[0].total = sum(self._lengths.values())
            self.update(self._bar, completed=sum(self._drawn.values()))
