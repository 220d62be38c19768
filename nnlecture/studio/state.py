"""What the page is told of the open lesson."""

from typing import Any

from nnlecture import limits
from nnlecture.cache import key_of
from nnlecture.engine import ACTIVATIONS, LOSSES, OUTPUT_ONLY
from nnlecture.lesson import Lesson
from nnlecture.lesson.cuts import notes_on_cuts
from nnlecture.lesson.language import in_its_language
from nnlecture.maths import Wording
from nnlecture.script.outline import chapters_of
from nnlecture.script.translation import built_in_languages
from nnlecture.studio.keys import with_values
from nnlecture.studio.session import Session
from nnlecture.theme import load_theme
from nnlecture.voice.models import TESTED_VOICES, find_model

type Json = dict[str, Any]


def state_of(session: Session) -> Json:
    with session.lock:
        session.follow()
        file = session.file
        return {
            "revision": session.revision,
            "outside": len(file.outside),
            "path": file.path,
            "fault": session.fault,
            "colours": (session.sound.theme if session.sound else load_theme("dark")).named,
            "undo": file.done[-1].keys if file.done else None,
            "redo": file.undone[-1].keys if file.undone else None,
            "overwritten": list(file.overwritten().items()),
            "lesson": session.sound and _described(session.sound, session),
        }


def _described(lesson: Lesson, session: Session) -> Json:
    data, settings = lesson.data, lesson.settings
    document = in_its_language(session.document)
    unseen = [("narration",), ("voice",), ("youtube",), ("outline", "skip")]
    tables = [stamp for path, stamp in session.stamps.items() if path.is_file()][1:]
    return {
        "written": with_values(document, {("data", "rows"): None}),
        "settings": settings.model_dump(mode="json", exclude={"data": {"rows"}}),
        # The stills stay as they are for as long as this does.
        "look": key_of(repr([with_values(document, dict.fromkeys(unseen)), tables])),
        "question": Wording(lesson).question,
        "rows": len(data.x),
        "sizes": lesson.network.sizes,
        "classes": list(zip(data.class_keys, data.classes, strict=True)),
        "notes": data.notes,
        "cuts": notes_on_cuts(settings.outline, lesson.script),
        "scenes": [vars(chapter) for chapter in chapters_of(lesson.script)],
        "choices": {
            "activations": [name for name in ACTIVATIONS if name not in OUTPUT_ONLY],
            "outputs": list(ACTIVATIONS),
            "losses": list(LOSSES),
            "layers": limits.HIDDEN_LAYERS,
            "width": limits.WIDTH,
            "languages": built_in_languages(),
            "voices": {name: find_model(name).accent for name in TESTED_VOICES},
        },
    }
