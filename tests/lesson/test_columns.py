"""Every column gets a fate: an input, the target, or left out with the reason."""

import json

import numpy as np
import pytest

from nnlecture.maths import Wording

HOURS = [2, 8, 3, 9, 1, 7, 4, 6, 2.5, 9.5, 3.5, 7.5]
PLACED = ["yes" if hours > 5 else "no" for hours in HOURS]
COUNT = range(len(HOURS))


def table(**columns):
    columns = {"hours": HOURS, "placed": PLACED} | columns
    rows = zip(*columns.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [columns, *rows])


def but(cell):
    """Marks, of which the third is this cell."""
    return [cell if n == 2 else (n * 37 % 23) + 0.5 for n in COUNT]


LEFT_OUT = {
    "student_id": ([n * 7 % 13 for n in COUNT], "ID"),
    "RollNumber": ([2100 + 3 * n for n in COUNT], "ID"),
    "n": (COUNT, "ID"),
    "": (but(1), "no name"),
    "Hours": (but(1), "name of another column"),
    "born": ([f"{n + 1:02}.03.2004" for n in COUNT], "dates"),
    "stamp": ([20240101 + 2 * n for n in COUNT], "dates"),
    "seen": ([f"2024-03-0{n % 2 + 1} 09:30:00" for n in COUNT], "dates"),
    "month": ([f"Jan {n + 1} 2000" for n in COUNT], "dates"),
    "area": ([f"0{2139 + n % 3}" for n in COUNT], "codes"),
    "zip": ([90210 + n % 5 * 7 for n in COUNT], "codes"),
    "name": ([f"person {chr(97 + n)}" for n in COUNT], "free text"),
    "cohort": (["A"] * 12, "same in every row"),
    "retake": ([41, 52, 38, *[""] * 9], "9 of 12 rows"),
    "minutes": ([60 * hours for hours in HOURS], 'copy of "hours"'),
    "result": (["in" if placed == "yes" else "out" for placed in PLACED], "copy of the target"),
    "failed": ([int(placed == "no") for placed in PLACED], "copy of the target"),
    "mark": (but("absent"), 'line 4: "absent"'),
    "ticket": (but("PC 175"), '"PC 175"'),
    "ratio": (but("inf"), '"inf"'),
    "huge": (but("1e999"), "beyond the limit"),
    "mixed": (but('"6,1"'), "decimal point"),
}


@pytest.mark.parametrize("name", LEFT_OUT)
def test_a_column_that_nobody_chose_costs_neither_the_lesson_nor_its_rows(load, name):
    cells, reason = LEFT_OUT[name]
    data = load(table(**{name: cells}), "training.epochs=1", "data.example=1").data
    assert data.raw_x.ravel().tolist() == HOURS
    (given,) = data.left_out.values()
    assert reason in given
    assert given in data.notes[0]


@pytest.mark.parametrize("name", ["student_id", "n", "zip", "minutes", "result"])
def test_a_column_that_is_named_is_used(load, name):
    data = load(table(**{name: LEFT_OUT[name][0]}), f"data.features=[{name}]").data
    assert [column.key.partition("=")[0] for column in data.features] == [name]
    assert data.left_out == {"hours": "is not in data.features"}


@pytest.mark.parametrize("name", ["born", "name", "mark", "ratio", "huge", "mixed"])
def test_or_is_refused_with_the_cause(refusal, name):
    cells, reason = LEFT_OUT[name]
    assert reason in refusal(table(**{name: cells}), f"data.features=[hours, {name}]")


def test_the_only_column_is_used_though_it_counts_or_gives_the_answer(load):
    rows = "\n".join(f"{n},{2 * n + 1}" for n in range(12))
    assert load(f"x,placed\n{rows}").data.raw_x.ravel().tolist() == list(range(12))


def test_a_match_with_the_target_in_a_few_rows_is_chance(load):
    data = load("height,sex,placed\n180,m,yes\n160,f,no\n175,f,no\n165,m,yes").data
    assert [column.key for column in data.features] == ["height", "sex=m"]


def test_categories_become_inputs_by_name(load):
    ports, sexes = ["S", "C", "q", "Q"] * 3, ["male", "male", "female"] * 4
    deck = [n % 3 if n % 4 else "3+" for n in COUNT]
    columns = {"home_port": ports, "sex": sexes, "alone": [n < 5 for n in COUNT], "deck": deck}
    lesson = load(table(**columns), "words.classes.C=Cherbourg")
    data = lesson.data
    assert [column.name for column in data.features][:6] == [
        *("hours", "home port: Cherbourg", "home port: q", "home port: S", "sex: male", "alone")
    ]
    assert data.raw_x[:4, 1:6].tolist() == [
        *([0, 0, 1, 1, 1], [1, 0, 0, 1, 1], [0, 1, 0, 0, 1], [0, 1, 0, 1, 1])
    ]
    assert data.features[-1].category.values == ("0", "1", "2", "3+")
    assert [data.value_of(data.features[4].category, row) for row in COUNT] == sexes
    assert Wording(lesson).features == "5 facts"
    assert not data.notes


