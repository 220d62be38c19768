"""The illustrations of the notes, and the beats that they follow."""

from collections.abc import Callable

from nnlecture.lesson import Lesson
from nnlecture.publish.print import data_panels, picture_panels, step_panels, training_panels
from nnlecture.publish.print.documents import Drawing

Panel = Callable[[Lesson], Drawing | list[Drawing] | None]

# The rows of panels that follow a beat, if it plays. "a|b" is whichever of two beats does.
_TRAINED = "training-over-time.learns|training-over-time.stalls|training-over-time.diverges"
OF_TABLES: dict[str, list[list[Panel]]] = {
    "inputs.example": [[data_panels.data_table, data_panels.data_scatter]],
    "inputs.network": [[step_panels.names]],
    "weighted-sum.indices": [[step_panels.parameters]],
    "hidden-outputs.choice": [[step_panels.activation]],
    "final-output.prediction": [[step_panels.forward_pass]],
    "loss.curve": [[step_panels.loss]],
    "backward-pass.all": [[step_panels.gradients]],
    "update.tangent": [[step_panels.tangent, step_panels.close_up]],
    "update.race": [[training_panels.race]],
    _TRAINED: [
        [training_panels.loss_over_time, training_panels.learnt],
        [training_panels.neuron_maps],
    ],
    "training-over-time.straight": [[training_panels.bent_plane]],
    "training-over-time.rolls": [[training_panels.landscape]],
    "training-over-time.score": [[training_panels.both_losses, training_panels.unseen_answers]],
}
OF_PICTURES: dict[str, list[list[Panel]]] = OF_TABLES | {
    "inputs.example": [[picture_panels.examples]],
    "weighted-sum.overlay": [[picture_panels.weighing]],
    "backward-pass.gradient-picture": [[picture_panels.gradient]],
    _TRAINED: [[training_panels.loss_over_time], [picture_panels.trained_weights]],
    "training-over-time.score": [*OF_TABLES["training-over-time.score"], [picture_panels.mistakes]],
}


def illustrations_of(lesson: Lesson) -> dict[str, list[list[Drawing]]]:
    """By beat, for the scenes that are not skipped."""
    scenes = {chapter.slug for chapter in lesson.outline.chapters}
    drawn: dict[str, list[list[Drawing]]] = {}
    for beats, rows in (OF_PICTURES if lesson.data.image else OF_TABLES).items():
        if lesson.outline.scene_of(beats) in scenes:
            filled = [row for panels in rows if (row := _row(lesson, panels))]
            drawn |= dict.fromkeys(beats.split("|"), filled)
    return drawn


def _row(lesson: Lesson, panels: list[Panel]) -> list[Drawing]:
    drawn = [panel(lesson) or [] for panel in panels]
    return [one for each in drawn for one in (each if isinstance(each, list) else [each])]
