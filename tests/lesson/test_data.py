"""Tables as people and spreadsheets save them."""

import io

import openpyxl
import pytest

from nnlecture import limits

CLEAN = "iq,cgpa,placed\n122,8.7,1\n85,5.75,0\n101,6.1,0\n1330,9.125,1\n97,7.5,1\n"
X = [[122, 8.7], [85, 5.75], [101, 6.1], [1330, 9.125], [97, 7.5]]
LABELS = [1, 0, 0, 1, 1]
HEADER, *ROWS = CLEAN.splitlines()
BODY = "\n".join(ROWS)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def each_line(change):
    return "\n".join(change(line) for line in CLEAN.splitlines())


def with_column(name, cells):
    return "\n".join(map(",".join, zip([name, *cells], CLEAN.splitlines(), strict=True)))


def with_labels(*labels):
    return "\n".join([HEADER, *(row[:-1] + label for row, label in zip(ROWS, labels, strict=True))])


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


SAME = {
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "spaces that line up": each_line(lambda line: "".join(f"{c:>9}" for c in line.split(","))),
    "spaces and tabs": CLEAN.replace(",", " \t", 7).replace(",", " "),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "as R writes it": "\n".join([HEADER, *(f'"{n}",{r}' for n, r in enumerate(ROWS, 1))]).replace(
        ",", " "
    ),
    "single quotes": each_line(lambda line: "'" + line.replace(",", "','") + "'"),
    "a unit on every value": "\n".join([HEADER, *(f"${r}" for r in ROWS)]),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "decimal commas and thousands": EUROPEAN.replace("1330", "1.330"),
    "quoted decimal commas": '"' + EUROPEAN.strip().replace(";", '","').replace("\n", '"\n"') + '"',
    "quoted thousands": CLEAN.replace("1330", '"1,330"'),
    "exponent and sign": CLEAN.replace("1330", "+1.33E+03"),
    "byte-order mark": "\ufeff" + CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "spaces round quotes": each_line(lambda line: ' "' + line.replace(",", '" , "') + '" '),
    "spaces and case in names": CLEAN.replace(HEADER, " IQ , Cgpa,PLACED\u00a0"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "blank rows past the limit": CLEAN + ",,\n" * limits.ROWS,
    "empty columns": each_line(lambda line: f",{line},,"),
    "title": "Placed,,\nClass of 2024, spring\n\n" + CLEAN,
    "a code fence": f"```csv\n{CLEAN}```\n",
    "separator line": "sep=;\n" + EUROPEAN,
    "index": with_column("", "01234"),
    "index saved twice": with_column("Unnamed: 0", "01234"),
    "names": with_column("name", ["Ann", '"Lee, Bo"', "Zoë", '"Di\nDi"', "Ed"]),
    "yes and no": with_labels("Yes", "no", " NO", "y", "yes"),
    "true and false": with_labels("TRUE", "FALSE", "False", "true", "TRUE"),
    "labels": with_labels("Placed", "not placed", "Not  Placed", "placed ", "PLACED."),
    "labels of one and two": with_labels(*"21122"),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_table_gives_the_same_numbers(load, form):
    data = load(SAME[form]).data
    assert (data.task, data.raw_x.tolist(), data.labels.tolist()) == ("binary", X, LABELS)


@pytest.mark.parametrize("above", ["", "Results\n", HEADER.upper() + "\n"])
@pytest.mark.parametrize("body", [BODY, EUROPEAN.partition("\n")[2]])
def test_columns_name_a_table_with_no_header(load, above, body):
    above = above.replace(",", ";") if ";" in body else above
    assert load(above + body, "data.columns=[iq, cgpa, placed]").data.raw_x.tolist() == X


def test_a_workbook(load, refusal):
    rows = [[None, *x, label == 1] for x, label in zip(X, LABELS, strict=True)]
    marks = [["Results"], [], [None, "iq", "cgpa", "placed"], *rows]
    data = load(workbook(Notes=[["Made in May"]], Marks=marks), name="a.XLSX").data
    assert (data.raw_x.tolist(), data.labels.tolist()) == (X, LABELS)

    two = workbook(Marks=marks, Old=marks[:5])
    assert "data.sheet" in refusal(two, name="a.xlsx")
    assert len(load(two, "data.sheet=Old", name="a.xlsx").data.x) == 2
    assert 'Did you mean "Marks"' in refusal(two, "data.sheet=Mark", name="a.xlsx")
    stray = workbook(A=[*marks, [None, 1, "x", 0]])
    assert "a.xlsx row 9" in refusal(stray, "data.features=[cgpa]", name="a.xlsx")
    assert "damaged" in refusal(two[:500], name="a.xlsx")
    assert "Save it as .xlsx" in refusal(two, name="a.ods")


AMBIGUOUS = {
    "a word as a target": (with_labels(*"1001", "maybe"), 'line 6: "maybe" in column "placed"'),
    "an unquoted comma": (CLEAN.replace("6.1", "6,1"), "line 4 has 4 cells"),
    "an open quote": (CLEAN.replace("6.1", '"6.1'), "line 4"),
    "thousands or decimals": ('fee,placed\n"1,250",1\n980,0', "data.decimal"),
    "thousands among hundreds": ("a\tplaced\n850\t1\n1.200\t0\n950\t1", '"1.200" in column "a"'),
    "thousands with a comma": ("a;placed\n850;1\n1,200;0\n950;1", "data.decimal"),
    "round thousands": ("a;placed\n120,000;1\n95,000;0", "data.decimal"),
    "nines for no value": (CLEAN.replace("6.1", "-999.0"), 'data.missing = ["-999", ""]'),
    "nines in the target": (with_labels(*"1001", "999"), 'line 6: "999" in column "placed"'),
    "a label that may be a gap": (with_labels("EU", "NA", "AS", "EU", "NA"), "data.missing"),
    "a gap that may be the other class": (with_labels(*"x--xx"), "data.missing"),
    "a slip for yes": (with_labels("yes", "no", "N", "Y", "yse"), 'line 6: "yse"'),
    "a slip for a class": (
        "a,placed\n" + "2,lemon\n3,apple\n5,lemon\n" * 5 + "4,lemmon",
        'slip for "lemon"',
    ),
    "a heading repeated": (f"{CLEAN}{CLEAN}", "line 7 holds no number"),
    "a units row": (f"{HEADER}\npoints,of 10,\n{BODY}", "line 2"),
    "a totals row": (CLEAN + "Total,37.175,3", "line 7"),
    "a named totals row": (with_column("name", "abcde") + "\nMean,347,7.4,0.6", "line 7"),
    "a total among labels": (with_labels(*"abbaa") + "\n5,5,Total", "line 7"),
    "an unmarked totals row": (CLEAN + "1735,37.175,3", "line 7"),
    "an unmarked row of averages": (CLEAN + "347,7.435,0.6", "line 7 looks like a row of totals"),
    "rounded averages": (CLEAN + "347,7.4,0.6", "line 7 looks like"),
    "averages on top": (f"{HEADER}\n347,7.44,0.6\n{BODY}", "line 2 looks like"),
    "averages beside a count": (CLEAN + "347,7.435,3", "line 7 looks like"),
    "averages above totals": (CLEAN + "347,7.435,0.6\n1735,37.175,3", "line 7 looks like"),
    "averages that pass over a gap": (CLEAN + ",7.435,0.6\n347,7.435,0.6", "line 8 looks like"),
    "a header sorted down": (f"{ROWS[0]}\n{CLEAN}", "line 1 looks like data"),
    "no header": (BODY, "data.columns"),
    "no header but a label": ("1.5,2,placed\n2.5,1,not\n3,3,placed", "data.columns"),
    "latin-1": (CLEAN.replace("6.1", "é").encode("latin-1"), "line 4 is not UTF-8"),
    "utf-16": (CLEAN.encode("utf-16"), "not UTF-8"),
    "one class": (with_labels(*"11111"), "only one class"),
    "too many classes": ("a,placed\n" + "\n".join(f"{n},kind {n}" for n in range(11)), "has 11"),
    "no complete row": ("a,placed\n1,\n2,\n,0\n,1", "no row"),
    "nothing that varies": ("a,placed\n1,1\n1,0", '"a" is the same in every row'),
    "only a header": (HEADER, "no rows"),
    "nothing": ("", "empty"),
}


@pytest.mark.parametrize("fault", AMBIGUOUS)
def test_what_is_ambiguous_is_refused_by_name(refusal, fault):
    table, named = AMBIGUOUS[fault]
    assert named in refusal(table)


def test_the_mends_work(load):
    table = AMBIGUOUS["thousands or decimals"][0]
    assert load(table, "data.decimal=point").data.raw_x[0] == 1250
    assert load(table, "data.decimal=comma").data.raw_x[0] == 1.25
    table = AMBIGUOUS["thousands among hundreds"][0]
    assert load(table, "data.decimal=comma").data.raw_x.ravel().tolist() == [850, 1200, 950]
    table = AMBIGUOUS["nines for no value"][0]
    assert load(table, "data.missing=[-999]").data.raw_x.tolist() == X[:2] + X[3:]
    assert load(table, 'data.missing=[""]').data.raw_x[2, 1] == -999
    table = AMBIGUOUS["a label that may be a gap"][0]
    assert load(table, 'data.missing=[""]').data.classes == ("AS", "EU", "NA")
    assert load(table, 'data.missing=["NA"]').data.classes == ("AS", "EU")
    table = AMBIGUOUS["a slip for yes"][0]
    assert load(table, "data.missing=[yse]").data.labels.tolist() == LABELS[:4]
    table = AMBIGUOUS["a slip for a class"][0]
    assert load(table, "words.classes.lemmon=Lemmon").data.classes == ("apple", "Lemmon", "lemon")


def test_ordinary_tables_are_not_mistaken_for_faulty_ones(load):
    assert load("a,b,placed\n0,0,0\n0,1,0\n1,0,0\n0,0,0\n1,1,1").data.task == "binary"
    grades = load(with_labels("good", "average", "poor", "poor", "good")).data
    assert grades.classes == ("average", "good", "poor")
    assert load(with_labels("1st", "2nd", "3rd", "1st", "2nd")).data.task == "classes"
    assert load(with_labels("good", "poor", "poor", "good", "Average")).data.task == "classes"
    assert load(with_labels(*"+--++")).data.labels.tolist() == LABELS
    assert load(with_labels("1A", "2B", "2B", "1A", "1A")).data.classes == ("1A", "2B")
    assert load(with_labels("yes", "no", "no", "yes", "maybe")).data.task == "classes"
    assert load("a,placed\n1.234,1\n2,0\n3.125,1").data.raw_x.ravel().tolist() == [1.234, 2, 3.125]
    assert load("a,placed\n450,1\n999,0\n120,1").data.raw_x.max() == 999
    assert load(with_column("body mass index", "31425")).data.x.shape == (5, 3)
    assert load(with_column("intern", "YNNYN")).data.raw_x[:, 0].tolist() == [1, 0, 0, 1, 0]


@pytest.mark.parametrize(
    "rows",
    [
        [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0), (0.5, 0.5, 0.5)],
        [(10, 1, 150), (20, 5, 250), (40, 5, 450), (50, 1, 550), (30, 3, 350)],
        [(n, 2 * n + 1, 3 * n) for n in (*range(1, 51), *range(52, 102), 51)],
    ],
)
def test_a_last_row_that_may_be_the_mean_by_chance_is_data(load, rows):
    table = "a,b,placed\n" + "\n".join(",".join(map(str, row)) for row in rows)
    assert len(load(table, "data.features=[a, b]").data.x) == len(rows)


def test_rows_that_lack_a_used_value_are_left_out_and_counted(load, refusal):
    table = with_column("note", ["", "a", "NA", "b", "c"]).replace("8.7", "").replace("85", "#REF!")
    lesson = load(table)
    assert lesson.data.raw_x.tolist() == X[2:]
    assert "Left out 2 rows of 5" in " ".join(lesson.notes())
    assert lesson.settings.data.example >= 3
    # The example is counted among the rows of the file.
    fourth = load(table, "data.example=4").data
    assert fourth.raw_x[fourth.example].tolist() == X[3]
    assert "row 2 lacks a value" in refusal(table, "data.example=2")


def test_a_constant_column_that_is_asked_for_becomes_zero_and_is_noted(load):
    lesson = load(with_column("year", ["0.1"] * 5), "data.features=[year, iq]")
    assert not lesson.data.x[:, 0].any()
    assert '"year"' in lesson.notes()[0]


def test_a_single_row_is_left_unscaled(load):
    lesson = load("a,b,placed\n0.5,0.2,1")
    assert (lesson.data.task, lesson.step.x.tolist()) == ("binary", [0.5, 0.2])
    assert lesson.training.history[-1] < 0.01


def test_a_hundred_thousand_rows_work(load):
    rows = (f"{n % 97},{n % 89},{int(n % 97 > n % 89)}" for n in range(100_000))
    lesson = load("a,b,placed\n" + "\n".join(rows), "training.epochs=2")
    assert len(lesson.data.x) == 100_000
    assert lesson.training.history[-1] < lesson.training.history[0] / 2


def test_tables_past_the_limits_are_refused(refusal, monkeypatch):
    assert "200,001 rows" in refusal("a,placed\n" + "1,0\n" * (limits.ROWS + 1))
    assert "1,101 columns" in refusal(("a," * limits.COLUMNS + "placed\n") * 2)
    assert "1,901 columns" in refusal("a,placed" + "," * 1899 + "\n1,0" * 9)
    wide = ",".join(f"x{n}" for n in range(65)) + ",placed\n" + "2," * 65 + "1"
    assert "65 inputs, and the limit is 64" in refusal(wide)
    assert "Use 500 or fewer" in refusal(
        "a,placed\n" + "2,0\n3,1\n" * 500, "training.epochs=501", "training.batch=1"
    )
    monkeypatch.setattr(limits, "FILE_BYTES", len(CLEAN) - 1)
    assert "over the limit" in refusal(CLEAN)


def test_one_far_off_cell_of_a_workbook_is_refused_before_it_fills_the_memory(refusal):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["SF150000"] = "placed", 1
    book.save(file := io.BytesIO())
    assert "cells; the limit" in refusal(file.getvalue(), name="a.xlsx")
