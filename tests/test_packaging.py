"""What pyproject.toml promises to a user's installer."""

import ast
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import chain
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]

DEPRECATED_CALL = """
import datetime
exec("datetime.datetime.utcnow()", {{"__name__": "{}", "datetime": datetime}})
"""


def by_name(*lists):
    return {canonicalize_name(each.name): each for each in map(Requirement, chain(*lists))}


def imported_by_the_source():
    for folder in ("nnlecture", "engine", "scenes"):
        for file in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    yield node.module.partition(".")[0]


def test_every_library_that_we_import_is_required():
    required = by_name(PROJECT["dependencies"], EXTRAS["upload"], EXTRAS["cluster"])
    providers = packages_distributions()
    # Pydantic chooses the version of its own core.
    libraries = {*imported_by_the_source()} - {
        *sys.stdlib_module_names,
        "nnlecture",
        "pydantic_core",
    }
    assert "numpy" in libraries
    assert not [
        library
        for library in libraries
        if required.keys().isdisjoint(map(canonicalize_name, providers.get(library, [])))
    ]


def test_every_requirement_has_a_lower_bound_and_a_pin_within_its_bounds():
    pins = by_name((ROOT / "constraints.txt").read_text("utf-8").splitlines())
    for name, requirement in by_name(PROJECT["dependencies"], *EXTRAS.values()).items():
        [pin] = pins[name].specifier
        assert pin.version in requirement.specifier, name
        assert ">=" in {bound.operator for bound in requirement.specifier}, name


def test_a_deprecated_call_of_ours_fails_here_and_in_a_new_process():
    ours, theirs = DEPRECATED_CALL.format("nnlecture.voice"), DEPRECATED_CALL.format("manim")
    with pytest.raises(DeprecationWarning):
        exec(ours)
    for code, status in ((ours, 1), (theirs, 0)):
        assert subprocess.run([sys.executable, "-c", code]).returncode == status
