"""The script has every entry that the code asks for, and no other."""

import ast
import re
from functools import cache
from pathlib import Path

from nnlecture.engine import ACTIVATIONS, LOSSES
from nnlecture.script.catalogue import built_in
from nnlecture.script.translation import OPEN_TABLES

ROOT = Path(__file__).parents[2]
SCRIPT = built_in("en")
LOSS_WORDS = {word for name in LOSSES for word in name.split("-")}
PART = r"[\w.-]*"


@cache
def source_nodes():
    files = [
        *(ROOT / "nnlecture").rglob("*.py"),
        *(ROOT / "scenes").rglob("*.py"),
        *(ROOT / "engine").glob("*.py"),
    ]
    return [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]


def pattern_of(node):
    """What a string in the source can be, if it may name an entry."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return re.escape(node.value)
    if isinstance(node, ast.JoinedStr):
        return "".join(pattern_of(part) or PART for part in node.values)
    return None


@cache
def names_in_use():
    patterns = {pattern for node in source_nodes() if (pattern := pattern_of(node))}
    for file in (ROOT / "assets/templates").rglob("*.*"):
        patterns |= set(map(re.escape, re.findall(r"""["']([\w.-]+)["']""", file.read_text())))
        starts = re.findall(r"""["']([\w.-]+)["'] [~+] """, file.read_text())
        patterns |= {re.escape(start) + PART for start in starts if "." in start}
    # A pattern that is nearly all gaps would match anything.
    telling = (p for p in patterns if len(re.findall("[a-z]", p.replace(PART, ""))) >= 2)
    return re.compile("|".join(sorted(p for p in telling if " " not in p)))


def is_named(name):
    return bool(names_in_use().fullmatch(name))


def is_used(key):
    for beat in SCRIPT.beats:
        if key.startswith(f"{beat}."):
            case = key.removeprefix(f"{beat}.")
            if case.startswith("paper."):
                return f"{beat}.{case.removeprefix('paper.')}" in SCRIPT
            words = [case, *case.split("-")]
            is_chosen = (
                case in ("defines", "paper", *ACTIVATIONS)
                or is_named(case)
                or all(
                    is_named(word) or is_named(f"-{word}") or word in LOSS_WORDS
                    for word in words[1:]
                )
            )
            return (is_named(beat) or is_named(f"{beat}-2")) and is_chosen
    if key.startswith(OPEN_TABLES):
        return True
    parts = key.split(".")
    tables = [".".join(parts[:end]) for end in range(1, len(parts))]
    return is_named(key) or any(table in whole_tables() for table in tables)


@cache
def whole_tables():
    """Those that the code reads as a whole."""
    calls = calls_to("table")
    asked = re.compile("|".join(p for p in calls if p.replace(PART, "").strip(r"\.")))
    tables = {key.rpartition(".")[0] for key in SCRIPT.entries}
    tables |= {key.partition(".")[0] for key in SCRIPT.entries}
    return {table for table in tables if asked.fullmatch(table)} | {"retired"}


def calls_to(*functions):
    """The first argument of each call, where that is a string."""
    return {
        pattern
        for node in source_nodes()
        if isinstance(node, ast.Call) and node.args
        if getattr(node.func, "attr", getattr(node.func, "id", "")) in functions
        if (pattern := pattern_of(node.args[0]))
    }


def test_no_entry_is_unused():
    assert not is_used("label.never-shown")
    assert not is_used("loss.square.never-chosen")
    assert [key for key in SCRIPT.entries if not is_used(key)] == []


def test_no_entry_is_missing():
    beats = [*SCRIPT.beats, "hidden-outputs.layer-2"]
    for asked, known in ((calls_to("script"), SCRIPT.entries), (calls_to("beat"), beats)):
        assert len(asked) > 50
        assert [p for p in asked if not any(re.fullmatch(p, name) for name in known)] == []
