"""Renders that are cut short, started as a lecturer would: from a script with no main guard."""

import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from nnlecture.cache import SEAL, digests_in

SCRIPT = """
import os, pathlib, resource, sys, time
import nnlecture
from nnlecture.errors import LectureError
from nnlecture.stage.scene import LectureScene

output, fate = sys.argv[1:]
sign = pathlib.Path(output + ".pid").absolute()

class Aside(LectureScene):
    def construct(self):
        print("What a scene prints does no harm.")
        self.hold(0.5)
        if fate == "hang":
            sign.with_suffix(".new").write_text(str(os.getpid()))
            sign.with_suffix(".new").rename(sign)
            time.sleep(100)
        if fate == "fill the disk":
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        if fate == "raise":
            raise ValueError("a slip in my scene")

def on_progress(progress):
    if fate == "be killed" and progress.stage == "drawing" and progress.share:
        os.kill(os.getpid(), 9)

lesson = nnlecture.Lesson.example("perceptron", ["style.derivations=false", "seed=3"])
try:
    done = nnlecture.render(
        lesson, output, quality="l", scenes=["loss", Aside], voice=False, jobs=1,
        on_progress=on_progress,
    )
except LectureError as error:
    sys.exit(str(error))
print(len(done.drawn))
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("faults")
    (home / "script.py").write_text(SCRIPT)
    return home


@pytest.fixture(scope="module")
def start(home):
    started = []

    def start(output, fate="finish", cache="cache"):
        process = subprocess.Popen(
            [sys.executable, "script.py", output, fate],
            cwd=home,
            env=os.environ | {"NNLECTURE_CACHE": cache, "TMPDIR": str(home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # A test run in the background would hand down its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()


@pytest.fixture(scope="module")
def pair(start):
    """What two renders at once, sharing an empty cache, print."""
    return [process.communicate() for process in [start("out"), start("other")]]


@pytest.fixture
def previous_output_survives(home, pair):
    before = published(home / "out")
    yield
    assert published(home / "out") == before


def published(folder):
    return {name: digest for name, digest in digests_in(folder).items() if name[0] != "."}


def hanging(home, start, **options):
    """A render that is stuck in its second scene, and its worker."""
    (sign := home / "out.pid").unlink(missing_ok=True)
    process = start("out", "hang", **options)
    while not sign.exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    return process, psutil.Process(int(sign.read_text()))


def has_ended(worker):
    try:
        return worker.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_two_renders_at_once_share_a_cache_and_both_succeed(home, pair):
    assert all(printed for printed, _ in pair), pair
    assert not any("Warning" in errors for _, errors in pair)
    assert published(home / "out") == published(home / "other")


@pytest.mark.usefixtures("previous_output_survives")
class TestCutShort:
    def test_ctrl_c_ends_the_workers(self, home, start):
        process, worker = hanging(home, start)
        os.killpg(process.pid, signal.SIGINT)
        process.communicate(timeout=20)  # far less than the scene would take
        assert has_ended(worker)

    def test_a_second_render_into_the_folder_is_refused_and_a_crash_is_named(self, home, start):
        process, worker = hanging(home, start)
        assert "another render is writing here" in start("out").communicate()[1]
        worker.kill()
        assert "Aside died" in process.communicate(timeout=20)[1]

    def test_a_kill_ends_the_workers(self, home, start):
        process, _ = hanging(home, start)
        process.kill()
        process.communicate(timeout=20)  # the worker holds the pipe of errors until it ends

    def test_after_a_kill_the_next_render_goes_on_from_the_finished_pieces(self, home, start):
        shutil.rmtree(home / "cache/pieces")
        start("out", "be killed").communicate(timeout=60)
        assert len(list(home.glob(f"cache/pieces/*/{SEAL}"))) == 2  # one of each scene
        drawn = int(start("out").communicate()[0])
        assert len(list(home.glob(f"cache/pieces/*/{SEAL}"))) == 2 + drawn

    def test_a_full_disk_is_one_plain_message(self, start):
        _, errors = start("out", "fill the disk").communicate()
        assert "File too large. The last output is whole" in errors
        assert "Traceback" not in errors

    def test_a_slip_in_ones_own_scene_is_shown_where_it_is(self, start):
        _, errors = start("out", "raise").communicate()
        assert "in construct" in errors
        assert "a slip in my scene" in errors
