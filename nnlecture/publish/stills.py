"""Single frames of a rendered video."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import av
from PIL import Image


def stills(video: Path, frames: Iterable[int], fps: int) -> Iterator[Image.Image]:
    """Each is decoded from the key frame before it. Raises EOFError for one past the end."""
    with av.open(video) as container:
        stream = container.streams.video[0]
        stream.cctx.thread_type = "AUTO"
        assert stream.time_base
        for number in frames:
            container.seek(int(number / stream.time_base / fps), stream=stream)
            # A still stretch may be stored as one long frame, so the last one begun is the one.
            shown = None
            for frame in container.decode(stream):
                assert frame.time is not None
                if frame.time > (number + 0.5) / fps:
                    break
                shown = frame
            if shown is None or number >= (container.duration or 0) / av.time_base * fps + 0.5:
                raise EOFError(f"{video} has no frame {number}")
            yield shown.to_image()
