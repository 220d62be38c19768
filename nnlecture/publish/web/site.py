"""site.zip: the page, what it links to, and a video small enough for a course site."""

from fractions import Fraction
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import av
from av.audio import AudioStream
from av.video import VideoStream
from av.video.frame import PictureType
from av.video.reformatter import VideoReformatter

from nnlecture.errors import InputError
from nnlecture.folder import output_folder

SITE, VIDEO = "site.zip", "lecture.mp4"
# Named one by one, so that neither the answers nor the timeline, which holds data, can get in.
HANDED_OUT = ("index.html", "thumbnail.png", "notes.pdf", "worksheet.pdf", "lecture.srt")

MOST_HEIGHT, MOST_FPS = 720, 30
KEYFRAME_SECONDS = 10
# The quality is constant, under a ceiling that keeps any 15 minutes, with their sound, below 40 MB.
PICTURE = {"crf": "25", "preset": "veryfast", "maxrate": "270k", "bufsize": "16M"}
SOUND_RATE, SOUND_BITS = 24_000, 40_000


def write_site(folder: Path) -> Path:
    """Pack an output folder for students. It needs neither the lesson nor its data."""
    if missing := [name for name in (VIDEO, *HANDED_OUT) if not (folder / name).is_file()]:
        raise InputError(
            f"{folder} lacks {', '.join(missing)}. Give a folder that `nnlecture render` wrote, "
            "or render into it again."
        )
    with output_folder(folder, "site") as output:
        output.refuse_foreign([SITE])
        small = output.staging / VIDEO
        try:
            _shrink(folder / VIDEO, small)
        except av.InvalidDataError:
            raise InputError(
                f"{folder / VIDEO} is damaged. Delete it, and render the lecture again."
            ) from None
        with ZipFile(output.staging / SITE, "w") as archive:
            for path in (*(folder / name for name in HANDED_OUT), small):
                entry = ZipInfo(path.name)  # undated, so that its bytes repeat
                entry.external_attr = 0o100644 << 16  # a web server must be able to read it
                archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
        small.unlink()
        output.commit()
    return folder / SITE


def _shrink(source: Path, target: Path) -> None:
    """Each frame that is kept stays at its time, so the page's chapters and pauses still hold."""
    options = {"movflags": "+faststart"}
    with av.open(source) as large, av.open(target, "w", container_options=options) as small:
        picture = large.streams.video[0]
        picture.cctx.thread_type = "AUTO"
        fps = round(float(picture.guessed_rate or MOST_FPS))
        stride = max(1, fps // MOST_FPS)
        video = _picture_like(picture, Fraction(fps, stride), small)
        audio = _speech_in(small) if large.streams.audio else None
        scaler, count = VideoReformatter(), 0
        for frame in large.decode(picture, *large.streams.audio[:1]):
            if isinstance(frame, av.VideoFrame):
                if count % stride == 0:
                    kept = scaler.reformat(
                        frame, video.cctx.width, video.cctx.height, interpolation="AREA"
                    )
                    kept.pts, kept.time_base = count // stride, Fraction(stride, fps)
                    kept.pict_type = PictureType.NONE  # or every old keyframe would stay one
                    small.mux(video.encode(kept))
                count += 1
            elif audio and isinstance(frame, av.AudioFrame):
                small.mux(audio.encode(frame))
        small.mux(video.encode(None))
        if audio:
            small.mux(audio.encode(None))


def _picture_like(
    source: VideoStream, fps: Fraction, container: av.container.OutputContainer
) -> VideoStream:
    stream = container.add_stream("libx264", fps, dict(PICTURE))
    old, new = source.cctx, stream.cctx
    new.height = min(old.height, MOST_HEIGHT)
    new.width = 2 * round(old.width * new.height / old.height / 2)
    new.pix_fmt, new.gop_size, new.thread_type = "yuv420p", round(KEYFRAME_SECONDS * fps), "FRAME"
    for tag in ("colorspace", "color_primaries", "color_trc", "color_range"):
        setattr(new, tag, getattr(old, tag))
    return stream


def _speech_in(container: av.container.OutputContainer) -> AudioStream:
    stream = container.add_stream("aac", SOUND_RATE, layout="mono")
    stream.cctx.bit_rate = SOUND_BITS
    return stream
