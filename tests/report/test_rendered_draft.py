"""The report shows a draft's Markdown as a reader would see it."""

import pytest
from lxml import html

from claimseek.report.check_page import check_page
from claimseek.results import Result
from tests.support.drafts import typed

DRAFT = """# Tarn Canal

The canal is **82 km** long.[^1] Its [locks](https://example.org/locks) are ~~new~~ old.

3. Marl
   - Rise: 4 m

| Lock | Built |
| --- | --- |
| Dunmere | 1890 |

```
x = a[1] < 2
```

[^1]: See Harlow, p. 4.
"""


def report(text, *, is_checked=True):
    given = typed(text)
    results = [
        Result(
            **{"id": claim.id, "claim": own.text, "checked_as": claim.text, "language": "en"},
            **own.place._asdict(),
            checkable=is_checked,
            verdict="supported" if is_checked else None,
            citations=own.citations,
        )
        for claim, own in zip(given.claims, given.written.values(), strict=True)
    ]
    return html.fromstring(check_page("draft.md", given.draft, results, {}, str))


def texts(tree, path):
    return [" ".join(each.text_content().split()) for each in tree.xpath(path)]


def test_headings_lists_tables_and_code_are_rendered():
    (document,) = report(DRAFT, is_checked=False).find_class("document")
    assert texts(document, "h1") == ["Tarn Canal"]
    assert texts(document, "p") == ["The canal is 82 km long.[1] Its locks are new old."]
    assert texts(document, "p/strong | p/del") == ["82 km", "new"]
    assert document.xpath("p/a/@href") == ["https://example.org/locks"]
    assert texts(document, "ol/li[@data-label='3.']/ul/li") == ["Rise: 4 m"]
    assert texts(document, "table//th | table//td") == ["Lock", "Built", "Dunmere", "1890"]
    assert texts(document, "pre") == ["x = a[1] < 2"]
    assert texts(document, "aside[@data-label='1']") == ["See Harlow, p. 4."]


def test_each_claim_is_marked_in_its_place_with_one_sign():
    tree = report(DRAFT)
    assert texts(tree, "//sup[@class='sign']") == [f"✓{number}" for number in range(1, 7)]
    assert texts(tree, "//a[@href='#claim-2']") == ["The canal is 82 km long.[1]✓2"]
    assert texts(tree, "//td/a[@href='#claim-6']") == ["Dunmere", "1890✓6"]


def test_a_claim_is_shown_without_markup_and_with_what_it_cites():
    tree = report(DRAFT)
    assert texts(tree, "//*[@id='claim-2']/h2") == ["The canal is 82 km long."]
    assert texts(tree, "//*[@id='claim-2']/p[@class='note']") == ["Cites [^1]: See Harlow, p. 4."]
    assert "Citations and footnotes are not checked." in tree.text_content()
    assert tree.xpath("//*[@id='claim-3']//a/@href") == ["https://example.org/locks"]
    assert texts(tree, "//*[@id='claim-6']/p[@class='note']") == [
        "Checked as: Tarn Canal, Lock: Dunmere, Built: 1890."
    ]


@pytest.mark.parametrize("is_checked", [True, False])
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Bees sting. <script>go()</script>", "<script>go()</script>"),
        ('<div onclick="go()">Bees sting.</div>', '<div onclick="go()">'),
        ("Bees <img src=x.png onerror=go()> sting.", "<img src=x.png onerror=go()>"),
        ("Bees ![a bee](https://example.org/bee.png) sting.", "[image: a bee]"),
        ("[Bees](javascript:go()) sting.", "Bees sting."),
        ("Bees sting.[^a]\n\n[^a]: See <iframe> and &lt;img&gt;.", "See <iframe> and <img>."),
        ('Bees sting.\n\n[^"onclick="go()]: See Rey.', "See Rey."),
        ("| <img src=x> | b |\n|---|---|\n| {{ 7*7 }} | d |", "{{ 7*7 }}"),
    ],
)
def test_a_drafts_own_html_stays_text_and_loads_nothing(text, shown, is_checked):
    tree = report(text, is_checked=is_checked)
    assert shown in texts(tree, "//*[@class='document']")[0]
    assert tree.xpath("//script | //img | //iframe | //@onclick | //@onerror | //@src") == []
    assert tree.xpath("//a[not(starts-with(@href, '#'))]") == []
