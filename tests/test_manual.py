import re
import shlex
import tomllib
from pathlib import Path

import pytest
from chapters import BUILT_IN
from typer.main import get_command

from nnlecture.cli import app
from nnlecture.engine import activations
from nnlecture.lesson import Lesson
from nnlecture.lesson.examples import copy_example
from nnlecture.lesson.validation import KEYS
from nnlecture.preview.rehearsal import rehearse
from nnlecture.rendering.jobs.previews import script_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def found(pattern):
    return [
        pytest.param(match, id=page.name)
        for page in PAGES
        for match in re.findall(pattern, page.read_text("utf-8"), re.MULTILINE)
    ]


@pytest.mark.parametrize("block", found(r"^```(?:sh|powershell)\n((?:.*\n)*?)```"))
def test_each_command_line_parses_and_sets_real_keys(block):
    for line in re.findall(r"^\S*nnlecture (.*)", block, re.MULTILINE):
        name, *arguments = shlex.split(line, comments=True)
        given = get_command(app).commands[name].make_context(name, arguments).params
        for setting in (*(given.get("overrides") or ()), *(given.get("vary") or ())):
            assert setting.partition("=")[0] in KEYS


@pytest.mark.parametrize("words", found(r"`(?:\S+ )?nnlecture ([^`]*)`"))
def test_each_command_named_in_the_text_has_its_options(words):
    name, *arguments = words.split()
    known = [flag for option in get_command(app).commands[name].params for flag in option.opts]
    assert {word for word in arguments if word.startswith("-")} <= set(known)


def test_every_option_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for name, command in get_command(app).commands.items():
        assert f"| `{name} " in manual
        for option in command.params:
            if flags := [flag for flag in option.opts if flag.startswith("-")]:
                assert re.search(rf"[ `\[]({'|'.join(flags)})\b", manual), (name, flags)


@pytest.mark.parametrize("block", found(r"^```toml\n((?:.*\n)*?)```"))
def test_each_lesson_loads(block, tmp_path):
    copy_example("placement", tmp_path)
    data = '[data]\nfile = "students.csv"\ntarget = "placed"\n'
    whole = block if "data" in tomllib.loads(block) else block + data
    (tmp_path / "lesson.toml").write_text(whole, "utf-8")
    lesson = Lesson.load(tmp_path / "lesson.toml")
    if lesson.settings.narration:
        assert set(lesson.settings.narration) <= {line.id for line in script_of(lesson)}


def test_the_added_activation_works_as_written(monkeypatch):
    monkeypatch.setitem(activations.ACTIVATIONS, "softplus", None)  # so that it is removed again
    (line,) = re.findall(r"^ACTIVATIONS.*", (ROOT / "docs/python.md").read_text("utf-8"), re.M)
    exec(line, dict(vars(activations)))
    lesson = Lesson.load(None, ["network.activation=softplus", "style.derivations=false"])
    assert lesson.training.history[-1] < lesson.training.history[0] / 2
    scenes = rehearse(lesson, [BUILT_IN["hidden-outputs"], BUILT_IN["training-over-time"]])
    assert "We will use the softplus." in [beat.text for scene in scenes for beat in scene.beats]


def test_the_walk_through_runs_as_written(cli, tmp_path):
    commands = re.findall(r"^nnlecture (.*)", (ROOT / "docs/commands.md").read_text(), re.M)
    for command in commands:
        cli(*shlex.split(command), cwd=tmp_path)
    assert (tmp_path / "draft/lecture.mp4").exists()
    assert list((tmp_path / "sheets").glob("*.png"))


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), (page.name, target)
            if heading:
                titles = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                assert heading in anchors, (page.name, target, heading)
