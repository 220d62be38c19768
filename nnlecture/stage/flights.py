"""Text on the move, steered round the other text on screen."""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np
from manim import Camera, ManimColor, Mobject, Scene

from nnlecture.stage.layout import STAGE, Points
from nnlecture.stage.motion import Drive, Track, leaves, pull, within
from nnlecture.stage.text import pieces_of

MOMENTS = np.linspace(0, 1, 41)  # at which routes are tried
SWERVES = (0, 0.6, -0.6, 1.2, -1.2, 2, -2)  # sideways, near each end of a route
SHUFFLE = (2.2, 0.3)  # a move within this, across and up, only makes room in its row
STRAYING = 0.004  # the cost of a swerve, against the area by which texts overlap
HALO = 16  # a stroke of background, which keeps a crossing that cannot be avoided legible
ROOM = STAGE.padded(0.2, 0.15)


class Flights(Drive):
    """Each convoy is the tracks of one thing. It takes the curve that least overlaps other text."""

    def __init__(
        self, convoys: Sequence[list[Track]], run_time: float, leaving: Iterable[Mobject] = ()
    ) -> None:
        self._convoys = [convoy for convoy in convoys if convoy]
        self._tracks = [track for convoy in convoys for track in convoy]
        self._flying: list[Track] | None = None
        super().__init__([track.leaf for track in self._tracks], self._show, run_time, leaving)

    def _setup_scene(self, scene: Scene) -> None:
        own = {track.leaf for track in self._tracks}
        texts = (piece for piece in pieces_of(leaves(scene.mobjects)) if piece not in own)
        self._standing = [piece.points for piece in texts if piece.fill_rgbas[0, 3] > 0.3]
        assert isinstance(scene.camera, Camera)
        self._background = ManimColor(scene.camera.background_color).to_rgb()
        super()._setup_scene(scene)

    def _show(self, alpha: float) -> None:
        if self._flying is None and 0 < alpha < 1:  # a rehearsal never gets here
            self._flying = self._steer()
        for track in self._tracks:
            track.go_to(alpha)
        for track in self._flying or []:
            leaf, t = track.leaf, within(track.span, alpha)
            strength = min(1, 12 * t * (1 - t)) * leaf.fill_rgbas[0, 3]
            leaf.background_stroke_width = HALO if strength else 0
            leaf.background_stroke_rgbas = np.array([[*self._background, strength]])

    def _steer(self) -> list[Track]:
        """Choose each route in turn, against those of all the others. Returns what goes far."""
        courses = [_Course(convoy) for convoy in self._convoys]
        standing = np.reshape([_corners(points) for points in self._standing], (-1, 1, 2, 2))
        standing = np.broadcast_to(standing, (len(standing), len(MOMENTS), 2, 2))
        far = [course for course in courses if (np.abs(course.travel) > SHUFFLE).any()]
        for course in far:
            others = [other for other in courses if other is not course]
            boxes = np.concatenate([standing, *([other.boxes] for other in others)])
            weights = np.concatenate([np.ones(standing.shape[:2]), *([o.seen] for o in others)])
            course.avoid(boxes, weights)
        return [track for course in far for track in course.tracks]


class _Course:
    """Where a convoy is at each moment, as its lower and upper corners, and how well it is seen."""

    def __init__(self, tracks: list[Track]) -> None:
        self.tracks = tracks
        self._gone = np.array([within(tracks[0].span, moment) for moment in MOMENTS])
        start, end = (
            _corners(np.concatenate([look.points for look in looks]))
            for looks in zip(*((track.start, track.end) for track in tracks), strict=True)
        )
        self.travel = (end - start).mean(axis=0)
        self._length = float(np.linalg.norm(self.travel))
        self.boxes = start + self._gone[:, np.newaxis, np.newaxis] * (end - start)
        is_text = not tracks[0].end.width
        self.seen = is_text * np.max([[t.opacity_at(m) for m in MOMENTS] for t in tracks], axis=0)

    def avoid(self, others: Points, weights: Points) -> None:
        sideways = self.travel[::-1] * [-1, 1] / self._length * min(1, self._length)
        swerves = np.array(list(itertools.product(SWERVES, repeat=2)))
        offsets = (swerves @ pull(self._gone).T)[..., np.newaxis] * sideways
        routes = self.boxes + offsets[:, :, np.newaxis]  # route, moment, corner, axis
        moving = (self._gone > 0) & (self._gone < 1)
        tried, rest = routes[:, np.newaxis, moving], others[:, moving]
        shared = np.minimum(tried[..., 1, :], rest[..., 1, :])
        shared = (shared - np.maximum(tried[..., 0, :], rest[..., 0, :])).clip(0).prod(axis=-1)
        costs = (shared * (weights * self.seen)[:, moving]).sum(axis=(1, 2))
        limits = [ROOM.left, ROOM.bottom], [ROOM.right, ROOM.top]
        costs += np.abs(routes - routes.clip(*limits)).sum(axis=(1, 2, 3))
        best = int(np.argmin(costs + STRAYING * np.square(swerves).sum(axis=1)))
        self.boxes = routes[best]
        for track in self.tracks:
            track.detour = np.outer(swerves[best], [*sideways, 0])


def _corners(points: Points) -> Points:
    return np.array([points.min(axis=0), points.max(axis=0)])[:, :2]
