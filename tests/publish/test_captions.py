import random
import re
from itertools import pairwise

import pytest
import srt
from timelines import timeline_saying

from nnlecture.publish.youtube.captions import as_srt, cues_of
from nnlecture.script.catalogue import built_in

WORDS = "the loss of a neuron is 0.4217, and so we multiply its backpropagation weight by −12.5"


def subtitles(timeline):
    return [
        (cue.start.total_seconds(), cue.end.total_seconds(), cue.content.split("\n"))
        for cue in srt.parse(as_srt(cues_of(timeline, built_in("en"))))
    ]


def random_sentences(seed):
    rng = random.Random(seed)
    return [" ".join(rng.choices(WORDS.split(), k=rng.randint(1, 45))) + "." for _ in range(30)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("speed", [5, 14, 19.5])
def test_cues_keep_the_subtitle_norms_and_every_word(seed, speed):
    sentences = random_sentences(seed)
    timeline = timeline_saying(sentences, characters_a_second=speed)
    cues = subtitles(timeline)
    for start, end, lines in cues:
        assert len(lines) <= 2 and max(map(len, lines)) <= 42
        assert len(" ".join(lines)) / 20 <= end - start <= 7
    assert all(one[1] <= other[0] for one, other in pairwise(cues))
    assert cues[-1][1] <= timeline.frames / timeline.fps
    assert " ".join(line for *_, lines in cues for line in lines) == " ".join(sentences)


@pytest.mark.parametrize("fps", [15, 30, 60])
def test_each_sentence_is_captioned_from_its_first_frame(fps):
    timeline = timeline_saying([f"Beat {'on ' * (n % 7)}time." for n in range(200)], fps=fps)
    starts = [beat.start / fps for beat in timeline.scenes[0].beats]
    assert [start for start, *_ in subtitles(timeline)] == pytest.approx(starts, abs=0.001)


def test_a_quick_sentence_runs_on_into_its_pause():
    text = "This one is said rather more quickly than it can be read."
    timeline = timeline_saying([text, "Next."], characters_a_second=25)
    (start, end, _), (next_start, *_) = subtitles(timeline)
    assert end - start >= len(text) / 20
    assert next_start == pytest.approx(timeline.scenes[0].beats[1].start / 15, abs=0.001)


def test_captions_keep_up_with_a_voice_too_fast_to_read():
    sentences = [*random_sentences(0), "The end."]
    timeline = timeline_saying(sentences, characters_a_second=40)
    cues = subtitles(timeline)
    assert " ".join(line for *_, lines in cues for line in lines) == " ".join(sentences)
    assert all(end - start > 0.2 for start, end, _ in cues)
    assert cues[-1][0] - timeline.scenes[0].beats[-1].start / 15 < 0.7


def test_cues_and_lines_break_between_clauses():
    text = (
        "If we nudge this weight a little, the weighted sum moves too, "
        "and that in turn moves the output of the neuron and the loss."
    )
    first, second = (lines for *_, lines in subtitles(timeline_saying([text])))
    assert first == ["If we nudge this weight a little,", "the weighted sum moves too,"]
    assert second == ["and that in turn moves the output", "of the neuron and the loss."]


def test_a_word_longer_than_a_line_is_split_and_not_lost():
    cues = subtitles(timeline_saying(["神经网络" * 30]))
    assert "".join(line for *_, lines in cues for line in lines) == "神经网络" * 30
    assert all(len(line) <= 42 for *_, lines in cues for line in lines)


def test_text_is_never_taken_for_styling():
    [(*_, lines)] = subtitles(timeline_saying([r"<b>a</b> {b} \input while z < 0"]))
    assert not re.search(r"</?b>|[{}\\]", lines[0])
    assert lines[0].endswith("z < 0")


def test_a_cue_waits_for_its_first_word_where_the_voice_pauses():
    first, second = "Each activation that we cross brings its own slope of 0.25,", "each connection"
    timeline = timeline_saying([f"{first} {second} brings its weight to the growing product."])
    (sentence,) = timeline.scenes[0].beats[0].sentences
    sentence.spoken = sentence.spoken.replace("0.25", "zero point two five")
    said = sentence.spoken.split()
    before = said.index("each")
    sentence.word_starts = [0.2 * n + 1.5 * (n >= before) for n in range(len(said))]
    saved = type(timeline).model_validate_json(timeline.model_dump_json())
    starts = {lines[0][: len(second)]: start for start, _, lines in subtitles(saved)}
    assert starts[second] == pytest.approx(0.2 * before + 1.5, abs=0.001)