def test_the_widest_category_gives_way_at_the_limit(load):
    random = np.random.default_rng(0)
    sizes = {"a": 20, "b": 18, "c": 17, "d": 16}
    columns = {name: [f"v{n}" for n in random.integers(0, k, 300)] for name, k in sizes.items()}
    columns |= {"hours": random.random(300), "placed": random.integers(0, 2, 300)}
    data = load(table(**columns), "training.epochs=1", "data.example=1").data
    assert (len(data.features), list(data.left_out)) == (52, ["a"])


def test_many_gaps_are_filled_unless_the_lesson_chooses(load):
    ages = [20 + n if n % 3 else "" for n in range(30)]
    gappy = table(hours=HOURS * 2 + HOURS[:6], placed=PLACED * 2 + PLACED[:6], age=ages)
    lesson = load(gappy)
    assert lesson.data.raw_x[:, 1].tolist() == [age or 34 for age in ages]
    assert lesson.data.complete.tolist() == list(map(bool, ages))
    assert lesson.data.complete[lesson.data.example]
    assert 'Filled 10 gaps in "age" with its median, 34' in lesson.notes()[0]
    named = "data.features=[hours, age]"
    keys = [["data.fill=[]"], [named], [named, "data.fill=[age]"]]
    assert [len(lesson.changed(each).data.x) for each in keys] == [20, 20, 30]


@pytest.mark.parametrize(
    ("values", "keys", "classes"),
    [
        ([2, 4] * 6, [], ("class 2", "class 4")),
        ([1, 3, 2] * 4, [], ("class 1", "class 2", "class 3")),
        (["'-1'", "'1'"] * 6, [], ("class −1", "class 1")),
        ([1, 3, 2] * 4, ["network.output=linear"], ()),
        ([1, 3, 2] * 4, ["network.weights=[[[0.5]]]"], ()),
        ([55, 60, 62, 71, 80, 95] * 2, [], ()),
        ([1.5, 3] * 6, [], ()),
    ],
)
def test_a_few_whole_numbers_are_classes(load, values, keys, classes):
    assert load(table(placed=values), "training.epochs=1", *keys).data.classes == classes


@pytest.mark.parametrize(
    ("heading", "name", "unit"),
    [
        ("body_mass_g", "body mass", "g"),
        ("Sepal.Length", "sepal length", None),
        ("PetalWidthCm", "petal width", "cm"),
        ("sepal length (cm)", "sepal length", "cm"),
        ("weight_in_lbs", "weight", "lbs"),
        ("price_per_kg", "price per kg", None),
        ("x_1", "x_1", None),
        ("score_%", "score_%", None),
        ("pH", "pH", None),
    ],
)
def test_a_heading_is_shown_as_a_person_would_write_it(load, heading, name, unit):
    column = load(table(**{heading: but(1)}), "training.epochs=1").data.features[1]
    assert (column.key, column.name, column.unit) == (heading, name, unit)


@pytest.mark.parametrize(
    ("values", "truth", "halfway"),
    [
        ([0.9951, 0.9968, 0.9979, 0.9944], "0.9951", "0.9961"),
        ([1211000, 1219000, 1232000, 1244000], "1,211,000", "1,226,500"),
        (["85%", "40%", "92%", "55%"], "85%", "68%"),
        (["$5.25", "$6", "$9", "$2"], "$5.25", "$5.56"),
    ],
)
def test_an_amount_has_its_unit_and_digits_that_suit_its_spread(load, values, truth, halfway):
    wording = Wording(load(table(hours=HOURS[:4], placed=values), "training.epochs=1"))
    assert wording.truth(0) == f"{truth} for placed"
    assert wording.prediction(np.array([0.02 if values[0] == 0.9951 else 0])) == (
        f"{halfway} for placed"
    )


def test_nothing_that_the_lecture_does_not_use_is_published(load, tmp_path):
    rows = json.dumps([[f"Ann{n}", HOURS[n], PLACED[n]] for n in COUNT])
    inline = f'data={{columns=["secret", "hours", "placed"], rows={rows}, target="placed"}}'
    lesson = load("", inline, "words.names.secret=Pupil", f"voice.recordings='{tmp_path}/takes'")
    published = json.dumps(lesson.published_settings())
    assert '"hours"' in published
    assert not any(word in published for word in ("secret", "Pupil", "Ann", tmp_path.name))
