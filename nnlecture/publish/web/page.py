"""index.html: the video with its transcript and derivations, in one file that needs no server."""

import html
from typing import Any

from nnlecture.lesson import Lesson
from nnlecture.maths import Wording
from nnlecture.publish.passages import Passage
from nnlecture.publish.web.formulas import Pictures
from nnlecture.publish.web.html import render_page
from nnlecture.publish.youtube.captions import Cue
from nnlecture.publish.youtube.description import byline, clock
from nnlecture.timeline import Timeline


def lecture_page(
    lesson: Lesson, timeline: Timeline, passages: list[Passage], cues: list[Cue]
) -> str:
    settings = lesson.settings
    pictures = Pictures(latex for passage in passages for latex, _ in passage.formulas)
    return render_page(
        "index.html",
        title=settings.title,
        byline=byline(lesson),
        summary=Wording(lesson).summary,
        language=settings.youtube.language,
        theme=lesson.theme,
        scenes=[_scene(passage, timeline.fps, pictures) for passage in passages],
        glyphs=pictures.glyphs,
        script_data={"cues": [_cue(cue) for cue in cues], "beats": _beats(timeline)},
    )


def _scene(passage: Passage, fps: int, pictures: Pictures) -> dict[str, Any]:
    return {
        "slug": passage.scene.slug,
        "title": passage.scene.title,
        "start": round(passage.start, 3),
        "clock": clock(passage.start),
        "beats": [
            [
                (round(passage.start + beat.start / fps + s.offset, 3), s.text)
                for s in beat.sentences
            ]
            for beat in passage.scene.beats
        ],
        "derivations": [(latex, role, pictures.of(latex)) for latex, role in passage.formulas],
    }


def _cue(cue: Cue) -> tuple[float, float, str]:
    return round(cue.start, 3), round(cue.end, 3), html.escape("\n".join(cue.lines), quote=False)


def _beats(timeline: Timeline) -> list[dict[str, Any]]:
    return [
        {
            "scene": scene.title,
            "start": round((scene.start + beat.start) / timeline.fps, 3),
            "settled": round((scene.start + beat.end - 0.5) / timeline.fps, 3),
        }
        for scene in timeline.scenes
        for beat in scene.beats
    ]
