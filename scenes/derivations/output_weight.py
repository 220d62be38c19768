"""One output weight's gradient, link by link."""

from nnlecture.maths import Edge, Neuron, backward, forward
from nnlecture.maths.experiments import activation_curve, loss_curve, nudge_ratio
from nnlecture.maths.functions import form_of
from nnlecture.scenes.pictures.slope import LinkSlope
from nnlecture.script.words import only_if
from nnlecture.stage.layout import NORMAL, ROOMY, WORK, Box
from nnlecture.stage.motion import grow, stress, vanish, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.text import Formula
from nnlecture.stage.working import Working

CHAIN, UNDER_CHAIN = WORK.split(2.1, gap=0.15)
LINK_PICTURE, LINK = UNDER_CHAIN.cut(2.45)
PRODUCT, UNDER_PRODUCT = WORK.split(4.1)


def work_the_chain(scene: LectureScene, edge: Edge, derivatives: Formula) -> None:
    output = edge.neuron
    (chain,) = scene.work_out(backward.chain_rule(edge), area=CHAIN)
    chain.centre_symbols(Box.of(derivatives).centre)
    with scene.say(
        "backward-pass.links", "Let's give each link its own colour, and work them out in turn."
    ):
        scene.start_afresh(edge, keep=[derivatives])
        scene.play(chain.dissolve_from(derivatives))
        scene.play(chain.glide(CHAIN), until=END)
    if backward.is_coupled(output):
        link_through_softmax(scene, output, chain)
    else:
        link_the_loss(scene, output, chain)
        link_the_activation(scene, output, chain)
    link_the_weight(scene, edge, chain)
    with scene.say(
        "backward-pass.product",
        "Multiply the links together, and the gradient is {value}. {meaning}",
        value=edge.gradient,
        meaning=scene.wording.meaning_of(edge.gradient),
    ):
        scene.play(vanish(*scene.on_stage(UNDER_CHAIN)), run_time=0.3)
        scene.play(chain.glide(PRODUCT), run_time=0.6)
        scene.play(chain.substitute(), until="{value}")
        scene.play(chain.resolve())
        scene.play(scene.signals.tag({edge: edge.gradient}, Box.of(chain.answer)))
        scene.play(scene.signals.glow([edge], "gradient", backward=True), until=END)
    nudge = nudge_ratio(edge)
    if nudge.agrees:
        (line,) = scene.work_out(nudge.measured, area=UNDER_PRODUCT, slow=0)
        differs = line.result.figure() != edge.gradient.figure()
        with scene.say(
            "backward-pass.as-nudged",
            "Our nudge told {nearly}the same story. "
            "The change in the loss, over the change in the weight, was {value}. {why}",
            nearly=only_if(differs, "nearly "),
            why=only_if(differs, "A smaller nudge would come closer still."),
            value=line.result,
        ):
            scene.work(line, numbers_at="over the", result_at="{value}")


def link_the_loss(scene: LectureScene, output: Neuron, chain: Working) -> None:
    (line,) = scene.work_out(backward.blame(output), area=LINK.split(0.9, gap=0.1)[1])
    is_one_term = output.function == "softmax" or not output.siblings
    source = forward.loss(scene.step).statement if is_one_term else forward.general_loss(scene.step)
    loss = scene.pen.fitted(source, LINK.split(0.9)[0], NORMAL)
    with scene.say(
        "backward-pass.loss-link",
        "The first is the slope of the loss curve, at our prediction. "
        "{rule} With our numbers, it comes to {value}.",
        rule=scene.wording.loss_slope_rule,
        value=output.blame,
    ):
        picture = LinkSlope(scene.pen, loss_curve(output), LINK_PICTURE)
        scene.play(stress(*chain.terms(line.result.name)), picture.draw(), until="at our")
        scene.play(write(loss), until="{rule}")
        scene.work(line, numbers_at="With our", result_at="{value}")
        scene.play(chain.note(line))


def link_the_activation(scene: LectureScene, output: Neuron, chain: Working) -> None:
    (line,) = scene.work_out(backward.slope(output), area=LINK)
    form = form_of(output.function)
    with scene.say(
        "backward-pass.slope-link",
        "The second is the slope of the {curve}, at our z. {rule} Here it is {value}.",
        curve=form.title,
        rule=form.slope_rule,
        value=line.result,
    ):
        picture = LinkSlope(scene.pen, activation_curve(output), LINK_PICTURE)
        scene.play(vanish(*scene.on_stage(UNDER_CHAIN)), run_time=0.3)
        scene.play(stress(*chain.terms(line.result.name)), picture.draw(), until="{rule}")
        scene.play(line.write(), until="Here")
        scene.play(line.substitute(), run_time=1.2)
        scene.play(line.resolve(), run_time=0.6)
        scene.play(chain.note(line), run_time=0.8)


def link_through_softmax(scene: LectureScene, output: Neuron, chain: Working) -> None:
    (line,) = scene.work_out(backward.error_signal(output), area=UNDER_CHAIN)
    with scene.say(
        "backward-pass.softmax-link",
        "Softmax ties the outputs together, so this z reaches the loss through all of them. "
        "Adding up those routes gives {value}.",
        value=output.delta,
    ):
        scene.work(line, numbers_at="Adding", result_at="{value}")
        scene.play(chain.note(line))


def link_the_weight(scene: LectureScene, edge: Edge, chain: Working) -> None:
    above, below = UNDER_CHAIN.split(2.1, gap=0.1)
    total = scene.pen.fitted(forward.weighted_sum(edge.neuron).statement, above, ROOMY)
    (line,) = scene.work_out(backward.last_link(edge), area=below)
    with scene.say(
        "backward-pass.weight-link",
        "The last link is the easiest. In the sum, this weight multiplies one incoming value, "
        "so the link is just that value, {value}.",
        value=edge.source.a,
    ):
        scene.play(vanish(*scene.on_stage(UNDER_CHAIN)), stress(*chain.terms(line.result.name)))
        scene.play(write(total), until="this weight")
        pair = total.terms(edge.weight.name, edge.source.a.name)
        washes = [scene.pen.wash(*pair, role="weight")] if pair else []
        scene.play(grow(*washes), scene.signals.glow([edge]), until="so the link")
        scene.play(line.write(), until="{value}")
        scene.play(line.resolve())
        scene.play(chain.note(line), run_time=0.8)


def reuse_the_signal(scene: LectureScene, edge: Edge, gradient: Working) -> None:
    if others := [other for other in scene.diagram.edges_into([edge.neuron]) if other != edge]:
        other = max(others, key=lambda other: other.gradient.value != 0)
        (line,) = scene.work_out(backward.gradient(other))
        with scene.say(
            "backward-pass.next-weight",
            "That saves a lot of work. For the next weight we keep the same error signal, "
            "and only swap the incoming value. Its gradient is {value}.",
            value=other.gradient,
        ):
            scene.play(scene.signals.tag({edge: edge.gradient}, Box.of(gradient.answer)))
            scene.at("For the")
            scene.start_afresh(other, keep=scene.signals.tags)
            scene.work(line, numbers_at="and only", result_at="{value}")
            scene.play(scene.signals.tag({other: other.gradient}, Box.of(line.answer)))
