"""A real scheduler and two real workers, all on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
import wave
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import av
import numpy as np
import pytest
from distributed import Client
from PIL import Image

from nnlecture.errors import InputError
from nnlecture.lesson import Lesson
from nnlecture.rendering.jobs.previews import script_of
from nnlecture.rendering.jobs.workers import Workers

# Python runs this at the start of each of the cluster's processes. It makes them another
# machine, which has none of the lecturer's files, and keeps them to loopback.
SITECUSTOMIZE = """
import sys

def confine(event, arguments):
    if event in ("open", "os.listdir", "os.scandir") and str(arguments[0]).startswith({theirs!r}):
        raise FileNotFoundError(2, "Not on this machine", str(arguments[0]))
    if event in ("socket.bind", "socket.connect") and isinstance(arguments[1], tuple):
        if arguments[1][0] not in ("127.0.0.1", "::1"):
            raise PermissionError(f"{{arguments[1]}} is not loopback")

sys.addaudithook(confine)
"""
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_for(condition):
    deadline = time.monotonic() + 600
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


@pytest.fixture
def cluster(tmp_path, tmp_path_factory):
    started = {}

    def start(name, *arguments):
        home = tmp_path_factory.mktemp(name)
        (home / "sitecustomize.py").write_text(SITECUSTOMIZE.format(theirs=f"{tmp_path}{os.sep}"))
        imports = os.pathsep.join([str(home), *sys.path])
        own = {"PYTHONPATH": imports, "NNLECTURE_CACHE": home / "cache", "TMPDIR": home}
        started[name] = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *ON_LOOPBACK],
            cwd=home,
            env=os.environ | {key: str(value) for key, value in own.items()},
        )
        return home

    try:
        card = start("scheduler", "scheduler", "--port=0", "--scheduler-file=card") / "card"
        address = json.loads(wait_for(lambda: card.exists() and card.read_text()))["address"]
        start("survivor", "worker", address, "--nthreads=1", "--name=survivor")
        # With no nanny to restart it, it stays dead.
        home = start("victim", "worker", address, "--nthreads=1", "--name=victim", "--no-nanny")
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield SimpleNamespace(address=address, victim=started["victim"], victim_home=home)
    finally:
        for process in reversed(started.values()):
            process.kill()  # a worker ends with its nanny
            process.wait()


def record_a_tone_for_each_line(lesson_file, scene):
    with Workers(1) as workers:
        lines = script_of(Lesson.load(lesson_file), workers, [scene])
    takes = lesson_file.parent / "takes"
    takes.mkdir()
    tone = np.pad(9000 * np.hanning(12_000) * np.sin(np.arange(12_000) * 0.2), 8000)
    for line in lines:
        with wave.open(str(takes / line.recording), "wb") as take:
            take.setparams((1, 2, 16_000, 0, "NONE", ""))
            take.writeframes(tone.astype("<i2").tobytes())


def test_files_go_out_and_come_back_though_a_worker_is_killed(
    cluster, batch, lesson_file, tmp_path
):
    record_a_tone_for_each_line(lesson_file, "loss")
    Image.new("RGB", (64, 64), "teal").save(lesson_file.parent / "logo.png")
    options = [
        *("--vary", "training.epochs=5,6", "--scenes", "loss", "-q", "l", "--jobs", "1"),
        *("--set", "voice.recordings=takes", "--set", "cards.logo=logo.png"),
    ]

    def victim_is_rendering():
        return any(cluster.victim_home.rglob("render.staging"))

    with ThreadPoolExecutor() as threads:
        running = threads.submit(batch, *options, "--scheduler", cluster.address)
        wait_for(lambda: running.done() or victim_is_rendering())
        cluster.victim.kill()
        assert not running.done()
        assert "2 made, 0 up to date, 0 failed" in running.result().out
    assert victim_is_rendering()  # it died half way
    for epochs in (5, 6):
        folder = tmp_path / "out" / f"epochs={epochs}" / "excerpt"
        timeline = json.loads((folder / "timeline.json").read_bytes())
        assert (timeline["voice"], timeline["lesson"]["training"]["epochs"]) == ("recorded", epochs)
        with av.open(folder / "lecture.mp4") as video:
            assert video.streams.video[0].frames == timeline["scenes"][0]["frames"]
            assert max(frame.to_ndarray().max() for frame in video.decode(audio=0)) > 0.05
    assert "0 made, 2 up to date" in batch(*options).out

    worksheets = ["--vary", "seed=1,2", "--worksheets"]
    assert "2 made" in batch(*worksheets, "--scheduler", cluster.address).out
    batch(*worksheets, "--jobs", "1", "-o", tmp_path / "here")
    for name in ("seed=1/worksheet.pdf", "seed=2/answers.pdf", "answers.xlsx"):
        assert (tmp_path / "out" / name).read_bytes() == (tmp_path / "here" / name).read_bytes()


def test_a_scheduler_that_does_not_answer_is_named(batch, monkeypatch):
    monkeypatch.setattr("nnlecture.batch.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(InputError, match=f"--scheduler {address}: no Dask scheduler"):
            batch("--vary", "seed=1", "--worksheets", "--scheduler", address)
