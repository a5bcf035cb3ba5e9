"""Each reader on an invented file with its dataset's traps, and on the real files if present."""

import gzip
import hashlib
import json
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from claimseek.datasets.download import Catalogue, PublicFile, obtain
from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import DetectionData, VerificationData
from claimseek.errors import ClaimseekError
from claimseek.storage.jsonl import read_record
from scripts import get_data
from tests.support.site import Answer

DATA = Path(__file__).parents[2] / "data"
CATALOGUE = read_record(DATA / "sources.json", Catalogue).datasets


def load(reader, path, **settings):
    kind = DetectionData if reader in ("ct22", "policlaim") else VerificationData
    return load_dataset(kind(reader=reader, path=path, **settings)).claims


def write_all(folder, dataset, text):
    for file in CATALOGUE[dataset]:
        path = folder / file.path.partition("/")[2]
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8-sig")


def test_ct22(tmp_path):
    table = "topic\ttweet_id\ttweet_url\ttweet_text\tclass_label\n"
    table += 'COVID-19\t1.37041E+18\tu\t"Tea &amp; rest\t1\nCOVID-19\t2\tu\tHello"\t0\n'
    for name, member in (("", "train.tsv"), ("_test_gold", "test_gold.tsv")):
        with ZipFile(tmp_path / f"CT22_english_1B_claim{name}.zip", "w") as archive:
            archive.writestr(f"/CT22_english_1B_claim_{member}", table)
    claims = load("ct22", tmp_path)
    assert [claim.split for claim in claims] == ["train", "train", "test", "test"]
    assert (claims[0].id, claims[0].text) == ("train-1.37041E+18", '"Tea & rest')
    assert [claim.label for claim in claims[:2]] == ["checkable", "not_checkable"]


