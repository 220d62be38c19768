"""index.html: the video, its big pictures, an explorer and a step to work, in one file."""

from nnlecture.lesson import Lesson
from nnlecture.publish.passages import Passage
from nnlecture.publish.plain import clock
from nnlecture.publish.summary import byline, summary, verdict
from nnlecture.publish.web.explorer import explorer_of
from nnlecture.publish.web.formulas import Formulas
from nnlecture.publish.web.html import render_page
from nnlecture.publish.web.pictures import big_pictures
from nnlecture.publish.web.playback import Playback, caption
from nnlecture.publish.web.practice import formulas_in, practice_of
from nnlecture.publish.youtube.captions import Cue
from nnlecture.timeline import Timeline

TRAINING_SCENE = "training-over-time"  # without it, nothing has told the reader what an epoch is


def lecture_page(
    lesson: Lesson, timeline: Timeline, passages: list[Passage], cues: list[Cue]
) -> str:
    slugs, playback = [scene.slug for scene in timeline.scenes], Playback(lesson, timeline)
    scenes = [playback.scene(passage) for passage in passages]
    explorer = explorer_of(lesson) if TRAINING_SCENE in slugs else None
    practice = practice_of(lesson, slugs)
    formulas = Formulas(
        [
            *(latex for scene in scenes for latex, _ in scene["derivations"]),
            *(latex for scene in scenes for beat in scene["beats"] for latex in beat["formulas"]),
            *(latex for layer in (explorer or {}).get("layers", []) for latex in layer["symbols"]),
            *(formulas_in(practice) if practice else []),
        ],
        lesson.script.locale,
    )
    seconds = timeline.frames / timeline.fps
    return render_page(
        "index.html",
        lesson,
        byline=byline(lesson),
        summary=summary(lesson),
        verdict=verdict(lesson) if explorer else "",
        seconds=round(seconds, 3),
        length=clock(seconds),
        scenes=scenes,
        questions=playback.questions(),
        playback={"cues": [caption(cue) for cue in cues], "steps": playback.steps()},
        pictures=big_pictures(lesson.script, timeline),
        explorer=explorer,
        practice=practice,
        draw=formulas.draw,
        glyphs=formulas.glyphs,
    )
