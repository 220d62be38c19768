"""Deals the pieces that the cache lacks to the workers.

A worker runs a scene from its start, skipping to each piece that it is dealt. Several may run the
same scene and take its pieces in turn, so nobody has to know how long a piece will take.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock

from nnlecture.rendering.jobs import tasks
from nnlecture.rendering.jobs.pieces import Breakdown, Piece
from nnlecture.rendering.jobs.scene_job import SceneJob
from nnlecture.rendering.jobs.shift import Shift
from nnlecture.rendering.result import Drawn


@dataclass
class _Scene:
    job: SceneJob
    breakdown: Breakdown
    waiting: deque[Piece]
    workers: int = 0

    @property
    def need(self) -> float:
        """The effort that one more worker would get."""
        return sum(piece.effort for piece in self.waiting) / (self.workers + 1)


class Drawing:
    """Starts at once, and goes on while the caller does other things."""

    WORTH_JOINING = 1  # the least effort for which a second worker runs through a scene

    def __init__(
        self, scenes: Iterable[tuple[SceneJob, Breakdown]], shift: Shift, fresh: bool = False
    ) -> None:
        self.drawn: list[Drawn] = []
        self._shift, self._fresh = shift, fresh
        self._scenes = [
            _Scene(job, breakdown, deque(filter(self._is_due, breakdown.pieces)))
            for job, breakdown in scenes
            if not job.is_own  # that is drawn as it is broken down
        ]
        self._due = {piece.key: piece for scene in self._scenes for piece in scene.waiting}
        self._effort = self._effort_left()
        self._dealing = Lock()
        if self._due:
            shift.report("drawing", 0)
            shift.in_lanes(self._work, len(self._due))

    def packets_of(self, pieces: Sequence[Piece]) -> Iterator[bytes]:
        """Waits for each piece in turn."""
        for piece in pieces:
            self._shift.wait_until(partial(self._has, piece))
            yield from piece.packets()

    def _has(self, piece: Piece) -> bool:
        return piece.key not in self._due

    def _is_due(self, piece: Piece) -> bool:
        return self._fresh or not piece.entry.is_whole()

    def _effort_left(self) -> float:
        return sum(piece.effort for piece in self._due.values())

    def _work(self) -> None:
        while not self._shift.is_over:
            with self._dealing:
                open_ = [
                    scene
                    for scene in self._scenes
                    if scene.need > (self.WORTH_JOINING if scene.workers else 0)
                ]
                if not open_:
                    return
                scene = max(open_, key=lambda scene: (not scene.workers, scene.need))
                scene.workers += 1
                first = scene.waiting.popleft()
            self._perform(scene, first)

    def _perform(self, scene: _Scene, first: Piece) -> None:
        in_hand = first

        def deal(seconds: float | None) -> Piece | None:
            nonlocal in_hand
            if seconds is None:
                return first
            with self._dealing:
                self.drawn.append(Drawn(scene.job.chapter.slug, in_hand.beat, seconds))
                left = self._effort_left() - in_hand.effort
                self._shift.report("drawing", 1 - max(0, left) / self._effort)
                del self._due[in_hand.key]
                self._shift.wake()
                if self._shift.is_over or not scene.waiting:
                    return None
                in_hand = scene.waiting.popleft()
                return in_hand

        task = partial(tasks.draw, scene.job, scene.breakdown.record.beats, self._fresh)
        self._shift.workers.run(scene.job.name, task, deal)
