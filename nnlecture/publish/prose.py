"""The narration as it reads on paper, where nothing moves, lights up or has a colour."""

from nnlecture.lesson import Lesson
from nnlecture.timeline import Beat

# By beat id, with the beat's own placeholders. Any other beat reads as it is spoken.
ON_PAPER = {
    "inputs.question": "",  # the notes open with it
    "inputs.glimpse": "",
    "inputs.glimpse-of-failure": "",
    "inputs.data": "The network is shown {count}, where we know {features}, and the true answer. "
    "{source}",
    "inputs.example": "We follow one {row} all the way through.",
    "inputs.too-large": "A neuron squeezes its numbers through a curve, the {curve}. "
    "But for {name}, a raw {value} lands where that curve is flat, and all {rows} look alike.",
    "inputs.scale": "So we scale each column: subtract its {offset}, and divide by its {spread}.",
    "weighted-sum.indices": "In a weight's name, the raised number is the layer, not a power. "
    "The lower two say at which neuron it {first}, and at which it {second}.",
    "hidden-outputs.slide": "The height of the curve at our z, {output}, "
    "is the neuron's output, or activation.",
    "hidden-outputs.siblings": "The next neuron gives {output}.",
    "hidden-outputs.dead": "For one neuron, z is never above 0, whichever {row} we try. "
    "So it always gives 0: it is a dead ReLU.",
    "hidden-outputs.saturated": "One neuron sits far out, where the curve is flat. "
    "It is saturated: changing z hardly changes its output.",
    "hidden-outputs.features": "Hidden neurons decide nothing. "
    "They make features: new ways to describe each {row}, which flow on to the next layer.",
    "backward-pass.depends": "A network learns from being wrong. "
    "But which way should each weight move? Take one weight into the output. "
    "The loss depends on the prediction, which depends on z, which depends on that weight.",
    "backward-pass.links": "We work out its links in turn.",
    "backward-pass.read-the-bars": "A negative gradient asks for a larger value, and a positive "
    "one for a smaller. The further it is from 0, the more the loss cares.",
    "backward-pass.twins": "Some neurons here are twins: they have equal weights, so they get "
    "equal gradients. They will never part, which is why weights should start out different.",
    "update.tangent": "Plot the loss against one weight, "
    "and its gradient is the slope of the tangent.",
    "update.rates": "The rate matters. Too small, and we barely move. "
    "Too large, and we {overshoot}.",
    "training-over-time.cycle": "Training repeats the whole step, {how}. "
    "One pass through the data is an epoch.",
    "training-over-time.picture": "",  # the figure's caption says how to read it
    "training-over-time.features": "{finding}. "
    "The rest of the network blends them into the boundary between the classes.",
    "training-over-time.dead": "A dead ReLU gets no gradient, and adds nothing to the answer.",
    "training-over-time.twins": "The twins never parted, "
    "so together they only do the work of one neuron.",
}


def words_of(beat: Beat, lesson: Lesson) -> str:
    """A lecturer's own words are printed as they are."""
    if beat.id.endswith(".title"):  # the notes are headed by it
        return ""
    words = beat.text
    if beat.id in ON_PAPER and beat.id not in lesson.settings.narration:
        words = ON_PAPER[beat.id].format_map(beat.placeholders).strip()
    return f"{words} {spread_defined(lesson)}".strip() if beat.id == "inputs.scale" else words


def spread_defined(lesson: Lesson) -> str:
    """Nothing, unless the lesson's scaling has a spread."""
    if lesson.settings.data.scale != "standard":
        return ""
    return (
        "A column's spread is its standard deviation: "
        "the square root of the average squared distance from its mean."
    )
