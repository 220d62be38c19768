import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--renew", action="store_true", help="Store the control stills anew.")
    parser.addoption(
        "--show-differences", type=Path, metavar="FOLDER", help="Draw the stills that changed."
    )


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keeps every test, and every process that it starts, out of the user's cache."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NNLECTURE_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session", autouse=True)
def strict_subprocesses():
    """Gives the processes that tests start the warning filters of pyproject.toml."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parent / "strict"), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def cli():
    """Runs the command line in a new process, and checks its exit status."""

    def run(*arguments, status=0, cwd=None, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "nnlecture", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env=os.environ | (env or {}),
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run
