"""A lecture recorded for an earlier release needs no new recording."""

import json
from pathlib import Path

import pytest

from nnlecture import Lesson
from nnlecture.rendering.jobs.previews import script_of

# What `nnlecture script` listed in the first release. Add to it; never change it.
RELEASED = json.loads(Path(__file__).with_name("released_recordings.json").read_text())


def recordings_asked_for(example, folder):
    lines = script_of(Lesson.example(example, [f"voice.recordings='{folder}'"]))
    return {line.recording for line in lines if line.text}


@pytest.mark.parametrize("example", RELEASED)
def test_released_recordings_are_all_that_is_needed(example, tmp_path):
    for name in RELEASED[example]:
        (tmp_path / name).touch()
    assert recordings_asked_for(example, tmp_path) == set(RELEASED[example])

    (former,) = (name for name in RELEASED[example] if name.startswith("loss.gap-"))
    (tmp_path / former).unlink()
    (new,) = recordings_asked_for(example, tmp_path) - set(RELEASED[example])
    assert new.startswith("loss.gap-")
