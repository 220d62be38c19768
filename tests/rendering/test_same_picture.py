"""Our renderer against Manim's own, on raw frames."""

import random
from functools import partial

import manim as m
import numpy as np
import pytest
from chapters import BUILT_IN
from manim.renderer.cairo_renderer import CairoRenderer

from nnlecture import Lesson
from nnlecture.rendering.raster.renderer import ClipCollector, FastRenderer, LastTakeDone, Take
from nnlecture.stage.motion import together
from nnlecture.stage.narrated import NarratedScene
from nnlecture.stage.painted import PaintingCamera
from nnlecture.voice import narrator_for

SETTINGS = {
    "pixel_width": 480,
    "pixel_height": 272,
    "frame_rate": 6,
    "disable_caching": True,
    "progress_bar": "none",
    "verbosity": "ERROR",
}
LIMIT = 6  # of 255, in the worst 4x4 block; Cairo smooths edges a little differently under a clip


class KeptFrames(ClipCollector):
    def write_frame(self, pixels, *, repeat=1):
        self.frames += [pixels[..., :3]] * repeat


class PatchedFrames:
    """Takes only the boxes said to have changed, as the encoder does."""

    def __init__(self):
        self.frames, self.areas = [], []

    def add(self, pixels, changed, repeat):
        frame = self.frames[-1].copy() if self.frames else np.zeros_like(pixels[..., :3])
        for left, top, right, bottom in changed:
            frame[top:bottom, left:right] = pixels[top:bottom, left:right, :3]
        self.frames += [frame] * repeat
        self.areas.append(sum((box[2] - box[0]) * (box[3] - box[1]) for box in changed))


def play(script, renderer, scene_class):
    scene = scene_class(renderer=renderer)
    scene.camera.background_color = "#10141c"
    renderer.file_writer.frames = []
    script(scene)
    return renderer.file_writer.frames


def both_ways(script, scene_class=m.Scene, **settings):
    with m.tempconfig(SETTINGS | settings):
        ours = PatchedFrames()
        play(script, FastRenderer([Take(ours)]), scene_class)
        manims = CairoRenderer(file_writer_class=KeptFrames, camera_class=PaintingCamera)
        return ours, play(script, manims, scene_class)


def worst_block(a, b):
    gap = np.abs(a.astype(np.int16) - b)
    rows = gap.reshape(-1, 4, *gap.shape[1:]).sum(axis=1)
    return rows.reshape(len(rows), -1, 4, 3).sum(axis=2).max() / 16


def assert_same(script, **options):
    ours, manims = both_ways(script, **options)
    assert len(ours.frames) == len(manims) > 0
    worst = [worst_block(a, b) for a, b in zip(ours.frames, manims, strict=True)]
    assert max(worst) <= LIMIT, f"frame {np.argmax(worst)}"
    return manims


def term(x=0, y=0):
    """Like a typeset term: one mobject, with many subpaths and holes."""
    rings = [m.Annulus(0.1, 0.25).shift([0.55 * i + x, y, 0]) for i in range(4)]
    shape = m.VMobject(fill_color=m.YELLOW, fill_opacity=1, stroke_width=0)
    return shape.set_points(np.concatenate([ring.points for ring in rings]))


def scenery():
    lines = [m.Line([-6, i, 0], [5, -i, 0], stroke_width=3 + i) for i in range(-2, 3)]
    dots = [m.Circle(0.6, fill_opacity=0.6).shift([x, 0, 0]) for x in (-4, 0, 4)]
    return m.VGroup(*lines, *dots, term(-2, 1), term(1, -1))


def picture():
    return m.ImageMobject(np.random.default_rng(1).integers(0, 256, (6, 8, 4), np.uint8)).scale(50)


ANIMATIONS = {
    "fade in": lambda: m.FadeIn(term(), shift=m.UP),
    "fade out": lambda: m.FadeOut(term(), scale=2),
    "create": lambda: m.Create(m.Star(stroke_width=14)),
    "write": lambda: m.Write(m.VGroup(term(), term(0, 1))),
    "morph": lambda: m.Transform(term(), m.Triangle().shift(3 * m.LEFT), path_arc=1),
    "replace": lambda: m.ReplacementTransform(m.VGroup(term(), m.Dot()), m.Square()),
    "recolour": lambda: term().animate.set_color(m.BLUE).set_opacity(0.4),
    "thicken": lambda: m.Line(m.LEFT, 3 * m.UR).animate.set_stroke(m.RED, 30),
    "arrow": lambda: m.GrowArrow(m.Arrow(3 * m.DL, m.UR)),
    "glow": lambda: m.ShowPassingFlash(m.Line(4 * m.LEFT, m.UR, cap_style=m.CapStyleType.ROUND)),
    "indicate": lambda: m.Indicate(term()),
    "lagged": lambda: m.LaggedStartMap(m.FadeIn, m.DashedLine(4 * m.DL, 3 * m.UR), run_time=1),
    "in turn": lambda: m.Succession(m.FadeIn(term()), m.Wait(), m.Create(m.Circle()), run_time=1.5),
    "off the frame": lambda: m.Square(3, fill_opacity=0.5).animate.shift([12, 3, 0]),
    "sharp corner": lambda: m.Rotate(
        m.Polygon(m.ORIGIN, [2, 0.3, 0], [2, -0.3, 0], stroke_width=25)
    ),
    "gradient": lambda: m.Square(fill_opacity=1).set_color([m.RED, m.BLUE]).animate.shift(m.UL),
    "halo": lambda: term().set_stroke(m.RED, 12, background=True).animate.shift(m.DOWN),
    "image fades": lambda: m.FadeIn(picture()),
    "image moves": lambda: picture().animate.shift(m.DR).scale(0.7),
    "point cloud": lambda: m.PointCloudDot(radius=1).animate.shift(m.LEFT),
}


