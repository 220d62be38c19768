"""Why blame is what it is, and one hidden weight's gradient from end to end."""

from dataclasses import replace

from nnlecture.maths import Edge, Neuron, backward
from nnlecture.maths.functions import form_of
from nnlecture.script.words import only_if
from nnlecture.stage.layout import NORMAL, ROOMY, WORK, Box
from nnlecture.stage.morph import morph
from nnlecture.stage.motion import appear, grow, stress, together, vanish, write
from nnlecture.stage.narrated import END
from nnlecture.stage.scene import LectureScene
from nnlecture.stage.working import Working


def explain_the_blame(scene: LectureScene, neuron: Neuron, blame: Working) -> None:
    below = replace(WORK, top=blame.box.bottom - 0.3)
    link, chain = (scene.pen.fitted(s, below, ROOMY) for s in backward.blame_links(neuron))
    with scene.say(
        "backward-pass.why-the-weight",
        "Why the weight? "
        "Nudge this hidden output, and the next z moves by that nudge times the weight. "
        "So blame is just one more link in the chain: how the loss responds to this neuron.",
    ):
        scene.play(scene.diagram.light(*neuron.outgoing), stress(*blame.in_role("weight")))
        scene.play(scene.pulse(neuron), until="and the next")
        scene.play(write(link), scene.signals.glow(neuron.outgoing), until="So blame")
        back = scene.signals.glow(neuron.outgoing, "gradient", backward=True)
        scene.play(morph(link.pieces, chain.pieces), back, until="how the")
        scene.play(stress(*blame.symbols[:1], blame.answer), until=END)
    with (
        scene.say(
            "backward-pass.paths",
            "This neuron feeds {count} others, so it reaches the loss along {count} paths. "
            "Each path carries its own share of the blame, and we add them all up.",
            count=len(neuron.outgoing),
        )
        if len(neuron.outgoing) > 1
        else scene.say(
            "backward-pass.one-path",
            "Here there is one path to the loss. "
            "Each further output would add another path, and we would add up their blame.",
        )
    ):
        scene.play(scene.signals.glow(neuron.outgoing), until="Each")
        paths = (scene.signals.glow([edge], "gradient", True) for edge in neuron.outgoing)
        scene.play(together(*paths, lag=0.5), stress(*blame.operands, run_time=2), until=END)
    scene.play(vanish(chain), run_time=0.3)


def find_the_slope(scene: LectureScene, neuron: Neuron, slope: Working) -> None:
    with scene.say(
        "backward-pass.hidden-slope",
        "To get back through the neuron itself, we need the slope of its {curve}. "
        "{rule} Here it is {value}.",
        rule=form_of(neuron.function).slope_rule,
        curve=form_of(neuron.function).title,
        value=slope.result,
    ):
        scene.play(scene.diagram.light(neuron), scene.pulse(neuron), until="we need")
        scene.play(slope.write(), until="Here it")
        scene.play(slope.substitute(), run_time=1.2)
        scene.play(slope.resolve())


def blame_a_sibling(scene: LectureScene, neuron: Neuron) -> None:
    (line,) = scene.work_out(backward.error_signal_in_full(neuron))
    with scene.say(
        "backward-pass.next-signal",
        "The neuron beside it does the same with its own weight and slope, "
        "and its error signal is {value}.",
        value=neuron.delta,
    ):
        scene.start_afresh(*neuron.outgoing, keep=scene.signals.tags_on(scene.step.neurons))
        scene.play(scene.signals.weights(neuron.outgoing), run_time=0.5)
        scene.work(line, numbers_at="with its", result_at="{value}")
        scene.play(stress(line.answer, *scene.signals.tags_on([neuron])))


def work_a_hidden_weight(scene: LectureScene, edge: Edge) -> None:
    route = scene.step.route
    above, below = WORK.split(2, gap=0.1)
    links = scene.pen.fitted(backward.hidden_links(edge), above, NORMAL)
    (line,) = scene.work_out(backward.hidden_chain(edge), area=below)
    with scene.say(
        "backward-pass.hidden-weight",
        "Let's write one hidden weight's gradient out in full. "
        "Walk back from {start}, and pick up a link at every stage, "
        "until you reach the weight.",
        start="the loss" if backward.has_one_path(edge) else "the blame that we added up",
    ):
        scene.start_afresh(*route, *edge.neuron.outgoing)
        scene.play(scene.signals.weights(route[1:]))
        scene.play(write(*links.left_side), until="Walk")
        glows = (scene.signals.glow([leg], "gradient", backward=True) for leg in route[::-1])
        scene.play(
            write(*links.pieces[len(links.left_side) :]), together(*glows, lag=0.8), until=END
        )
    with scene.say(
        "backward-pass.hidden-links",
        "We have met every one of these. Each activation brings its slope, "
        "{weights}and the last link is the input.",
        weights=only_if(backward.has_one_path(edge), "each connection brings its weight, "),
    ):
        scene.play(line.write(out_of=links.pieces, keep=True), until="Each")
        scene.play(stress(*line.in_role("z")), until="{weights}")
        scene.play(stress(*line.in_role("weight"), *scene.signals.tags), until="and the last")
        scene.play(stress(line.operands[-1]), scene.pulse(edge.source), until=END)
    with scene.say(
        "backward-pass.hidden-gradient",
        "With all our numbers in, this gradient comes to {value}.",
        value=edge.gradient,
    ):
        scene.play(line.substitute(), until="{value}")
        scene.play(line.resolve())
        scene.play(scene.signals.tag({edge: edge.gradient}, Box.of(line.answer)))
    with scene.say(
        "backward-pass.shortcut",
        "Everything before the last link is just the hidden neuron's error signal. "
        "So our shortcut, error signal times input, is this whole chain in disguise.",
    ):
        scene.play(
            grow(scene.pen.wash(*links.right_side[:-2], role="gradient")), until="the hidden"
        )
        scene.play(scene.signals.tag({edge.neuron: edge.neuron.delta}))
        scene.at("error signal times")
        scene.play(stress(*scene.signals.tags_on([edge.neuron])), scene.pulse(edge.source))
        scene.play(stress(line.answer, *scene.signals.tags_on([edge])), until=END)
    if backward.has_one_path(edge):
        drop_the_slopes(scene, edge, line)


def drop_the_slopes(scene: LectureScene, edge: Edge, full: Working) -> None:
    shortened = backward.without_slopes(edge)
    top, below = WORK.split(1.2, gap=0)
    (short,) = scene.work_out(shortened, area=below.split(3.6)[0])
    if all(neuron.function == "linear" for neuron in scene.step.path[1:]):
        beat = scene.say(
            "backward-pass.linear",
            "Here every activation is linear, so the slopes are all 1, and drop out. "
            "That leaves a short form, which holds for linear networks only.",
        )
        title = scene.pen.label("every slope is 1", top.at(0.5, 0.3), NORMAL)
    elif shortened.relation != "=":
        title = scene.pen.label("wrong: no slopes", top.at(0.5, 0.3), NORMAL, "negative")
        beat = scene.say(
            "backward-pass.common-mistake",
            "A common mistake is to leave the slopes out. "
            "That would give {wrong} here, when the true gradient is {right}.",
            wrong=short.result,
            right=edge.gradient,
        )
    else:
        return
    with beat:
        scene.start_afresh(*scene.step.route, keep=[*full.symbols_shown, *scene.signals.tags])
        scene.play(short.write(out_of=full.symbols_shown), appear(title), until="That")
        scene.play(short.substitute(), run_time=1.3)
        scene.play(short.resolve())
        scene.play(stress(short.answer, *scene.signals.tags_on([edge])), until=END)
