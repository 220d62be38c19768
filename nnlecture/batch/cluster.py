"""Jobs on a Dask cluster that shares no disk with us: all that they need or make is sent."""

import json
import logging
import sys
from collections.abc import Mapping
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import dask.config
from distributed import Client, KilledWorker, get_worker
from distributed.client import ClosedClientError

from nnlecture.batch.job import Job
from nnlecture.batch.summary import Summary
from nnlecture.errors import InputError, LectureError
from nnlecture.folder import OWN_FOLDER
from nnlecture.lesson.language import VOICE_FILES
from nnlecture.software import source_fingerprint
from nnlecture.voice.models import find_model
from nnlecture.voice.recordings import Recordings

CONNECT_SECONDS = 10
FEWEST_IN_FLIGHT = 32  # so that workers which join late find work

Files = Mapping[str, bytes]  # by relative name


class Cluster:
    def __init__(self, address: str) -> None:
        # A voice model makes a task large, and a task outlives a worker as scattered data does not.
        dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"})
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we word its errors
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError, ValueError:
            raise InputError(
                f"--scheduler {address}: no Dask scheduler answers there. "
                "Give the address that `dask scheduler` prints, as in tcp://HOST:8786."
            ) from None
        threads = sum(self._client.nthreads().values())
        if not threads:
            print(f"Waiting for a `dask worker` to join {address}.", file=sys.stderr)
        self.in_flight = max(FEWEST_IN_FLIGHT, 2 * threads)

    def close(self) -> None:
        self._client.close()

    def make(self, job: Job, path: Path) -> Summary:
        """If its worker dies, Dask gives the job to another."""
        task = (job, _voice_files(job), source_fingerprint())
        try:
            files, summary = self._client.submit(_make_on_worker, *task, pure=False).result()
        except KilledWorker:
            raise LectureError(
                "Each worker that took it died. If memory is short, add --jobs 1."
            ) from None
        except CancelledError, ClosedClientError:
            raise LectureError("The connection to the scheduler was lost.") from None
        with job.staging(path) as staging:
            _write(files, staging)
        return summary


def _voice_files(job: Job) -> Files:
    """The lesson holds its data and logo, but only names its recordings and its voice."""
    voice = job.lesson.settings.voice
    if job.options.worksheets_only or not job.options.voiced:
        return {}
    paths = Recordings(job.lesson).files if voice.recordings else []
    if voice.name.endswith(VOICE_FILES) and Path(voice.name).exists():  # recordings may need none
        paths += find_model(voice.name).own_files
    return {path.name: path.read_bytes() for path in paths}


def _make_on_worker(job: Job, voice_files: Files, source: str) -> tuple[Files, Summary]:
    worker = get_worker()
    if source != source_fingerprint():
        raise LectureError(f"The worker {worker.address} has another version of nnlecture.")
    share = job.options.jobs or max(1, job.options.processes // worker.state.nthreads)
    # In Dask's own scratch folder, which it clears up after a worker that was killed.
    with TemporaryDirectory(dir=worker.local_directory) as scratch:
        voice_folder, output = Path(scratch, "voice"), Path(scratch, "output")
        voice_folder.mkdir()
        _write(voice_files, voice_folder)
        job = _with_voice_in(voice_folder, job) if voice_files else job
        summary = replace(job, options=replace(job.options, jobs=share)).make(output)
        files = {
            path.relative_to(output).as_posix(): path.read_bytes()
            for path in output.rglob("*")
            if path.is_file() and not path.is_relative_to(output / OWN_FOLDER)
        }
    return files, summary


def _with_voice_in(folder: Path, job: Job) -> Job:
    voice = job.lesson.settings.voice
    moved = {"recordings": folder} if voice.recordings else {}
    if voice.name.endswith(VOICE_FILES):
        moved["name"] = folder / Path(voice.name).name
    overrides = [
        f"voice.{key}={json.dumps(str(path), ensure_ascii=False)}" for key, path in moved.items()
    ]
    return replace(job, lesson=job.lesson.changed(overrides))


def _write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