@pytest.mark.parametrize("name", ANIMATIONS)
def test_each_animation_over_and_under_others(name):
    def script(scene):
        scene.add(scenery(), m.Square(2, fill_opacity=0.3).set_z_index(2))
        scene.play(ANIMATIONS[name]())
        scene.wait(0.4)

    assert_same(script)


@pytest.mark.parametrize("seed", range(6))
def test_adding_removing_and_reordering(seed):
    def script(scene):
        rng = random.Random(seed)
        things = [
            m.Square(3, color=colour, fill_opacity=0.9).shift([rng.uniform(-3, 3), i % 2, 0])
            for i, colour in enumerate([m.RED, m.GREEN, m.BLUE, m.WHITE])
        ]
        group = m.VGroup(term(), m.Circle(2, stroke_width=20).set_z_index(-1))
        things += [group, picture()]
        scene.add(*things)
        for _ in range(10):
            thing, other = rng.sample(things, 2)
            change = rng.choice([scene.add, scene.remove, scene.bring_to_back, None])
            change(thing) if change else thing.set_z_index(rng.randint(-1, 1))
            slide = other.animate(run_time=0.3).shift(0.3 * m.RIGHT)
            scene.play(rng.choice([slide, m.Wait(0.2)]))

    assert_same(script)


def test_changes_made_in_place_and_by_updaters():
    def script(scene):
        shape, bystander, crowd = term(), m.Square(fill_opacity=1), m.VGroup()

        def mutate(mobject, alpha):
            mobject.points[:, 1] += 0.1
            mobject.fill_rgbas[:, 0] = alpha
            bystander.shift(0.2 * m.LEFT).set_z_index(1 if alpha > 0.5 else 0)

        crowd.add_updater(lambda group, dt: group.add(m.Dot([0.3 * len(group), 2, 0])))
        scene.add(scenery(), shape, bystander, m.Circle(fill_opacity=1), crowd)
        scene.play(m.UpdateFromAlphaFunc(shape, mutate))
        scene.wait(0.5)
        scene.camera.background_color = m.WHITE
        scene.wait(0.5)

    assert_same(script)


@pytest.mark.parametrize("slug", BUILT_IN)
def test_the_lectures_own_animations(slug):
    lesson = Lesson.load(overrides=["voice.speed=2"])
    scene_class = partial(BUILT_IN[slug].scene_class(), lesson, narrator_for(lesson, voiced=False))
    manims = assert_same(lambda scene: scene.perform(), scene_class=scene_class, frame_rate=2)

    # A worker that skips to a frame, even in the middle of a play, finds the same picture.
    takes = [Take(PatchedFrames(), range(at, at + 1)) for at in range(5, len(manims), 11)]
    with m.tempconfig(SETTINGS | {"frame_rate": 2}), pytest.raises(LastTakeDone):
        play(lambda scene: scene.perform(), FastRenderer(takes), scene_class)
    for sink, frames in takes:
        assert worst_block(*sink.frames, manims[frames.start]) <= LIMIT, f"frame {frames.start}"


def test_a_play_that_moves_nothing_changes_nothing():
    def script(scene):
        scene.add(scenery())
        scene.wait(0.2)
        scene.play(together())

    assert_same(script)  # plain Manim paints twice here, which thickens what is translucent
    lesson = Lesson.load()
    narrated = partial(NarratedScene, lesson, narrator_for(lesson, voiced=False))
    ours, manims = both_ways(script, narrated)
    assert worst_block(ours.frames[0], ours.frames[-1]) == 0
    assert worst_block(manims[0], manims[-1]) == 0


def test_only_what_changes_is_repainted():
    def script(scene):
        scene.add(scenery())
        far_apart = [m.Dot([x, 3 * np.sign(x), 0]).animate.shift(0.2 * m.UP) for x in (-6, 6)]
        scene.play(m.Succession(m.AnimationGroup(*far_apart), m.Wait()))

    ours, _ = both_ways(script)
    whole, *moving = ours.areas[:6]
    assert all(0 < area < whole / 20 for area in moving)
    assert ours.areas[-3:] == [0, 0, 0]


def test_the_measure_sees_one_missing_dot():
    frames = [both_ways(lambda s, r=r: (s.add(m.Dot(radius=r)), s.wait()))[1] for r in (0, 0.03)]
    assert worst_block(frames[0][0], frames[1][0]) > LIMIT
