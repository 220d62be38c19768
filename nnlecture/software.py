"""A fingerprint of the code that makes a lecture: ours, and that of the libraries below it."""

import sys
from contextlib import suppress
from functools import cache
from importlib import import_module, metadata
from pathlib import Path

import cairo
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from nnlecture.cache import digest_of, key_of

PACKAGES = ("nnlecture", "nnlecture.assets", "nnlecture.engine", "nnlecture.scenes")


def software_fingerprint() -> str:
    return key_of(source_fingerprint(), _versions(), cairo.cairo_version(), sys.version)


def source_fingerprint() -> str:
    """Each package by itself, since in a checkout they do not lie within one another."""
    digests = {
        f"{package}/{path.relative_to(root).as_posix()}": digest_of(path)
        for package in PACKAGES
        for root in map(Path, import_module(package).__path__)
        for path in root.rglob("*")
        if path.is_file() and "__pycache__" not in path.relative_to(root).parts
    }
    return key_of(digests)


@cache  # a batch asks hundreds of times
def _versions() -> dict[str, str]:
    versions: dict[str, str] = {}
    waiting = ["nnlecture"]
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in versions:
            with suppress(metadata.PackageNotFoundError):  # one for another platform
                facts = metadata.metadata(name)
                versions[name] = facts["Version"]
                needs = facts.get_all("Requires-Dist", [])
                waiting += [Requirement(need).name for need in needs if "extra ==" not in need]
    return versions
