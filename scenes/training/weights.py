"""The neuron maps of a lesson whose inputs are pictures: the weights form while it trains."""

import numpy as np

from nnlecture.maths.maps import NeuronMaps
from nnlecture.maths.replay import Replay
from nnlecture.scenes.pictures.dashboard import whole_frame
from nnlecture.scenes.pictures.weight_pictures import WeightPictures
from nnlecture.scenes.training.maps import TROUBLES, train, troubled_neurons
from nnlecture.stage.scene import LectureScene


def weight_pictures(scene: LectureScene, replay: Replay) -> None:
    lesson, is_deep = scene.lesson, bool(scene.step.hidden)
    picture = WeightPictures(scene.pen, lesson, whole_frame(scene))
    picture.show(replay.network_at(0))
    with scene.beat("training-over-time.picture", "pixels" if is_deep else "pixels-alone", "wall"):
        scene.start_afresh(also=[scene.header.hide()])
        scene.play(picture.build())
        scene.play(picture.build_the_wall())
        scene.at("wall")
        scene.play(picture.flash())
    train(scene, picture, replay)
    for trouble in TROUBLES:
        neurons = troubled_neurons(lesson, trouble)
        if neurons and neurons[0][0] == 0 and lesson.verdict != "diverged":
            with scene.beat(f"training-over-time.{trouble}"):
                scene.play(picture.single_out(*neurons))
    if replay.succeeds and is_deep:
        neuron = NeuronMaps(lesson.data, replay.training.final).ranked(1)[0]
        keenest = np.argsort(-lesson.data.x @ replay.training.final.weights[0][:, neuron])
        with scene.beat("training-over-time.features", "pixels"):
            scene.play(picture.single_out((0, neuron)))
            scene.at("fans")
            scene.play(picture.swap_the_wall(keenest))
