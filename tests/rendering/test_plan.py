"""What a render would redraw after a change, judged by the keys and without drawing."""

import shutil
import subprocess
import sys
from importlib import metadata

import pytest
from chapters import BUILT_IN
from PIL import Image

import nnlecture.scenes
from nnlecture import Lesson, software
from nnlecture.assets import ASSETS
from nnlecture.errors import InputError
from nnlecture.lesson.settings import Section, Settings
from nnlecture.rendering.jobs import plan
from nnlecture.rendering.jobs.plan import Plan
from nnlecture.rendering.jobs.training import train_once
from nnlecture.software import software_fingerprint

ROWS = "a,b,c,y,other\n1,2,3,0,1\n2,1,5,1,1\n4,3,1,1,0\n0,5,2,0,0\n"
LESSON = '[data]\nfile = "data.csv"\nfeatures = ["a", "b"]\ntarget = "y"\n[network]\nhidden = [1]\n'
EVERY = set(BUILT_IN)
TRAINING = {"inputs", "update", "training-over-time"}
CARDS = {"inputs", "training-over-time"}
# A new value for each key, and the scenes that can show it.
CHANGES = {
    "title": ("Other", {"inputs"}),
    "language": ("own.toml", EVERY),
    "seed": ("8", EVERY),
    "outline.skip": ('["loss.square"]', {"loss"}),
    "outline.add": ('[{after = "loss.square", say = "Mine."}]', {"loss"}),
    "outline.questions": ("false", EVERY),
    "data.test": ("other.csv", TRAINING),
    "style.colours": ('{weight = "#FFCB05"}', EVERY),
    "words.gender": ("feminine", EVERY),
    "youtube.playlist": ("PL0123456789abcdef", set()),
    "narration": ('{"loss.square" = "Other."}', {"loss"}),
    "data.file": ("other.csv", EVERY),
    "data.features": ('["a", "c"]', EVERY),
    "data.target": ("other", EVERY),
    "data.scale": ("minmax", EVERY),
    "data.example": ("4", EVERY),
    "network.hidden": ("[2]", EVERY),
    "network.activation": ("relu", EVERY),
    "network.output": ("step", EVERY),
    "network.weights": ("[[[0.1], [0.2]], [[0.3]]]", EVERY),
    "network.biases": ("[[0.11], [0.22]]", EVERY),
    "training.loss": ("half-squared", EVERY),
    "training.learning_rate": ("0.123", TRAINING),
    "training.epochs": ("11", TRAINING),
    "training.batch": ("2", TRAINING),
    "training.train_biases": ("false", EVERY),
    "style.notation": ("to-from", EVERY),
    "style.derivations": ("false", EVERY),
    "style.decimals": ("3", EVERY),
    "style.theme": ("light", EVERY),
    "style.typesetter": ("tex", EVERY),
    "style.preamble": ("relax", EVERY),
    "voice.name": ("en_GB-cori-high", EVERY),
    "voice.recordings": ("takes", EVERY),
    "voice.mix": ("true", EVERY),
    "voice.speed": ("1.1", EVERY),
    **{f"words.{key}": ("other", EVERY) for key in ("row", "rows", "question")},
    **{f"words.{key}": ("other", EVERY) for key in ("outcome", "source")},
    **{f"words.{key}": ('{a = "other"}', EVERY) for key in ("names", "units", "say")},
    "words.classes": ('{1 = "other"}', EVERY),
    **{f"cards.{key}": ("Other", CARDS) for key in ("course", "lecturer", "closing")},
    "cards.logo": ("logo.png", CARDS),
    **{f"youtube.{key}": ("fr", set()) for key in ("title", "description", "tags", "language")},
    **{f"youtube.{key}": ("true", set()) for key in ("made_for_kids", "notify_subscribers")},
    "youtube.privacy": ("public", set()),
    "youtube.category": ("28", set()),
}
# These reach a scene only as the numbers that they make of the table.
READING_KEYS = {f"data.{key}" for key in ("sheet", "rows", "columns", "decimal")}
READING_KEYS |= {"data.missing", "data.fill", "data.image"}
# These reach a beat's picture only as its length, or as which beats there are.
TIMING_KEYS = ("narration", "voice.", "outline.skip", "outline.add")


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(plan, "software_fingerprint", lambda: "unchanged")
    (tmp_path / "data.csv").write_text(ROWS)
    (tmp_path / "other.csv").write_text(ROWS.replace("4,3", "4,3.5"))
    (tmp_path / "takes").mkdir()
    script = (ASSETS / "script/en.toml").read_text("utf-8")
    (tmp_path / "own.toml").write_text(script.replace(" learns ", " trains "), "utf-8")
    Image.new("RGB", (8, 8), "red").save(tmp_path / "logo.png")
    (tmp_path / "lesson.toml").write_text(LESSON)
    return tmp_path / "lesson.toml"


