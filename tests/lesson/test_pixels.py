"""Tables with a picture in each row."""

import gzip

import numpy as np
import pytest

from nnlecture import limits
from nnlecture.lesson import Lesson

QUICK = ("training.epochs=1", "training.learning_rate=0.1", "data.example=1")


def pictures(names, label_first=True):
    """A table of 12 pictures whose first pixel never varies, and their pixels."""
    pixels = np.random.default_rng(0).integers(0, 200, (12, len(names)))
    pixels[:, 0] = 0
    rows = [["placed", *names], *([n % 3, *row] for n, row in enumerate(pixels))]
    rows = rows if label_first else [[*row[1:], row[0]] for row in rows]
    return "\n".join(",".join(map(str, row)) for row in rows), pixels


def numbered(form, count, start=0):
    return [form.format(n) for n in range(start, start + count)]


@pytest.mark.parametrize("label_first", [True, False])
@pytest.mark.parametrize(
    ("names", "keys", "shape"),
    [
        (numbered("pixel{}", 16), [], (4, 4)),
        (numbered("Pixel_{}", 64, start=1), [], (8, 8)),
        (numbered("{}", 100), [], (10, 10)),
        ([f"pixel_{r}_{c}" for r in range(3) for c in range(5)], [], (3, 5)),
        ([f"{r}x{c}" for r in range(1, 10) for c in range(1, 10)], [], (9, 9)),
        (numbered("pixel{}", 15), ["data.image=[5, 3]"], (5, 3)),
        (list("abcdef"), ["data.image=[2, 3]"], (2, 3)),
    ],
)
def test_a_picture_is_found_and_its_pixels_are_scaled_alike(load, names, keys, shape, label_first):
    table, pixels = pictures(names, label_first)
    data = load(table, *QUICK, *keys).data
    assert (data.image, data.classes) == (shape, ("class 0", "class 1", "class 2"))
    assert data.x == pytest.approx(pixels / pixels.max())


def test_pixels_go_by_their_numbers_and_other_columns_are_left_out(load):
    table, pixels = pictures(["id", *sorted(numbered("pixel{}", 16))])
    data = load(table, *QUICK, "data.scale=standard").data
    pixels = pixels[:, 1:][:, np.argsort([int(n[5:]) for n in sorted(numbered("pixel{}", 16))])]
    assert data.x == pytest.approx((pixels - pixels.mean()) / pixels.std())
    assert list(data.left_out) == ["id"]


@pytest.mark.parametrize(
    ("names", "keys"),
    [
        (numbered("x{}", 16), []),
        (numbered("V{}", 64), []),
        (numbered("{}", 16), [f"data.features={numbered('{}', 16)}"]),
        (numbered("pixel{}", 16), ["data.image=false"]),
    ],
)
def test_numbered_measurements_are_no_picture(load, names, keys):
    assert load(pictures(names)[0], *QUICK, *keys).data.image is None


def test_pictures_that_do_not_fit_are_refused(refusal):
    assert "limit is 32 × 32" in refusal(pictures(numbered("pixel{}", 33 * 33))[0])
    assert "data.image" in refusal(pictures(numbered("pixel{}", 80))[0])
    assert "is 20 pixels" in refusal(pictures(numbered("pixel{}", 16))[0], "data.image=[4, 5]")
    assert "such as [28, 28]" in refusal(pictures(numbered("pixel{}", 16))[0], "data.image=4")


def test_a_packed_table_is_limited_by_what_it_unpacks_to(load, refusal, monkeypatch):
    table, pixels = pictures(numbered("pixel{}", 16))
    packed = gzip.compress(table.encode())
    assert load(packed, *QUICK, name="a.csv.gz").data.raw_x.tolist() == pixels.tolist()
    assert "damaged" in refusal(packed[:-20], name="a.csv.gz")
    monkeypatch.setattr(limits, "FILE_BYTES", len(table) - 1)
    assert "unpacks to over" in refusal(packed, name="a.csv.gz")


@pytest.mark.parametrize(
    ("name", "keys", "row", "first"),
    [
        ("train.csv", [], "picture", "class 0"),
        ("fashion-mnist.csv", [], "picture", "class 0"),
        ("mnist.csv", [], "digit", "digit 0"),
        ("train.csv", ["words.row=digit"], "digit", "digit 0"),
        ("mnist.csv", ["words.classes={0='shirt'}"], "picture", "shirt"),
    ],
)
def test_only_digits_are_called_digits(load, name, keys, row, first):
    lesson = load(pictures(numbered("pixel{}", 16))[0], *QUICK, *keys, name=name)
    assert (lesson.settings.words.row, lesson.data.classes[0]) == (row, first)


def test_the_digits_example_reads_unseen_digits():
    lesson = Lesson.example("digits")
    assert (lesson.verdict, lesson.notes()) == ("learnt", [])
    assert lesson.score.test >= 0.95
