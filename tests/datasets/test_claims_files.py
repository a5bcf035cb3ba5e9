import csv
import datetime
import gzip
import json
from collections import Counter
from functools import partial
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from claimseek.datasets.loading import load_dataset
from claimseek.datasets.overlap import wording
from claimseek.datasets.settings import VerificationData
from claimseek.errors import ClaimseekError
from claimseek.storage.tables import read_table

CLEAN = (
    "id,claim,language,date,label,split\n"
    '007,"Die Brücke ist groß, und älter.",de,2021-03-25,supported,train\n'
    "1368938075360010241,NA,no,,not_enough_evidence,test\n"
)
OBJECTS = [
    {"id": "007", "claim": "Die Brücke ist groß, und älter.", "language": "de"}
    | {"date": "2021-03-25", "label": "supported", "split": "train"},
    {"id": 1368938075360010241, "claim": "NA", "language": "no", "date": None}
    | {"label": "not_enough_evidence", "split": "test"},
]
SEMICOLONS = CLEAN.replace(",", ";").replace("groß;", "groß,")


@pytest.fixture
def load(tmp_path):
    def load(content, name="claims.csv", **settings):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        unsplit = {"dev_share": 0, "test_share": 0}
        return load_dataset(VerificationData(path=path, **unsplit | settings)).claims

    return load


@pytest.fixture
def split(load):
    return partial(load, name="claims.jsonl", dev_share=0.1, test_share=0.2)


def lines(objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


def test_ids_stay_text_and_na_is_a_claim(load):
    first, second = load(CLEAN)
    assert (first.id, first.date, first.label) == ("007", datetime.date(2021, 3, 25), "supported")
    assert (second.id, second.text, second.language) == ("1368938075360010241", "NA", "no")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("semicolons.csv", SEMICOLONS),
        ("tabs.tsv", SEMICOLONS.replace(";", "\t")),
        ("bom.csv", CLEAN.encode("utf-8-sig")),
        ("utf16.csv", CLEAN.encode("utf-16")),
        ("windows.csv", CLEAN.replace("\n", "\r\n").encode("cp1252")),
        ("title.csv", "My claims\n\n" + CLEAN + ",,,\n\n"),
        ("case.CSV", CLEAN.replace("claim,", " Claim,").replace("not_enough_e", "Not enough E")),
        ("dates.csv", CLEAN.replace("2021-03-25", "25 March 2021")),
        ("from_r.csv", CLEAN.replace(",no,,", ",no,NA,")),
        ("spare_commas.csv", CLEAN.replace("train", "train,").replace("test", "test,")),
        ("zipped.csv.gz", gzip.compress(CLEAN.encode())),
        ("lines.jsonl", lines(OBJECTS)),
        ("array.json", json.dumps(OBJECTS, indent=2)),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_every_form_gives_the_same_claims(load, name, content):
    assert load(content, name) == load(CLEAN)


def test_a_workbook_gives_the_same_claims(load, tmp_path):
    book = Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Claims")
    sheet.append(list(OBJECTS[0]))
    sheet.append(list((OBJECTS[0] | {"date": datetime.datetime(2021, 3, 25)}).values()))
    sheet.append([str(cell or "") for cell in OBJECTS[1].values()])
    book.save(tmp_path / "book.xlsx")
    assert load((tmp_path / "book.xlsx").read_bytes(), "claims.xlsx") == load(CLEAN)


def test_only_the_claim_is_required(load):
    (only,) = load("claim\nEl puente se abrió en 1998 y sigue en uso.\n")
    assert (only.id, only.language, only.label) == ("1", "es", None)


def test_columns_and_labels_can_be_mapped(load):
    (only,) = load(
        "Statement,claim,Rating\nThe bridge is old.,17,1\n",
        columns={"claim": "Statement", "label": "rating"},
        label_spellings={1: "supported"},
    )
    assert (only.text, only.label) == ("The bridge is old.", "supported")


def test_a_line_break_as_excel_writes_it(load, tmp_path):
    book = Workbook()
    book.active.append(["claim"]), book.active.append(["It is_x000D_\nold."])
    book.save(tmp_path / "book.xlsx")
    assert load((tmp_path / "book.xlsx").read_bytes(), "claims.xlsx")[0].text == "It is\r\nold."


def test_missing_values_and_lists_as_r_and_pandas_write_them(load):
    (only,) = load("id,claim,language,split,sources\nNA,The bridge is old.,NA,NaN,['a.txt']\n")
    assert (only.id, only.language, only.split, only.sources) == ("NA", "en", "train", ("a.txt",))


@pytest.mark.parametrize("between", [", ", "\n "])
def test_a_list_or_an_array_from_pandas_keeps_its_texts_apart(load, between):
    (only,) = load(f"""id,claim,passages\n1,A.,"['One.'{between}""It's two.""]"\n""")
    assert only.passages == ("One.", "It's two.")


def test_a_row_may_lack_the_spare_delimiter_that_most_have(load):
    assert [each.text for each in load("id,claim\n1,A.,\n2,B.,\n3,C.\n")] == ["A.", "B.", "C."]


def test_a_cell_may_hold_a_whole_page_and_the_hosts_limit_is_left_as_it_was(load):
    limit = csv.field_size_limit(1000)
    try:
        assert load(f"claim,passages\nA.,{'x' * 200_000}\n")[0].passages == ("x" * 200_000,)
        with pytest.raises(ClaimseekError, match="unexpected end of data"):
            load('claim\n"Open')
        assert csv.field_size_limit() == 1000
    finally:
        csv.field_size_limit(limit)


def test_lists_in_cells(load):
    (only,) = load(
        "claim,sources,passages\n"
        'A.,"my page.html | https://example.org/a,b https://example.org/c","[""One."", ""Two.""]"\n'
    )
    assert only.sources == ("my page.html", "https://example.org/a,b", "https://example.org/c")
    assert only.named_passages == {"passage:0": "One.", "passage:1": "Two."}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text\nA.\n", "no column `claim`, so give one that name; its first row is: text"),
        ("claim,label\nA.,maybe\n", "row 2: the label 'maybe' is none of .*label_spellings"),
        ("claim,date\nA.,01/02/2024\n", "row 2: the date '01/02/2024' could mean several days"),
        ("claim,date\nA.,March 2024\n", "could mean several days"),
        ("id,claim\n1,A.\n1,B.\n", "row 3: an earlier claim has the id '1'"),
        ("id,claim\n1,\n", "row 2: the claim is missing or empty"),
        ("id,claim\n1,A, and B.\n", "row 2 has 3 cells, and the header 2"),
        ("id,claim,notes\n1,It cost 5,000 euros.,\n2,B.,\n", "row 2 has 4 cells, and the header 3"),
        ('claim\n"Open quote\nB.\n', "row 2: unexpected end of data"),
        ("claim,Claim\nA.,B.\n", "two columns named `claim`"),
        ("claim,split\nA.,train\nB.,\n", "claim '2' has no split"),
        ('claim,gold\nA.,"[[{""source"": ""a""}]]"\n', "row 2: gold.0.0: a gold span needs"),
        ("claim\n", "holds no claims"),
    ],
)
def test_bad_input_is_named(load, content, message):
    with pytest.raises(ClaimseekError, match=message):
        load(content)


