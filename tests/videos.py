"""Small videos made by hand, for tests that need no rendering."""

import av
import numpy as np


def write_video(path, frames, fps, size=(64, 36), tone=False):
    """Each frame is one grey, which counts the frames from 0 to 255 and round again."""
    with av.open(path, "w", container_options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", fps, {"preset": "ultrafast", "g": "30"})
        stream.cctx.width, stream.cctx.height = size
        sound = container.add_stream("aac", 48000, layout="stereo") if tone else None
        for number in range(frames):
            picture = np.full((size[1], size[0], 3), number % 256, np.uint8)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture)))
        container.mux(stream.encode())
        if sound:
            wave = 0.3 * np.sin(np.arange(48000 * frames // fps, dtype=np.float32) / 20)
            samples = av.AudioFrame.from_ndarray(np.tile(wave, (2, 1)), "fltp", "stereo")
            samples.sample_rate, samples.pts = 48000, 0
            container.mux([*sound.encode(samples), *sound.encode()])
