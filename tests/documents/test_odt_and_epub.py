from tests.support.reading import read, texts, zipped

NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table", "style", "draw", "xlink")
)


def row(*cells):
    return f"<table:table-row>{''.join(cells)}</table:table-row>"


def cell(text, spans=""):
    return f"<table:table-cell {spans}><text:p>{text}</text:p></table:table-cell>"


def test_an_opendocument_text():
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties style:{look}/></style:style>'
        for name, look in (
            ("up", 'text-position="super 58%"'),
            ("old", 'text-line-through-style="solid"'),
        )
    )
    body = (
        "<text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes>"
        '<text:h text:outline-level="1">Pool</text:h><text:p>It had 52,300<text:note>'
        "<text:note-citation>1</text:note-citation><text:note-body><text:p>No schools.</text:p>"
        '</text:note-body></text:note> guests<text:s/>on <text:span text:style-name="old">12'
        '</text:span>9 m<text:span text:style-name="up">2</text:span>, so <draw:frame>'
        '<draw:object xlink:href="./Object 1"/></draw:frame>.</text:p><table:table>'
        + row(
            cell(""),
            cell("Price", 'table:number-columns-spanned="2"'),
            "<table:covered-table-cell/>",
        )
        + row(cell(""), cell("Weekday"), cell("Weekend"))
        + row(cell("Adult"), cell(6), cell(8))
        + "</table:table>"
    )
    content = (
        f"<office:document-content {NAMESPACES}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
        "</office:document-content>"
    )
    formula = "<math><mfrac><mn>3</mn><mn>8</mn></mfrac></math>"
    page = read("a", zipped({"content.xml": content, "Object 1/content.xml": formula}))
    assert texts(page) == [
        "Pool",
        "It had 52,300 [1] guests on 9 m², so 3/8.",
        "| Pool › Adult | Price Weekday: 6 | Price Weekend: 8 |",
        "[1] No schools.",
    ]
    assert page.blocks[-1].kind == "note"


def test_a_book_is_read_in_the_order_of_its_spine():
    items = "".join(f'<item id="{n}" href="part%20{n}.xhtml"/>' for n in "abc")
    spine = "".join(f'<itemref idref="{n}"/>' for n in "bac")
    head = '<?xml version="1.0" encoding="utf-8"?><html><head><title/></head><body>'
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="b/p.opf"/></container>',
        "b/p.opf": f"<package><title>Rails</title>{items}<spine>{spine}</spine></package>",
        "b/look.css": "span.n { vertical-align: super }",
        "b/part a.xhtml": f'{head}<h1>End</h1><p>In 1958<span class="n">2</span>.</p></body>',
        "b/part b.xhtml": f'{head}<p>In <span epub:type="pagebreak">7</span>1887.</p></body>',
    }
    page = read("a", zipped(parts))
    assert (page.title, texts(page)) == ("Rails", ["In 1887.", "End", "In 1958 [2]."])
    assert page.unread == ("its chapter b/part c.xhtml is missing",)