def plan_of(file, *overrides, **options):
    return Plan(Lesson.load(file, overrides), **{"voiced": False} | options)


def redrawn(before, after, key="key"):
    pairs = zip(before.jobs, after.jobs, strict=True)
    return {b.chapter.slug for a, b in pairs if getattr(a, key) != getattr(b, key)}


def test_every_key_is_tried():
    keys = set()
    for name, field in Settings.model_fields.items():
        is_table = isinstance(field.annotation, type) and issubclass(field.annotation, Section)
        keys |= {f"{name}.{key}" for key in field.annotation.model_fields} if is_table else {name}
    assert keys == CHANGES.keys() | READING_KEYS


@pytest.mark.parametrize("key", CHANGES)
def test_a_change_redraws_the_scenes_that_can_show_it(file, key):
    value, scenes = CHANGES[key]
    before, after = plan_of(file), plan_of(file, f"{key}={value}")
    assert before.key != after.key
    assert redrawn(before, after) == scenes
    every_beat = set() if key.startswith(TIMING_KEYS) else scenes
    assert redrawn(before, after, "picture_key") == every_beat


def test_kept_training_is_the_lessons_own(file):
    for overrides in ([], [], ["training.batch=2"], ["training.batch=2", "seed=1"], ["title=A"]):
        kept, trained = (Lesson.load(file, ["training.epochs=5", *overrides]) for _ in range(2))
        train_once(kept)
        assert list(kept.training.history) == list(trained.training.history)


def test_a_data_cell_or_a_logo_changed_in_place_is_noticed(file):
    before = plan_of(file, "cards.logo=logo.png")
    Image.new("RGB", (8, 8), "blue").save(file.with_name("logo.png"))
    assert redrawn(before, plan_of(file, "cards.logo=logo.png")) == CARDS
    shutil.copy(file.with_name("other.csv"), file.with_name("data.csv"))
    assert redrawn(before, plan_of(file, "cards.logo=logo.png")) == EVERY


def test_a_changed_voice_file_or_quality_redraws_all(file):
    for name in ("v.onnx", "v.onnx.json"):
        file.with_name(name).write_text("{}")
    silent, voiced = (plan_of(file, "voice.name=v.onnx", voiced=each) for each in (False, True))
    assert redrawn(silent, voiced) == EVERY
    assert redrawn(silent, plan_of(file, "voice.name=v.onnx", quality="m")) == EVERY
    file.with_name("v.onnx").write_text("another voice")
    assert redrawn(voiced, plan_of(file, "voice.name=v.onnx", voiced=True)) == EVERY


def test_a_lesson_moved_elsewhere_redraws_nothing(file, tmp_path_factory):
    moved = shutil.copytree(file.parent, tmp_path_factory.mktemp("moved") / "lesson")
    assert redrawn(plan_of(file), plan_of(moved / file.name)) == set()


def test_the_fingerprint_follows_our_source_and_the_libraries(tmp_path, monkeypatch):
    scenes = shutil.copytree(nnlecture.scenes.__path__[0], tmp_path / "scenes")
    monkeypatch.setattr(nnlecture.scenes, "__path__", [str(scenes)])
    before = software_fingerprint()
    assert software_fingerprint() == before
    (scenes / "__init__.py").write_text("# edited")
    edited = software_fingerprint()
    # Manim brings SciPy; we do not name it ourselves.
    (upgrade := tmp_path / "scipy-99.dist-info").mkdir()
    (upgrade / "METADATA").write_text("Name: scipy\nVersion: 99\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert metadata.version("scipy") == "99"
    software._versions.cache_clear()  # as in a new process
    assert len({before, edited, software_fingerprint()}) == 3
    software._versions.cache_clear()


def test_scene_files_are_numbered_as_the_lecture_runs(file):
    class MyAside: ...

    excerpt = plan_of(file, scenes=["update", "loss"])
    assert excerpt.scene_files == ["scenes/5-loss.mp4", "scenes/7-update.mp4"]
    own = plan_of(file, scenes=["update", MyAside])
    assert own.scene_files == ["scenes/1-update.mp4", "scenes/2-my-aside.mp4"]
    assert redrawn(own, plan_of(file, scenes=["update", MyAside])) == {"my-aside"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenes": ["los"]}, 'Did you mean "loss"'),
        ({"scenes": []}, "one or more"),
        ({"scenes": "loss"}, "a list"),
        ({"scenes": ["loss", "loss"]}, "once"),
        ({"quality": "high"}, "l, m, h or k"),
    ],
)
def test_a_bad_choice_is_named(file, options, message):
    with pytest.raises(InputError, match=message):
        plan_of(file, **options)


def test_the_callers_process_never_imports_manim():
    check = "import sys, nnlecture; nnlecture.render; sys.exit('manim' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
