"""What the page can ask for. Each handler takes the session and what was sent, on a thread."""

import mimetypes
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field, JsonValue, ValidationError
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from nnlecture import limits
from nnlecture.assets import ASSETS
from nnlecture.errors import InputError, LectureError, cause_of
from nnlecture.lesson.examples import copy_example
from nnlecture.lesson.starter import write_lesson_for
from nnlecture.publish.export import export
from nnlecture.rendering.jobs.previews import beat_still, beat_video, scene_stills
from nnlecture.rendering.quality import QualityName
from nnlecture.studio import beats, starting
from nnlecture.studio.keys import Values, check_open, in_language, with_values
from nnlecture.studio.lesson_file import Conflict
from nnlecture.studio.session import Session
from nnlecture.studio.state import state_of
from nnlecture.studio.tuning import outcome_of
from nnlecture.voice.lines import Line

TAKE_BYTES = 50_000_000
RECORDINGS = "recordings"
STILL: QualityName = "m"
# The lecture's own page has its scripts in it. It may load the files beside it, and call nothing.
PAGE_POLICY = "default-src 'self' 'unsafe-inline' data: blob:; connect-src 'none'"


@dataclass(frozen=True)
class Sent:
    query: QueryParams
    body: bytes

    def __getitem__(self, name: str) -> str:
        if name not in self.query:
            raise HTTPException(400, f"{name} is missing.")
        return self.query[name]


type Handler = Callable[[Session, Sent], object]
_HANDLERS: list[tuple[str, str, int, Handler]] = []


def application(session: Session, token: str) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry often has it wrong
    routes: list[BaseRoute] = [
        Route(path, partial(_answer, session, handler), methods=[method], max_body_size=limit)
        for method, path, limit, handler in _HANDLERS
    ]
    routes.append(Mount("/", StaticFiles(directory=ASSETS / "studio", html=True)))
    return Starlette(routes=[Mount(f"/{token}", routes=routes)])


def _on(method: str, path: str, limit: int = limits.LESSON_BYTES) -> Callable[[Handler], None]:
    return lambda handler: _HANDLERS.append((method, path, limit, handler))


async def _answer(session: Session, handler: Handler, request: Request) -> Response:
    query = QueryParams({**request.query_params, **request.path_params})
    try:
        result = await run_in_threadpool(handler, session, Sent(query, await request.body()))
    except ValidationError:
        return _json({"error": "The studio did not understand that request."}, 400)
    except LectureError as error:
        # The page knows which lesson it is showing.
        message = str(error).removeprefix(str(session.file.path)).removeprefix(": ")
        message = f"The lesson{message}" if message.startswith(" ") else message
        status = 409 if isinstance(error, Conflict) else 422
        return _json({"error": message}, status)
    except OSError as error:
        return _json({"error": cause_of(error)}, 507)
    return result if isinstance(result, Response) else _json(result)


def _json(value: object, status: int = 200) -> Response:
    def plain(value: Any) -> object:
        if isinstance(value, np.ndarray | np.generic):
            return np.round(np.asarray(value), 4).tolist()
        return value

    content = to_json(value, fallback=plain, inf_nan_mode="null")
    return Response(content, status, media_type="application/json")


@_on("GET", "/api/pulse")
def _pulse(session: Session, _: Sent) -> object:
    session.follow()
    return {"revision": session.revision, "making": session.making.status}


@_on("GET", "/api/state")
def _state(session: Session, _: Sent) -> object:
    return state_of(session)


class Edit(BaseModel):
    values: list[tuple[Annotated[tuple[str, ...], Field(min_length=1, max_length=3)], JsonValue]]
    seen: int | None = None
    joins: bool = False


@_on("POST", "/api/edit")
def _edit(session: Session, sent: Sent) -> object:
    edit = Edit.model_validate_json(sent.body)
    values: Values = dict(edit.values)
    with session.lock:
        session.lesson()
        check_open(session.document, values, session.uploaded)
        values = in_language(session.document, values)
        session.edit(partial(session.file.change, values, seen=edit.seen, joins=edit.joins))
        return state_of(session)


@_on("POST", "/api/undo")
def _undo(session: Session, _: Sent) -> object:
    session.edit(session.file.undo)
    return state_of(session)


@_on("POST", "/api/redo")
def _redo(session: Session, _: Sent) -> object:
    session.edit(session.file.redo)
    return state_of(session)


@_on("GET", "/api/examples")
def _examples(*_: object) -> object:
    return starting.examples()


@_on("POST", "/api/example")
def _start_from_example(session: Session, sent: Sent) -> object:
    return _begin(session, partial(copy_example, sent["name"]), sent["name"])


@_on("POST", "/api/table", limits.FILE_BYTES)
def _table(session: Session, sent: Sent) -> object:
    """Its columns; or, once a target is chosen, a lesson on it."""
    with TemporaryDirectory(dir=session.scratch) as folder:
        table = Path(folder, starting.safe_name(sent["name"]))
        table.write_bytes(sent.body)
        if "target" not in sent.query:
            return starting.columns_in(table)
        name = table.name.partition(".")[0]
        return _begin(session, partial(write_lesson_for, table, sent["target"]), name)


