import json
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pathvalidate import is_valid_filename

from nnlecture.batch.roster import Row, read_roster
from nnlecture.batch.variants import split_values, variants_of
from nnlecture.errors import InputError
from nnlecture.lesson import Lesson


def folders_for(names):
    rows = [Row(name, "", {}) for name in names]
    return [variant.folder for variant in variants_of(rows, [], ["index.html"])]


def test_every_row_meets_every_combination():
    rows = [Row("A", "", {"seed": "1"}), Row("B", "", {})]
    variants = variants_of(rows, ["network.hidden=[],[4, 3]", "style.theme=dark, light,dark"], [])
    assert [variant.folder for variant in variants] == [
        f"{name}_hidden={hidden}_theme={theme}"
        for name in "AB"
        for hidden in ("none", "4,3")
        for theme in ("dark", "light")
    ]
    assert variants[3].overrides == ["seed=1", "network.hidden=[4, 3]", "style.theme=light"]


texts = st.text(",[]{}'\" =#a1", max_size=6)


@given(st.lists(st.recursive(st.integers() | texts, st.lists, max_leaves=5), min_size=1))
def test_commas_within_brackets_and_quotes_do_not_split(values):
    written = [json.dumps(value) for value in values]
    assert split_values(",".join(written)) == written


def test_bare_words_split_too():
    assert split_values("it's,[iq,cgpa],[iq]") == ["it's", "[iq,cgpa]", "[iq]"]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ([], "--vary .* or --roster"),
        (["seed"], "table.key=a,b,c"),
        (["seed=1,,2"], "table.key=a,b,c"),
        (["network.hidden=[2],[3"], "bracket"),
        (["seed=1", "seed=2"], "twice"),
        ([f"key{n}=1,2,3,4,5,6,7,8,9,10" for n in range(12)], "limit is 2,000"),
    ],
)
def test_a_bad_vary_is_refused(vary, message):
    with pytest.raises(InputError, match=message):
        variants_of([], vary, [])


AWKWARD = ["..", ".", "../up", "/etc", "a/b", "a\\b", "a-b", "CON", ".con", "-rf", "INDEX.html"]
AWKWARD += ["Zoë", "Zoe\u0308", "ZOË", "Zoë-2", ".nnlecture", "x" * 300, "x" * 301, "界" * 99]


@given(st.lists(st.sampled_from(AWKWARD) | st.text(min_size=1), min_size=1, max_size=12))
def test_folders_are_safe_and_distinct_on_every_system(names):
    folders = folders_for(names)
    for folder in folders:
        assert is_valid_filename(folder, platform="universal", max_len=100)
        assert folder[0] not in ".-"
    as_compared = {unicodedata.normalize("NFD", folder).lower() for folder in folders}
    assert len(as_compared - {"index.html"}) == len(names)


def test_folders_stay_readable_in_any_script():
    names = ["Group 1", "Group 1", "l'été", "समूह", "第一组"]
    assert folders_for(names) == ["Group-1", "Group-1-2", "lété", "समूह", "第一组"]


@pytest.mark.parametrize(
    "text",
    [
        "name,seed,training.learning_rate,training.train_biases\n007,1,0.25,false\nB,,2,\n",
        "\ufeffName;Seed;training.learning_rate;training.train_biases\r\n"
        "007;1;0,25;FALSE\r\n;;;\r\nB;;2;\r\n",
        "Class list\n\n,seed,name,training.learning_rate,training.train_biases\n"
        "0,1.0,007,.25,False\n1,,B,2.0\n",
        None,
    ],
    ids=["clean", "European spreadsheet", "title and index", "xlsx"],
)
def test_a_roster_is_read_as_people_save_it(write_roster, lesson_file, tmp_path, text):
    book = openpyxl.Workbook()
    book.active.append(["name", "seed", "training.learning_rate", "training.train_biases"])
    book.active.append(["007", 1, 0.25, False])
    book.active.append(["B", None, 2])
    book.save(tmp_path / "roster.xlsx")
    rows = read_roster(write_roster(text) if text else tmp_path / "roster.xlsx")
    read = {}
    for variant in variants_of(rows, [], []):
        settings = Lesson.load(lesson_file, variant.overrides).settings
        training = settings.training
        read[variant.name] = (settings.seed, training.learning_rate, training.train_biases)
    assert read == {"007": (1, 0.25, False), "B": (7, 2, True)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,seed\nA,1\n", 'no column "name"'),
        ("name,seed\nA,1\n,2\n", "roster.csv line 3 has no name"),
        ("name,seed,Seed\nA,1,2\n", "seed has two columns"),
        ("name,seed\n", "no rows"),
        ("name,seed\nA,1\nB,2\nTotal,3\n", "line 4 looks like a row of totals"),
        ("name,title\nA,One\n", "title is varied twice"),
    ],
)
def test_a_bad_roster_is_refused(write_roster, text, message):
    with pytest.raises(InputError, match=message):
        variants_of(read_roster(write_roster(text)), ["title=One,Two"], [])
