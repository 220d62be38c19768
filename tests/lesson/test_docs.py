"""The reference pages stay in step with the code."""

import re
import tomllib
from operator import attrgetter
from pathlib import Path

from nnlecture import limits
from nnlecture.engine import ACTIVATIONS, LOSSES
from nnlecture.lesson import EXAMPLES, Lesson
from nnlecture.lesson.validation import KEYS

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES_PART, KEYS_PART = (DOCS / "lesson.md").read_text("utf-8").split("## Keys")


def first_two_cells(text):
    return dict(re.findall(r"^\| `(.+?)` \| ?(.*?) \|", text, re.MULTILINE))


def test_the_reference_lists_every_key_and_choice():
    assert sorted(first_two_cells(KEYS_PART)) == sorted(KEYS)
    assert all(f'`"{name}"`' in KEYS_PART for name in [*ACTIVATIONS, *LOSSES])


def test_the_stated_defaults_are_those_of_the_smallest_lesson(tmp_path):
    (path := tmp_path / "lesson.toml").write_text(
        EXAMPLES_PART.split("```")[1].removeprefix("toml")
    )
    settings = Lesson.load(path).settings
    stated = {
        key: tomllib.loads(f"value = {literal[1]}")["value"]
        for key, default in first_two_cells(KEYS_PART).items()
        if (literal := re.match("`(.+?)`", default))
    }
    assert len(stated) > 20
    assert stated == {key: [] if (v := attrgetter(key)(settings)) == () else v for key in stated}


def test_the_reference_lists_every_example_with_its_shape():
    shapes = {name: cell.split(",")[0] for name, cell in first_two_cells(EXAMPLES_PART).items()}
    assert shapes == {n: "-".join(map(str, Lesson.example(n).network.sizes)) for n in EXAMPLES}


def test_every_limit_is_stated():
    page = (DOCS / "data.md").read_text("utf-8").split("## Limits")[1].split("##")[0]
    for name, limit in vars(limits).items():
        if name.isupper():
            forms = [f"{limit // 10**6} MB"] if "BYTES" in name else [f"{limit:,.0f}", f"{limit:g}"]
            assert any(re.search(rf"[ ±]{re.escape(form)}[ ;,]", page) for form in forms), name