def hundred_claims(pages=100):
    labels = ["supported"] * 3 + ["refuted"]
    return lines(
        {
            "claim": f"Claim {n}.",
            "label": labels[n % 4],
            "sources": [f"https://example.org/{n % pages}"],
        }
        for n in range(100)
    )


def test_the_split_is_seeded_and_stratified(split):
    claims = split(hundred_claims())
    counts = Counter((claim.split, claim.label) for claim in claims)
    assert (counts["test", "supported"], counts["test", "refuted"]) == (15, 5)
    assert claims == split(hundred_claims())
    assert claims != split(hundred_claims(), seed=1)


def test_claims_that_share_a_page_share_a_split(split):
    claims = split(hundred_claims(pages=21))
    assert {claim.split for claim in claims} == {"train", "dev", "test"}
    assert len({(claim.sources, claim.split) for claim in claims}) == 21


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The U.S. didn't sign.", "the US didn\u2019t sign"),
        ("COVID-19 is well-known…", "“Covid 19” is well known!"),
        ("It cost $1,000 in 2019\u20132020.", "It cost $ 1000, in 2019-2020"),
        ("It fell to \u22123.", "it fell to -3"),
        ("İSTANBUL ILIK.", "İstanbul ılık"),
        ("桥很旧。", "桥,很旧!"),
    ],
)
def test_case_and_punctuation_make_no_other_claim(one, other):
    assert wording(one) == wording(other)


def test_numbers_signs_and_vowel_marks_make_another_claim():
    values = ["3.5", "35", "3 5", "3/5", "-3", "3", ".3", "3%", "$3", "-$3", ">3", "3²", "की", "का"]
    assert len({wording(f"It is {value}.") for value in values}) == len(values)
    assert wording("气温-3度") != wording("气温3度")


