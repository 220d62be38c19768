"""The lecture's animations. They blend points and colours directly, with no copies of mobjects.

Making one leaves its mobjects as they will end, so make it in the call to `play`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
from manim import Animation, AnimationGroup, Group, Mobject, Scene, VMobject, linear

from nnlecture.stage.layout import Box, Points, point

Span = tuple[float, float]  # a part of an animation, from 0 to 1
RISE = point(0, 0.22)


def ease(t: float) -> float:
    return t * t * t * (10 + t * (6 * t - 15))


def within(span: Span, alpha: float) -> float:
    """How far `alpha` has got through `span`, eased."""
    start, end = span
    return ease(min(1.0, max(0.0, (alpha - start) / (end - start))))


def along(route: Sequence[float], alpha: float) -> float:
    """The value at `alpha` on a journey that eases from each stop to the next."""
    leg, share = divmod(alpha * (len(route) - 1), 1)
    return float(np.interp(leg + ease(share), range(len(route)), route))


def pull(t: float | Points) -> Points:
    """How much each of a cubic curve's two handles counts, this far along it."""
    return np.stack([3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t)], axis=-1)


def spans(count: int, lag: float) -> list[Span]:
    """Equal spans whose starts are spread over the first `lag` of the time."""
    lag = lag if count > 1 else 0
    return [(start, start + 1 - lag) for start in np.linspace(0, lag, count).tolist()]


def leaves(things: Iterable[Mobject]) -> list[VMobject]:
    """All their parts that are more than a group."""
    family = (part for thing in things for part in thing.get_family())
    return [
        part
        for part in family
        if isinstance(part, VMobject) and (len(part.points) or not part.submobjects)
    ]


@dataclass(frozen=True, eq=False)
class Look:
    points: Points
    fill: Points
    stroke: Points
    width: float

    @classmethod
    def of(cls, leaf: VMobject) -> Look:
        fill, stroke = leaf.fill_rgbas.copy(), leaf.stroke_rgbas.copy()
        return cls(leaf.points.copy(), fill, stroke, leaf.stroke_width)

    def dress(self, leaf: VMobject) -> None:
        leaf.points, leaf.stroke_width = self.points.copy(), self.width
        leaf.fill_rgbas, leaf.stroke_rgbas = self.fill.copy(), self.stroke.copy()

    def faded(self, opacity: float = 0) -> Look:
        keep = np.array([1, 1, 1, opacity])
        return replace(self, fill=self.fill * keep, stroke=self.stroke * keep)

    def moved(self, by: Points) -> Look:
        return replace(self, points=self.points + by)

    def scaled(self, factor: float, about: Points) -> Look:
        return replace(self, points=about + factor * (self.points - about))


class Track:
    """One mobject going from one look to another: in place over `span`, in colour over `tint`."""

    def __init__(
        self,
        leaf: VMobject,
        start: Look,
        end: Look,
        span: Span = (0, 1),
        tint: Span | None = None,
    ) -> None:
        self.leaf, self.start, self.end = leaf, start, end
        self.span, self._tint = span, tint or span
        self._moves = not np.array_equal(start.points, end.points)
        self._tints = start.width != end.width or not (
            np.array_equal(start.fill, end.fill) and np.array_equal(start.stroke, end.stroke)
        )
        self._travel = end.points - start.points
        self.detour = np.zeros((2, 3))  # off the straight way, near its start and near its end
        self._placed = self._tinted = -1.0

    @property
    def changes(self) -> bool:
        return self._moves or self._tints

    def opacity_at(self, alpha: float) -> float:
        t = within(self._tint, alpha)
        return float((1 - t) * self.start.fill[0, 3] + t * self.end.fill[0, 3])

    def go_to(self, alpha: float) -> None:
        leaf, start, end = self.leaf, self.start, self.end
        if self._moves and (t := within(self.span, alpha)) != self._placed:
            self._placed = t
            moving = start.points + t * self._travel + pull(t) @ self.detour
            leaf.points = end.points.copy() if t == 1 else moving
        if self._tints and (t := within(self._tint, alpha)) != self._tinted:
            self._tinted = t
            leaf.fill_rgbas = (1 - t) * start.fill + t * end.fill
            leaf.stroke_rgbas = (1 - t) * start.stroke + t * end.stroke
            leaf.stroke_width = (1 - t) * start.width + t * end.width


class Drive(Animation):
    """Calls `update` on each frame with the share of the time gone.

    `things` are all that it may change. They join the scene, and `leaving` go when it ends.
    """

    def __init__(
        self,
        things: Iterable[Mobject],
        update: Callable[[float], object],
        run_time: float = 1,
        leaving: Iterable[Mobject] = (),
    ) -> None:
        group = Group()
        group.submobjects = [*leaves(things)]
        super().__init__(group, run_time=run_time, rate_func=linear, introducer=True)
        self._update = update
        self._leaving = leaves(leaving)

    def _setup_scene(self, scene: Scene) -> None:
        present: set[object] = set(scene.get_mobject_family_members())
        if new := [leaf for leaf in self.mobject.submobjects if leaf not in present]:
            scene.add(*new)

    def begin(self) -> None:
        self.interpolate(0)

    def update_mobjects(self, dt: float) -> None:
        pass

    def interpolate(self, alpha: float) -> None:
        self._update(min(1.0, float(alpha)))  # Manim runs past 1 beside a longer animation

    def finish(self) -> None:
        self.interpolate(1)

    def clean_up_from_scene(self, scene: Scene) -> None:
        if self._leaving:
            scene.remove(*self._leaving)