def _begin(session: Session, write: Callable[[Path], list[Path]], name: str) -> object:
    with session.lock:
        if session.making.is_running:
            raise InputError("A lecture is being made. Wait for it, or cancel it.")
        wanted = session.file.path if session.is_named else None
        session.open(starting.new_lesson(write, wanted, session.home, name))
        return state_of(session)


@_on("GET", "/api/columns")
def _columns(session: Session, _: Sent) -> object:
    return starting.columns_of(session.lesson(), session.document)


@_on("POST", "/api/picture", limits.LOGO_BYTES)
def _picture(session: Session, sent: Sent) -> object:
    name = starting.keep_picture(sent.body, sent["name"], session.lesson().files[0].parent)
    session.uploaded.add(name)
    return name


@_on("GET", "/api/outcome")
def _outcome(session: Session, _: Sent) -> object:
    return outcome_of(session.lesson())


@_on("GET", "/api/beats")
def _beats(session: Session, sent: Sent) -> object:
    return beats.beats_of(session.lesson(), sent["scene"], session.workers)


@_on("GET", "/api/still")
def _still(session: Session, sent: Sent) -> object:
    """With `together`, its whole scene is drawn in one pass, and the others are then at hand."""
    lesson, beat, workers = session.lesson(), sent["beat"], session.workers
    scene = lesson.outline.scene_of(beat) if "together" in sent.query else None
    stills = scene_stills(lesson, scene, quality=STILL, workers=workers) if scene else {}
    png = stills.get(beat) or beat_still(lesson, beat, quality=STILL, workers=workers)
    return Response(png, media_type="image/png")


@_on("GET", "/api/clip")
def _clip(session: Session, sent: Sent) -> object:
    """A line with no recording yet is played in the synthetic voice."""
    lesson = session.lesson()
    lesson = lesson.changed(["voice.mix=true"]) if lesson.settings.voice.recordings else lesson
    with TemporaryDirectory(dir=session.scratch) as folder:
        clip, voiced = Path(folder, "clip.mp4"), "silent" not in sent.query
        options: dict[str, Any] = {"workers": session.workers, "cancel": session.closing}
        beat_video(beats.uncut(lesson), sent["beat"], clip, voiced=voiced, **options)
        return Response(clip.read_bytes(), media_type="video/mp4")


@_on("GET", "/api/take")
def _take(session: Session, sent: Sent) -> object:
    lesson = session.lesson()
    takes = beats.takes_of(lesson, beats.line_of(lesson, sent["beat"], session.workers))
    numbered = {str(number): take for number, take in enumerate(takes)}
    if sent["number"] not in numbered:
        raise HTTPException(404)
    return FileResponse(numbered[sent["number"]])


@_on("POST", "/api/take", TAKE_BYTES)
def _keep_take(session: Session, sent: Sent) -> object:
    """It is kept under the words that were read, even if the lesson has changed meanwhile."""
    with session.lock:
        lesson = session.lesson()
        line = beats.line_of(lesson, sent["beat"], session.workers)
        if line.text != sent["text"]:
            line = Line(line.id, sent["text"], sent["text"], {}, [])
        is_first = not lesson.settings.voice.recordings
        values: Values = {("voice", "recordings"): RECORDINGS, ("voice", "mix"): True}
        if is_first:
            lesson = lesson.with_document(with_values(session.document, values))
        beats.keep_take(lesson, line, sent.body)
        if is_first:
            session.edit(partial(session.file.change, values))
        return state_of(session)


class Order(BaseModel):
    quality: QualityName
    voiced: bool


@_on("POST", "/api/make")
def _make(session: Session, sent: Sent) -> object:
    order = Order.model_validate_json(sent.body)
    session.making.start(session.lesson(), order.quality, order.voiced)
    return session.making.status


@_on("POST", "/api/cancel")
def _cancel(session: Session, _: Sent) -> object:
    session.making.cancel()
    return session.making.status


@_on("GET", "/api/output")
def _output(session: Session, _: Sent) -> object:
    return session.making.output(session.lesson())


class Export(BaseModel):
    to: Literal["site", "slides", "moodle"]


@_on("POST", "/api/export")
def _export(session: Session, sent: Sent) -> object:
    for path in export(session.making.folder, Export.model_validate_json(sent.body).to):
        path.touch()  # one whose bytes have not changed is left as it was, and would look stale
    return session.making.output(session.lesson())


@_on("GET", "/out/{name}")
def _output_file(session: Session, sent: Sent) -> object:
    if not (path := session.making.file(sent["name"])):
        raise HTTPException(404)
    return FileResponse(path, headers={"Content-Security-Policy": PAGE_POLICY})
