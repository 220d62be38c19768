import shutil
import signal
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

from nnlecture.lesson.examples import copy_example


@dataclass
class Studio:
    process: subprocess.Popen
    address: str
    path: Path

    @property
    def written(self):
        return tomllib.loads(self.path.read_text("utf-8"))

    def edit_outside(self, old, new):
        text = self.path.read_text("utf-8")
        assert old in text
        self.path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture(scope="module")
def open_studio():
    """Runs the command. It must stop on Ctrl-C, having printed nothing but its address."""

    def close(process):
        if process.poll() is None:
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60) == ("", None)
            assert process.returncode == 0

    with ExitStack() as stack:

        def start(folder, *arguments):
            command = [sys.executable, "-m", "nnlecture", "studio", "--no-browser", *arguments]
            process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            stack.callback(close, process)
            return Studio(process, process.stdout.readline().strip(), folder / "lesson.toml")

        yield start


@pytest.fixture(scope="module")
def running(open_studio, tmp_path_factory):
    folder = tmp_path_factory.mktemp("the lecturer's #1")
    copy_example("placement", folder)
    return open_studio(folder, "lesson.toml")


@pytest.fixture
def studio(running):
    """On the default lesson, whatever an earlier test did to it."""
    folder = running.path.parent
    for path in folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    copy_example("placement", folder)
    return running
