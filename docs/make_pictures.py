"""Cuts the README's pictures from a rendered lecture: python docs/make_pictures.py out"""

import sys
from collections.abc import Iterator
from pathlib import Path

import av
from PIL import Image

from nnlecture.timeline import Timeline

PICTURES = Path(__file__).parent / "pictures"
STILLS = {
    "chain-rule": "backward-pass.ratios",
    "bent-plane": "training-over-time.straight",
    "landscape": "training-over-time.rolls",
}
LOOP = ("training-over-time.learns", "training-over-time.features")
LOOP_STRIDE = 9  # of 60 frames a second, shown at 20: three times as fast


def frames(video: Path, numbers: range, width: int) -> Iterator[Image.Image]:
    with av.open(video) as movie:
        for number, frame in enumerate(movie.decode(video=0)):
            if number in numbers:
                yield frame.to_image().resize((width, width * 9 // 16), Image.Resampling.LANCZOS)


def main(folder: Path) -> None:
    timeline = Timeline.model_validate_json((folder / "timeline.json").read_bytes())
    beats = {
        beat.id: (folder / "scenes" / f"{number}-{scene.slug}.mp4", beat)
        for number, scene in enumerate(timeline.scenes, start=1)
        for beat in scene.beats
    }
    PICTURES.mkdir(exist_ok=True)
    for name, beat_id in STILLS.items():
        video, beat = beats[beat_id]
        still = next(frames(video, range(beat.end - 1, beat.end), 1280))
        still.save(PICTURES / f"{name}.webp", quality=90)
    (video, first), (_, last) = (beats[beat_id] for beat_id in LOOP)
    opening, *rest = frames(video, range(first.start, last.end, LOOP_STRIDE), 960)
    opening.save(PICTURES / "training.webp", append_images=rest, duration=50, loop=0, quality=75)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
