"""Why blame is what it is, and one hidden weight's gradient from end to end."""

from dataclasses import replace

from nnlecture.maths import Edge, Neuron, backward
from nnlecture.maths.functions import title_of
from nnlecture.stage.layout import NORMAL, ROOMY, Layout, put
from nnlecture.stage.morph import morph
from nnlecture.stage.motion import appear, change, grow, stress, together, vanish, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.working import Working


def explain_the_blame(scene: LectureScene, neuron: Neuron, blame: Working) -> None:
    below = replace(scene.layout.work, top=blame.box.bottom - 0.3)
    link, chain = (scene.pen.fitted(s, below, ROOMY) for s in backward.blame_links(neuron))
    with scene.beat("backward-pass.why-the-weight"):
        scene.start_afresh(*neuron.outgoing)
        scene.play(
            blame.write(), scene.signals.weights(neuron.outgoing), run_time=0.7, until="link"
        )
        scene.play(write(link), scene.signals.glow(neuron.outgoing), until="chain")
        back = scene.signals.glow(neuron.outgoing, "gradient", backward=True)
        scene.play(morph(link.pieces, chain.pieces), back, until=END)
    count = len(neuron.outgoing)
    beat = "backward-pass.paths" if count > 1 else "backward-pass.one-path"
    with scene.beat(beat, count=count, value=blame.result):
        scene.play(blame.substitute(), run_time=1.3, until="each")
        paths = (scene.signals.glow([edge], "gradient", True) for edge in neuron.outgoing)
        scene.play(blame.resolve())
        scene.play(together(*paths, lag=0.5, run_time=1.2), until=END)
    scene.tidy(vanish(chain), run_time=0.3)


def find_the_slope(scene: LectureScene, neuron: Neuron, slope: Working) -> None:
    curve = title_of(neuron.function, scene.lesson.script)
    with scene.beat("backward-pass.hidden-slope", curve=curve, value=slope.result):
        scene.play(scene.diagram.light(neuron), scene.signals.untag(), until="slope")
        scene.play(slope.write(), until="numbers")
        scene.play(slope.substitute(), run_time=1.2)
        scene.play(slope.resolve())


def work_a_hidden_weight(scene: LectureScene, edge: Edge) -> None:
    route = scene.step.route
    above, below = scene.ask_for(Layout.INSET).split(2.2, gap=0.1)
    links = scene.pen.fitted(backward.hidden_links(edge), scene.layout.work)
    (line,) = scene.work_out(backward.hidden_chain(edge), area=below)
    case = "one-path" if backward.has_one_path(edge) else "paths"
    with scene.beat("backward-pass.hidden-weight", case):
        scene.start_afresh(*route, *edge.neuron.outgoing)
        scene.play(write(*links.left_side), until="walk")
        glows = (scene.signals.glow([leg], "gradient", backward=True) for leg in route[::-1])
        rest = write(*links.pieces[len(links.left_side) :])
        scene.play(rest, together(*glows, lag=0.8), until=END)
    with scene.beat("backward-pass.hidden-links", case):
        scene.play(change([links], lambda: put(links, above.centre), 0.6))
        scene.play(line.write(out_of=links.pieces, keep=True), until="slopes")
        scene.play(stress(*line.in_role("z")), until="weights")
        if weights := line.in_role("weight"):
            scene.play(stress(*weights), until="input")
        scene.play(stress(line.operands[-1]), scene.pulse(edge.source), until=END)
    with scene.beat("backward-pass.hidden-gradient", value=edge.gradient):
        scene.play(line.substitute(), until="result")
        scene.play(line.resolve())
    with scene.beat("backward-pass.shortcut"):
        wash = scene.pen.wash(*links.right_side[:-2], role="gradient")
        scene.play(grow(wash), scene.pulse(edge.neuron), until="rule")
        scene.play(stress(wash, links.pieces[-1]), until=END)
    if backward.has_one_path(edge):
        drop_the_slopes(scene, edge, line)


def drop_the_slopes(scene: LectureScene, edge: Edge, full: Working) -> None:
    pen, shortened = scene.pen, backward.without_slopes(edge)
    top, below = scene.layout.work.split(1.4, gap=0)
    (short,) = scene.work_out(shortened, area=below.split(3.8)[0])
    if all(neuron.function == "linear" for neuron in scene.step.path[1:]):
        beat = scene.beat("backward-pass.linear")
        title = pen.label(pen.script("label.unit-slopes"), top.at(0.5, 0.3), NORMAL)
    elif shortened.relation != "=":
        beat = scene.beat("backward-pass.common-mistake", wrong=short.result, right=edge.gradient)
        title = pen.label(pen.script("label.no-slopes"), top.at(0.5, 0.3), NORMAL, "negative")
    else:
        return
    with beat:
        scene.start_afresh(*scene.step.route, keep=full.symbols_shown)
        scene.play(short.write(out_of=full.symbols_shown), appear(title), until="numbers")
        scene.play(short.substitute(), run_time=1.3)
        scene.play(short.resolve())
        scene.play(stress(short.answer), until=END)
