import json
import re
import tomllib

import numpy as np
import pytest

from nnlecture.errors import InputError
from nnlecture.lesson import EXAMPLES, Lesson
from nnlecture.lesson.examples import copy_example
from nnlecture.lesson.starter import write_lesson_for


def test_init_then_numbers(cli, tmp_path):
    folder = tmp_path / "Zoë's 课"
    cli("init", folder)
    printed = cli("numbers", folder / "lesson.toml").stdout
    for line in ("ŷ = 0.42", "L = 0.34 → 0.27", "gets all 60 right", "a 42% chance of placement"):
        assert line in printed


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_copied_example_is_the_same_lesson(name, tmp_path):
    copy_example(name, tmp_path)
    assert Lesson.load(tmp_path / "lesson.toml").fingerprint() == Lesson.example(name).fingerprint()


def test_init_lists_every_example_and_suggests_the_nearest(cli, tmp_path):
    listing = re.sub(r"\s", "", cli("init", "--help").stdout)
    assert all(name in listing for name in EXAMPLES)
    assert '"xor"?' in cli("init", tmp_path, "--example", "xo", status=2).stderr


@pytest.mark.parametrize("mine", ["lesson.toml", "students.csv"])
def test_init_overwrites_nothing(tmp_path, mine):
    (tmp_path / mine).write_text("mine")
    with pytest.raises(InputError, match=mine):
        copy_example("placement", tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {mine: "mine"}


def test_numbers_as_json_can_be_worked_again_by_hand(cli):
    keys = ["network.hidden=[]", "training.epochs=3", "training.learning_rate=0.25"]
    done = cli("numbers", "--json", *(f"--set={key}" for key in keys))
    found = json.loads(done.stdout)
    (layer,) = found["layers"]
    x, weights = np.array(found["x"]), np.array(layer["weights"])[:, 0]
    a = 1 / (1 + np.exp(-(x @ weights + layer["biases"][0])))
    gradient = -2 * (1 - a) * a * (1 - a) * x

    assert (found["rows"], found["y"], len(found["history"])) == (60, [1], 4)
    assert found["loss"] == pytest.approx((1 - a) ** 2)
    assert np.ravel(layer["grad_weights"]) == pytest.approx(gradient)
    assert np.ravel(layer["new_weights"]) == pytest.approx(weights - 0.25 * gradient)


def test_numbers_tells_of_divergence_and_never_imports_manim(cli):
    keys = ["network.activation=linear", "network.output=linear", "training.learning_rate=5"]
    done = cli("numbers", *(f"--set={key}" for key in keys), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Training diverges" in done.stderr
    assert not re.search(r"\b(nan|inf)\b", done.stdout)
    assert "nnlecture.engine" in done.stderr
    assert "manim" not in done.stderr


def test_output_is_utf8_whatever_the_system_uses(cli):
    assert "ŷ = 0.42" in cli("numbers", env={"PYTHONIOENCODING": "cp1252"}).stdout


def test_bad_input_exits_2_with_one_line(cli):
    done = cli("numbers", "--set", "style.theme=drak", status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)


def test_a_folder_that_cannot_be_written_is_named_in_one_line(cli, tmp_path):
    (cache := tmp_path / "cache").write_text("a file, not a folder")
    options = ["--vary", "seed=1", "--set", "narration.loss.mine=Hello.", "--no-voice"]
    done = cli("batch", *options, status=1, cwd=tmp_path, env={"NNLECTURE_CACHE": str(cache)})
    assert done.stderr.startswith(str(cache))
    assert done.stderr.count("\n") == 1


def test_init_writes_a_lesson_for_a_table_that_gives_the_same_numbers(cli, load, tmp_path):
    rows = (f"{n},{n % 7 if n % 3 else ''},{'abc'[n % 3]},{int(n % 7 > 2)}" for n in range(36))
    bare = load('id,"mass_kg ""net""",it\'s,placed\n' + "\n".join(rows))
    cli("init", tmp_path / "new", "--data", tmp_path / "data.csv", "--target", "Placed")
    text = (tmp_path / "new" / "lesson.toml").read_text("utf-8")
    assert tomllib.loads(text)["data"]["features"] == ['mass_kg "net"', "it's"]
    assert '"id" looks like an ID' in text

    found = json.loads(cli("numbers", "--json", tmp_path / "new" / "lesson.toml").stdout)
    assert found["inputs"] == ['mass_kg "net"', "it's=a", "it's=b", "it's=c"]
    assert (found["rows"], found["classes"], list(found["left_out"])) == (36, ["no", "yes"], ["id"])
    assert found["history"] == bare.training.history.tolist()
    assert found["example"] == bare.settings.data.example
    assert found["score"] == {name: getattr(bare.score, name) for name in found["score"]} != {}


def test_init_keeps_the_key_that_settles_a_table_and_writes_nothing_without_it(tmp_path):
    (table := tmp_path / "t.csv").write_text("a,y\n2,no\n3,no\n-999,no\n7,yes\n9,yes")
    with pytest.raises(InputError, match=r"data\.missing"):
        write_lesson_for(table, "y", tmp_path)
    assert list(tmp_path.iterdir()) == [table]
    (written,) = write_lesson_for(table, "y", tmp_path, ["data.missing=[-999]"])
    assert len(Lesson.load(written).data.x) == 4