def test_claims_of_one_wording_share_a_split(split):
    rows = [
        {"claim": form.format(n)}
        for n in range(30)
        for form in ("Dam {} is old.", "DAM {} IS OLD!")
    ]
    claims = split(lines(rows))
    assert [claim.split for claim in claims[::2]] == [claim.split for claim in claims[1::2]]


def test_a_split_that_cannot_get_its_share_is_an_error(split):
    with pytest.raises(
        ClaimseekError, match="dev would get 0 of the 100 .* 100 claims, such as '1'"
    ):
        split(hundred_claims(pages=1))
    mostly_one = [{"claim": f"Claim {n}.", "sources": [f"{max(n, 95)}.html"]} for n in range(100)]
    with pytest.raises(
        ClaimseekError, match="96 claims, .* linked by their pages.* each claim a `split`"
    ):
        split(lines(mostly_one))
    with pytest.raises(ClaimseekError, match="there are too few"):
        split(lines(mostly_one[-2:]))


def test_rare_labels_and_languages_leave_no_split_empty(split):
    labels, languages = ("supported", "refuted"), ("en", "de", "fr", "es", "it")
    rows = [{"claim": f"{a} {b}.", "label": a, "language": b} for a in labels for b in languages]
    sizes = Counter(claim.split for claim in split(lines(rows)))
    assert sizes == {"train": 7, "dev": 1, "test": 2}


def test_a_limit_is_stratified_and_nested(split):
    few, more = (split(hundred_claims(), limit=n, splits=["train"]) for n in (8, 20))
    assert Counter(claim.label for claim in few) == {"supported": 6, "refuted": 2}
    assert set(few) < set(more)


def test_text_shared_with_train_is_reported(load, caplog):
    load("claim,split\nThe same.,train\nthe  SAME!,test\n")
    assert "1 of the test claims have the wording of a training claim" in caplog.text


def test_half_an_emoji_is_reported_and_three_letter_languages_are_known(load, caplog):
    (only,) = load('{"claim": "Wow \\ud83c\\udf89\\ud83d", "language": "eng"}', "claims.jsonl")
    assert (only.text, only.language) == ("Wow 🎉\ufffd", "en")
    assert "line 1 has 1 broken characters" in caplog.text


def test_a_workbook_that_states_a_wrong_size_loses_no_row(tmp_path):
    book = Workbook()
    for row in (["claim"], ["One."], ["Two."]):
        book.active.append(row)
    book.save(tmp_path / "right.xlsx")
    with ZipFile(tmp_path / "right.xlsx") as right, ZipFile(tmp_path / "wrong.xlsx", "w") as wrong:
        for name in right.namelist():
            wrong.writestr(name, right.read(name).replace(b'ref="A1:A3"', b'ref="A1:A2"'))
    assert [row["claim"] for row in read_table(tmp_path / "wrong.xlsx", "claim")] == [
        "One.",
        "Two.",
    ]


def test_json_lines_may_end_in_any_way(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b'{"claim": "1"}\r{"claim": "2"}\r\n{"claim": "3"}\n')
    assert [row["claim"] for row in read_table(tmp_path / "a.jsonl", "claim")] == ["1", "2", "3"]


def test_an_id_that_a_spreadsheet_has_rounded_is_refused(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"claim": "One.", "id": 1.36893807536001E+18}')
    (row,) = read_table(tmp_path / "a.jsonl", "claim")
    with pytest.raises(
        ClaimseekError, match="line 1: `id` has lost digits.*store the column as text"
    ):
        row.text("id")


def test_a_rounded_id_is_refused_in_a_csv_file_too(load):
    with pytest.raises(ClaimseekError, match="row 2: `id` has lost digits"):
        load("id;claim\n1,36894E+18;One.")


def test_one_column_needs_no_quotation_marks_around_a_comma(load):
    claims = load('claim\nIt is 1,5 m long, or more.\n"Yes; it is."\n')
    assert [claim.text for claim in claims] == ["It is 1,5 m long, or more.", "Yes; it is."]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Most w Łodzi został otwarty w październiku i kosztował pięć milionów."),
        ("cp1251", "Мост через реку открыли в мае, и он стоил пять миллионов."),
        ("cp1256", "افتتح الجسر الجديد فوق النهر في شهر مايو وكلف خمسة ملايين."),
    ],
)
def test_a_short_file_in_another_code_page_is_read(load, encoding, text):
    (only,) = load(f"id;claim\r\n1;{text}\r\n".encode(encoding))
    assert only.text == text
