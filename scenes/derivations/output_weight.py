"""One output weight's gradient, link by link."""

from nnlecture.maths import Edge, Neuron, backward, forward
from nnlecture.maths.experiments import activation_curve, loss_curve
from nnlecture.maths.functions import title_of
from nnlecture.scenes.pictures.slope import LinkSlope
from nnlecture.stage.layout import ROOMY, Box, Layout
from nnlecture.stage.motion import grow, stress, vanish, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.text import Formula
from nnlecture.stage.working import Working


def work_the_chain(scene: LectureScene, edge: Edge, derivatives: Formula) -> None:
    output, area = edge.neuron, scene.ask_for(Layout.PICTURE)
    top, below = area.split(2.1, gap=0.1)
    (chain,) = scene.work_out(backward.chain_rule(edge), area=area)
    chain.centre_symbols(Box.of(derivatives).centre)
    with scene.beat("backward-pass.links"):
        scene.start_afresh(keep=[derivatives])
        scene.play(chain.dissolve_from(derivatives), run_time=0.7)
        scene.play(chain.glide(top.split(1.4)[0]), until=END)
    if backward.is_coupled(output):
        link_through_softmax(scene, output, chain, below)
    else:
        link_the_loss(scene, output, chain, below)
        link_the_activation(scene, output, chain, below)
    link_the_weight(scene, edge, chain, below)
    with scene.beat("backward-pass.product", value=edge.gradient):
        scene.tidy(vanish(*scene.on_stage(below)), run_time=0.3)
        scene.play(chain.glide(area.split(4.6)[0]), run_time=0.6)
        scene.play(chain.substitute(), until="result")
        scene.play(chain.resolve())


def link_the_loss(scene: LectureScene, output: Neuron, chain: Working, area: Box) -> None:
    left, right = area.padded(-0.6, 0).cut(5.2, gap=0.5)
    above, below = right.split(0.9, gap=0.1)
    (line,) = scene.work_out(backward.blame(output), area=below)
    is_one_term = output.function == "softmax" or not output.siblings
    source = forward.loss(scene.step).statement if is_one_term else forward.general_loss(scene.step)
    loss = scene.pen.fitted(source, above, ROOMY)
    picture = LinkSlope(scene.pen, loss_curve(output), left)
    cases = "say", scene.step.loss_name, "result"
    with scene.beat("backward-pass.loss-link", *cases, value=output.blame):
        scene.play(stress(*chain.terms(line.result.name)), picture.draw(), until="point")
        scene.play(write(loss), until="rule")
        scene.work(line)
        scene.play(chain.note(line), run_time=0.8)


def link_the_activation(scene: LectureScene, output: Neuron, chain: Working, area: Box) -> None:
    left, right = area.padded(-0.6, 0).cut(5.2, gap=0.5)
    (line,) = scene.work_out(backward.slope(output), area=right)
    picture = LinkSlope(scene.pen, activation_curve(output), left)
    curve, cases = (
        title_of(output.function, scene.lesson.script),
        ("say", output.function, "result"),
    )
    with scene.beat("backward-pass.slope-link", *cases, curve=curve, value=line.result):
        scene.tidy(vanish(*scene.on_stage(area)), run_time=0.3)
        scene.play(stress(*chain.terms(line.result.name)), picture.draw(), until="rule")
        scene.play(line.write(), until="numbers")
        scene.play(line.substitute(), run_time=1.2)
        scene.play(line.resolve(), run_time=0.6)
        scene.play(chain.note(line), run_time=0.8)


def link_through_softmax(scene: LectureScene, output: Neuron, chain: Working, area: Box) -> None:
    (line,) = scene.work_out(backward.error_signal(output), area=area)
    with scene.beat("backward-pass.softmax-link", value=output.delta):
        scene.work(line)
        scene.play(chain.note(line))


def link_the_weight(scene: LectureScene, edge: Edge, chain: Working, area: Box) -> None:
    above, below = area.split(1.9, gap=0.1)
    total = scene.pen.fitted(forward.weighted_sum(edge.neuron).statement, above)
    (line,) = scene.work_out(backward.last_link(edge), area=below)
    with scene.beat("backward-pass.weight-link", value=edge.source.a):
        scene.tidy(vanish(*scene.on_stage(area)), run_time=0.3)
        scene.play(write(total), stress(*chain.terms(line.result.name)), until="pair")
        pair = total.terms(edge.weight.name, edge.source.a.name)
        washes = [scene.pen.wash(*pair, role="weight")] if pair else []
        scene.play(grow(*washes), until="link")
        scene.play(line.write(), until="result")
        scene.play(line.resolve())
        scene.play(chain.note(line), run_time=0.8)


def reuse_the_signal(scene: LectureScene, edge: Edge, gradient: Working) -> None:
    if others := [other for other in scene.diagram.edges_into([edge.neuron]) if other != edge]:
        other = max(others, key=lambda other: other.gradient.value != 0)
        (line,) = scene.work_out(backward.gradient(other))
        scene.tidy(scene.signals.tag({edge: edge.gradient}, Box.of(gradient.answer)), run_time=0.7)
        with scene.beat("backward-pass.next-weight", value=other.gradient):
            scene.start_afresh(other, keep=scene.signals.tags)
            scene.work(line)
            scene.play(scene.signals.tag({other: other.gradient}, Box.of(line.answer)))