def test_more_training_adds_neither_held_out_claims_nor_repeats(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data/ct22").mkdir(parents=True)
    with ZipFile("data/ct22/CT22_dutch_1B_claim.zip", "w") as archive:
        for split, rows in (("train", "1\tHet regent.\t1\n2\tOK!\t0"), ("dev", "3\tHoi\t0")):
            table = f"tweet_id\ttweet_text\tclass_label\n{rows}"
            archive.writestr(f"CT22_dutch_1B_claim_{split}.tsv", table)
    Path("claims.csv").write_text("id,claim,split\ntrain-1,It rains.,train\nb,ok,test\n")
    data = DetectionData(path="claims.csv", more_training=["ct22_dutch"])
    assert [(claim.id, claim.split) for claim in load_dataset(data).claims] == [
        ("train-1", "train"),
        ("b", "test"),
        ("ct22_dutch-train-1", "train"),
    ]


def test_policlaim(tmp_path):
    for file in CATALOGUE["policlaim"]:
        book = Workbook()
        is_test = "merged" in file.path
        book.active.append(["SENTENCES", "likelihood", "Golden" if is_test else "golden", "SPEECH"])
        for number in range(10):
            book.active.append([f"{file.path} {number}", 3, number % 2, "AK2022"])
        book.active.append([None, None, None, " "])
        book.save(tmp_path / Path(file.path).name)
    counts = Counter((claim.split, claim.label) for claim in load("policlaim", tmp_path))
    assert [counts[split, "checkable"] for split in ("train", "dev", "test")] == [36, 4, 5]
    assert counts.total() == 90
    first, second, *_, last = [c for c in load("policlaim", tmp_path) if c.id.startswith("AL2003")]
    assert first.context == f"[…] {second.text}"
    assert second.context == f"{first.text} […] {first.text[:-1]}2"
    assert last.context == f"{first.text[:-1]}8 […]", "no context crosses into another speech"


def test_a_wice_page_is_one_text_with_gold_offsets(tmp_path):
    def row(number, label, gold):
        meta = {"id": number, "claim_context": ""}
        page = ["(meta data) TITLE: Varno", "", "It opened in 1998.", "It is 90 m long."]
        fields = {"label": label, "supporting_sentences": gold, "evidence": page, "meta": meta}
        return json.dumps({"claim": "The bridge opened in 1998."} | fields) + "\n"

    rows = row("a", "supported", [[0, 2], [3]]), row("b", "supported", [[]])
    (tmp_path / "dev.jsonl").write_text("".join(rows) + row("c", "not_supported", [[2]]))
    first, second, third = load("wice", tmp_path)
    (text,) = first.passages
    assert [[text[span.start : span.end] for span in spans] for spans in first.gold] == [
        ["(meta data) TITLE: Varno", "It opened in 1998."],
        ["It is 90 m long."],
    ]
    assert second.gold == third.gold == ()
    assert load("wice", tmp_path, variant="supported") == [first, second]


def test_foolmetwice_keeps_the_claims_about_a_page_in_one_split(tmp_path):
    rows = (
        {"id": str(n), "text": f"He is {n}.", "label": ["SUPPORTS", "REFUTES"][n % 2]}
        | {"wikipedia_page": f"Page {n // 4}", "gold_evidence": [{"text": f"He turned {n}."}]}
        for n in range(40)
    )
    write_all(tmp_path, "foolmetwice", "\n".join(map(json.dumps, rows)))
    claims = load("foolmetwice", tmp_path)
    assert (claims[1].passages, claims[1].label) == (("Page 0", "He turned 1."), "refuted")
    assert len({(claim.passages[0], claim.split) for claim in claims}) == 10
    alone = load("foolmetwice", tmp_path, evidence="none")
    assert alone == [claim.model_copy(update={"passages": ()}) for claim in claims]


def test_xfact(tmp_path):
    five = range(1, 6)
    header = ["language", "site", *(f"evidence_{n}" for n in five), *(f"link_{n}" for n in five)]
    header += ["claimDate", "reviewDate", "claimant", "claim", "label"]
    row = ["no", "example.org", '"Open quote', *["<DUMMY_EVIDENCE>"] * 4, "https://example.org/a"]
    row += [*["NO_LINK"] * 4, "2020-05-01T00:00:00Z", "none", "", '"Broen er ny', "Mostly True"]
    write_all(tmp_path, "xfact", "\n".join("\t".join(cells) for cells in (header, row, [], row)))
    claims = load("xfact", tmp_path)
    splits = ["train", "dev", "test", "out_of_domain", "zero_shot"]
    assert Counter(claim.split for claim in claims) == dict.fromkeys(splits, 2)
    first = claims[0]
    assert (first.text, first.label, str(first.date)) == (
        '"Broen er ny',
        "mostly true",
        "2020-05-01",
    )
    assert (first.sources, first.passages) == (("https://example.org/a",), ())
    first = load("xfact", tmp_path, variant="snippets")[0]
    assert (first.sources, first.passages) == ((), ('"Open quote',))


def test_xfact_passages_leave_out_the_logged_answer(tmp_path):
    prompt = "Classify.\n\n##input: Claim: Es regnet.\n\nEvidences:\n"
    prompt += "Evidence_1: Eins.\nZwei.\n\nEvidence_2: Drei.\n\n##output: [/INST]"
    row = {
        "prompt": prompt,
        "true_label": "complicated/hard-to-categorise",
        "predicted_label": "true",
    }
    write_all(tmp_path, "xfact_passages", json.dumps(row))
    first = load("xfact_passages", tmp_path, dev_share=0, test_share=0)[0]
    assert (first.id, first.text, first.passages) == (
        "ar-0",
        "Es regnet.",
        ("Eins.\nZwei.", "Drei."),
    )
    assert first.label == "complicated/hard to categorise"


def test_ru22fact(tmp_path, caplog):
    write_all(
        tmp_path,
        "ru22fact",
        "id,claim,evidence,referenced_explanation,label,url,date,claimant,language\n"
        '1,Міст новий.,"Hello.\nIt is.",It is true,NEI,https://example.org/a,,,Ukrainian\n'
        "2,The columns are shifted.,x,Refuted,https://example.org/b,,,English,\n",
    )
    whole, shifted = load("ru22fact", tmp_path, splits=["test"])
    assert (whole.language, whole.label) == ("uk", "not_enough_evidence")
    assert (whole.sources, whole.passages) == (("https://example.org/a",), ())
    assert shifted.label is None
    assert "row 4 has shifted columns" in caplog.text
    assert load("ru22fact", tmp_path, variant="llm")[0].passages == ("Hello.\nIt is.",)


def test_a_missing_dataset_or_variant_says_what_to_do(tmp_path):
    with pytest.raises(ClaimseekError, match="dev.jsonl is missing: run `make data`"):
        load("wice", tmp_path)
    with pytest.raises(ClaimseekError, match="variant = 'french': ct22 has english, dutch"):
        load("ct22", tmp_path, variant="french")


@pytest.mark.parametrize(
    ("reader", "variant", "label", "expected"),
    [
        ("ct22", "english", "checkable", {"train": (3324, 2122), "dev": (307, 195),
                                          "dev_test": (911, 574), "test": (251, 149)}),
        ("ct22", "dutch", "checkable", {"train": (1950, 929), "dev": (181, 72),
                                        "dev_test": (534, 252)}),
        ("policlaim", None, "checkable", {"train": (1757, 1038), "dev": (196, 116),
                                          "test": (816, 521)}),
        ("wice", "claims", "supported", {"dev": (349, 115)}),
        ("wice", "subclaims", "partially_supported", {"train": (374, 374), "dev": (124, 124)}),
        ("wice", "supported", "supported", {"dev": (115, 115)}),
        ("foolmetwice", None, "supported", {"train": (1169, 596)}),
        ("xfact_passages", None, "false", {"train": (2344, 743)}),
    ],
)  # fmt: skip
def test_the_real_files_have_their_published_counts(reader, variant, label, expected):
    path = DATA / CATALOGUE[reader][0].path.partition("/")[0]
    if not path.exists():
        pytest.skip("`make data` has not fetched this dataset")
    has_no_splits = reader in ("foolmetwice", "xfact_passages")
    unsplit = {"dev_share": 0, "test_share": 0} if has_no_splits else {}
    claims = load(reader, path, variant=variant, **unsplit)
    sizes = Counter(claim.split for claim in claims)
    labelled = Counter(claim.split for claim in claims if claim.label == label)
    assert {split: (size, labelled[split]) for split, size in sizes.items()} == expected


def pinned(path, url=None, content=b"rows\n"):
    return PublicFile(path=path, url=url, sha256=hashlib.sha256(content).hexdigest())


def test_a_download_must_match_its_hash(site, tmp_path):
    site.routes = {"/good": Answer(b"rows\n"), "/changed": Answer(b"other rows\n")}
    obtain(pinned("set/a.csv", site.url("/good")), tmp_path, mirror=None)
    with pytest.raises(ClaimseekError, match="hash is not the pinned one"):
        obtain(pinned("set/b.csv", site.url("/changed")), tmp_path, mirror=None)
    assert [path.read_bytes() for path in tmp_path.glob("set/*")] == [b"rows\n"]


def test_a_git_blob_hash_is_gits():
    hello = PublicFile(path="a", url=None, git_blob_sha1="ce013625030ba8dba906f756967f9e9ca394464a")
    assert hello.matches(b"hello\n")
    assert not hello.matches(b"hello")


def test_make_data_uses_only_the_mirror_names_what_it_lacks_and_goes_on(site, tmp_path, capsys):
    data, mirror = tmp_path / "data", tmp_path / "mirror"
    data.mkdir(), mirror.mkdir()
    (mirror / "there.csv.gz").write_bytes(gzip.compress(b"rows\n"))
    (data / "mine.csv").write_text("my own")
    datasets = {
        name: [pinned(f"{name}.csv", site.url("/a"))] for name in ("absent", "mine", "there")
    }
    (data / "sources.json").write_text(Catalogue(datasets=datasets).model_dump_json())
    get_data.main(mirror, data)
    assert "there: ready\nCould not get absent, mine." in capsys.readouterr().out
    assert ((data / "there.csv").read_text(), (data / "mine.csv").read_text()) == (
        "rows\n",
        "my own",
    )
    assert site.requests == []