def driven_by(animations: Iterable[Animation]) -> set[Mobject] | None:
    """All that they may change, or None if one of them does not say."""
    driven: set[Mobject] = set()
    waiting = list(animations)
    while waiting:
        animation = waiting.pop()
        if isinstance(animation, Drive):
            driven.update(leaves([cast(Group, animation.mobject)]))
        elif type(animation) is AnimationGroup:  # a Succession adds and removes as it goes
            waiting += animation.animations
        else:
            return None
    return driven


def tween(tracks: Sequence[Track], run_time: float = 1, leaving: Iterable[Mobject] = ()) -> Drive:
    def update(alpha: float) -> None:
        for track in tracks:
            track.go_to(alpha)

    return Drive([track.leaf for track in tracks], update, run_time, leaving)


def together(*animations: Animation, lag: float = 0, **options: Any) -> Animation:
    """Each starts when `lag` of the one before it has run. No two may touch one mobject."""
    present = animations or [tween([])]
    return AnimationGroup(*present, group=Group(), lag_ratio=lag, introducer=True, **options)


def appear(*things: Mobject, by: Points = RISE, lag: float = 0.5, run_time: float = 1) -> Drive:
    """Fade in while moving `by`, one thing after another."""
    tracks = [
        Track(leaf, look.faded().moved(-by), look, span)
        for thing, span in zip(things, spans(len(things), lag), strict=True)
        for leaf in leaves([thing])
        for look in [Look.of(leaf)]
    ]
    return tween(tracks, run_time)


def write(*things: Mobject, run_time: float = 1.3) -> Drive:
    """Appear piece by piece, in reading order."""
    return appear(*leaves(things), lag=0.65, run_time=run_time)


def fade_in(*things: Mobject, run_time: float = 0.7) -> Drive:
    return appear(*things, by=point(0, 0), lag=0, run_time=run_time)


def vanish(*things: Mobject, run_time: float = 0.45) -> Drive:
    looks = [(leaf, Look.of(leaf)) for leaf in leaves(things)]
    return tween([Track(leaf, look, look.faded()) for leaf, look in looks], run_time, things)


def grow(
    *things: Mobject, lag: float = 0.5, run_time: float = 1, from_start: bool = False
) -> Drive:
    """Swell from the centre, or shoot out from the first point."""
    tracks = []
    for thing, span in zip(things, spans(len(things), lag), strict=True):
        parts = [leaf for leaf in leaves([thing]) if len(leaf.points)]
        for leaf in parts:
            look = Look.of(leaf)
            seed = parts[0].points[0] if from_start else Box.of(thing).centre
            tint = (span[0], span[0] + 0.2 * (span[1] - span[0]))
            tracks.append(Track(leaf, look.scaled(0, seed).faded(), look, span, tint))
    return tween(tracks, run_time)


def trace(*curves: VMobject, run_time: float = 1.3) -> Drive:
    """Draw curves of many short segments from their start to their end."""
    whole = [curve.points for curve in curves]

    def update(alpha: float) -> None:
        for curve, points in zip(curves, whole, strict=True):
            curve.points = points[: 4 * round(ease(alpha) * len(points) / 4)].copy()

    return Drive(curves, update, run_time)


def change(things: Iterable[Mobject], edit: Callable[[], object], run_time: float = 0.8) -> Drive:
    """Call `edit`, and glide from how `things` looked before to how they look after."""
    before = [(leaf, Look.of(leaf)) for leaf in leaves(things)]
    edit()
    tracks = [Track(leaf, look, Look.of(leaf)) for leaf, look in before]
    return tween([track for track in tracks if track.changes], run_time)


def dim(*things: Mobject, to: float = 0.3) -> Drive:
    looks = [(leaf, Look.of(leaf)) for leaf in leaves(things)]
    return tween([Track(leaf, look, look.faded(to)) for leaf, look in looks], 0.6)


def stress(*things: Mobject, lag: float = 0.5, run_time: float = 1) -> Drive:
    """Swell and settle, to point at what is being named."""
    swelling = [
        (leaf, leaf.points.copy(), box.centre, min(0.35, 0.3 / max(box.width, box.height)), span)
        for thing, span in zip(things, spans(len(things), lag), strict=True)
        for leaf in leaves([thing])
        if len(leaf.points)
        for box in [Box.of(thing)]
    ]

    def update(alpha: float) -> None:
        for leaf, points, centre, swell, span in swelling:
            t = within(span, alpha)
            leaf.points = points + 4 * t * (1 - t) * swell * (points - centre)

    return Drive(things, update, run_time)
